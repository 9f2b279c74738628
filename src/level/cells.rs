//! From the characters of rows to a board that knows where each cell was written.

use super::{Fault, FaultKind};
use crate::board::{Board, Cell, Tile};
use crate::limits::{BOARD_SIDE, Limit};
use crate::source::Span;

/// Where the cells of a board are in the source.
#[derive(Clone, Debug, Default)]
pub(crate) struct CellMap {
    /// All the rows.
    pub(crate) span: Span,
    row_spans: RowSpans,
}

#[derive(Clone, Debug)]
enum RowSpans {
    /// Lines of `width` bytes, with one byte between them. No span is stored until a finding asks for it.
    Rectangle { width: usize },
    /// Each row, from the board's first column. Every cell is one byte.
    Bytes(Vec<Span>),
    /// Each row as for `Bytes`, with each of its cells.
    Glyphs(Vec<(Span, Vec<Span>)>),
}

impl Default for RowSpans {
    fn default() -> Self {
        Self::Bytes(Vec::new())
    }
}

impl CellMap {
    pub(crate) fn bytewise(span: Span, rows: Vec<Span>) -> Self {
        Self { span, row_spans: RowSpans::Bytes(rows) }
    }

    pub(crate) fn rectangle(span: Span, width: usize) -> Self {
        Self { span, row_spans: RowSpans::Rectangle { width } }
    }

    /// The bytes of its spans.
    pub(super) fn memory(&self) -> usize {
        match &self.row_spans {
            RowSpans::Rectangle { .. } => 0,
            RowSpans::Bytes(rows) => size_of_val(&rows[..]),
            RowSpans::Glyphs(rows) => rows.iter().map(|row| size_of_val(row) + size_of_val(&row.1[..])).sum(),
        }
    }

    #[inline]
    fn row(&self, row: usize) -> Option<Span> {
        match &self.row_spans {
            RowSpans::Rectangle { width } => {
                let start = row * (width + 1);
                (start < self.span.range().len()).then(|| self.span.part(start..start + width))
            }
            RowSpans::Bytes(rows) => rows.get(row).copied(),
            RowSpans::Glyphs(rows) => rows.get(row).map(|&(span, _)| span),
        }
    }

    /// The cells of `row`, unless each is one byte.
    fn glyphs(&self, row: usize) -> Option<&[Span]> {
        let RowSpans::Glyphs(rows) = &self.row_spans else { return None };
        rows.get(row).map(|(_, cells)| cells.as_slice())
    }

    /// The character of `cell`, or the end of its row if that stops short.
    pub(crate) fn span_of(&self, cell: Cell) -> Span {
        let Some(row) = self.row(cell.row()) else { return self.span };
        match self.glyphs(cell.row()) {
            Some(cells) => cells.get(cell.column()).copied().unwrap_or(Span::new(row.end(), row.end())),
            None => row.part(cell.column()..cell.column() + 1),
        }
    }

    /// How far `cell` lies beyond the first place after its row.
    #[cfg(feature = "cli")]
    pub(crate) fn past_end(&self, cell: Cell) -> usize {
        let length = self.glyphs(cell.row()).map(<[Span]>::len).or(self.row(cell.row()).map(|row| row.range().len()));
        length.map_or(0, |length| cell.column().saturating_sub(length))
    }

    /// The first row, which stands for the board in a finding.
    #[inline]
    pub(crate) fn top(&self) -> Span {
        self.row(0).unwrap_or(self.span)
    }

    /// Each row, from the board's first column.
    pub(crate) fn rows(&self) -> Vec<Span> {
        (0..).map_while(|row| self.row(row)).collect()
    }

    /// Whether the source looks like the board: a row a line, and each cell written out.
    pub(crate) fn is_verbatim(&self, text: &str) -> bool {
        let apart =
            |pair: &[Span]| text.get(pair[0].end()..pair[1].start()).is_some_and(|gap| gap.contains(['\n', '\r']));
        let spelt = |cells: &[Span]| cells.windows(2).all(|pair| pair[0].end() <= pair[1].start());
        self.rows().windows(2).all(apart) && (0..).map_while(|row| self.glyphs(row)).all(spelt)
    }
}

/// A board as it was read.
#[derive(Clone, Debug, Default)]
pub(crate) struct ParsedBoard {
    pub(crate) board: Board,
    pub(crate) map: CellMap,
    pub(crate) faults: Vec<Fault>,
    /// `B` was read as a box on a goal, which some tools do not mean by it.
    pub(crate) has_letter_b: bool,
}

impl ParsedBoard {
    /// Stands in for a board that could not be read at all.
    pub(crate) fn unreadable(span: Span, fault: Fault) -> Self {
        Self { map: CellMap::bytewise(span, Vec::new()), faults: vec![fault], ..Self::default() }
    }

    pub(crate) fn past_limit(span: Span, limit: Limit, cause: Span) -> Self {
        Self::unreadable(span, Fault::new(FaultKind::Limit(limit), cause))
    }
}

/// One character of a row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    pub(crate) character: char,
    pub(crate) span: Span,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub(crate) glyphs: Vec<Glyph>,
    pub(crate) span: Span,
}

/// The most characters of a row that are looked at. Indent counts, so it is more than a board's side.
pub(crate) const ROW_GLYPHS: usize = 4 * BOARD_SIDE;

impl Row {
    /// A row that the source holds as it is. An overlong one is cut, and still too long.
    pub(crate) fn literal(text: &str, span: Span) -> Self {
        let glyph =
            |(at, character): (usize, char)| Glyph { character, span: span.part(at..at + character.len_utf8()) };
        Self { glyphs: text.char_indices().take(ROW_GLYPHS + 1).map(glyph).collect(), span }
    }
}

/// The plain character that a no-break or full-width one looks like.
pub(crate) fn ascii_equivalent(character: char) -> Option<char> {
    match character {
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{205F}' | '\u{3000}' => Some(' '),
        '\u{2010}' | '\u{2011}' => Some('-'),
        '＃' | '＄' | '＊' | '＋' | '－' | '．' | '＠' | '＿' => char::from_u32(u32::from(character) - 0xFEE0),
        _ => None,
    }
}

/// The letter that SOK allows for a wall.
pub(crate) const WALL_LETTER: char = 'W';

/// The letters that SOK allows, each with the symbol that it stands in for.
const LETTERS: [(char, char); 5] = [(WALL_LETTER, '#'), ('b', '$'), ('B', '*'), ('p', '@'), ('P', '+')];

/// The symbol that a SOK letter stands in for.
pub(crate) fn letter_meaning(letter: char) -> Option<char> {
    LETTERS.iter().find(|&&(known, _)| known == letter).map(|&(_, symbol)| symbol)
}

/// Reads rows in the standard symbols. A SOK letter is a cell unless the board uses the symbol it stands in for.
pub(crate) fn parse_standard(rows: &[Row], span: Span) -> ParsedBoard {
    let uses = |symbol| {
        rows.iter()
            .flat_map(|row| &row.glyphs)
            .any(|glyph| ascii_equivalent(glyph.character).unwrap_or(glyph.character) == symbol)
    };
    let mut letters = LETTERS.to_vec();
    letters.retain(|&(letter, symbol)| uses(letter) && !uses(symbol));
    let meaning = |found| letters.iter().find(|(letter, _)| *letter == found).map_or(found, |&(_, symbol)| symbol);
    let parsed = parse_rows(rows, span, |found| Tile::from_symbol(meaning(found)));
    ParsedBoard { has_letter_b: meaning('B') != 'B', ..parsed }
}

/// The rows that are left without the floor around a board.
struct Cropped<'a> {
    rows: &'a [Row],
    indent: usize,
    width: usize,
}

impl<'a> Cropped<'a> {
    /// Fails with the limit that the board is past, and the row that shows it.
    fn of(rows: &'a [Row], is_filled: impl Fn(&Glyph) -> bool + Copy) -> Result<Self, (Limit, Span)> {
        let is_occupied = |row: &Row| row.glyphs.iter().any(is_filled);
        let first = rows.iter().position(is_occupied).unwrap_or(0);
        let kept = &rows[first..rows.iter().rposition(is_occupied).map_or(0, |last| last + 1)];
        let indent = kept.iter().filter_map(|row| row.glyphs.iter().position(is_filled)).min().unwrap_or(0);
        let width = |row: &Row| row.glyphs.iter().rposition(is_filled).map_or(0, |last| last + 1 - indent);
        if let Some(row) = rows.iter().find(|row| row.glyphs.len() > ROW_GLYPHS || width(row) > BOARD_SIDE) {
            return Err((Limit::BoardWidth, row.span));
        }
        if let Some(row) = kept.get(BOARD_SIDE) {
            return Err((Limit::BoardHeight, row.span));
        }
        Ok(Self { rows: kept, indent, width: kept.iter().map(width).max().unwrap_or(0) })
    }

    /// The board, with `faults` and one more for each character that is no cell.
    fn parse(&self, span: Span, tile: impl Fn(&Glyph) -> Tile, mut faults: Vec<Fault>) -> ParsedBoard {
        let mut board = Board::floor(self.width, self.rows.len());
        let mut spans = Vec::with_capacity(self.rows.len());
        for (index, row) in self.rows.iter().enumerate() {
            let glyphs = row.glyphs.get(self.indent..).unwrap_or_default();
            for (column, (slot, glyph)) in board.row_mut(index).iter_mut().zip(glyphs).enumerate() {
                *slot = tile(glyph);
                if *slot == Tile::Unknown {
                    let kind = FaultKind::InvalidCharacter { found: glyph.character, cell: Cell::new(index, column) };
                    faults.push(Fault::new(kind, glyph.span));
                }
            }
            let start = glyphs.iter().map(|glyph| glyph.span.start()).min().filter(|_| self.indent > 0);
            let whole = Span::new(start.unwrap_or(row.span.start()), row.span.end());
            spans.push((whole, glyphs.iter().map(|glyph| glyph.span).collect()));
        }
        ParsedBoard { board, map: CellMap { span, row_spans: RowSpans::Glyphs(spans) }, faults, has_letter_b: false }
    }
}

/// Makes a board of `rows`, without the floor around it.
pub(crate) fn parse_rows(rows: &[Row], span: Span, read: impl Fn(char) -> Tile) -> ParsedBoard {
    let ascii =
        |found| ascii_equivalent(found).filter(|&ascii| read(found) == Tile::Unknown && read(ascii) != Tile::Unknown);
    let tile = |glyph: &Glyph| read(ascii(glyph.character).unwrap_or(glyph.character));
    let cropped = match Cropped::of(rows, |glyph| tile(glyph) != Tile::Floor) {
        Ok(cropped) => cropped,
        Err((limit, row)) => return ParsedBoard::past_limit(span, limit, row),
    };
    let lookalike = |glyph: &Glyph| {
        Some(Fault::new(FaultKind::Lookalike { found: glyph.character, ascii: ascii(glyph.character)? }, glyph.span))
    };
    cropped.parse(span, tile, rows.iter().flat_map(|row| &row.glyphs).filter_map(lookalike).collect())
}
