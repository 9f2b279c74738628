//! The cells of CSV and their places, through csv-core.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::format::literal::Literal;
use crate::level::Fault;
use crate::source::Span;

/// A cell that is not blank.
#[derive(Clone, Copy, Debug)]
pub(super) struct WrittenCell {
    column: u32,
    /// With its quotes.
    pub(super) span: Span,
}

impl WrittenCell {
    pub(super) fn column(self) -> usize {
        self.column as usize
    }

    /// The text of the cell. If it `is_guarded`, a leading `'` is there only to keep a spreadsheet from running it.
    pub(super) fn literal(self, text: &str, is_guarded: bool) -> Result<Literal, Fault> {
        let written = &text[self.span.range()];
        let quoted = written.strip_prefix('"').map(|rest| self.up_to_closing_quote(rest)).transpose()?;
        let content = quoted.unwrap_or(written);
        let content = content.strip_prefix('\'').filter(|_| is_guarded).unwrap_or(content);
        let mut literal = Literal::at(Span::within(text, content).start());
        let mut end = None;
        for part in content.splitn(if quoted.is_some() { usize::MAX } else { 1 }, "\"\"") {
            let span = Span::within(text, part);
            if let Some(before) = end.replace(span.end()) {
                literal.push("\"", Span::new(before, span.start()));
            }
            literal.push(part, span);
        }
        Ok(literal)
    }

    /// csv-core reads on past a quote that is out of place, which would join records without a word.
    fn up_to_closing_quote(self, rest: &str) -> Result<&str, Fault> {
        let content = rest.trim_end_matches(' ').strip_suffix('"');
        content.filter(|content| content.split("\"\"").all(|part| !part.contains('"'))).ok_or_else(|| {
            let help = "close the cell with `\"`, and write each `\"` inside it twice";
            Fault::malformed(
                "the CSV is broken: this cell does not end at its closing quote",
                help,
                self.span.part(0..1),
            )
        })
    }
}

/// The rows of a table, without those that are blank.
pub(super) struct Rows<'a> {
    text: &'a str,
    rest: &'a str,
    reader: Reader,
    separator: u8,
}

impl<'a> Rows<'a> {
    /// `body` is a slice of `text`, and `separator` is ASCII.
    pub(super) fn new(text: &'a str, body: &'a str, separator: u8) -> Self {
        Self { text, rest: body, reader: ReaderBuilder::new().delimiter(separator).build(), separator }
    }

    /// The next cell as it is written, and whether it ends its row.
    fn next_cell(&mut self) -> (&'a str, bool) {
        // People put a space after the separator, even before a quote.
        let unindented = self.rest.trim_start_matches(' ');
        let rest = if unindented.starts_with('"') { unindented } else { self.rest };
        let mut unquoted = [0; 256];
        let mut length = 0;
        while length < rest.len() {
            let (result, read, _) = self.reader.read_field(&rest.as_bytes()[length..], &mut unquoted);
            length += read;
            if let ReadFieldResult::Field { record_end } = result {
                let (cell, after) = rest.split_at(rest.floor_char_boundary(length));
                self.rest = after;
                return (cell.strip_suffix(['\n', '\r', char::from(self.separator)]).unwrap_or(cell), record_end);
            }
        }
        self.rest = &rest[rest.len()..];
        (rest, true)
    }
}

impl Iterator for Rows<'_> {
    type Item = Vec<WrittenCell>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut cells = Vec::new();
        while cells.is_empty() {
            self.rest = self.rest.trim_start_matches(['\n', '\r', '\u{FEFF}']);
            if self.rest.is_empty() {
                return None;
            }
            for column in 0.. {
                let (written, ends_row) = self.next_cell();
                if !matches!(written.trim(), "" | "\"\"") {
                    cells.push(WrittenCell { column, span: Span::within(self.text, written) });
                }
                if ends_row {
                    break;
                }
            }
        }
        Some(cells)
    }
}
