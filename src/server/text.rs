//! Between offsets in a text and the editor's positions.

use lsp_types::{Location, Position, PositionEncodingKind, Range, Uri};

use crate::source::{LineColumn, Span, lines_with_ends};

const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// The units in which the editor counts columns.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    pub(super) fn named(name: &str) -> Option<Self> {
        [Self::Utf8, Self::Utf16, Self::Utf32].into_iter().find(|encoding| encoding.kind().as_str() == name)
    }

    pub(super) fn kind(self) -> PositionEncodingKind {
        match self {
            Self::Utf8 => PositionEncodingKind::UTF8,
            Self::Utf16 => PositionEncodingKind::UTF16,
            Self::Utf32 => PositionEncodingKind::UTF32,
        }
    }

    fn width(self, character: char) -> usize {
        match self {
            Self::Utf8 => character.len_utf8(),
            Self::Utf16 => character.len_utf16(),
            Self::Utf32 => 1,
        }
    }
}

/// One version of a file. Offsets leave out a byte-order mark, as the spans of a document do.
pub(super) struct Text {
    pub(super) uri: Uri,
    /// `None` for a file that is not open.
    pub(super) version: Option<i32>,
    content: String,
    line_starts: Vec<usize>,
    encoding: Encoding,
    /// The columns that a byte-order mark takes on the first line.
    mark_width: usize,
    /// Then each byte is a column, which spares counting along the one long line of minified JSON.
    is_ascii: bool,
}

impl Text {
    pub(super) fn new(uri: Uri, version: Option<i32>, text: &str, encoding: Encoding) -> Self {
        let content = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
        let mut line_starts = vec![0];
        let ended = lines_with_ends(content).filter(|line| line.ends_with(['\n', '\r']));
        line_starts.extend(ended.map(|line| Span::within(content, line).end()));
        let mark_width = if content.len() < text.len() { encoding.width(BYTE_ORDER_MARK) } else { 0 };
        let is_ascii = content.is_ascii();
        Self { uri, version, content: content.to_owned(), line_starts, encoding, mark_width, is_ascii }
    }

    pub(super) fn content(&self) -> &str {
        &self.content
    }

    /// Line `index`, from 0, without its end. Past the last line it is empty.
    pub(super) fn line(&self, index: usize) -> &str {
        let start_of = |index: usize| self.line_starts.get(index).copied().unwrap_or(self.content.len());
        self.content[start_of(index)..start_of(index.saturating_add(1))].trim_end_matches(['\n', '\r'])
    }

    pub(super) fn position(&self, offset: usize) -> Position {
        let offset = self.content.floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        let before = &self.content[self.line_starts[line]..offset];
        let width = |character| self.encoding.width(character);
        let column = if self.is_ascii { before.len() } else { before.chars().map(width).sum() };
        Position::new(line as u32, (column + if line == 0 { self.mark_width } else { 0 }) as u32)
    }

    /// A position past the end of its line, or of the text, is that end.
    pub(super) fn offset(&self, position: Position) -> usize {
        let line = self.line(position.line as usize);
        let mut column = if position.line == 0 { self.mark_width } else { 0 };
        let passes = |&(_, character): &(usize, char)| {
            column += self.encoding.width(character);
            column > position.character as usize
        };
        Span::within(&self.content, line).start() + line.char_indices().find(passes).map_or(line.len(), |(at, _)| at)
    }

    pub(super) fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start()), self.position(span.end()))
    }

    pub(super) fn span(&self, range: Range) -> Span {
        let start = self.offset(range.start);
        Span::new(start, self.offset(range.end).max(start))
    }

    pub(super) fn location(&self, span: Span) -> Location {
        Location::new(self.uri.clone(), self.range(span))
    }

    /// From `place` to the end of its line.
    pub(super) fn rest_of_line(&self, place: LineColumn) -> Span {
        let line = self.line(place.line - 1);
        let start = line.char_indices().nth(place.column - 1).map_or(line.len(), |(at, _)| at);
        Span::within(&self.content, &line[start..])
    }

    /// The editor's text after `range` is replaced.
    pub(super) fn edited(&self, range: Range, new: &str) -> String {
        let span = self.span(range);
        let mark = if self.mark_width > 0 { BYTE_ORDER_MARK.to_string() } else { String::new() };
        [&mark, &self.content[..span.start()], new, &self.content[span.end()..]].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(content: &str, encoding: Encoding) -> Text {
        Text::new("untitled:1".into(), None, content, encoding)
    }

    #[test]
    fn columns_are_counted_in_the_editors_units_after_any_line_end() {
        for (encoding, column) in [(Encoding::Utf8, 6), (Encoding::Utf16, 3), (Encoding::Utf32, 2)] {
            let text = text("a\r\nb\rc\né😀x", encoding);
            let offset = text.content().find('x').unwrap();
            assert_eq!(text.position(offset), Position::new(3, column));
            assert_eq!(text.offset(Position::new(3, column)), offset);
        }
    }

    #[test]
    fn a_byte_order_mark_takes_columns_and_no_offset() {
        let text = text("\u{FEFF}ab", Encoding::Utf16);
        assert_eq!(text.position(1), Position::new(0, 2));
        assert_eq!(text.edited(text.range(Span::new(1, 2)), "c"), "\u{FEFF}ac");
    }

    #[test]
    fn a_position_out_of_range_is_the_nearest_end() {
        let text = text("ab\r\n😀", Encoding::Utf16);
        let positions = [Position::new(0, 9), Position::new(1, 1), Position::new(u32::MAX, u32::MAX)];
        assert_eq!(positions.map(|position| text.offset(position)), [2, 4, 8]);
    }
}
