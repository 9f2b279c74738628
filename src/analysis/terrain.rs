//! Which cells are inside a level, and from which of them a box is lost. For pictures and play.

use super::bits::Storage;
use super::facts::Area;
use super::grid::with_storage;
use super::layout::Layout;
use super::pushes::{PushMap, cells_of};
use crate::board::{Board, Cell};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    Outside,
    Inside,
    /// Inside, and a box here could reach no goal even alone.
    Dead,
}

/// The ground under each of [`Board::tiles`].
pub(crate) fn terrain(board: &Board) -> Vec<Ground> {
    with_storage!(board, S => of_layout(&Layout::<S>::of(board)))
}

/// Whether the player can get to `cell` without a push.
pub(crate) fn can_walk(board: &Board, cell: Cell) -> bool {
    with_storage!(board, S => {
        let Layout { grid, floor, boxes, players, .. } = Layout::<S>::of(board);
        grid.flood(players, &(floor - &boxes)).contains(cell.row() * grid.stride() + cell.column())
    })
}

fn of_layout<S: Storage>(layout: &Layout<S>) -> Vec<Ground> {
    let Layout { grid, walls, floor, goals, .. } = layout;
    let area = Area::of(layout, walls);
    let inside = grid.flood(area.seeds, floor);
    let map = if area.cells.meets(&layout.rim) {
        PushMap::any_side(grid, &area.cells)
    } else {
        PushMap::exact(grid, &area.cells)
    };
    let dead = &area.cells - &cells_of(&map.live(&(goals & &area.cells))) - goals;
    let ground = |index| {
        if dead.contains(index) {
            Ground::Dead
        } else if inside.contains(index) {
            Ground::Inside
        } else {
            Ground::Outside
        }
    };
    (0..grid.size()).map(ground).collect()
}
