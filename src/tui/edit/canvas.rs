//! Changes to a board that is being drawn. It grows as needed, up to the limit for a board.

use crate::board::{Board, Cell, Tile};
use crate::limits::BOARD_SIDE;

/// A board of this size whose cells come from where `source` says, or are floor.
fn redrawn(
    board: &Board,
    (width, height): (usize, usize),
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

/// A new player replaces any other.
pub(super) fn with_tile(board: &Board, cell: Cell, tile: Tile) -> Board {
    let mut new =
        redrawn(board, (board.width().max(cell.column() + 1), board.height().max(cell.row() + 1)), |row, column| {
            Some((row, column))
        });
    for other in board.cells_where(|old| old.has_player() && tile.has_player()) {
        new.row_mut(other.row())[other.column()] = Tile::from_flags(board.at(other).flags() & Tile::GOAL);
    }
    new.row_mut(cell.row())[cell.column()] = tile;
    new
}

pub(super) fn with_board(board: &Board, at: Cell, pasted: &Board) -> Board {
    let size = (board.width().max(at.column() + pasted.width()), board.height().max(at.row() + pasted.height()));
    let mut new = redrawn(board, size, |row, column| Some((row, column)));
    if (new.width(), new.height()) == size {
        (0..pasted.height()).for_each(|row| {
            new.row_mut(at.row() + row)[at.column()..][..pasted.width()].copy_from_slice(pasted.row(row))
        });
    }
    new
}

fn opened(index: usize, at: usize) -> Option<usize> {
    (index != at).then(|| index - usize::from(index > at))
}

pub(super) fn with_row(board: &Board, at: Cell) -> Board {
    redrawn(board, (board.width(), board.height() + 1), |row, column| Some((opened(row, at.row())?, column)))
}

pub(super) fn with_column(board: &Board, at: Cell) -> Board {
    redrawn(board, (board.width() + 1, board.height()), |row, column| Some((row, opened(column, at.column())?)))
}

pub(super) fn without_row(board: &Board, at: Cell) -> Board {
    redrawn(board, (board.width(), board.height()), |row, column| Some((row + usize::from(row >= at.row()), column)))
}

pub(super) fn without_column(board: &Board, at: Cell) -> Board {
    redrawn(board, (board.width(), board.height()), |row, column| {
        Some((row, column + usize::from(column >= at.column())))
    })
}

/// The board without the floor around it, and where that part begins.
pub(super) fn trimmed(board: &Board) -> (Board, Cell) {
    let filled = board.cells_where(|tile| tile != Tile::Floor);
    let bounds = |of: fn(Cell) -> usize| {
        filled.iter().copied().map(of).min().unwrap_or(0)..filled.iter().map(|&cell| of(cell) + 1).max().unwrap_or(0)
    };
    let (rows, columns) = (bounds(Cell::row), bounds(Cell::column));
    (
        redrawn(board, (columns.len(), rows.len()), |row, column| Some((rows.start + row, columns.start + column))),
        Cell::new(rows.start, columns.start),
    )
}
