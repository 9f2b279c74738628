//! The optimizer, which makes known solutions shorter.
//!
//! Vicinity searches improve a solution pass by pass, crossover joins the best parts of several, and the exact search
//! takes turns with them to prove an optimum. As in the solver, work alone decides what runs next.

mod crossover;
mod floor;
mod optimizer;
mod push_list;
mod schedule;
#[cfg(test)]
mod tests;
mod vicinity;

use self::optimizer::Optimizer;
use crate::analysis::bitboard::grid::with_storage;
use crate::analysis::bitboard::set::Storage;
use crate::board::{Board, Case, Puzzle, Step};
use crate::solve::budget::{Budget, SearchLimits};
use crate::solve::problem::SearchProblem;
use crate::solve::{Optimal, Search, Solution, Unsolved, searchable_area};

/// What the work is spent on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// A few narrow passes, which take the obvious detours out of a solution that people will see.
    Polish,
    /// The shortest solution that the limits allow.
    Optimize,
    /// The proof of an optimum.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    Prove,
}

/// The result of a search, and the work that it took whether or not it found a solution.
pub(crate) struct Attempt {
    pub(crate) result: Result<Solution, Unsolved>,
    pub(crate) work: u64,
    /// The solution is not proved optimal, and there was time and work left.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) is_short_of_memory: bool,
}

impl Attempt {
    pub(crate) fn new(result: Result<Solution, Unsolved>, work: u64) -> Self {
        Self { result, work, is_short_of_memory: false }
    }
}

/// The copies that are held of each step of a seed: in its file, its level, its replay and the report.
const BYTES_PER_SEED_STEP: usize = 7;

impl Puzzle {
    /// The shortest solution that can be found within the limits of `search`, with ties broken by the other metric.
    ///
    /// It starts from those of `solutions` that win or, if there is none, solves the puzzle first. The result is never
    /// worse than the best of them. It returns before a limit only if it has proved an optimum, or can do no more in
    /// its memory. [`Search::optimal`] is ignored.
    ///
    /// ```
    /// use sokotool::{Board, MoveList, Optimal, Puzzle, Search, Step};
    ///
    /// let puzzle = Puzzle::new("#######\n#     #\n#@ $ .#\n#     #\n#######".parse::<Board>()?)?;
    /// let known = MoveList::new("udrRuldrR").steps()?;
    /// let best = puzzle.optimize(&[known], Optimal::Moves, &Search::default())?;
    /// assert_eq!(Step::lurd(best.steps()), "rRR");
    /// assert_eq!(best.optimal(), Some(Optimal::Moves));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn optimize(&self, solutions: &[Vec<Step>], by: Optimal, search: &Search) -> Result<Solution, Unsolved> {
        self.improve(solutions, by, Effort::Optimize, search).result
    }

    /// Like [`Puzzle::solve`], for a solution that people will see.
    pub(crate) fn solve_and_polish(&self, search: &Search) -> Result<Solution, Unsolved> {
        self.improve(&[], Optimal::Moves, Effort::Polish, search).result
    }

    /// `solution` without its obvious detours.
    pub(crate) fn polish(&self, solution: &Solution, search: &Search) -> Solution {
        let polished = self.improve(&[solution.steps().to_vec()], Optimal::Moves, Effort::Polish, search);
        polished.result.unwrap_or_else(|_| solution.clone())
    }

    /// Like [`Puzzle::optimize`], with any effort.
    pub(crate) fn improve(&self, solutions: &[Vec<Step>], by: Optimal, effort: Effort, search: &Search) -> Attempt {
        let seed_bytes = BYTES_PER_SEED_STEP * solutions.iter().map(Vec::len).sum::<usize>();
        let limits = SearchLimits::new(&Search {
            memory_limit: search.memory_limit.saturating_sub(seed_bytes),
            ..search.clone()
        });
        let mut seeds: Vec<Solution> =
            solutions.iter().filter_map(|steps| Solution::verified(self, steps, Case::Advice)).collect();
        seeds.sort_by_key(|seed| by.cost(seed.metrics()));
        if seeds.is_empty() {
            let mut solver = self.solver(&Search { optimal: None, ..search.clone() });
            let result = solver.finish();
            limits.add_work(solver.progress().work());
            match result {
                Ok(first) => seeds.push(first),
                Err(why) => return Attempt::new(Err(why), limits.work()),
            }
        }
        let task = Task { puzzle: self, seeds: &seeds, by, effort, threads: search.threads, limits: &limits };
        let outcome = task.run();
        let was_searchable = !matches!(outcome, Err(Unsolved::Open | Unsolved::CountMismatch));
        let (shorter, lower_bound) = outcome.unwrap_or((None, 1));
        let mut best = shorter.unwrap_or_else(|| seeds.swap_remove(0));
        if effort != Effort::Polish {
            best = best.with_lower_bound(by, lower_bound);
        }
        let is_unproved = effort != Effort::Polish && best.optimal().is_none();
        let is_short_of_memory = is_unproved && was_searchable && limits.check().is_ok();
        Attempt { is_short_of_memory, ..Attempt::new(Ok(best.with_work(limits.work())), limits.work()) }
    }
}

struct Task<'a> {
    puzzle: &'a Puzzle,
    /// At least one, with the best first.
    seeds: &'a [Solution],
    by: Optimal,
    effort: Effort,
    threads: usize,
    limits: &'a SearchLimits,
}

impl Task<'_> {
    /// A solution that is cheaper than every seed, if one is found, and the lower bound.
    fn run(&self) -> Result<(Option<Solution>, u32), Unsolved> {
        let area = searchable_area(self.puzzle.board(), self.limits)?;
        with_storage!(&area, S => self.run_on::<S>(&area))
    }

    fn run_on<S: Storage>(&self, area: &Board) -> Result<(Option<Solution>, u32), Unsolved> {
        let mut budget = Budget::new(self.limits);
        let problem = SearchProblem::<S>::of(area, &mut budget)?;
        let optimizer = Optimizer::new(&problem, self.seeds[0].steps(), self.by, self.effort, &mut budget)?;
        for seed in self.seeds.iter().take_while(|_| self.limits.check().is_ok()) {
            optimizer.add(seed.steps());
        }
        let lower_bound = optimizer.run(if self.effort == Effort::Polish { 1 } else { self.threads });
        let best = optimizer.steps().and_then(|steps| Solution::verified(self.puzzle, &steps, Case::Strict));
        let cost = |solution: &Solution| self.by.cost(solution.metrics());
        Ok((best.filter(|best| cost(best) < cost(&self.seeds[0])), lower_bound))
    }
}
