//! Each finding drawn on its board, for people.

use std::collections::HashMap;

use super::snippet::{self, Setting};
use super::{CheckOptions, Failure, Palette, Reporter, Totals, clean, concise};
use crate::format::{Document, Level};
use crate::lint::{Finding, Problem, Related, Rule, Scene};

/// Findings of one rule that are drawn. Later ones get a line each.
const DRAWN: usize = 100;

pub(super) struct Full<'a> {
    options: CheckOptions<'a>,
    seen: HashMap<Rule, usize>,
    after_line: bool,
}

impl<'a> Full<'a> {
    pub(super) fn new(options: CheckOptions<'a>) -> Self {
        Self { options, seen: HashMap::new(), after_line: false }
    }
}

impl Reporter for Full<'_> {
    fn finding(&mut self, out: &mut String, document: &Document, finding: &Finding) {
        let seen = self.seen.entry(finding.rule).or_default();
        *seen += 1;
        if std::mem::replace(&mut self.after_line, *seen > DRAWN) && *seen <= DRAWN {
            out.push('\n');
        }
        if *seen > DRAWN {
            *out += &concise::line(document, finding, self.options.palette);
        } else {
            *out += &drawn(document, finding, self.options.palette, self.options.reread);
            out.push('\n');
        }
    }

    fn finish(&mut self, out: &mut String, totals: &Totals, failures: &[Failure]) {
        if self.options.quiet {
            return;
        }
        if self.seen.values().any(|&seen| seen > DRAWN) {
            *out += &format!(
                "\nAfter {DRAWN} findings of a rule, the rest have one line each.\n{}\n",
                totals.statistics(self.options.palette)
            );
        }
        *out += &totals.summary(failures.len(), self.options.palette);
    }
}

pub(super) fn drawn(
    document: &Document,
    finding: &Finding,
    palette: Palette,
    reread: &dyn Fn(&str) -> Option<Document>,
) -> String {
    let (problem, level) = (&finding.problem, finding.level.map(|number| document.level(number - 1)));
    let mut text = snippet::headline(
        &format!("{}[{}]", finding.severity, finding.rule),
        finding.severity.into(),
        problem,
        palette,
    );
    text +=
        &snippet::place(problem, &Setting { source: document.source_of(problem.span), level: level.as_ref() }, palette);
    if let Some(related) = &problem.related {
        let other = (related.path != document.name()).then(|| reread(&related.path));
        let home = other.as_ref().map_or(Some(document), Option::as_ref).filter(|home| related.level <= home.len());
        text += &match home {
            Some(home) => format!(
                "  {}:\n{}",
                related.message,
                earlier(home, &home.level(related.level - 1), &problem.scene, palette)
            ),
            None => {
                let Related { path, place, message, .. } = related;
                format!("  {message}: {}:{}:{}\n", clean(path), place.line, place.column)
            }
        };
    }
    text + &snippet::help(problem, palette)
}

/// The earlier level's board or title, whichever the finding shows of the later one.
fn earlier(document: &Document, level: &Level, scene: &Scene, palette: Palette) -> String {
    let span = level.title_span.filter(|_| !matches!(scene, Scene::Board)).unwrap_or(level.drawing.map.top());
    let problem = Problem { span, scene: scene.clone(), ..Problem::default() };
    snippet::place(&problem, &Setting { source: document.source(), level: Some(level) }, palette)
}
