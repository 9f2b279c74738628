//! The phases of solving a puzzle: static checks, the portfolio, shortening, and the optional search for an optimum.

use std::sync::OnceLock;

use super::budget::{Budget, SearchLimits};
use super::path::PathBuilder;
use super::problem::{BoxMove, SearchProblem, playable_area};
use super::search::{Optimal, Solution, Unsolved};
use super::strategy::{Conclusion, astar, portfolio};
use crate::analysis::bitboard::grid::with_storage;
use crate::analysis::bitboard::set::Storage;
use crate::analysis::{Facts, PieceCounts};
use crate::board::{Board, Case, Metrics, Outcome, Puzzle, Step};

/// The memory that the static checks need while they run.
const CHECK_BYTES_PER_CELL: usize = 8;

/// What all phases of one search share.
pub(super) struct Phases {
    pub(super) puzzle: Puzzle,
    pub(super) optimal: Option<Optimal>,
    pub(super) threads: usize,
    pub(super) limits: SearchLimits,
    pub(super) first_solution: OnceLock<Metrics>,
}

impl Phases {
    pub(super) async fn run(&self) -> Result<Solution, Unsolved> {
        self.check_board()?;
        let area = playable_area(self.puzzle.board());
        with_storage!(&area, S => self.search::<S>(&area).await)
    }

    /// Refuses a board that cannot be searched, or that starts in a deadlock.
    fn check_board(&self) -> Result<(), Unsolved> {
        let board = self.puzzle.board();
        Budget::new(&self.limits).claim(CHECK_BYTES_PER_CELL * board.tiles().len())?;
        let counts = PieceCounts::of(board);
        let facts = Facts::of(board);
        if !facts.openings.is_empty() {
            Err(Unsolved::Open)
        } else if counts.boxes != counts.goals {
            Err(Unsolved::CountMismatch)
        } else if facts.deadlocks.is_lost() {
            Err(Unsolved::Unsolvable)
        } else {
            Ok(())
        }
    }

    async fn search<S: Storage>(&self, area: &Board) -> Result<Solution, Unsolved> {
        let mut budget = Budget::new(&self.limits);
        let problem = SearchProblem::<S>::of(area, &mut budget)?;
        let first = self.find_any(&problem).await?;
        self.first_solution.get_or_init(|| first.metrics);
        let Some(optimal) = self.optimal else { return Ok(first) };
        match self.find_shortest(&problem, optimal, &first).await {
            Ok(shortest) => Ok(Solution { optimal: Some(optimal), ..shortest }),
            Err(Unsolved::Rejected) => Err(Unsolved::Rejected),
            // A limit came before the proof.
            Err(_) => Ok(first),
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
        self.solution(&mut builder, &path, &mut budget)
    }

    async fn find_shortest<S: Storage>(
        &self,
        problem: &SearchProblem<S>,
        optimal: Optimal,
        known: &Solution,
    ) -> Result<Solution, Unsolved> {
        match astar::search(problem, optimal, optimal.cost(known.metrics), &self.limits).await? {
            Conclusion::Found(path) => {
                let mut budget = Budget::new(&self.limits);
                self.solution(&mut PathBuilder::new(problem, &mut budget)?, &path, &mut budget)
            }
            Conclusion::Exhausted => Ok(known.clone()),
        }
    }

    fn solution<S: Storage>(
        &self,
        builder: &mut PathBuilder<'_, S>,
        path: &[BoxMove],
        budget: &mut Budget<'_>,
    ) -> Result<Solution, Unsolved> {
        builder.steps(path, budget)?.and_then(|steps| self.verify(&steps)).ok_or(Unsolved::Rejected)
    }

    /// Replays `steps` on the original board, and cuts them at the first win. Every solution passes through here.
    fn verify(&self, steps: &[Step]) -> Option<Solution> {
        let mut replay = self.puzzle.replay(steps, Case::Strict);
        let won_at = replay.solved_at().filter(|_| replay.outcome() == Outcome::Solved)?;
        if won_at < replay.steps().len() {
            replay = self.puzzle.replay(&replay.steps()[..won_at], Case::Strict);
        }
        Some(Solution { steps: replay.steps().to_vec(), metrics: replay.metrics(), optimal: None, work: 0 })
    }
}
