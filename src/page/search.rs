//! Searches, which need nothing of the backend's state.

use serde::Deserialize;

use super::protocol::{Job, SearchResult, Solution, Task};
use super::{Refused, bad_request, to_json};
use crate::board::{Board, Puzzle};
use crate::level::{Level, MoveList};
use crate::session::{Game, Hint};
use crate::solve::{Search, Unsolved};

const LONG_SEARCH_FACTOR: u32 = 6;

#[derive(Deserialize)]
#[serde(untagged)]
enum TaskOrJob {
    Task(Task),
    Job(Job),
}

/// Carries out a task, or the job of a tool, within `limits`. It and its result are JSON.
pub fn search(task: &str, limits: &Search) -> String {
    match serde_json::from_str(task) {
        Ok(TaskOrJob::Task(task)) => to_json(task.run(limits)),
        Ok(TaskOrJob::Job(job)) => to_json(job.run(limits)),
        Err(error) => to_json(Err::<(), _>(bad_request(error))),
    }
}

pub(super) fn puzzle_of(rows: &[String]) -> Result<Puzzle, Refused> {
    Ok(Puzzle::new(Board::of_rows(rows).ok_or("the board is too large")?)?)
}

pub(super) fn lengthened(limits: &Search, is_long: bool) -> Search {
    let factor = if is_long { LONG_SEARCH_FACTOR } else { 1 };
    Search { time_limit: limits.time_limit.saturating_mul(factor), ..limits.clone() }
}

impl Task {
    pub(super) fn solve(level: &Level) -> Self {
        Self { rows: level.board().rows(), taken: None, known: Vec::new(), is_long: false }
    }

    fn run(&self, limits: &Search) -> Result<SearchResult, Refused> {
        let puzzle = puzzle_of(&self.rows)?;
        let limits = lengthened(limits, self.is_long);
        match &self.taken {
            Some(taken) => self.hint(puzzle, taken, limits),
            None => Ok(puzzle
                .solve_and_polish(&limits)
                .map_or_else(unsolved, |found| SearchResult::Solved { solution: Solution::of(found.steps()) })),
        }
    }

    fn hint(&self, puzzle: Puzzle, taken: &str, mut limits: Search) -> Result<SearchResult, Refused> {
        let mut game = Game::new(puzzle);
        game.load(&MoveList::new(taken).steps()?);
        game.seek(usize::MAX);
        let known = self.known.iter().filter_map(|lurd| MoveList::new(lurd).steps().ok());
        // A lost game takes several more searches, which share the time of the first.
        let later_limit = limits.time_limit / 5;
        let solve = |puzzle: &Puzzle| {
            let result = puzzle.solve_and_polish(&limits);
            limits.time_limit = later_limit;
            result
        };
        Ok(match game.request_hint(known)?.answer(solve) {
            Hint::Push { from, direction, solution } => SearchResult::Push {
                from: from.into(),
                direction: direction.to_string(),
                solution: Solution::of(&solution).lurd,
            },
            Hint::Lost { steps_back: Some(steps_back), is_proved } => SearchResult::Lost { steps_back, is_proved },
            Hint::Lost { steps_back: None, .. } => SearchResult::Unsolvable,
            Hint::Unknown(why) => unsolved(why),
        })
    }
}

fn unsolved(why: Unsolved) -> SearchResult {
    match why {
        Unsolved::Unsolvable => SearchResult::Unsolvable,
        _ => SearchResult::Unknown { reason: why.to_string(), is_out_of_time: why == Unsolved::TimeLimit },
    }
}
