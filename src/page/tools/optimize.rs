//! Making the solutions of one level shorter.

use crate::board::{Case, Step};
use crate::level::MoveList;
use crate::page::Refused;
use crate::page::protocol::{JobResult, Optimized, PackPuzzle, Solution};
use crate::page::search::puzzle_of;
use crate::solve::{Optimal, Search};

pub(super) fn run(level: &PackPuzzle, by: Optimal, limits: &Search) -> Result<JobResult, Refused> {
    let puzzle = puzzle_of(&level.rows)?;
    let known: Vec<Vec<Step>> = level.known.iter().filter_map(|lurd| MoveList::new(lurd).steps().ok()).collect();
    let found = match puzzle.optimize(&known, by, limits) {
        Ok(found) => found,
        Err(why) => return Ok(JobResult::Failed { reason: why.to_string() }),
    };
    let replays = known.iter().map(|steps| puzzle.replay(steps, Case::Advice));
    let before = replays.min_by_key(|replay| by.cost(replay.metrics()));
    Ok(JobResult::Optimize(Optimized {
        is_better: before.as_ref().is_none_or(|before| by.cost(found.metrics()) < by.cost(before.metrics())),
        before: before.map(|before| Solution::of(before.steps())),
        after: Solution::of(found.steps()),
        is_proved: found.optimal().is_some(),
        lower_bound: found.lower_bound(),
    }))
}
