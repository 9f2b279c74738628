//! How many pushes or pulls a lone box needs at least.

use super::maze::{Heading, Maze};
use crate::analysis::bitboard::set::Storage;
use crate::board::Direction;

pub(super) const UNREACHABLE: u16 = u16::MAX;

/// With more boxes or cells, distances to each single target cost more than they save.
const MOST_TARGETS: usize = 128;
const MOST_ENTRIES: usize = 1 << 19;

pub(super) struct Distances {
    /// To the nearest target, for each cell.
    pub(super) nearest: Vec<u16>,
    /// To each target, for each cell. Empty for a very large level.
    each: Vec<u16>,
    targets: usize,
}

impl Distances {
    pub(super) fn of<S: Storage>(maze: &Maze<S>, heading: Heading) -> Self {
        let (size, targets) = (maze.grid().size(), Vec::from_iter(maze.targets(heading).iter()));
        let mut each = Vec::new();
        if targets.len() <= MOST_TARGETS && size < UNREACHABLE.into() && targets.len() * size <= MOST_ENTRIES {
            each.resize(targets.len() * size, UNREACHABLE);
            for (index, &target) in targets.iter().enumerate() {
                for (cell, distance) in to_any(maze, heading, &[target]).into_iter().enumerate() {
                    each[cell * targets.len() + index] = distance;
                }
            }
        }
        Self { nearest: to_any(maze, heading, &targets), each, targets: targets.len() }
    }

    pub(super) fn has_each(&self) -> bool {
        !self.each.is_empty()
    }

    #[inline]
    pub(super) fn from(&self, cell: usize) -> &[u16] {
        &self.each[cell * self.targets..][..self.targets]
    }
}

/// The distance from each cell to the nearest of `targets`, if the player could get to any side of the box.
pub(super) fn to_any<S: Storage>(maze: &Maze<S>, heading: Heading, targets: &[usize]) -> Vec<u16> {
    let (grid, floor) = (maze.grid(), &maze.detector.floor);
    let (mut distances, mut queue, mut done) = (vec![UNREACHABLE; grid.size()], Vec::with_capacity(64), 0);
    queue.extend(targets.iter().inspect(|&&target| distances[target] = 0));
    while let Some(&to) = queue.get(done) {
        done += 1;
        for way in Direction::ALL {
            let from: usize = grid.next(to, way.opposite());
            let has_room =
                || floor.contains(grid.next(from, heading.side(way))) && maze.landing(heading, way).contains(to);
            if distances[from] == UNREACHABLE && floor.contains(from) && has_room() {
                // A bound that is too low is still a bound.
                distances[from] = (distances[to] + 1).min(UNREACHABLE - 1);
                queue.push(from);
            }
        }
    }
    distances
}
