//! One line a finding, as editors and `grep` like it.

use super::reporter::{Reporter, TextOptions, place_of, sentence};
use crate::format::Document;
use crate::lint::Finding;
use crate::report::records::{Failure, Totals};
use crate::report::terminal::Palette;

pub(crate) struct Concise {
    options: TextOptions,
}

impl Concise {
    pub(crate) fn new(options: TextOptions) -> Self {
        Self { options }
    }
}

pub(super) fn line(document: &Document, finding: &Finding, palette: Palette) -> String {
    let kind = palette.paint(finding.severity.into(), format_args!("{}[{}]", finding.severity, finding.rule));
    format!("{}: {kind}: {}\n", place_of(document, finding), sentence(finding))
}

impl Reporter for Concise {
    fn finding(&mut self, out: &mut String, document: &Document, finding: &Finding) {
        if !self.options.statistics {
            *out += &line(document, finding, self.options.palette);
        }
    }

    fn finish(&mut self, out: &mut String, totals: &Totals, failures: &[Failure]) {
        *out += &totals.footer(failures.len(), self.options);
    }
}
