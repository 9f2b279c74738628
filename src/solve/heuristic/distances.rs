//! Push and pull distances: lower bounds for a box that is alone on the board.

use crate::analysis::bitboard::set::Storage;
use crate::board::Direction;
use crate::solve::problem::{Heading, SearchProblem};

pub(crate) const UNREACHABLE: u16 = u16::MAX;

/// With more boxes or cells, distances to each single target cost more than they save.
const MAX_TARGETS: usize = 128;
const MAX_ENTRIES: usize = 1 << 19;

pub(crate) struct Distances {
    /// To the nearest target, for each cell.
    pub(crate) nearest: Vec<u16>,
    /// To each target, for each cell. Empty for a very large level.
    per_target: Vec<u16>,
    targets: usize,
}

impl Distances {
    pub(crate) fn of<S: Storage>(problem: &SearchProblem<S>, heading: Heading) -> Self {
        let size = problem.grid().size();
        let targets: Vec<_> = problem.targets(heading).iter().collect();
        let mut per_target = Vec::new();
        if Self::separate_targets(problem) > 0 {
            per_target.resize(targets.len() * size, UNREACHABLE);
            for (index, &target) in targets.iter().enumerate() {
                for (cell, distance) in to_nearest(problem, heading, &[target]).into_iter().enumerate() {
                    per_target[cell * targets.len() + index] = distance;
                }
            }
        }
        Self { nearest: to_nearest(problem, heading, &targets), per_target, targets: targets.len() }
    }

    /// The number of targets that get distances of their own: all or none.
    pub(crate) fn separate_targets<S: Storage>(problem: &SearchProblem<S>) -> usize {
        let size = problem.grid().size();
        let targets = problem.detector.goals.len();
        if targets <= MAX_TARGETS && size < UNREACHABLE.into() && targets * size <= MAX_ENTRIES { targets } else { 0 }
    }

    /// The memory for the distances to each target, in one heading.
    pub(crate) fn bytes_per_table<S: Storage>(problem: &SearchProblem<S>) -> usize {
        Self::separate_targets(problem) * problem.grid().size() * size_of::<u16>()
    }

    pub(crate) fn targets(&self) -> usize {
        self.targets
    }

    pub(crate) fn has_per_target(&self) -> bool {
        !self.per_target.is_empty()
    }

    #[inline]
    pub(crate) fn to_targets(&self, cell: usize) -> &[u16] {
        &self.per_target[cell * self.targets..][..self.targets]
    }
}

/// The distance from each cell to the nearest of `targets`, if the player could get to any side of the box.
fn to_nearest<S: Storage>(problem: &SearchProblem<S>, heading: Heading, targets: &[usize]) -> Vec<u16> {
    let grid = problem.grid();
    let floor = &problem.detector.floor;
    let mut distances = vec![UNREACHABLE; grid.size()];
    let mut queue = Vec::with_capacity(64);
    let mut done = 0;
    for &target in targets {
        distances[target] = 0;
        queue.push(target);
    }
    while let Some(&to) = queue.get(done) {
        done += 1;
        for direction in Direction::ALL {
            let from: usize = grid.next(to, direction.opposite());
            let has_room = || {
                floor.contains(grid.next(from, heading.player_side(direction)))
                    && problem.live_cells(heading, direction).contains(to)
            };
            if distances[from] == UNREACHABLE && floor.contains(from) && has_room() {
                // Capping keeps the distance a lower bound.
                distances[from] = (distances[to] + 1).min(UNREACHABLE - 1);
                queue.push(from);
            }
        }
    }
    distances
}
