//! Solving, optimizing and rating.

use std::time::Duration;

use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::boards::level_of;
use super::errors::{LevelError, LimitError};
use super::level::puzzle_of;
use super::moves::{lurd_of, winning_steps};
use super::state::State;
use super::waiting::interruptible;
use super::{chosen, invalid, to_json};
use crate::board::{Board, Puzzle, Step, Tile};
use crate::config::{MemoryLimit, TimeLimit};
use crate::format::Document;
use crate::level::Level;
use crate::lint::winning_solutions;
use crate::optimize::Effort;
use crate::report::records::rate::RateRecord;
use crate::solve::{Cancel, HUGE_BOARD, Optimal, Search, Solution, Unsolved};

/// The work that is done on the caller's thread, since most small levels take less time than starting another.
const FIRST_SLICE: u64 = 100_000;
const MAX_THREADS: u64 = 256;

/// The fields of `sokotool.Solution`.
#[derive(IntoPyObject)]
pub(super) struct SolutionFields {
    lurd: String,
    moves: usize,
    pushes: usize,
    optimal: Option<&'static str>,
    lower_bound: Option<usize>,
    work: u64,
}

impl From<Solution> for SolutionFields {
    fn from(solution: Solution) -> Self {
        Self {
            lurd: Step::lurd(solution.steps()),
            moves: solution.metrics().moves,
            pushes: solution.metrics().pushes,
            optimal: solution.optimal().map(Optimal::plural),
            lower_bound: solution.lower_bound(),
            work: solution.work(),
        }
    }
}

impl SolutionFields {
    /// For a `State` that is won. A level whose boxes all start on goals still needs a push.
    fn if_won(level: &Bound<'_, PyAny>, optimal: Option<Optimal>) -> Option<Self> {
        let optimal = optimal.map(Optimal::plural);
        let lower_bound = optimal.map(|_| 0);
        is_won_state(level).then(|| Self { lurd: String::new(), moves: 0, pushes: 0, optimal, lower_bound, work: 0 })
    }
}

fn is_won_state(level: &Bound<'_, PyAny>) -> bool {
    level.extract::<PyRef<'_, State>>().is_ok_and(|state| state.is_won())
}

pub(super) fn optimal_named(name: &str) -> PyResult<Optimal> {
    chosen("metric", name, &[Optimal::Moves, Optimal::Pushes].map(|optimal| (optimal, optimal.plural())))
}

/// A search with the keyword arguments of `sokotool.Limits`.
pub(super) fn search_of(limits: Option<&Bound<'_, PyDict>>) -> PyResult<Search> {
    let mut search = Search::default();
    for (key, value) in limits.into_iter().flatten() {
        let key: String = key.extract()?;
        let whole = || value.extract::<u64>().map_err(|_| invalid(format!("`{key}` is a whole number from 0 up")));
        match key.as_str() {
            "time_limit" if value.is_none() => search.time_limit = Duration::MAX,
            "time_limit" => search.time_limit = TimeLimit::try_from(value.extract::<f64>()?).map_err(invalid)?.into(),
            "work_limit" if value.is_none() => search.work_limit = None,
            "work_limit" => search.work_limit = Some(whole()?),
            "memory_limit" => search.memory_limit = MemoryLimit::try_from(whole()? as usize).map_err(invalid)?.bytes(),
            "threads" => search.threads = whole()?.clamp(1, MAX_THREADS) as usize,
            _ => return Err(PyTypeError::new_err(format!("unexpected keyword argument {key:?}"))),
        }
    }
    Ok(search)
}

/// `None` only for a proof that there is no solution.
fn solution_or_error(result: Result<Solution, Unsolved>) -> PyResult<Option<Solution>> {
    match result {
        Ok(solution) => Ok(Some(solution)),
        Err(Unsolved::Unsolvable) => Ok(None),
        Err(why @ (Unsolved::Open | Unsolved::CountMismatch)) => {
            Err(LevelError::new_err(format!("the level is not searched: {why}")))
        }
        Err(why @ Unsolved::Rejected) => Err(PyRuntimeError::new_err(why.to_string())),
        Err(why) => Err(LimitError::new_err(format!("{why} before a solution was found"))),
    }
}

fn run(py: Python<'_>, puzzle: &Puzzle, search: &Search) -> PyResult<Option<Solution>> {
    let mut solver = puzzle.solver(search);
    let starts_here = search.threads == 1 && puzzle.board().tiles().len() <= HUGE_BOARD;
    match starts_here.then(|| py.detach(|| solver.advance(FIRST_SLICE))).flatten() {
        Some(result) => solution_or_error(result),
        None => solution_or_error(interruptible(py, &search.cancel, move || solver.finish())?),
    }
}

/// The fewest moves or pushes that put every box of `board` on a goal.
pub(super) fn distance(py: Python<'_>, board: Board, by: Optimal, search: Search) -> PyResult<Option<usize>> {
    if board.count(|tile| matches!(tile, Tile::Box | Tile::Goal | Tile::PlayerOnGoal)) == 0 {
        return Ok(Some(0));
    }
    let search = Search { optimal: Some(by), breaks_ties: false, ..search };
    let Some(solution) = run(py, &puzzle_of(&Level::new(board))?, &search)? else { return Ok(None) };
    let found = by.cost(solution.metrics()).primary as usize;
    let unproved = || {
        let least = solution.lower_bound().unwrap_or(1);
        LimitError::new_err(format!("a limit was reached; the distance is from {least} to {found} {}", by.plural()))
    };
    solution.optimal().map(|_| Some(found)).ok_or_else(unproved)
}

#[pyfunction]
pub(super) fn solve(
    level: &Bound<'_, PyAny>,
    optimal: Option<&str>,
    limits: &Bound<'_, PyDict>,
) -> PyResult<Option<SolutionFields>> {
    let search = Search { optimal: optimal.map(optimal_named).transpose()?, ..search_of(Some(limits))? };
    if let Some(empty) = SolutionFields::if_won(level, search.optimal) {
        return Ok(Some(empty));
    }
    Ok(run(level.py(), &puzzle_of(&level_of(level)?)?, &search)?.map(Into::into))
}

/// Starts from `solutions`, which must win, and from the stored ones that do.
#[pyfunction]
pub(super) fn optimize(
    level: &Bound<'_, PyAny>,
    solutions: Vec<Bound<'_, PyAny>>,
    by: &str,
    limits: &Bound<'_, PyDict>,
) -> PyResult<Option<SolutionFields>> {
    let py = level.py();
    let by = optimal_named(by)?;
    let search = search_of(Some(limits))?;
    if let Some(empty) = SolutionFields::if_won(level, Some(by)) {
        return Ok(Some(empty));
    }
    let level = level_of(level)?;
    let puzzle = puzzle_of(&level)?;
    let mut seeds =
        solutions.iter().map(|given| winning_steps(&puzzle, &lurd_of(given)?)).collect::<PyResult<Vec<_>>>()?;
    seeds.extend(winning_solutions(&level, &puzzle).filter_map(|played| Some(played.replay?.steps().to_vec())));
    let cancel = search.cancel.clone();
    let attempt = interruptible(py, &cancel, move || puzzle.improve(&seeds, by, Effort::Optimize, &search))?;
    Ok(solution_or_error(attempt.result)?.map(Into::into))
}

/// An item of the report of `rate`, in JSON.
#[pyfunction]
pub(super) fn rate(level: &Bound<'_, PyAny>, work_limit: Option<u64>) -> PyResult<String> {
    let py = level.py();
    if is_won_state(level) {
        return Err(LevelError::new_err("the state is won already"));
    }
    let level = level_of(level)?;
    let cancel = Cancel::default();
    interruptible(py, &cancel.clone(), move || {
        let work_limit = work_limit.unwrap_or(crate::rate::DEFAULT_WORK);
        let rated = level.puzzle().map(|puzzle| crate::rate::measure(&puzzle, work_limit, &cancel));
        to_json(&RateRecord::new(&Document::parse("", ""), &level, rated))
    })?
}
