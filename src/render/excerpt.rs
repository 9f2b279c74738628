//! As much of a board as fits in a message.

use std::ops::Range;

use crate::board::{Board, Cell};

/// The rows of a small board, or a window on a large one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt {
    pub(crate) rows: Vec<String>,
    /// The cell of the board at the window's top left.
    pub(crate) origin: Cell,
}

impl Excerpt {
    pub(crate) const ROWS: usize = 25;
    pub(crate) const COLUMNS: usize = 70;

    pub(crate) fn around(board: &Board, focus: Cell) -> Self {
        let rows = Self::window(focus.row(), board.height(), Self::ROWS);
        let columns = Self::window(focus.column(), board.width(), Self::COLUMNS);
        let origin = Cell::new(rows.start, columns.start);
        let symbols = |row| board.row(row)[columns.clone()].iter().map(|tile| tile.symbol()).collect();
        Self { rows: rows.map(symbols).collect(), origin }
    }

    /// A range of at most `most` indices within `0..length`, centred on `focus` where possible.
    pub(crate) fn window(focus: usize, length: usize, most: usize) -> Range<usize> {
        let start = focus.saturating_sub(most / 2).min(length.saturating_sub(most));
        start..(start + most).min(length)
    }
}
