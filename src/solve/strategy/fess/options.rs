//! The settings in which FESS searches differ.

use std::sync::Arc;

use crate::analysis::bitboard::set::Storage;
use crate::random::splitmix64;
use crate::solve::budget::StopReason;
use crate::solve::heuristic::packing_plan::{PackingPlan, Sinks};
use crate::solve::macro_moves::MoveGenerator;
use crate::solve::problem::{Heading, SearchProblem};
use crate::solve::strategy::shared_cache::SharedCache;

/// The cost of one push of distance, and the most that noise adds to the cost of a cell.
const COST_PER_PUSH: i32 = 4;
const MAX_NOISE: u64 = 11;

#[derive(Clone, Copy)]
pub(crate) struct FessOptions {
    pub(crate) heading: Heading,
    pub(crate) packing: Packing,
    pub(crate) prefers: Preference,
    /// Novelty alone gives a position its weight, and packing progress alone chooses its cell.
    /// This crosses wide plateaus faster.
    pub(crate) novelty_only: bool,
    /// Moves that are far from the last one, and were possible before it, weigh more.
    pub(crate) stays_local: bool,
}

/// What counts as a step of packing.
#[derive(Clone, Copy)]
pub(crate) enum Packing {
    /// Following a packing plan.
    Planned(Sinks),
    /// Putting a box on any target.
    AnyOrder,
    /// Taking a box off the cells from which the search began.
    Unpacking,
    /// Nothing does, so connectivity and mobility lead.
    None,
}

/// Where the first of equal moves takes a box.
#[derive(Clone, Copy)]
pub(crate) enum Preference {
    NearTargets,
    /// This leaves room for the other boxes.
    FarFromTargets,
    /// Away from the cells from which the search began.
    FarFromRoots,
}

impl FessOptions {
    pub(super) fn plan<S: Storage>(
        &self,
        cache: &mut SharedCache<'_, S>,
        generator: &mut MoveGenerator<'_, S>,
    ) -> Result<Arc<PackingPlan<S>>, StopReason> {
        let problem = cache.problem;
        let cells = match self.packing {
            Packing::Planned(sinks) => return cache.plan(self.heading, sinks, generator),
            Packing::AnyOrder => problem.targets(self.heading).clone(),
            Packing::Unpacking => &problem.detector.floor - problem.targets(self.heading.opposite()),
            Packing::None => problem.grid().empty(),
        };
        Ok(Arc::new(PackingPlan::in_any_order(problem, cells)))
    }

    /// What a box on each cell costs, by the preference. Each seed but 0 adds noise of its own.
    pub(super) fn cell_costs<S: Storage>(&self, problem: &SearchProblem<S>, seed: u64) -> Vec<i32> {
        let (heading, factor) = match self.prefers {
            Preference::NearTargets => (self.heading, COST_PER_PUSH),
            Preference::FarFromTargets => (self.heading, -COST_PER_PUSH),
            Preference::FarFromRoots => (self.heading.opposite(), -COST_PER_PUSH),
        };
        let noise = |cell: u64| if seed == 0 { 0 } else { splitmix64(seed << 20 ^ cell) % (MAX_NOISE + 1) };
        let distances = problem.distances(heading).nearest.iter();
        distances.zip(0..).map(|(&distance, cell)| factor * i32::from(distance) + noise(cell) as i32).collect()
    }
}
