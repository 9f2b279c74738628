//! Runs a strategy in turns, and keeps count of its work.

use super::bidirectional::{Bidirectional, Weights};
use super::factoring::Factoring;
use super::fess::{Fess, FessOptions};
use super::hubs::{HubOptions, Hubs};
use super::shared_cache::SharedCache;
use super::{Conclusion, Strategy};
use crate::analysis::bitboard::set::Storage;
use crate::solve::budget::{Budget, SearchLimits, StopReason};

/// A strategy with its settings.
#[derive(Clone, Copy)]
pub(super) enum Algorithm {
    Bidirectional(Option<Weights>),
    Factoring,
    Fess(FessOptions),
    Hubs(HubOptions),
}

/// The strategy is set up in the first turn.
pub(super) struct Runner<'a, S: Storage> {
    algorithm: Algorithm,
    strategy: Option<Box<dyn Strategy<'a, S> + 'a>>,
    budget: Budget<'a>,
    /// The work that the shared cache did for the strategy.
    setup_work: u64,
}

impl<'a, S: Storage> Runner<'a, S> {
    pub(super) fn new(algorithm: Algorithm, limits: &'a SearchLimits) -> Self {
        Self { algorithm, strategy: None, budget: Budget::new(limits), setup_work: 0 }
    }

    pub(super) fn work(&self) -> u64 {
        self.budget.work() + self.setup_work
    }

    pub(super) fn improvements(&self) -> u64 {
        self.strategy.as_ref().map_or(0, |strategy| strategy.improvements())
    }

    pub(super) fn has_given_up(&self) -> bool {
        self.strategy.as_ref().is_some_and(|strategy| strategy.has_given_up())
    }

    /// Does about `work` units on the problem of `cache`.
    pub(super) fn run(&mut self, cache: &mut SharedCache<'a, S>, work: u64) -> Result<Option<Conclusion>, StopReason> {
        let budget = &mut self.budget;
        let turn_end = budget.work().saturating_add(work);
        let earlier_setup_work = cache.setup_work();
        let strategy = match &mut self.strategy {
            Some(strategy) => strategy,
            empty => empty.insert(match self.algorithm {
                Algorithm::Bidirectional(weights) => Box::new(Bidirectional::new(cache.problem, weights, budget)?),
                Algorithm::Factoring => Box::new(Factoring::new(cache.problem, budget)?),
                Algorithm::Fess(options) => Box::new(Fess::new(options, 0, cache, budget)?),
                Algorithm::Hubs(options) => Box::new(Hubs::new(options, cache)?),
            }),
        };
        let mut conclusion = None;
        while conclusion.is_none() && budget.work() < turn_end && !strategy.has_given_up() {
            conclusion = strategy.step(cache, budget)?;
        }
        self.setup_work += cache.setup_work() - earlier_setup_work;
        Ok(conclusion)
    }
}
