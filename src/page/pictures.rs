//! Boards as the rows that the page draws.

use crate::board::{Board, Cell, Tile};
use crate::render::{Look, View};

/// The cells along one side of a preview.
const PREVIEW_SIDE: usize = 48;

pub(super) fn rows(board: &Board) -> Vec<String> {
    sampled(&view(board), 1)
}

/// The rows under the player and the boxes.
pub(super) fn ground(board: &Board) -> Vec<String> {
    let mut view = view(board);
    for row in 0..board.height() {
        for tile in view.board.row_mut(row) {
            *tile = Tile::from_flags(tile.flags() & !(Tile::BOX | Tile::PLAYER));
        }
    }
    sampled(&view, 1)
}

/// Without dead squares.
pub(super) fn plain(board: &Board) -> Vec<String> {
    sampled(&View::of(board), 1)
}

pub(super) fn preview(board: &Board) -> Vec<String> {
    sampled(&View::of(board), board.width().max(board.height()).div_ceil(PREVIEW_SIDE).max(1))
}

fn view(board: &Board) -> View {
    let mut view = View::of(board);
    // Without a goal every square is dead, which tells nothing.
    view.dead_squares = board.count(Tile::has_goal) > 0;
    view
}

/// Every `step`th cell of every `step`th row.
fn sampled(view: &View, step: usize) -> Vec<String> {
    let symbol = |row, column| match view.look(Cell::new(row, column)) {
        Look::Outside => ' ',
        Look::Floor => '-',
        Look::Dead => 'x',
        _ => view.board.at(Cell::new(row, column)).symbol(),
    };
    let row = |row| (0..view.board.width()).step_by(step).map(|column| symbol(row, column)).collect();
    (0..view.board.height()).step_by(step).map(row).collect()
}
