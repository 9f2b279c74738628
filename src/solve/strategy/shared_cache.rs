//! Results that the strategies of one thread compute once and share.

use std::sync::Arc;

use crate::analysis::bitboard::set::Storage;
use crate::solve::budget::{Budget, SearchLimits, StopReason};
use crate::solve::heuristic::hotspots::Hotspots;
use crate::solve::heuristic::packing_plan::{PackingPlan, Sinks};
use crate::solve::macro_moves::MoveGenerator;
use crate::solve::problem::SearchProblem;
use crate::solve::pruning::deadlock_cache::DeadlockCache;

pub(super) struct SharedCache<'a, S> {
    pub(super) deadlocks: DeadlockCache<'a, S>,
    problem: &'a SearchProblem<S>,
    plans: Vec<(Sinks, Arc<PackingPlan<S>>)>,
    planning_work: u64,
    hotspots: Option<Arc<Hotspots>>,
    /// Accounts for the plans and hotspots, which outlive the strategy that asked for them.
    budget: Budget<'a>,
}

impl<'a, S: Storage> SharedCache<'a, S> {
    pub(super) fn new(problem: &'a SearchProblem<S>, limits: &'a SearchLimits) -> Self {
        Self {
            deadlocks: DeadlockCache::new(problem, Budget::new(limits)),
            problem,
            plans: Vec::new(),
            planning_work: 0,
            hotspots: None,
            budget: Budget::new(limits),
        }
    }

    /// The work that plans and hotspots have taken so far.
    pub(super) fn setup_work(&self) -> u64 {
        self.planning_work + self.budget.work()
    }

    pub(super) fn plan(
        &mut self,
        sinks: Sinks,
        generator: &mut MoveGenerator<'_, S>,
    ) -> Result<Arc<PackingPlan<S>>, StopReason> {
        if let Some((_, plan)) = self.plans.iter().find(|(known, _)| *known == sinks) {
            return Ok(Arc::clone(plan));
        }
        // A budget of its own returns the planner's scratch memory afterwards.
        let mut scratch = Budget::new(self.budget.limits());
        let plan = Arc::new(PackingPlan::make(self.problem, sinks, generator, &mut scratch)?);
        self.planning_work += scratch.work();
        drop(scratch);
        self.budget.claim(2 * plan.stages.len() * self.problem.grid().bytes_per_set())?;
        self.plans.push((sinks, Arc::clone(&plan)));
        Ok(plan)
    }

    pub(super) fn hotspots(&mut self) -> Result<Arc<Hotspots>, StopReason> {
        let hotspots = match self.hotspots.take() {
            Some(known) => known,
            None => Arc::new(Hotspots::of(self.problem, &mut self.budget)?),
        };
        Ok(Arc::clone(self.hotspots.insert(hotspots)))
    }
}
