//! The feature space, and the advisors that nominate moves.

use std::cmp::Reverse;

use crate::solve::transposition::NodeId;

/// Less is better. Features are compared in the order of the fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Features {
    /// Minus the steps of the plan that are done.
    pub(super) negated_packing: i16,
    /// Connectivity: the separate regions of floor, relative to the root.
    pub(super) regions: i16,
    /// The loops in the floor that boxes block, relative to the root.
    pub(super) barriers: i16,
    /// The pairs of boxes of which one blocks the other, relative to the root.
    pub(super) blocked_pairs: i16,
    /// Minus the logarithm of the number of moves. A move that has not been tried has its parent's.
    pub(super) immobility: i16,
}

/// A move that has not been tried yet. The least is tried first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    /// Grows along a path with each move that is neither nominated nor novel.
    pub(super) weight: u16,
    pub(super) features: Features,
    /// The cost of the boxes' cells, by the search's preference, relative to the root.
    pub(super) distance: i32,
    pub(super) parent: Reverse<NodeId>,
    pub(super) from: u32,
    pub(super) to: u32,
    /// The cell that the player ends on.
    pub(super) player: u32,
    /// Partial expansion: the last move of a batch holds how many of the parent's moves have been queued, if there
    /// are more. Otherwise 0.
    pub(super) queued: u32,
}

pub(super) const ADVISORS: usize = 4;

/// For each advisor, whether it likes a move from `now` to `next`. No advisor likes undoing a packing step.
#[inline]
pub(super) fn advice(now: Features, next: Features) -> [bool; ADVISORS] {
    if next.negated_packing > now.negated_packing {
        return [false; ADVISORS];
    }
    let keeps_connectivity = next.regions <= now.regions;
    [
        // Pack a box.
        next.negated_packing < now.negated_packing && keeps_connectivity,
        // Join regions.
        next.regions < now.regions,
        // Open a loop.
        next.barriers < now.barriers && keeps_connectivity,
        // Take a box out of the way of others.
        next.blocked_pairs < now.blocked_pairs,
    ]
}
