//! Which cells are inside a level, and from which of them a box is lost. For pictures and play.

use super::bitboard::Bitboards;
use super::bitboard::grid::with_storage;
use super::bitboard::set::Storage;
use super::deadlock::pushes::{PushMap, cells_of};
use super::facts::Area;
use crate::board::{Board, Cell};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terrain {
    Outside,
    Inside,
    /// Inside, and a box here could reach no goal even alone.
    Dead,
}

/// The terrain under each of [`Board::tiles`].
pub(crate) fn terrain(board: &Board) -> Vec<Terrain> {
    with_storage!(board, S => of_bitboards(&Bitboards::<S>::of(board)))
}

/// Whether the player can get to `cell` without a push.
pub(crate) fn can_walk(board: &Board, cell: Cell) -> bool {
    with_storage!(board, S => {
        let Bitboards { grid, floor, boxes, players, .. } = Bitboards::<S>::of(board);
        grid.flood(players, &(floor - &boxes)).contains(cell.row() * grid.stride() + cell.column())
    })
}

fn of_bitboards<S: Storage>(bitboards: &Bitboards<S>) -> Vec<Terrain> {
    let Bitboards { grid, walls, floor, goals, .. } = bitboards;
    let area = Area::of(bitboards, walls);
    let inside = grid.flood(area.seeds, floor);
    let map = if area.cells.intersects(&bitboards.rim) {
        PushMap::any_side(grid, &area.cells)
    } else {
        PushMap::exact(grid, &area.cells)
    };
    let dead = &area.cells - &cells_of(&map.live(&(goals & &area.cells))) - goals;
    let terrain = |index| {
        if dead.contains(index) {
            Terrain::Dead
        } else if inside.contains(index) {
            Terrain::Inside
        } else {
            Terrain::Outside
        }
    };
    (0..grid.size()).map(terrain).collect()
}
