//! Shortest walks for the player, by breadth-first search.

use super::budget::{Budget, StopReason};
use super::problem::{SearchProblem, State};
use crate::analysis::bitboard::set::Storage;
use crate::board::{Direction, Step};

pub(crate) struct Walks<'a, S> {
    problem: &'a SearchProblem<S>,
    lengths: Vec<u32>,
    visited: Vec<usize>,
    walk: Vec<Step>,
}

impl<'a, S: Storage> Walks<'a, S> {
    pub(crate) fn new(problem: &'a SearchProblem<S>, budget: &mut Budget<'_>) -> Result<Self, StopReason> {
        let size = problem.grid().size();
        budget.claim(size * (size_of::<u32>() + size_of::<usize>()))?;
        Ok(Self { problem, lengths: vec![u32::MAX; size], visited: Vec::with_capacity(size), walk: Vec::new() })
    }

    /// Finds the distance from the player to each cell, and stops early at `until`.
    pub(crate) fn measure(
        &mut self,
        state: &State<S>,
        until: Option<usize>,
        budget: &mut Budget<'_>,
    ) -> Result<(), StopReason> {
        for cell in self.visited.drain(..) {
            self.lengths[cell] = u32::MAX;
        }
        self.lengths[state.player] = 0;
        self.visited.push(state.player);
        let mut done = 0;
        while let Some(&cell) = self.visited.get(done).filter(|&&cell| Some(cell) != until) {
            done += 1;
            for next in Direction::ALL.map(|direction| self.problem.grid().next(cell, direction)) {
                if self.lengths[next] == u32::MAX
                    && self.problem.detector.floor.contains(next)
                    && !state.boxes.contains(next)
                {
                    self.lengths[next] = self.lengths[cell] + 1;
                    self.visited.push(next);
                }
            }
        }
        budget.spend(1 + done / 4)
    }

    pub(crate) fn length_to(&self, cell: usize) -> u32 {
        self.lengths[cell]
    }

    /// A shortest walk to `cell` that prefers straight lines, and ends in `direction` if it can.
    pub(crate) fn to(
        &mut self,
        state: &State<S>,
        mut cell: usize,
        mut direction: Direction,
        budget: &mut Budget<'_>,
    ) -> Result<Option<&[Step]>, StopReason> {
        self.measure(state, Some(cell), budget)?;
        self.walk.clear();
        let grid = self.problem.grid();
        while cell != state.player {
            let leads_here = |direction: &Direction| {
                self.lengths[grid.next(cell, direction.opposite())].checked_add(1) == Some(self.lengths[cell])
            };
            let Some(last) = std::iter::once(direction).chain(Direction::ALL).find(leads_here) else { return Ok(None) };
            cell = grid.next(cell, last.opposite());
            direction = last;
            self.walk.push(Step::walk(direction));
        }
        self.walk.reverse();
        Ok(Some(&self.walk))
    }
}
