//! How hard a level is, from the effort of some searches and the shape of a solution.
//!
//! A rating depends on the board alone. It is made of counted work and whole numbers, in the board's canonical
//! orientation, so it is the same on every machine.

mod greedy;
mod scale;

use std::time::Duration;

use serde::Serialize;

pub(crate) use self::scale::Difficulty;
use crate::analysis::Canonical;
use crate::analysis::bitboard::grid::with_storage;
use crate::analysis::bitboard::set::Storage;
use crate::board::{Board, Puzzle};
use crate::solve::budget::{Budget, SearchLimits};
use crate::solve::heuristic::assignment::Assignment;
use crate::solve::problem::{Heading, SearchProblem};
use crate::solve::{Cancel, Search, Solution, Unsolved, searchable_area};

/// The work after which the solver gives up, unless the caller sets another limit. It takes 2 to 4 seconds.
pub(crate) const DEFAULT_WORK: u64 = 20_000_000;

/// What a difficulty is computed from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Measures {
    /// The positions that a greedy search expands before it wins, as the geometric mean of three searches. One that
    /// gives up counts as 32,768.
    pub(crate) forward_positions: u64,
    /// The same for searches that pull the boxes from the goals.
    pub(crate) backward_positions: u64,
    /// The moves of a polished solution, which need not be the fewest.
    pub(crate) moves: usize,
    /// Its pushes.
    pub(crate) pushes: usize,
    /// Its pushes beyond those that take each box to a goal of its own on an otherwise empty board.
    pub(crate) detour: usize,
    /// How often it turns to another box.
    pub(crate) box_changes: usize,
    /// The units of work that the solver took.
    pub(crate) work: u64,
}

/// Limits under which a search gives the same result on every run: work alone, on one thread.
pub(crate) fn reproducible_search(work_limit: u64, cancel: &Cancel) -> Search {
    Search { time_limit: Duration::MAX, work_limit: Some(work_limit), cancel: cancel.clone(), ..Search::default() }
}

/// `work_limit` is for the solver. The rest takes at most a few million units more.
pub(crate) fn measure(puzzle: &Puzzle, work_limit: u64, cancel: &Cancel) -> Result<Measures, Unsolved> {
    measure_with_work(puzzle, work_limit, cancel).0
}

/// Also returns all the work that it took.
pub(crate) fn measure_with_work(
    puzzle: &Puzzle,
    work_limit: u64,
    cancel: &Cancel,
) -> (Result<Measures, Unsolved>, u64) {
    let rest = reproducible_search(DEFAULT_WORK, cancel);
    let limits = SearchLimits::new(&Search { work_limit: None, ..rest.clone() });
    let measure = || {
        let symmetry = Canonical::of(puzzle.board()).map(|canonical| canonical.symmetry).unwrap_or_default();
        let puzzle = Puzzle::new(symmetry.apply_to_board(puzzle.board())).map_err(|_| Unsolved::Rejected)?;
        let mut solver = puzzle.solver(&reproducible_search(work_limit, cancel));
        let first = solver.finish();
        limits.add_work(solver.progress().work());
        let first = first?;
        let polished = puzzle.polish(&first, &rest);
        limits.add_work(polished.work());
        let area = searchable_area(puzzle.board(), &limits)?;
        with_storage!(&area, S => measure_on::<S>(&area, &polished, first.work(), &limits))
    };
    (measure(), limits.work())
}

fn measure_on<S: Storage>(
    area: &Board,
    solution: &Solution,
    work: u64,
    limits: &SearchLimits,
) -> Result<Measures, Unsolved> {
    let mut budget = Budget::new(limits);
    let problem = SearchProblem::<S>::of(area, &mut budget)?;
    let mut assignment = Assignment::new(problem.distances(Heading::Forward));
    assignment.set(&problem.start.boxes);
    let metrics = solution.metrics();
    Ok(Measures {
        forward_positions: greedy::positions(&problem, Heading::Forward, limits)?,
        backward_positions: greedy::positions(&problem, Heading::Backward, limits)?,
        moves: metrics.moves,
        pushes: metrics.pushes,
        detour: metrics.pushes.saturating_sub(assignment.bound()),
        box_changes: metrics.box_changes,
        work,
    })
}

/// The difficulty that the result of [`measure`] stands for; `None` if the level cannot be won or was not searched.
pub(crate) fn difficulty(measured: &Result<Measures, Unsolved>) -> Option<Difficulty> {
    match measured {
        Ok(measures) => Some(Difficulty::of(measures)),
        Err(Unsolved::WorkLimit | Unsolved::MemoryLimit) => Some(Difficulty::TOP),
        Err(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Symmetry;

    const TIGHT: &str = "########|#---#--#|#-$-$-.#|#--$#-.#|#-@---.#|########";

    fn measured(board: Board, work_limit: u64) -> Result<Measures, Unsolved> {
        measure(&Puzzle::new(board).unwrap(), work_limit, &Cancel::default())
    }

    fn rated(rows: &str, work_limit: u64) -> Option<Difficulty> {
        difficulty(&measured(Board::sketch(rows), work_limit))
    }

    #[test]
    fn a_tight_level_is_between_a_corridor_and_one_that_is_not_solved() {
        let ratings = [rated("#######|#@-$-.#|#######", DEFAULT_WORK), rated(TIGHT, DEFAULT_WORK), rated(TIGHT, 0)];
        assert!(ratings[0].is_some() && ratings.is_sorted_by(|a, b| a < b), "{ratings:?}");
        assert_eq!(ratings[2], Some(Difficulty::TOP));
    }

    #[test]
    fn a_lost_level_has_no_difficulty() {
        assert_eq!(rated("######|#$--.#|#-@--#|######", DEFAULT_WORK), None);
    }

    #[test]
    fn turning_a_level_changes_nothing() {
        let board = Board::sketch(TIGHT);
        for symmetry in Symmetry::all() {
            assert_eq!(measured(symmetry.apply_to_board(&board), DEFAULT_WORK), measured(board.clone(), DEFAULT_WORK));
        }
    }
}
