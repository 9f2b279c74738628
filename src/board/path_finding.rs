//! The player's shortest walks, by breadth-first search around walls and boxes.

use std::collections::VecDeque;

use super::{Board, Cell, Direction, Tile};

/// For each cell that was reached, the length of the walk and the direction of its last step.
struct Walks<'a> {
    board: &'a Board,
    arrivals: Vec<Option<(u32, Direction)>>,
}

impl<'a> Walks<'a> {
    /// Searches from `from` until `goal` is reached, or everywhere.
    fn of(board: &'a Board, from: Cell, goal: Option<Cell>) -> Self {
        let mut walks = Self { board, arrivals: vec![None; board.width() * board.height()] };
        let mut queue = VecDeque::from([(from, 0, Direction::Up)]);
        while let Some((cell, length, direction)) = queue.pop_front() {
            let Some(arrival @ None) = walks.index(cell).map(|index| &mut walks.arrivals[index]) else { continue };
            *arrival = Some((length, direction));
            if Some(cell) == goal {
                break;
            }
            let neighbours = Direction::ALL.into_iter().filter_map(|way| Some((cell.toward(way)?, length + 1, way)));
            queue.extend(neighbours.filter(|&(next, ..)| board.at(next) != Tile::Wall && !board.at(next).has_box()));
        }
        walks
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        self.board.tile(cell.row(), cell.column()).map(|_| cell.row() * self.board.width() + cell.column())
    }

    fn arrival(&self, cell: Cell) -> Option<(u32, Direction)> {
        self.arrivals[self.index(cell)?]
    }
}

pub(crate) fn shortest_walk(board: &Board, from: Cell, to: Cell) -> Option<Vec<Direction>> {
    let walks = Walks::of(board, from, Some(to));
    let mut walk = Vec::new();
    let mut cell = to;
    while cell != from {
        let (_, direction) = walks.arrival(cell)?;
        walk.push(direction);
        cell = cell.toward(direction.opposite())?;
    }
    walk.reverse();
    Some(walk)
}

/// The length of the shortest walk to each cell that has one.
pub(crate) fn walk_lengths(board: &Board, from: Cell) -> impl Fn(Cell) -> Option<u32> {
    let walks = Walks::of(board, from, None);
    move |cell| walks.arrival(cell).map(|(length, _)| length)
}
