//! Each finding drawn on its board, for people.

use std::collections::HashMap;

use super::concise;
use super::reporter::{Reporter, TextOptions};
use crate::format::Document;
use crate::lint::{Finding, Rule};
use crate::report::records::{Failure, Totals};
use crate::report::terminal::DiagnosticCache;

/// Findings of one rule that are drawn. Later ones get a line each.
const MAX_DRAWN: usize = 100;

pub(crate) struct Full<'a> {
    options: TextOptions,
    reread: &'a dyn Fn(&str) -> Option<Document>,
    seen: HashMap<Rule, usize>,
    /// The last finding got one line, with no blank line after it.
    last_was_concise: bool,
    cache: DiagnosticCache,
}

impl<'a> Full<'a> {
    /// `reread` reads an earlier file of the run again, by its name.
    pub(crate) fn new(options: TextOptions, reread: &'a dyn Fn(&str) -> Option<Document>) -> Self {
        Self { options, reread, seen: HashMap::new(), last_was_concise: false, cache: DiagnosticCache::default() }
    }
}

impl Reporter for Full<'_> {
    fn finding(&mut self, out: &mut String, document: &Document, finding: &Finding) {
        let seen = self.seen.entry(finding.rule).or_default();
        *seen += 1;
        let is_concise = *seen > MAX_DRAWN;
        if is_concise {
            *out += &concise::line(document, finding, self.options.palette);
        } else {
            if self.last_was_concise {
                out.push('\n');
            }
            *out += &self.cache.diagnostic(document, finding, self.reread).render(self.options.palette);
            out.push('\n');
        }
        self.last_was_concise = is_concise;
    }

    fn file_done(&mut self, _: &Document) {
        self.cache.close_file();
    }

    fn finish(&mut self, out: &mut String, totals: &Totals, failures: &[Failure]) {
        if self.options.quiet {
            return;
        }
        if self.seen.values().any(|&seen| seen > MAX_DRAWN) {
            *out += &format!(
                "\nAfter {MAX_DRAWN} findings of a rule, the rest have one line each.\n{}\n",
                totals.statistics(self.options.palette)
            );
        }
        *out += &totals.summary(failures.len(), self.options.palette);
    }
}
