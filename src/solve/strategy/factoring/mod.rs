//! Factoring: where dead squares divide a level into parts, each is solved alone, and the solutions are interleaved.
//!
//! A part is searched without the boxes of the others. That can only make it easier, so a part that cannot be won
//! proves the level unsolvable. If the solutions are in each other's way, those that shut the player in are sought
//! again with a way back to the start. If that does not help, this strategy gives up.

mod interleaving;

use super::members::PORTFOLIO;
use super::scheduler::Scheduler;
use super::shared_cache::SharedCache;
use super::{Conclusion, Strategy};
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::solve::budget::{Budget, StopReason};
use crate::solve::path::{PathBuilder, Push};
use crate::solve::problem::{BoxMove, SearchProblem, State};

/// A part with more than this percentage of the boxes is about as hard as the level.
const MAX_PERCENT_IN_PART: usize = 85;

struct Part<S> {
    cells: Bits<S>,
    /// Empty until one is found.
    solution: Vec<Push>,
}

impl<S: Storage> Part<S> {
    /// Whether its solution cuts the player off from the starting cell, though no box ends there.
    fn shuts_player_in(&self, level: &SearchProblem<S>) -> bool {
        let boxes = &level.detector.goals & &self.cells;
        let start = level.start.player;
        let Some(&(player, _)) = self.solution.last() else { return false };
        !boxes.contains(start) && !level.reach(&State { boxes, player }).contains(start)
    }
}

/// The search for the solution of one part.
struct PartSearch<'a, S: Storage> {
    index: usize,
    problem: &'a SearchProblem<S>,
    scheduler: Scheduler<'a, S>,
}

pub(super) struct Factoring<'a, S: Storage> {
    parts: Vec<Part<S>>,
    /// The indices of the parts that are still to be searched, the next one last.
    waiting: Vec<usize>,
    search: Option<PartSearch<'a, S>>,
    /// In the second round, the player must be able to return to the start.
    is_second_round: bool,
}

impl<'a, S: Storage> Factoring<'a, S> {
    pub(super) fn new(level: &SearchProblem<S>, budget: &mut Budget<'_>) -> Result<Self, StopReason> {
        let parts: Vec<_> =
            unsolved_parts(level, budget)?.into_iter().map(|cells| Part { cells, solution: Vec::new() }).collect();
        Ok(Self { waiting: (0..parts.len()).collect(), parts, search: None, is_second_round: false })
    }

    fn begin_next_part(&mut self, cache: &mut SharedCache<'a, S>) -> Result<(), StopReason> {
        let Some(index) = self.waiting.pop() else { return Ok(()) };
        let last_player = self.is_second_round.then_some(cache.problem.start.player);
        let problem = cache.part(&self.parts[index].cells, last_player)?;
        let scheduler = Scheduler::new(problem, &cache.shared.for_problem(problem), PORTFOLIO);
        self.search = Some(PartSearch { index, problem, scheduler });
        Ok(())
    }

    /// Interleaves the solutions. If that fails for the first time, the second round begins.
    fn end_round(
        &mut self,
        level: &SearchProblem<S>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Vec<BoxMove>>, StopReason> {
        let solutions: Vec<&[Push]> = self.parts.iter().map(|part| &part.solution[..]).collect();
        let path = interleaving::find(level, &solutions, budget)?;
        if path.is_none() && !self.is_second_round {
            budget.spend(self.parts.len() * level.grid().words())?;
            self.waiting = (0..self.parts.len()).filter(|&index| self.parts[index].shuts_player_in(level)).collect();
            self.is_second_round = true;
        }
        Ok(path)
    }
}

/// The parts that have a box to move, the smallest last. There are none unless solving them alone would help.
fn unsolved_parts<S: Storage>(level: &SearchProblem<S>, budget: &mut Budget<'_>) -> Result<Vec<Bits<S>>, StopReason> {
    let grid = level.grid();
    let boxes = &level.start.boxes;
    let goals = &level.detector.goals;
    let box_cells = level.box_cells();
    let mut misplaced = boxes - goals;
    let mut parts = Vec::new();
    while let Some(cell) = misplaced.first() {
        budget.spend(grid.words())?;
        budget.claim(grid.bytes_per_set())?;
        let part = grid.flood(grid.singleton(cell), &box_cells);
        // A search needs as many boxes as goals. The static checks leave no other parts.
        if (&part & boxes).len() != (&part & goals).len() {
            return Ok(Vec::new());
        }
        misplaced -= &part;
        parts.push(part);
    }
    let size = |part: &Bits<S>| (part & boxes).len();
    let total: usize = parts.iter().map(size).sum();
    if parts.iter().any(|part| 100 * size(part) > MAX_PERCENT_IN_PART * total) {
        return Ok(Vec::new());
    }
    parts.sort_by_cached_key(|part| total - size(part));
    Ok(parts)
}

impl<'a, S: Storage> Strategy<'a, S> for Factoring<'a, S> {
    fn step(
        &mut self,
        cache: &mut SharedCache<'a, S>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Conclusion>, StopReason> {
        let Some(PartSearch { index, problem, scheduler }) = &mut self.search else {
            self.begin_next_part(cache)?;
            return Ok(None);
        };
        let before = scheduler.work();
        let conclusion = scheduler.next_turn()?;
        budget.include(scheduler.work() - before);
        match conclusion {
            None => return Ok(None),
            Some(Conclusion::Found(path)) => {
                let pushes = PathBuilder::new(problem, budget)?.single_pushes(&path, budget)?;
                self.parts[*index].solution = pushes.unwrap_or_default();
            }
            // The part has no solution with a way back, and keeps its first one.
            Some(Conclusion::Exhausted) if self.is_second_round => {}
            Some(Conclusion::Exhausted) => return Ok(conclusion),
        }
        self.search = None;
        if !self.waiting.is_empty() {
            return Ok(None);
        }
        Ok(self.end_round(cache.problem, budget)?.map(Conclusion::Found))
    }

    fn has_given_up(&self) -> bool {
        self.waiting.is_empty() && self.search.is_none()
    }
}
