//! Vicinity search: the cheapest way through the positions that differ from those of a solution in a few boxes.
//!
//! The vicinity is far too large to list, so it is explored as a beam search that follows the solution, its guide.
//! Each position of the guide is a layer. A layer expands only its most promising positions, and each successor goes
//! to the layer that it is nearest to. The guide's own positions are always kept, so the result is never worse.

mod beam;
mod board;
mod difference;
mod guide;
mod lookahead;
mod search;

pub(super) use self::beam::Widths;
use self::guide::{Guide, Stretch};
use self::search::VicinitySearch;
use super::push_list::PushList;
use crate::analysis::bitboard::set::Storage;
use crate::solve::Optimal;
use crate::solve::budget::{Budget, SearchLimits, StopReason};
use crate::solve::problem::{Heading, SearchProblem};

/// Cells are numbered in 16 bits.
pub(super) const MAX_CELLS: usize = 1 << 16;

/// How one pass searches.
#[derive(Clone, Debug)]
pub(super) struct Pass {
    pub(super) by: Optimal,
    pub(super) heading: Heading,
    pub(super) widths: Widths,
    /// What a move, a push and a unit of potential add to the excess of a position.
    pub(super) move_weight: i32,
    pub(super) push_weight: i32,
    pub(super) potential_weight: i32,
    /// The most that chance adds for a displaced box.
    pub(super) noise: u64,
    pub(super) seed: u64,
    /// The saving for which a position goes to a later layer from which it differs in one more box.
    pub(super) jump_price: i32,
    /// How much further than the guide the player may walk from one of the guide's own places.
    pub(super) detour: u32,
    /// The pushes in the first stretch, and in each later one. Stretches are searched one by one.
    pub(super) first_stretch: usize,
    pub(super) stretch: usize,
}

/// What a pass has found.
pub(super) struct Improved {
    /// Without their walks.
    pub(super) pushes: PushList,
    pub(super) work: u64,
    /// The limit that cut the pass short, if one did.
    pub(super) stopped_by: Option<StopReason>,
}

pub(super) fn improve<S: Storage>(
    problem: &SearchProblem<S>,
    solution: &PushList,
    pass: &Pass,
    limits: &SearchLimits,
) -> Improved {
    let mut improved = Improved { pushes: PushList(Vec::with_capacity(solution.len())), work: 0, stopped_by: None };
    let mut before = problem.start.clone();
    let (first, rest) = solution.0.split_at(pass.first_stretch.min(solution.len()));
    let mut stretches = std::iter::once(first).chain(rest.chunks(pass.stretch)).peekable();
    while let Some(pushes) = stretches.next_if(|_| improved.stopped_by.is_none()) {
        let mut after = before.clone();
        pushes.iter().for_each(|push| push.apply(problem, &mut after));
        let stretch = Stretch { before: &before, pushes, after: &after, is_last: stretches.peek().is_none() };
        let guide = Guide::of(problem, &stretch, pass.heading);
        match VicinitySearch::new(problem, &guide, pass, Budget::new(limits)) {
            Ok(mut search) => {
                improved.stopped_by = search.run().err();
                improved.work += search.work();
                improved.pushes.0.extend(guide.pushes_of(problem, search.best_steps()));
            }
            Err(reason) => {
                improved.stopped_by = Some(reason);
                improved.pushes.0.extend_from_slice(pushes);
            }
        }
        before = after;
    }
    improved.pushes.0.extend(stretches.flatten());
    improved
}
