//! The deadlocks of a backward search: positions that no pushes from the start lead to.

use crate::analysis::bitboard::set::{Bits, Storage};
use crate::solve::budget::{Budget, StopReason};
use crate::solve::problem::{Heading, SearchProblem};

/// The `boxes` that could be pulled if they were alone and the player could stand anywhere.
#[inline]
fn pullable<S: Storage>(problem: &SearchProblem<S>, boxes: &Bits<S>) -> Bits<S> {
    problem.movable_any_way(Heading::Backward, boxes, &(&problem.detector.floor - boxes))
}

/// The largest group of `boxes` of which none can ever be pulled.
pub(super) fn frozen<S: Storage>(problem: &SearchProblem<S>, boxes: &Bits<S>) -> Bits<S> {
    let mut frozen = boxes.clone();
    loop {
        let unfrozen = pullable(problem, &frozen);
        if unfrozen.is_empty() {
            return frozen;
        }
        frozen -= &unfrozen;
    }
}

/// The freeze deadlock: whether the box just pulled onto `moved` belongs to a group that can never be pulled again,
/// and that has a box off the starting cells.
pub(crate) fn pull_freezes<S: Storage>(problem: &SearchProblem<S>, boxes: &Bits<S>, moved: usize) -> bool {
    let mut frozen = boxes.clone();
    while frozen.contains(moved) {
        let unfrozen = pullable(problem, &frozen);
        if unfrozen.is_empty() {
            return !frozen.is_subset(&problem.start.boxes);
        }
        frozen -= &unfrozen;
    }
    false
}

/// The corral deadlock: even if each box vanished at its first pull, some box off the starting cells could never be
/// pulled, or the player could never get back to the start.
pub(super) fn has_corral_deadlock<S: Storage>(
    problem: &SearchProblem<S>,
    boxes: &Bits<S>,
    reach: &Bits<S>,
    budget: &mut Budget<'_>,
) -> Result<bool, StopReason> {
    let mut left = boxes.clone();
    let mut reach = reach.clone();
    while !left.is_subset(&problem.start.boxes) || !reach.contains(problem.start.player) {
        budget.spend(problem.grid().words())?;
        let pullable = problem.movable_any_way(Heading::Backward, &left, &reach);
        if pullable.is_empty() {
            return Ok(true);
        }
        left -= &pullable;
        reach = problem.detector.reach(reach, &left);
    }
    Ok(false)
}
