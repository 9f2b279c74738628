//! What positions and moves are measured by, and the advisors that nominate moves.

use std::cmp::Reverse;

use crate::solve::table::Id;

/// Less is better, and earlier fields count for more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Features {
    /// Minus the steps of the plan that are done.
    pub(super) behind: i16,
    /// Separate regions of floor, counted from those of the root.
    pub(super) regions: i16,
    /// Ways round that boxes bar, counted from those of the root.
    pub(super) barriers: i16,
    /// Boxes that stand in the way of others, counted from those of the root.
    pub(super) blockings: i16,
    /// Minus the logarithm of the number of moves. A move that has not been tried has its parent's.
    pub(super) cramp: i16,
}

/// A move that has not been tried yet. The least is tried first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    pub(super) weight: u16,
    pub(super) features: Features,
    /// The boxes' distances to their nearest goals, counted from those of the root, or minus that.
    pub(super) distance: i32,
    pub(super) parent: Reverse<Id>,
    pub(super) from: u32,
    pub(super) to: u32,
    /// The cell that the player ends on.
    pub(super) player: u32,
    /// If not 0, the parent has further moves, and this many have been queued.
    pub(super) queued: u32,
}

pub(super) const ADVISORS: usize = 4;

/// For each advisor, whether it likes a move from `now` to `next`. None gives up a step of the plan.
#[inline]
pub(super) fn advice(now: Features, next: Features) -> [bool; ADVISORS] {
    if next.behind > now.behind {
        return [false; ADVISORS];
    }
    let cuts_nothing = next.regions <= now.regions;
    [
        // Pack a box.
        next.behind < now.behind && cuts_nothing,
        // Join regions.
        next.regions < now.regions,
        // Open a way round.
        next.barriers < now.barriers && cuts_nothing,
        // Take a box out of the way of others.
        next.blockings < now.blockings,
    ]
}
