//! Novelty of access: whether the player can reach a cell, or make a move, for the first time.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use crate::analysis::bitboard::set::{Bits, Storage};
use crate::analysis::deadlock::pushes::each_side;
use crate::board::Direction;
use crate::solve::budget::{Budget, StopReason};
use crate::solve::problem::{Heading, SearchProblem};

struct Access<S> {
    reach: Bits<S>,
    /// For each direction, the cells from which a box could be moved.
    movable: [Bits<S>; 4],
}

/// What has been possible so far, in each class of positions.
pub(crate) struct AccessTable<S>(HashMap<u64, Access<S>>);

impl<S: Storage> AccessTable<S> {
    pub(crate) fn new() -> Self {
        Self(HashMap::new())
    }

    /// Records a position, and returns whether it offers anything new within `class`.
    pub(crate) fn record(
        &mut self,
        problem: &SearchProblem<S>,
        heading: Heading,
        class: u64,
        (boxes, reach): (&Bits<S>, &Bits<S>),
        budget: &mut Budget<'_>,
    ) -> Result<bool, StopReason> {
        let grid = problem.grid();
        let seen = match self.0.entry(class) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                budget.claim(10 * grid.bytes_per_set())?;
                place.insert(Access { reach: grid.empty(), movable: each_side(|_| grid.empty()) })
            }
        };
        let mut is_new = !reach.is_subset(&seen.reach);
        seen.reach |= reach;
        for (direction, seen) in Direction::ALL.into_iter().zip(&mut seen.movable) {
            let movable = problem.movable(heading, boxes, reach, direction);
            is_new |= !movable.is_subset(seen);
            *seen |= &movable;
        }
        Ok(is_new)
    }
}
