//! What each cell of a board looks like, in any medium.

use crate::analysis::{Terrain, terrain};
use crate::board::{Board, Cell, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Look {
    Outside,
    Floor,
    /// A dead square: floor from which a box can reach no goal.
    Dead,
    Wall,
    Goal,
    Box,
    /// A box on a dead square, or in a deadlock.
    DeadBox,
    BoxOnGoal,
    Player,
    PlayerOnGoal,
    Unknown,
}

/// A board to draw. `board` may be replaced by any other position of the same level, since its inside and its dead
/// squares stay the same.
#[derive(Clone, Debug)]
pub(crate) struct View {
    pub(crate) board: Board,
    terrain: Vec<Terrain>,
    pub(crate) dead_squares: bool,
}

impl View {
    pub(crate) fn of(board: &Board) -> Self {
        Self { board: board.clone(), terrain: terrain(board), dead_squares: false }
    }

    pub(crate) fn look(&self, cell: Cell) -> Look {
        let on_board = self.board.tile(cell.row(), cell.column()).is_some();
        let terrain =
            if on_board { self.terrain[cell.row() * self.board.stride() + cell.column()] } else { Terrain::Outside };
        let is_dead = self.dead_squares && terrain == Terrain::Dead;
        match self.board.at(cell) {
            Tile::Floor if terrain == Terrain::Outside => Look::Outside,
            Tile::Floor if is_dead => Look::Dead,
            Tile::Floor => Look::Floor,
            Tile::Wall => Look::Wall,
            Tile::Goal => Look::Goal,
            Tile::Box if is_dead => Look::DeadBox,
            Tile::Box => Look::Box,
            Tile::BoxOnGoal => Look::BoxOnGoal,
            Tile::Player => Look::Player,
            Tile::PlayerOnGoal => Look::PlayerOnGoal,
            Tile::Unknown => Look::Unknown,
        }
    }

    pub(super) fn looks(&self) -> impl Iterator<Item = (Cell, Look)> + '_ {
        self.board.cells().map(|(cell, _)| (cell, self.look(cell)))
    }
}
