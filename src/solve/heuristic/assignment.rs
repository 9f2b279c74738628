//! The assignment of boxes to targets at the least total distance, by the Hungarian method.
//!
//! After one box has moved, a single shortest augmenting path repairs the matching, and its length can usually be
//! deduced without a search.

use super::distances::{Distances, UNREACHABLE};
use crate::analysis::bitboard::set::{Bits, Storage};

/// No box for a target, or no previous node on a path.
const NONE: u32 = u32::MAX;
/// The cost of an unreachable target. It exceeds any sum of real distances.
pub(super) const INFINITE_COST: i32 = 1 << 23;

/// A goal or, in a backward search, a cell where a box starts.
#[derive(Clone, Copy)]
struct Target {
    /// The cell of the box that is matched to it, or `NONE`.
    box_cell: u32,
    /// The dual variable.
    potential: i32,
}

/// The state of one target in Dijkstra's algorithm.
#[derive(Clone, Copy, Default)]
struct PathNode {
    length: i32,
    previous: u32,
    settled: bool,
}

pub(crate) struct Assignment<'a> {
    distances: &'a Distances,
    targets: Vec<Target>,
    /// A scratch copy of `targets`, for trying a move.
    trial: Vec<Target>,
    paths: Vec<PathNode>,
    /// The cost of `targets` or, for a level too large for that, the sum of the distances to the nearest ones.
    total: i64,
    /// For each target, the targets at which its box has its least reduced cost. 0 until it is needed.
    tight_edges: Vec<TargetSet>,
}

/// A bit for each target.
type TargetSet = u128;

#[inline]
pub(super) fn cost(distance: u16) -> i32 {
    if distance == UNREACHABLE { INFINITE_COST } else { i32::from(distance) }
}

impl<'a> Assignment<'a> {
    pub(crate) fn new(distances: &'a Distances) -> Self {
        Self { distances, targets: Vec::new(), trial: Vec::new(), paths: Vec::new(), total: 0, tight_edges: Vec::new() }
    }

    /// The work of one call of [`Assignment::bound_after`].
    pub(crate) fn work(&self) -> usize {
        self.targets.len() / 8
    }

    /// Matches `boxes`, starting from the previous matching for the boxes that have not moved.
    pub(crate) fn set<S: Storage>(&mut self, boxes: &Bits<S>) {
        if !self.distances.has_per_target() {
            self.total = boxes.iter().map(|cell| i64::from(self.distances.nearest[cell])).sum();
            return;
        }
        let mut unplaced = boxes.clone();
        // Potentials only ever fall, so they are reset before they can overflow.
        if self.targets.is_empty() || self.targets.iter().any(|target| target.potential < -INFINITE_COST / 4) {
            self.targets = vec![Target { box_cell: NONE, potential: 0 }; boxes.len()];
            self.paths.resize(self.targets.len(), PathNode::default());
        }
        self.trial.clone_from(&self.targets);
        for target in self.trial.iter_mut().filter(|target| target.box_cell != NONE) {
            if unplaced.contains(target.box_cell as usize) {
                unplaced.remove(target.box_cell as usize);
            } else {
                target.box_cell = NONE;
            }
        }
        for cell in unplaced.iter() {
            self.augment(cell);
        }
        self.targets.clone_from(&self.trial);
        self.total = self.trial_total();
        self.tight_edges.clear();
        self.tight_edges.resize(self.targets.len(), 0);
    }

    /// The bound for the boxes that are set.
    pub(crate) fn bound(&self) -> usize {
        self.total as usize
    }

    /// The bound if the box on `from` were on `to`, or `None` if no perfect matching would be left.
    pub(crate) fn bound_after(&mut self, from: usize, to: usize) -> Option<u32> {
        if !self.distances.has_per_target() {
            let change = i64::from(self.distances.nearest[to]) - i64::from(self.distances.nearest[from]);
            return Some((self.total + change).try_into().unwrap_or(u32::MAX / 2));
        }
        let own = self.targets.iter().position(|target| target.box_cell as usize == from)?;
        let total = match self.deduce_change(own, from, to) {
            Some(change) => self.total + i64::from(change),
            None => {
                self.trial.clone_from(&self.targets);
                self.trial[own].box_cell = NONE;
                self.augment(to);
                self.trial_total()
            }
        };
        (total < INFINITE_COST.into()).then_some(total as u32)
    }

    /// What a box on `cell` adds to the bound, by the dual variables of the current matching. The sum over the boxes
    /// of any position is, up to a constant, a lower bound for it. `None` if the box could reach no target.
    pub(crate) fn potential(&self, cell: usize) -> Option<i32> {
        let nearest = Some(self.distances.nearest[cell]).filter(|&distance| distance != UNREACHABLE)?;
        Some(if self.distances.has_per_target() { self.cheapest(cell).0 } else { nearest.into() })
    }

    /// The change in cost, if it follows from two bounds: the potentials give a lower one, and keeping
    /// the box's target `own` gives an upper one.
    fn deduce_change(&mut self, own: usize, from: usize, to: usize) -> Option<i32> {
        let reduced_cost = |cell: usize| cost(self.distances.to_targets(cell)[own]) - self.targets[own].potential;
        let before = reduced_cost(from);
        let kept = reduced_cost(to);
        let (least, mut reached) = self.cheapest(to);
        // Looks for a path of tight edges to the target that the box gives up, which attains the lower bound.
        let mut waiting = reached;
        while waiting != 0 && reached >> own & 1 == 0 {
            let taken = waiting.trailing_zeros() as usize;
            if self.tight_edges[taken] == 0 {
                self.tight_edges[taken] = self.cheapest(self.targets[taken].box_cell as usize).1;
            }
            waiting = waiting & (waiting - 1) | self.tight_edges[taken] & !reached;
            reached |= self.tight_edges[taken];
        }
        if reached >> own & 1 != 0 {
            return Some(least - before);
        }
        // On a grid, the costs of all ways to assign the same boxes differ by even numbers.
        // So if the bounds are at most 2 apart and the lower is not attained, the upper is exact.
        (kept - least <= 2 && self.total + i64::from(kept - before) < INFINITE_COST.into()).then_some(kept - before)
    }

    /// The least reduced cost for a box on `cell`, and the targets that have it.
    #[inline]
    fn cheapest(&self, cell: usize) -> (i32, TargetSet) {
        let reduced_costs = || {
            self.distances
                .to_targets(cell)
                .iter()
                .zip(&self.targets)
                .map(|(&distance, target)| cost(distance) - target.potential)
        };
        let least = reduced_costs().min().unwrap_or(0);
        (
            least,
            reduced_costs()
                .rfold(0, |tight_edges, reduced_cost| tight_edges << 1 | TargetSet::from(reduced_cost == least)),
        )
    }

    fn trial_total(&self) -> i64 {
        let own = |(index, target): (usize, &Target)| {
            i64::from(cost(self.distances.to_targets(target.box_cell as usize)[index]))
        };
        self.trial.iter().enumerate().map(own).sum()
    }

    /// Adds the box on `cell` to the trial matching, along a shortest augmenting path.
    fn augment(&mut self, cell: usize) {
        let (mut end, length) = self.shortest_path(cell);
        for (target, path) in self.trial.iter_mut().zip(&self.paths) {
            if path.settled {
                target.potential += path.length - length;
            }
        }
        while self.paths[end].previous != NONE {
            let previous = self.paths[end].previous as usize;
            self.trial[end].box_cell = self.trial[previous].box_cell;
            end = previous;
        }
        self.trial[end].box_cell = cell as u32;
    }

    /// Dijkstra's algorithm over reduced costs. Returns the nearest free target and its distance.
    #[inline]
    fn shortest_path(&mut self, cell: usize) -> (usize, i32) {
        let targets = &self.trial[..];
        let paths = &mut self.paths[..];
        paths.fill(PathNode { length: i32::MAX, previous: NONE, settled: false });
        let mut row = self.distances.to_targets(cell);
        let mut via = NONE;
        let mut offset = 0;
        loop {
            let mut nearest = (i32::MAX, true, 0);
            for (index, ((path, target), &distance)) in paths.iter_mut().zip(targets).zip(row).enumerate() {
                if path.settled {
                    continue;
                }
                let length = offset + cost(distance) - target.potential;
                if length < path.length {
                    path.length = length;
                    path.previous = via;
                }
                nearest = nearest.min((path.length, target.box_cell != NONE, index));
            }
            let (length, is_taken, index) = nearest;
            if !is_taken {
                return (index, length);
            }
            paths[index].settled = true;
            row = self.distances.to_targets(targets[index].box_cell as usize);
            via = index as u32;
            offset = length - (cost(row[index]) - targets[index].potential);
        }
    }
}
