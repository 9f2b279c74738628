//! The results that the strategies of one thread compute once, and share.

use std::sync::Arc;

use hashbrown::HashMap;

use super::shared::Shared;
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::solve::budget::{Budget, StopReason};
use crate::solve::heuristic::distances::Distances;
use crate::solve::heuristic::hotspots::Hotspots;
use crate::solve::heuristic::packing_plan::{PackingPlan, Sinks};
use crate::solve::macro_moves::MoveGenerator;
use crate::solve::problem::{Heading, SearchProblem, State};
use crate::solve::pruning::deadlock_cache::DeadlockCache;

/// What is known about one problem, on one thread.
pub(super) struct SharedCache<'a, S: Storage> {
    pub(super) shared: Shared<'a, S>,
    pub(super) deadlocks: DeadlockCache<'a, S>,
    pub(super) problem: &'a SearchProblem<S>,
    plans: HashMap<(Heading, Sinks), Arc<PackingPlan<S>>>,
    planning_work: u64,
    hotspots: Option<Arc<Hotspots>>,
    /// Accounts for the plans and hotspots, which outlive the strategy that asked for them.
    budget: Budget<'a>,
}

impl<'a, S: Storage> SharedCache<'a, S> {
    pub(super) fn new(problem: &'a SearchProblem<S>, shared: &Shared<'a, S>) -> Self {
        let limits = shared.limits;
        Self {
            shared: shared.clone(),
            deadlocks: DeadlockCache::new(problem, Budget::new(limits)),
            problem,
            plans: HashMap::new(),
            planning_work: 0,
            hotspots: None,
            budget: Budget::new(limits),
        }
    }

    /// The work that plans, hotspots and subproblems have taken so far.
    pub(super) fn setup_work(&self) -> u64 {
        self.planning_work + self.budget.work()
    }

    pub(super) fn plan(
        &mut self,
        heading: Heading,
        sinks: Sinks,
        generator: &mut MoveGenerator<'_, S>,
    ) -> Result<Arc<PackingPlan<S>>, StopReason> {
        if let Some(plan) = self.plans.get(&(heading, sinks)) {
            return Ok(Arc::clone(plan));
        }
        // A budget of its own returns the planner's scratch memory afterwards.
        let mut scratch = Budget::new(self.budget.limits());
        let plan = Arc::new(PackingPlan::make(self.problem, heading, sinks, generator, &mut scratch)?);
        self.planning_work += scratch.work();
        drop(scratch);
        self.budget.claim(2 * plan.stages.len() * self.problem.grid().bytes_per_set())?;
        self.plans.insert((heading, sinks), Arc::clone(&plan));
        Ok(plan)
    }

    /// The cache for what is left of the problem once a search with `heading` has come to `hub`.
    pub(super) fn beyond(&mut self, heading: Heading, hub: &State<S>) -> Result<Self, StopReason> {
        let problem = self.problem.beyond(heading, hub, &mut self.budget)?;
        Ok(Self::new(self.keep(problem)?, &self.shared))
    }

    /// See [`SearchProblem::part`].
    pub(super) fn part(
        &mut self,
        cells: &Bits<S>,
        last_player: Option<usize>,
    ) -> Result<&'a SearchProblem<S>, StopReason> {
        let problem = self.problem.part(cells, last_player, &mut self.budget)?;
        self.keep(problem)
    }

    fn keep(&mut self, subproblem: SearchProblem<S>) -> Result<&'a SearchProblem<S>, StopReason> {
        // For its distances.
        self.budget.spend(subproblem.grid().size() * (1 + Distances::separate_targets(&subproblem)) / 8)?;
        self.shared.keep(subproblem)
    }

    pub(super) fn hotspots(&mut self) -> Result<Arc<Hotspots>, StopReason> {
        let hotspots = match self.hotspots.take() {
            Some(known) => known,
            None => Arc::new(Hotspots::of(self.problem, &mut self.budget)?),
        };
        Ok(Arc::clone(self.hotspots.insert(hotspots)))
    }
}
