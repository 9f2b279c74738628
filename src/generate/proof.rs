//! The fewest pushes of a start that a beam has found.

use crate::analysis::bitboard::grid::with_storage;
use crate::analysis::bitboard::set::Storage;
use crate::board::{Board, Case, Puzzle};
use crate::optimize::Effort;
use crate::rate::reproducible_search;
use crate::solve::budget::{Budget, SearchLimits};
use crate::solve::problem::SearchProblem;
use crate::solve::{Cancel, Optimal, Prover, Solution, searchable_area};

/// The work after which another start is more promising.
const PROOF_WORK: u64 = 500_000;
const PROOF_TURN: u64 = 256;

/// A solution with the fewest pushes and a sensible order, given any. `None` if that is too much work to prove.
pub(super) fn fewest_pushes(puzzle: &Puzzle, known: Solution, cancel: &Cancel, work: &mut u64) -> Option<Solution> {
    let search = reproducible_search(PROOF_WORK, cancel);
    let limits = SearchLimits::new(&search);
    let area = searchable_area(puzzle.board(), &limits).ok()?;
    let proved = with_storage!(&area, S => prove::<S>(puzzle, &area, known, &limits));
    *work += limits.work();
    let polished = puzzle.improve(&[proved?.steps().to_vec()], Optimal::Pushes, Effort::Polish, &search);
    *work += polished.work;
    polished.result.ok()
}

fn prove<S: Storage>(puzzle: &Puzzle, area: &Board, mut best: Solution, limits: &SearchLimits) -> Option<Solution> {
    let mut budget = Budget::new(limits);
    let problem = SearchProblem::<S>::of(area, &mut budget).ok()?;
    let mut prover = Prover::new(&problem, Optimal::Pushes, limits);
    while (prover.lower_bound() as usize) < best.metrics().pushes {
        if let Some(steps) = prover.advance(Optimal::Pushes.cost(best.metrics()), PROOF_TURN).ok()? {
            best = Solution::verified(puzzle, &steps, Case::Strict)?;
        }
    }
    Some(best)
}
