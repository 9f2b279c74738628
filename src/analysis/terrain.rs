//! Which cells are inside a level, and from which of them a box is lost.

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

/// Crops a closed board to its playable area and one ring of wall. Decoration and frozen boxes become wall.
pub(crate) fn playable_area(board: &Board) -> Board {
    let cells: Vec<_> = with_storage!(board, S => {
        let bitboards = Bitboards::<S>::of(board);
        Area::of(&bitboards, &bitboards.walls).cells.iter().map(|index| bitboards.grid.cell(index)).collect()
    });
    let (rows, columns) = Cell::bounds(&cells);
    let mut area = Board::walled(columns.len().max(1) + 2, rows.len().max(1) + 2);
    for cell in cells {
        area.row_mut(cell.row() - rows.start + 1)[cell.column() - columns.start + 1] = board.at(cell);
    }
    area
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
