//! Changes to a board that is being drawn. It grows as needed, up to the limit for a board.

use crate::board::{Board, Cell, Tile};
use crate::limits::BOARD_SIDE;

/// A board whose tiles are copied from the row and column that `source` gives, or are floor. Past the size limit,
/// `board` is returned as it is.
fn remapped(
    board: &Board,
    width: usize,
    height: usize,
    source: impl Fn(usize, usize) -> Option<(usize, usize)>,
) -> Board {
    if width.max(height) > BOARD_SIDE {
        return board.clone();
    }
    let mut new = Board::floor(width, height);
    for row in 0..height {
        for (column, tile) in new.row_mut(row).iter_mut().enumerate() {
            *tile = source(row, column).and_then(|(row, column)| board.tile(row, column)).unwrap_or(Tile::Floor);
        }
    }
    new
}

/// `board`, grown to hold a rectangle whose top left is `at`; `None` past the size limit.
fn grown(board: &Board, at: Cell, width: usize, height: usize) -> Option<Board> {
    let width = board.width().max(at.column() + width);
    let height = board.height().max(at.row() + height);
    (width.max(height) <= BOARD_SIDE).then(|| remapped(board, width, height, |row, column| Some((row, column))))
}

/// A new player replaces any other.
pub(super) fn with_tile(board: &Board, at: Cell, tile: Tile) -> Board {
    let Some(mut new) = grown(board, at, 1, 1) else { return board.clone() };
    if tile.has_player() {
        for other in board.cells_where(Tile::has_player) {
            new.row_mut(other.row())[other.column()] = Tile::from_flags(board.at(other).flags() & Tile::GOAL);
        }
    }
    new.row_mut(at.row())[at.column()] = tile;
    new
}

/// The index that a row or column had before one was inserted; `None` for the new one.
fn before_insertion(index: usize, inserted: usize) -> Option<usize> {
    (index != inserted).then(|| index - usize::from(index > inserted))
}

fn before_deletion(index: usize, deleted: usize) -> usize {
    index + usize::from(index >= deleted)
}

pub(super) fn with_row(board: &Board, at: Cell) -> Board {
    remapped(board, board.width(), board.height() + 1, |row, column| Some((before_insertion(row, at.row())?, column)))
}

pub(super) fn with_column(board: &Board, at: Cell) -> Board {
    let source = |row, column| Some((row, before_insertion(column, at.column())?));
    remapped(board, board.width() + 1, board.height(), source)
}

pub(super) fn without_row(board: &Board, at: Cell) -> Board {
    remapped(board, board.width(), board.height(), |row, column| Some((before_deletion(row, at.row()), column)))
}

pub(super) fn without_column(board: &Board, at: Cell) -> Board {
    remapped(board, board.width(), board.height(), |row, column| Some((row, before_deletion(column, at.column()))))
}

/// The board without the floor around it, and the cell at which that part begins.
pub(super) fn cropped(board: &Board) -> (Board, Cell) {
    let (rows, columns) = Cell::bounds(&board.cells_where(|tile| tile != Tile::Floor));
    let source = |row, column| Some((rows.start + row, columns.start + column));
    (remapped(board, columns.len(), rows.len(), source), Cell::new(rows.start, columns.start))
}
