//! The floor around a board's pieces, which tells a reader whether it has found the whole outer wall.

use crate::board::{Board, Cell, Direction, Tile};

/// The cells that the player, the boxes off their goals and the empty goals are joined to, with walls as the only
/// obstacle.
pub(crate) fn interior(board: &Board) -> Vec<Cell> {
    let mut cells = board.cells_where(is_piece);
    let mut reached = vec![false; board.width() * board.height()];
    let index = |cell: Cell| cell.row() * board.width() + cell.column();
    for &cell in &cells {
        reached[index(cell)] = true;
    }
    let mut done = 0;
    while let Some(&cell) = cells.get(done) {
        done += 1;
        for next in Direction::ALL.into_iter().filter_map(|direction| cell.toward(direction)) {
            let is_open = board.tile(next.row(), next.column()).is_some_and(|tile| tile != Tile::Wall);
            if is_open && !reached[index(next)] {
                reached[index(next)] = true;
                cells.push(next);
            }
        }
    }
    cells
}

/// Whether some of `cells` lie on the edge of the board.
pub(crate) fn reaches_edge(board: &Board, cells: &[Cell]) -> bool {
    let is_on_edge = |cell: &Cell| {
        cell.row() == 0 || cell.column() == 0 || cell.row() + 1 == board.height() || cell.column() + 1 == board.width()
    };
    cells.iter().any(is_on_edge)
}

/// A box on a goal may be decoration, or part of the outer wall.
fn is_piece(tile: Tile) -> bool {
    matches!(tile, Tile::Player | Tile::PlayerOnGoal | Tile::Box | Tile::Goal)
}
