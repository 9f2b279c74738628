//! The deadlocks of a backward search: positions that no pushes from the start lead to.

use crate::analysis::bitboard::set::{Bits, Storage};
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
