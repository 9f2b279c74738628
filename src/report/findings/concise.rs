//! One line for each finding, for editors and `grep`.

use super::reporter::{Reporter, TextOptions, location_text, message_with_level};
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
    format!("{}: {kind}: {}\n", location_text(document, finding), message_with_level(finding))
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
