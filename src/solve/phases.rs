//! The phases of solving a puzzle: static checks, the portfolio, shortening, and the optional search for an optimum.

use std::sync::OnceLock;

use super::budget::{Budget, SearchLimits};
use super::path::PathBuilder;
use super::problem::SearchProblem;
use super::prover::Prover;
use super::search::{Optimal, Solution, Unsolved};
use super::strategy::{Conclusion, portfolio};
use crate::analysis::bitboard::grid::with_storage;
use crate::analysis::bitboard::set::Storage;
use crate::analysis::{Facts, PieceCounts, playable_area};
use crate::board::{Board, Case, Metrics, Puzzle, Step};

/// The memory that the static checks need while they run.
const CHECK_BYTES_PER_CELL: usize = 8;
/// The work that the search for an optimum does between two chances to pause.
const PROOF_SLICE: u64 = 256;

/// What all phases of one search share.
pub(super) struct Phases {
    pub(super) puzzle: Puzzle,
    pub(super) optimal: Option<Optimal>,
    pub(super) breaks_ties: bool,
    pub(super) threads: usize,
    pub(super) limits: SearchLimits,
    pub(super) first_solution: OnceLock<Metrics>,
}

/// The [`playable_area`] of `board`, unless that cannot be searched or starts in a deadlock.
pub(crate) fn searchable_area(board: &Board, limits: &SearchLimits) -> Result<Board, Unsolved> {
    Budget::new(limits).claim(CHECK_BYTES_PER_CELL * board.tiles().len())?;
    let counts = PieceCounts::of(board);
    let facts = Facts::of(board);
    if !facts.openings.is_empty() {
        Err(Unsolved::Open)
    } else if counts.boxes != counts.goals {
        Err(Unsolved::CountMismatch)
    } else if facts.deadlocks.is_lost() {
        Err(Unsolved::Unsolvable)
    } else {
        Ok(playable_area(board))
    }
}

impl Phases {
    pub(super) async fn run(&self) -> Result<Solution, Unsolved> {
        let area = searchable_area(self.puzzle.board(), &self.limits)?;
        with_storage!(&area, S in [1, 2, 3, 4, 6] => self.search::<S>(&area).await)
    }

    async fn search<S: Storage>(&self, area: &Board) -> Result<Solution, Unsolved> {
        let mut budget = Budget::new(&self.limits);
        let problem = SearchProblem::<S>::of(area, &mut budget)?;
        let first = self.find_any(&problem).await?;
        self.first_solution.get_or_init(|| first.metrics());
        match self.optimal {
            Some(optimal) => self.find_shortest(&problem, optimal, first).await,
            None => Ok(first),
        }
    }

    async fn find_any<S: Storage>(&self, problem: &SearchProblem<S>) -> Result<Solution, Unsolved> {
        let Conclusion::Found(mut path) = portfolio::search(problem, &self.limits, self.threads).await? else {
            return Err(Unsolved::Unsolvable);
        };
        let mut budget = Budget::new(&self.limits);
        let mut builder = PathBuilder::new(problem, &mut budget)?;
        // A limit that is reached here fails the search, since a partly shortened path would depend on the clock.
        builder.shorten(&mut path, &mut budget).await?;
        self.verify(&builder.steps(&path, &mut budget)?.ok_or(Unsolved::Rejected)?)
    }

    /// At a limit, this gives the best solution so far with the lower bound that is proved.
    async fn find_shortest<S: Storage>(
        &self,
        problem: &SearchProblem<S>,
        optimal: Optimal,
        mut best: Solution,
    ) -> Result<Solution, Unsolved> {
        let mut prover = Prover::new(problem, optimal, &self.limits);
        while !prover.is_finished() && (self.breaks_ties || prover.lower_bound() < optimal.cost(best.metrics()).primary)
        {
            self.limits.pause_if_due().await;
            match prover.advance(optimal.cost(best.metrics()), PROOF_SLICE) {
                Ok(Some(steps)) => best = self.verify(&steps)?,
                Ok(None) => {}
                Err(_) => break,
            }
        }
        Ok(best.with_lower_bound(optimal, prover.lower_bound()))
    }

    fn verify(&self, steps: &[Step]) -> Result<Solution, Unsolved> {
        Solution::verified(&self.puzzle, steps, Case::Strict).ok_or(Unsolved::Rejected)
    }
}
