//! Pruning that never loses a solution. The tests that the linter also uses are in [`crate::analysis::deadlock`].

pub(crate) mod deadlock_cache;
mod hall;
pub(crate) mod pulls;
#[cfg(test)]
mod tests;

use super::problem::{Heading, SearchProblem};
use crate::analysis::bitboard::set::{Bits, Storage};

/// PI-corral pruning: the fence of a PI-corral if there is one, and otherwise all boxes. Pulls are not pruned.
#[inline]
pub(crate) fn boxes_to_move<S: Storage>(
    problem: &SearchProblem<S>,
    heading: Heading,
    boxes: &Bits<S>,
    reach: &Bits<S>,
) -> Bits<S> {
    match heading {
        Heading::Forward => problem.detector.pi_corral(boxes, reach).unwrap_or_else(|| boxes.clone()),
        Heading::Backward => boxes.clone(),
    }
}

/// Whether the box just moved onto `moved` has frozen some box off its target.
#[inline]
pub(crate) fn freezes<S: Storage>(problem: &SearchProblem<S>, heading: Heading, boxes: &Bits<S>, moved: usize) -> bool {
    match heading {
        Heading::Forward => problem.detector.freezes(boxes, moved),
        Heading::Backward => pulls::pull_freezes(problem, boxes, moved),
    }
}
