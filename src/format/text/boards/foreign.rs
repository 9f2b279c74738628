//! Boards in an alphabet that we were not given, among text that would otherwise pass for notes.

use super::candidates::MIN_ROWS;
use crate::format::text::marks::{is_comment, skip_comment_block};
use crate::level::{Fault, FaultKind, Stray, is_step};
use crate::limits::BOARD_SIDE;
use crate::source::{Span, lines};

/// A level needs a wall, a player, a box and a goal.
const MIN_SYMBOLS: usize = 4;
/// The seven cells, and one for the outside.
const MAX_SYMBOLS: usize = 8;

/// The boards in `part`, which is a slice of `text`.
pub(in crate::format) fn boards(text: &str, part: &str) -> Vec<Fault> {
    let mut found = Vec::new();
    let mut picture: Option<CandidateBoard> = None;
    let mut cursor = lines(part);
    while let Some(line) = cursor.next() {
        let span = Span::within(text, line);
        let symbols = if skip_comment_block(line, &mut cursor) { None } else { symbols_of(line) };
        let goes_on = picture.as_mut().zip(symbols.as_ref()).is_some_and(|(picture, row)| picture.add(row, span));
        if !goes_on {
            found.extend(picture.take().and_then(CandidateBoard::into_board));
            picture = symbols.and_then(|row| CandidateBoard::begin(row, span));
        }
    }
    found.extend(picture.and_then(CandidateBoard::into_board));
    found
}

/// Each symbol with the number of times that it occurs.
#[derive(Clone, Default)]
struct Symbols(Vec<(char, usize)>);

impl Symbols {
    /// Returns whether they are still few enough for a board.
    fn add(&mut self, symbol: char, count: usize) -> bool {
        match self.0.iter_mut().find(|(known, _)| *known == symbol) {
            Some((_, sum)) => *sum += count,
            None => self.0.push((symbol, count)),
        }
        self.0.len() <= MAX_SYMBOLS
    }

    /// Whether the line could be a top or bottom row: wall, and perhaps what is outside it.
    fn is_outer_row(&self) -> bool {
        self.0.len() <= 2 && self.0.iter().any(|&(symbol, count)| count >= 3 && !"-=_|~".contains(symbol))
    }
}

/// The symbols of a line that might be a row, without the punctuation of source code.
fn symbols_of(line: &str) -> Option<Symbols> {
    let line = line.trim();
    if line.len() > 8 * BOARD_SIDE || is_comment(line) || has_word(line) {
        return None;
    }
    let mut symbols = Symbols::default();
    let mut cells = line.chars().filter(|&symbol| !symbol.is_whitespace() && !"[]{}()\"',;".contains(symbol));
    cells.all(|symbol| symbols.add(symbol, 1)).then_some(symbols)
}

/// Whether a word stands inside the line, as in a banner.
fn has_word(line: &str) -> bool {
    let is_word = |token: &str| {
        let mut letters = Symbols::default();
        token.chars().filter(|letter| letter.is_alphanumeric()).all(|letter| letters.add(letter, 1));
        letters.0.len() >= 3
    };
    let mut tokens = line.split_whitespace();
    tokens.next();
    tokens.next_back();
    tokens.any(is_word)
}

/// Lines that begin with an outer row, and all have its symbols.
struct CandidateBoard {
    top: Symbols,
    all: Symbols,
    rows: usize,
    first: Span,
    /// The lines up to the last outer row, if they make a board.
    board: Option<Span>,
}

impl CandidateBoard {
    fn begin(row: Symbols, span: Span) -> Option<Self> {
        row.is_outer_row().then(|| Self { all: row.clone(), top: row, rows: 1, first: span, board: None })
    }

    /// Returns whether `row` is part of the picture.
    fn add(&mut self, row: &Symbols, span: Span) -> bool {
        let is_wall = |symbol: char| self.top.0.iter().any(|&(wall, _)| wall == symbol);
        let is_walled = row.0.iter().any(|&(symbol, count)| count >= 2 && is_wall(symbol));
        if !is_walled || !row.0.iter().all(|&(symbol, count)| self.all.add(symbol, count)) {
            return false;
        }
        self.rows += 1;
        let has_player = self.all.0.iter().any(|&(_, count)| count == 1);
        let is_moves = self.all.0.iter().any(|&(symbol, _)| is_step(symbol))
            && self.all.0.iter().all(|&(symbol, _)| is_step(symbol) || symbol.is_ascii_digit());
        if row.is_outer_row() && self.rows >= MIN_ROWS && self.all.0.len() >= MIN_SYMBOLS && has_player && !is_moves {
            self.board = Some(self.first.to(span));
        }
        true
    }

    fn into_board(self) -> Option<Fault> {
        self.board.map(|span| Fault::new(FaultKind::Stray(Stray::OtherSymbols), span))
    }
}
