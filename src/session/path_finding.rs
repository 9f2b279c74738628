//! The player's shortest walk to a cell.

use std::collections::VecDeque;

use crate::board::{Board, Cell, Direction, Tile};

/// A breadth-first search around walls and boxes.
pub(super) fn shortest_walk(board: &Board, from: Cell, to: Cell) -> Option<Vec<Direction>> {
    let is_free =
        |cell: Cell| board.tile(cell.row(), cell.column()).is_some_and(|tile| tile != Tile::Wall && !tile.has_box());
    let index = |cell: Cell| cell.row() * board.width() + cell.column();
    if !is_free(to) {
        return None;
    }
    let mut entered_by = vec![None; board.width() * board.height()];
    let mut queue = VecDeque::from([from]);
    while let Some(cell) = queue.pop_front().filter(|&cell| cell != to) {
        for direction in Direction::ALL {
            if let Some(next) = cell.toward(direction)
                && is_free(next)
                && entered_by[index(next)].is_none()
            {
                entered_by[index(next)] = Some(direction);
                queue.push_back(next);
            }
        }
    }
    let mut walk = Vec::new();
    let mut cell = to;
    while cell != from {
        let direction = entered_by[index(cell)]?;
        walk.push(direction);
        cell = cell.toward(direction.opposite())?;
    }
    walk.reverse();
    Some(walk)
}
