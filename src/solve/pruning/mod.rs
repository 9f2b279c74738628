//! Pruning that never loses a solution. The tests that the linter also uses are in [`crate::analysis::deadlock`].

pub(crate) mod deadlock_cache;

use super::problem::{Heading, SearchProblem};
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::board::Direction;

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

/// The freeze deadlock of a backward search: whether the box just pulled onto `moved` belongs to a
/// group that can never be pulled again, and that has a box off the starting cells.
pub(crate) fn pull_freezes<S: Storage>(problem: &SearchProblem<S>, boxes: &Bits<S>, moved: usize) -> bool {
    let mut frozen = boxes.clone();
    while frozen.contains(moved) {
        let free = &problem.detector.floor - &frozen;
        let pullable = |direction| problem.movable(Heading::Backward, &frozen, &free, direction);
        let unfrozen =
            Direction::ALL.into_iter().fold(problem.grid().empty(), |all, direction| all | &pullable(direction));
        if unfrozen.is_empty() {
            return !frozen.is_subset(&problem.start.boxes);
        }
        frozen -= &unfrozen;
    }
    false
}
