//! What positions and moves are measured by, and the advisors that nominate moves.

use std::cmp::Reverse;

use crate::solve::table::Id;

/// Less is better, and earlier fields count for more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Features {
    /// Boxes that the plan would shut out.
    pub(super) shortfall: i16,
    /// Minus the steps of the plan that are done.
    pub(super) behind: i16,
    /// Separate regions of floor, counted from those of the root.
    pub(super) regions: i16,
    /// Ways round that boxes bar, counted from those of the root.
    pub(super) barriers: i16,
    /// Minus the logarithm of the number of moves. A move that has not been tried has its parent's.
    pub(super) cramp: i16,
}

/// A move that has not been tried yet. The least is tried first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    pub(super) weight: u16,
    pub(super) features: Features,
    /// The boxes' distances to their nearest targets, counted from those of the root.
    pub(super) distance: i32,
    pub(super) parent: Reverse<Id>,
    pub(super) from: u32,
    pub(super) to: u32,
    /// The cell that the player ends on.
    pub(super) player: u32,
    /// If not 0, the parent has further moves, and this many have been queued.
    pub(super) queued: u32,
}

/// Given the features before and after a move: how much it likes the move, least being best, if at all.
type Advisor = fn(Features, Features) -> Option<i16>;

pub(super) const ADVISORS: [Advisor; 4] = [
    // Pack a box, without cutting anything off.
    |now, next| {
        (next.behind < now.behind && next.shortfall <= now.shortfall && next.regions <= now.regions).then_some(0)
    },
    // Join regions.
    |now, next| (next.regions < now.regions).then_some(next.regions),
    // Open a way round.
    |now, next| (next.barriers < now.barriers && next.regions <= now.regions).then_some(next.barriers),
    // Bring out a box that the plan would shut in.
    |now, next| (next.shortfall < now.shortfall).then_some(next.regions),
];
