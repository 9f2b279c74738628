//! What the output formats have in common.

use crate::format::Document;
use crate::lint::Finding;
use crate::report::records::{Failure, Totals};
use crate::report::terminal::{Palette, clean, level_name};

/// Gets the findings of a run in order, and writes as early as its format allows.
pub(crate) trait Reporter {
    fn finding(&mut self, out: &mut String, document: &Document, finding: &Finding);

    /// Every finding of `document` has been given.
    fn file_done(&mut self, _document: &Document) {}

    fn finish(&mut self, out: &mut String, totals: &Totals, failures: &[Failure]);
}

/// The options of the formats that end with a summary.
#[derive(Clone, Copy)]
pub(crate) struct TextOptions {
    pub(crate) palette: Palette,
    /// Leave out the summary.
    pub(crate) quiet: bool,
    /// Count the findings of each rule.
    pub(crate) statistics: bool,
}

/// `pack.xsb:14:2`.
pub(super) fn location_text(document: &Document, finding: &Finding) -> String {
    let place = document.source_of(finding.problem.span).locate(finding.problem.span.start());
    format!("{}:{}:{}", clean(finding.path(document)), place.line, place.column)
}

/// The message, with the level that it is about.
pub(super) fn message_with_level(finding: &Finding) -> String {
    let level =
        finding.level.map_or(String::new(), |number| format!(" ({})", level_name(number, finding.title.as_deref())));
    format!("{}{level}", clean(finding.message()))
}
