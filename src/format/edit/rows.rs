//! New text for the rows of one board, in the way that its file writes them.

use crate::board::Board;
use crate::format::document::Document;
use crate::format::kind::Format;
use crate::format::slc;
use crate::level::{Level, run_length};
use crate::source::{Edit, Span, lines, with_line_feeds};

impl Document {
    /// The edits that give `level` another board, in the order of the text. `None` if its rows are laid out in a way
    /// that cannot be copied.
    pub(crate) fn redrawing(&self, level: &Level, board: &Board) -> Option<Vec<Edit>> {
        match self.format {
            _ if level.is_misread() => None,
            Format::Xsb | Format::Sok => Some(vec![self.text_rows(level, board)?]),
            Format::Grid => {
                let legend = self.parse_options.legend.as_ref()?;
                let span = level.parsed.map.span;
                let is_plain = lines(&self.text()[span.range()]).eq(legend.rows(level.board()).ok()?);
                is_plain.then_some(vec![Edit::new(span, legend.rows(board).ok()?.join("\n"))])
            }
            Format::Slc => {
                let mut edits = slc::size_edits(self.text(), level, board);
                edits.push(self.enclosed_rows(level, board)?);
                Some(edits)
            }
            Format::Json | Format::Toml => Some(vec![self.enclosed_rows(level, board)?]),
        }
    }

    /// Rows of plain text keep their indent, their symbol for floor, and their run-length form.
    pub(super) fn text_rows(&self, level: &Level, board: &Board) -> Option<Edit> {
        let text = self.text();
        let map = &level.parsed.map;
        let old = text[map.span.range()].trim_end_matches('\u{1A}');
        let is_verbatim = map.is_verbatim(text);
        let floor = old.chars().find(|symbol| "-_".contains(*symbol)).unwrap_or(if is_verbatim { ' ' } else { '-' });
        let written = |row: String| if row.is_empty() { "-".to_owned() } else { row.replace(' ', &floor.to_string()) };
        let rows = board.rows().into_iter().map(written);
        let new = if is_verbatim {
            let indent = text.get(map.span.start()..map.top().start())?;
            rows.map(|row| format!("{indent}{row}")).collect::<Vec<_>>().join("\n")
        } else {
            rows.map(|row| run_length::compress(&row)).collect::<Vec<_>>().join("|")
        };
        Some(Edit::new(map.span.part(0..old.len()), new))
    }

    /// Rows that are each a string or an element. The text between them must be the same throughout, and is copied.
    fn enclosed_rows(&self, level: &Level, board: &Board) -> Option<Edit> {
        let spans = level.parsed.map.rows();
        let gap = |pair: &[Span]| self.text().get(pair[0].end()..pair[1].start());
        let separator = gap(spans.get(..2)?)?;
        if spans.windows(2).any(|pair| gap(pair) != Some(separator)) {
            return None;
        }
        let separator = with_line_feeds(separator);
        Some(Edit::new(spans.first()?.to(*spans.last()?), board.rows().join(&separator)))
    }
}
