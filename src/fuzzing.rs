//! What the targets in `fuzz/` need beyond the public API. Only `cargo fuzz` compiles this.

use crate::format::{Legend, ParseOptions, text};
use crate::level::run_length;
use crate::source::Source;
use crate::{Document, Finding, Format, MoveList};

/// Reads `bytes` as `--from` would.
pub fn read_as(format: Format, bytes: &[u8]) -> Document {
    Document::read("pack", bytes.to_vec(), &ParseOptions { format: Some(format), ..ParseOptions::default() })
}

/// The names of the built-in legends.
pub fn built_in_legends() -> impl Iterator<Item = &'static str> {
    Legend::built_in().map(|(name, _)| name)
}

/// Reads `bytes` as `--legend` would. `None` if `legend` is not one.
pub fn read_with_legend(name: &str, legend: &str, bytes: &[u8]) -> Option<Document> {
    let parse_options = ParseOptions { legend: Some(legend.parse().ok()?), ..ParseOptions::default() };
    Some(Document::read(name, bytes.to_vec(), &parse_options))
}

/// Reads `bytes` as `--field` and `--legend` would. A `legend` that is not one is left out.
pub fn read_with_field(name: &str, field: &str, legend: &str, bytes: &[u8]) -> Document {
    let parse_options = ParseOptions { legend: legend.parse().ok(), ..ParseOptions::default() };
    Document::read(name, bytes.to_vec(), &parse_options.with_field(field))
}

/// Gives the first level of `document` the solutions of a side file.
pub fn attach_side_file(document: &mut Document, bytes: &[u8]) {
    document.attach_solutions(Source::new("pack.sol", bytes.to_vec(), None));
}

/// The decoded text of the level file.
pub fn text(document: &Document) -> &str {
    document.source().text()
}

/// The decoded text of the file that `finding` points into, which may be a side file.
pub fn text_around<'a>(document: &'a Document, finding: &Finding) -> &'a str {
    document.source_of(finding.problem.span).text()
}

/// All of a file as one move list, as `replay` reads it.
pub fn single_list(text: &str) -> MoveList {
    text::single_list(text)
}

/// `plain` in run-length form.
pub fn compress(plain: &str) -> String {
    run_length::compress(plain)
}
