//! One line a finding, as editors and `grep` like it.

use super::check::{place_of, sentence};
use super::{CheckOptions, Failure, Palette, Reporter, Totals};
use crate::format::Document;
use crate::lint::Finding;

pub(super) struct Concise<'a>(pub(super) CheckOptions<'a>);

pub(super) fn line(document: &Document, finding: &Finding, palette: Palette) -> String {
    let kind = palette.paint(finding.severity.into(), format_args!("{}[{}]", finding.severity, finding.rule));
    format!("{}: {kind}: {}\n", place_of(document, finding), sentence(finding))
}

impl Reporter for Concise<'_> {
    fn finding(&mut self, out: &mut String, document: &Document, finding: &Finding) {
        if !self.0.statistics {
            *out += &line(document, finding, self.0.palette);
        }
    }

    fn finish(&mut self, out: &mut String, totals: &Totals, failures: &[Failure]) {
        if self.0.statistics {
            *out += &totals.statistics(self.0.palette);
        }
        if !self.0.quiet {
            *out += &totals.summary(failures.len(), self.0.palette);
        }
    }
}
