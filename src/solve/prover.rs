//! The exact search for an optimum. It runs in turns, so that a better solution from elsewhere can tighten its bound.

use super::budget::{Budget, SearchLimits, StopReason};
use super::path::PathBuilder;
use super::problem::SearchProblem;
use super::search::{Cost, Optimal};
use super::strategy::Conclusion;
use super::strategy::astar::{AStar, Objective};
use crate::analysis::bitboard::set::Storage;
use crate::board::Step;

pub(crate) struct Prover<'a, S: Storage> {
    problem: &'a SearchProblem<S>,
    limits: &'a SearchLimits,
    /// What is being minimised; `None` once the prover has finished. Pushes come first alone, and then with their ties.
    objective: Option<Objective>,
    search: Option<(AStar<'a, S>, Budget<'a>)>,
    lower_bound: u32,
}

impl<'a, S: Storage> Prover<'a, S> {
    pub(crate) fn new(problem: &'a SearchProblem<S>, optimal: Optimal, limits: &'a SearchLimits) -> Self {
        let objective = if optimal == Optimal::Pushes { Objective::PushesAlone } else { Objective::Both(optimal) };
        Self { problem, limits, objective: Some(objective), search: None, lower_bound: 1 }
    }

    /// Whether the best solution is proved to be optimal, ties included.
    pub(crate) fn is_finished(&self) -> bool {
        self.objective.is_none()
    }

    /// No solution has less than this of the primary metric.
    pub(crate) fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    /// Does about `work` units of work, and returns a solution if it finds one that costs less than `best`.
    /// After an error its memory is released, and it would start again.
    pub(crate) fn advance(&mut self, best: Cost, work: u64) -> Result<Option<Vec<Step>>, StopReason> {
        let Some(objective) = self.objective else { return Ok(None) };
        let (mut search, mut budget) = self.search.take().map_or_else(|| self.start(objective), Ok)?;
        let until = budget.work().saturating_add(work);
        while budget.work() < until {
            let conclusion = search.step(best, &mut budget);
            self.lower_bound = self.lower_bound.max(search.lower_bound().primary);
            if let Some(conclusion) = conclusion? {
                drop((search, budget));
                return self.conclude(objective, conclusion, best);
            }
        }
        self.search = Some((search, budget));
        Ok(None)
    }

    fn start(&self, objective: Objective) -> Result<(AStar<'a, S>, Budget<'a>), StopReason> {
        let mut budget = Budget::new(self.limits);
        Ok((AStar::new(self.problem, objective, &mut budget)?, budget))
    }

    fn conclude(
        &mut self,
        objective: Objective,
        conclusion: Conclusion,
        best: Cost,
    ) -> Result<Option<Vec<Step>>, StopReason> {
        let steps = match conclusion {
            Conclusion::Found(path) => {
                let mut budget = Budget::new(self.limits);
                PathBuilder::new(self.problem, &mut budget)?.steps(&path, &mut budget)?
            }
            Conclusion::Exhausted => {
                self.lower_bound = best.primary;
                None
            }
        };
        self.objective = (objective == Objective::PushesAlone).then_some(Objective::Both(Optimal::Pushes));
        Ok(steps)
    }
}
