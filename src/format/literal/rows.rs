//! The rows of a board in XML, JSON or TOML. A board past the limit is refused as its rows come in.

use super::Literal;
use crate::board::Tile;
use crate::level::cells;
use crate::level::cells::{Glyph, ParsedBoard, ROW_GLYPHS, Row};
use crate::limits::{BOARD_SIDE, Limit, WRITTEN_ROWS};
use crate::source::Span;

#[derive(Default)]
pub(in crate::format) struct LiteralRows {
    rows: Vec<Literal>,
    span: Option<Span>,
    /// The limit that was passed, and the row that passed it.
    excess: Option<(Limit, Span)>,
}

impl LiteralRows {
    pub(in crate::format) fn push(&mut self, row: Literal) {
        self.span = Some(self.span.map_or(row.span, |span| span.to(row.span)));
        if self.excess.is_some() {
            return;
        }
        if is_too_wide(&row.value) {
            self.excess = Some((Limit::BoardWidth, row.span));
        } else if self.rows.len() == WRITTEN_ROWS {
            self.excess = Some((Limit::BoardHeight, self.rows[BOARD_SIDE].span));
        } else {
            self.rows.push(row);
        }
    }

    /// The board, in the standard symbols and the SOK letters. `owner` stands for one that has no rows.
    pub(in crate::format) fn parse_board(&self, owner: Span) -> ParsedBoard {
        let span = self.span.unwrap_or(owner);
        let is_filled = |row: &Literal| !row.value.chars().all(is_floor);
        let first = self.rows.iter().position(is_filled).unwrap_or(0);
        let end = self.rows.iter().rposition(is_filled).map_or(0, |last| last + 1);
        let rows = &self.rows[first..end];
        let too_tall = rows.get(BOARD_SIDE).map(|row| (Limit::BoardHeight, row.span));
        match self.excess.or(too_tall) {
            Some((limit, cause)) => ParsedBoard::past_limit(span, limit, cause),
            None => cells::parse_standard(&rows.iter().map(glyphs).collect::<Vec<_>>(), span),
        }
    }
}

fn is_floor(symbol: char) -> bool {
    Tile::from_symbol(symbol) == Tile::Floor
}

fn is_too_wide(row: &str) -> bool {
    let cells = row.trim_matches(|symbol: char| is_floor(cells::ascii_equivalent(symbol).unwrap_or(symbol)));
    row.chars().nth(ROW_GLYPHS).is_some() || cells.chars().nth(BOARD_SIDE).is_some()
}

fn glyphs(row: &Literal) -> Row {
    let glyph =
        |(at, found): (usize, char)| Glyph { character: found, span: row.span_of_range(at..at + found.len_utf8()) };
    Row { glyphs: row.value.char_indices().map(glyph).collect(), span: row.span }
}
