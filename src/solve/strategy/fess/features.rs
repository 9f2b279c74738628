//! The feature space, and the advisors that nominate moves.

use std::cmp::Reverse;

use crate::solve::transposition::NodeId;

/// Less is better. Features are compared in the order of the fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Features {
    /// Minus the steps of the plan that are done.
    pub(super) unpacked: i16,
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
    /// The boxes' distances to their nearest goals, relative to the root. Negated if the style prefers far moves.
    pub(super) distance: i32,
    pub(super) parent: Reverse<NodeId>,
    pub(super) from: u32,
    pub(super) to: u32,
    /// The cell that the player ends on.
    pub(super) player: u32,
    /// If not 0, the parent has further moves, and this many have been queued.
    pub(super) queued: u32,
}

pub(super) const ADVISORS: usize = 4;

/// For each advisor, whether it likes a move from `now` to `next`. No advisor likes undoing a packing step.
#[inline]
pub(super) fn advice(now: Features, next: Features) -> [bool; ADVISORS] {
    if next.unpacked > now.unpacked {
        return [false; ADVISORS];
    }
    let cuts_nothing = next.regions <= now.regions;
    [
        // Pack a box.
        next.unpacked < now.unpacked && cuts_nothing,
        // Join regions.
        next.regions < now.regions,
        // Open a loop.
        next.barriers < now.barriers && cuts_nothing,
        // Take a box out of the way of others.
        next.blocked_pairs < now.blocked_pairs,
    ]
}
