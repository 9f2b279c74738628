//! The board that a value holds: a string, a list of strings, or lists of cells.

use smallvec::SmallVec;

use super::value::Value;
use crate::board::{Board, Cell, Tile};
use crate::format::grid::{self, Grids, Legend};
use crate::format::literal::{Literal, LiteralRows};
use crate::format::text::{self, MIN_ROWS};
use crate::level::cells::{self, Glyph, ParsedBoard, Row};
use crate::limits::{BOARD_SIDE, Limit, may_expand_when_over_limit};
use crate::source::{Span, lines};

/// How much a value looks like a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    None,
    /// Rows with walls, but no player and no box.
    Room,
    Level,
}

#[derive(Clone, Copy)]
pub(super) struct BoardReader<'a> {
    /// The file.
    pub(super) text: &'a str,
    pub(super) legend: Option<&'a Legend>,
    /// Is asked before run-length text is expanded, with its length before and after.
    pub(super) may_expand: &'a dyn Fn(usize, u64) -> bool,
}

impl<'a> BoardReader<'a> {
    /// A reader that only looks for boards, and so expands little.
    pub(super) fn searching(text: &'a str, legend: Option<&'a Legend>) -> Self {
        Self { text, legend, may_expand: &may_expand_when_over_limit }
    }

    /// `None` if `value` has none of the forms of a board.
    pub(super) fn read(self, value: Value<'_>) -> Option<ParsedBoard> {
        match self.plain(value) {
            Some(parsed) => Some(parsed),
            None if value.is_list() => self.list(value),
            None if value.is_object() => None,
            None => value.literal().filter(|string| !string.value.trim().is_empty()).map(|string| self.string(&string)),
        }
    }

    pub(super) fn likeness(self, value: Value<'_>) -> Likeness {
        let has_rows = |text: &str| text.contains(['\n', '\r', '|', '[']);
        if !value.is_list() && !value.string().is_some_and(|text| has_rows(&text)) {
            return Likeness::None;
        }
        match self.read(value) {
            Some(parsed) if parsed.board.height() > 0 => likeness(&parsed.board),
            // It is past a limit, or its run-length form is broken.
            Some(_) if self.legend.is_none() && begins_as_board(&self.text[value.span().range()]) => Likeness::Level,
            _ => Likeness::None,
        }
    }

    /// The one board within a longer text, such as a prompt.
    pub(super) fn embedded(self, value: Value<'_>) -> Option<ParsedBoard> {
        let string = value.literal()?;
        Some(in_file(self.only_board(&string.value)?, &string))
    }

    /// Whether the text of `value` has a level anywhere in it.
    pub(super) fn shows_level(self, value: Value<'_>) -> bool {
        let written = &self.text[value.extent().range()];
        let (grids, _) = Grids::scan(written, self.legend.unwrap_or(&Legend::standard()));
        (0..grids.count()).any(|index| likeness(&grids.parse_board(written, index).board) == Likeness::Level)
    }

    /// The lists of cells in `value` under the legend, with any floor around them.
    pub(super) fn tiles(self, value: Value<'_>) -> Option<Vec<Vec<Tile>>> {
        let tile = |cell: Value<'_>| Some(self.legend?.tile_or_floor(self.glyph(cell)?.character));
        let row = |row: Value<'_>| row.first_items(BOARD_SIDE).into_iter().map(tile).collect();
        value.first_items(BOARD_SIDE).into_iter().map(row).collect()
    }

    /// The common case: the standard symbols, and no escape within a row.
    fn plain(self, value: Value<'_>) -> Option<ParsedBoard> {
        if self.legend.is_some() {
            return None;
        }
        let span = value.span();
        let written = &self.text[span.range()];
        let mut rows = SmallVec::<[&str; 16]>::new();
        if let Some(items) =
            written.strip_prefix("[\"").and_then(|rest| rest.strip_suffix("\"]")).filter(|_| value.is_in_file())
        {
            // A row that has a comma or a quote of its own is not plain.
            for (index, item) in items.split(',').enumerate().take(BOARD_SIDE + 1) {
                let item = if index == 0 { item } else { item.trim_ascii_start().strip_prefix('"')? };
                let is_last = Span::within(items, item).end() == items.len();
                rows.push(if is_last { item } else { item.strip_suffix('"')? });
            }
        } else if value.is_list() {
            let is_other = |item: Value<'_>| {
                rows.push(&self.text[item.span().range()]);
                !item.is_json_string() || rows.len() > BOARD_SIDE
            };
            if value.any_item(is_other) {
                return None;
            }
        } else if value.is_json_string() {
            for part in written.split('\\').take(BOARD_SIDE + 2) {
                rows.push(if rows.is_empty() { part } else { part.strip_prefix('n')? });
            }
            if rows.last().is_some_and(|last| last.is_empty()) {
                rows.pop();
            }
        } else {
            rows.extend(lines(written).take(BOARD_SIDE + 1));
        }
        let span = Span::within(self.text, rows.first()?).to(Span::within(self.text, rows.last()?));
        text::plain_rows(self.text, span, rows.iter().copied())
    }

    fn list(self, list: Value<'_>) -> Option<ParsedBoard> {
        let items = list.first_items(BOARD_SIDE + 1);
        let parsed = if items.first()?.is_list() {
            self.listed_cells(&items, list.span())
        } else {
            self.listed_strings(&items)
        }?;
        Some(match items.get(BOARD_SIDE) {
            Some(row) => ParsedBoard::past_limit(list.span(), Limit::BoardHeight, row.span()),
            None => parsed,
        })
    }

    fn listed_cells(self, items: &[Value<'_>], span: Span) -> Option<ParsedBoard> {
        let mut rows = Vec::with_capacity(items.len());
        for &item in items {
            let cells = item.is_list().then(|| item.first_items(BOARD_SIDE + 1))?;
            let glyphs = cells.iter().map(|&cell| self.glyph(cell)).collect::<Option<Vec<_>>>()?;
            if glyphs.len() > BOARD_SIDE {
                return Some(ParsedBoard::past_limit(span, Limit::BoardWidth, item.span()));
            }
            rows.push(Row { glyphs, span: item.span() });
        }
        Some(match self.legend {
            Some(legend) => cells::parse_rows(&rows, span, |symbol| legend.tile_or_floor(symbol)),
            None => cells::parse_standard(&rows, span),
        })
    }

    /// `None` for a value that is more than one cell, such as a row of one of several boards.
    fn glyph(self, cell: Value<'_>) -> Option<Glyph> {
        let written = (!cell.is_list() && !cell.is_object()).then(|| cell.text())?;
        let mut characters = written.chars();
        let character = match (characters.next(), characters.next(), self.legend) {
            (None, ..) => ' ',
            (Some(only), None, _) => only,
            (.., Some(legend)) if !cell.is_json_string() || legend.is_long_number(&written) => {
                legend.character(&written)
            }
            _ if cell.is_json_string() => return None,
            _ => Tile::Unknown.symbol(),
        };
        Some(Glyph { character, span: cell.span() })
    }

    fn listed_strings(self, items: &[Value<'_>]) -> Option<ParsedBoard> {
        let mut rows = Vec::with_capacity(items.len());
        for item in items {
            let mut row = item.literal()?;
            // Lines that were read from a file may still have their ends.
            row.value.truncate(row.value.trim_end_matches(['\n', '\r']).len());
            let is_whole_board = row.value.contains(['\n', '\r'])
                || self.legend.is_none() && row.value.split('|').nth(MIN_ROWS - 1).is_some();
            if is_whole_board {
                return None;
            }
            rows.push(row);
        }
        if self.legend.is_some() {
            return Some(self.string(&Literal::of_lines(&rows)));
        }
        let owner = rows.first()?.span;
        let mut standard = LiteralRows::default();
        rows.into_iter().for_each(|row| standard.push(row));
        Some(standard.parse_board(owner))
    }

    fn string(self, string: &Literal) -> ParsedBoard {
        let text = string.value.as_str();
        let array = is_printed_array(text).then(|| self.only_board(text)).flatten();
        let parsed = array.unwrap_or_else(|| match self.legend {
            Some(legend) => grid::board(text, legend),
            None => text::limited_board(text, self.may_expand),
        });
        in_file(parsed, string)
    }

    fn only_board(self, text: &str) -> Option<ParsedBoard> {
        let (grids, _) = Grids::scan(text, self.legend.unwrap_or(&Legend::standard()));
        (grids.count() == 1).then(|| grids.parse_board(text, 0))
    }
}

/// Whether `text` is like `[[0 0 0] ...]` or `array([...])`.
fn is_printed_array(text: &str) -> bool {
    let text = text.trim();
    text.trim_start_matches(char::is_alphabetic).trim_start_matches('(').starts_with('[') && text.ends_with([']', ')'])
}

fn begins_as_board(written: &str) -> bool {
    let beginning = &written[..written.floor_char_boundary(64)];
    (beginning.contains("###") || beginning.contains("#|"))
        && !beginning.contains(|found: char| found.is_alphabetic() && found != 'n')
}

fn likeness(board: &Board) -> Likeness {
    let count = |row: usize, test: fn(&Tile) -> bool| board.row(row).iter().copied().filter(test).count();
    let filled = |row| count(row, |&tile| tile != Tile::Floor);
    let unknown = |row| count(row, |&tile| tile == Tile::Unknown);
    let rows = || 0..board.height();
    let walls = board.count(|tile| tile == Tile::Wall);
    let is_room = board.height().min(board.width()) >= MIN_ROWS && (1..board.width() * board.height()).contains(&walls);
    let has_only_typos = rows().all(|row| 2 * unknown(row) <= filled(row))
        && 4 * rows().map(unknown).sum::<usize>() <= rows().map(filled).sum();
    let players = board.count(Tile::has_player);
    let is_several_boards = players > 1 && rows().any(|row| filled(row) == 0);
    if !is_room || !has_only_typos || is_several_boards {
        Likeness::None
    } else if players + board.count(Tile::has_box) == 0 {
        Likeness::Room
    } else {
        Likeness::Level
    }
}

/// `parsed`, which was read from the value of `string`, with its places in the file.
fn in_file(mut parsed: ParsedBoard, string: &Literal) -> ParsedBoard {
    let ParsedBoard { board, map, .. } = &parsed;
    let row = |(row, span): (usize, Span)| {
        let glyph = |(column, tile): (usize, &Tile)| Glyph {
            character: tile.symbol(),
            span: string.place(map.span_of(Cell::new(row, column))),
        };
        Row { glyphs: board.row(row).iter().enumerate().map(glyph).collect(), span: string.place(span) }
    };
    let rows: Vec<Row> = (0..board.height()).zip(map.rows()).map(row).collect();
    parsed.map = cells::parse_rows(&rows, string.place(map.span), Tile::from_symbol).map;
    parsed.faults.iter_mut().for_each(|fault| fault.span = string.place(fault.span));
    parsed
}
