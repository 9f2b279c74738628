//! Hubs: positions on the way, which split a level into two easier ones.
//!
//! A FESS search, the opener, pulls the boxes off the goals. Once it stalls, its best position becomes the hub, and
//! another search pushes from the start toward that in place of the goals. An opener that pushes gives a relay in the
//! same way: the other search goes on from its best position.
//!
//! Each search keeps its turn for as long as it improves. A hub may be out of reach, so only the opener can prove a
//! level unsolvable.

use super::fess::{Fess, FessOptions};
use super::runner::{Algorithm, Runner};
use super::shared_cache::SharedCache;
use super::{Conclusion, Strategy};
use crate::analysis::bitboard::set::Storage;
use crate::solve::budget::{Budget, StopReason};
use crate::solve::problem::{BoxMove, Heading, State};

/// The work without an improvement after which a search has stalled, for each word of a bitboard.
const OPENER_PATIENCE: u64 = 10_000;
const APPROACH_PATIENCE: u64 = 40_000;
/// Both grow by as much again after this many rounds.
const ROUNDS_PER_INCREASE: u64 = 4;
const STEP_WORK: u64 = 1_000;

#[derive(Clone, Copy)]
pub(super) struct HubOptions {
    pub(super) opener: FessOptions,
    /// The searches for the rest of the level, one in each round. Once all have failed on a hub, the opener restarts.
    pub(super) approaches: &'static [Algorithm],
}

/// Tells when a search has stalled.
#[derive(Default)]
struct Stall {
    improvements: u64,
    /// The search's work at its last improvement.
    since: u64,
}

impl Stall {
    /// The work since the last improvement.
    fn length(&mut self, improvements: u64, work: u64) -> u64 {
        if improvements > self.improvements {
            *self = Self { improvements, since: work };
        }
        work - self.since
    }
}

struct Opener<'a, S: Storage> {
    fess: Fess<'a, S>,
    /// Its own, so that a restart releases the memory.
    budget: Budget<'a>,
    stall: Stall,
    /// The last hub, and the number of rounds that it has had.
    last_hub: Option<(State<S>, usize)>,
}

impl<'a, S: Storage> Opener<'a, S> {
    fn new(options: FessOptions, seed: u64, cache: &mut SharedCache<'a, S>) -> Result<Self, StopReason> {
        let mut budget = Budget::new(cache.shared.limits);
        let fess = Fess::new(options, seed, cache, &mut budget)?;
        Ok(Self { fess, budget, stall: Stall::default(), last_hub: None })
    }
}

/// A search for what is left of the level beyond a hub.
struct Approach<'a, S: Storage> {
    runner: Runner<'a, S>,
    cache: SharedCache<'a, S>,
    stall: Stall,
    /// The part of a solution that the opener has found.
    known_path: Vec<BoxMove>,
}

pub(super) struct Hubs<'a, S: Storage> {
    options: HubOptions,
    opener: Opener<'a, S>,
    /// While there is one, the opener waits.
    approach: Option<Approach<'a, S>>,
    round: u64,
}

impl<'a, S: Storage> Hubs<'a, S> {
    pub(super) fn new(options: HubOptions, cache: &mut SharedCache<'a, S>) -> Result<Self, StopReason> {
        Ok(Self { options, opener: Opener::new(options.opener, 1, cache)?, approach: None, round: 0 })
    }

    fn patience_factor(&self, cache: &SharedCache<'a, S>) -> u64 {
        cache.problem.grid().words() as u64 * (1 + self.round / ROUNDS_PER_INCREASE)
    }

    fn step_opener(
        &mut self,
        cache: &mut SharedCache<'a, S>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Conclusion>, StopReason> {
        let patience = OPENER_PATIENCE * self.patience_factor(cache);
        let opener = &mut self.opener;
        let before = opener.budget.work();
        let conclusion = opener.fess.step(cache, &mut opener.budget)?;
        let work = opener.budget.work();
        budget.include(work - before);
        if conclusion.is_none() && opener.stall.length(opener.fess.improvements(), work) > patience {
            opener.stall.since = work;
            self.begin_round(cache)?;
        }
        Ok(conclusion)
    }

    /// Aims the next approach at the opener's best position, or restarts the opener if that has had them all.
    pub(super) fn begin_round(&mut self, cache: &mut SharedCache<'a, S>) -> Result<(), StopReason> {
        let HubOptions { opener, approaches } = self.options;
        let Some((hub, known_path)) = self.opener.fess.best() else { return Ok(()) };
        let rounds = self.opener.last_hub.take().filter(|(last, _)| *last == hub).map_or(0, |(_, rounds)| rounds);
        if rounds == approaches.len() {
            self.opener = Opener::new(opener, self.round + 1, cache)?;
            return Ok(());
        }
        let algorithm = approaches[self.round as usize % approaches.len()];
        let runner = Runner::new(algorithm, cache.shared.limits);
        let cache = cache.beyond(opener.heading, &hub)?;
        self.approach = Some(Approach { runner, cache, stall: Stall::default(), known_path });
        self.opener.last_hub = Some((hub, rounds + 1));
        self.round += 1;
        Ok(())
    }

    fn step_approach(
        &mut self,
        mut approach: Approach<'a, S>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Conclusion>, StopReason> {
        let Approach { runner, cache, stall, known_path } = &mut approach;
        let before = runner.work();
        let conclusion = runner.run(cache, STEP_WORK)?;
        budget.include(runner.work() - before);
        match conclusion {
            Some(Conclusion::Found(path)) => {
                let parts = match self.options.opener.heading {
                    Heading::Forward => [&known_path[..], &path],
                    Heading::Backward => [&path[..], known_path],
                };
                return Ok(Some(Conclusion::Found(parts.concat())));
            }
            Some(Conclusion::Exhausted) => {}
            None if runner.has_given_up() => {}
            None => {
                let patience = APPROACH_PATIENCE * self.patience_factor(cache);
                if stall.length(runner.improvements(), runner.work()) <= patience {
                    self.approach = Some(approach);
                }
            }
        }
        Ok(None)
    }
}

impl<'a, S: Storage> Strategy<'a, S> for Hubs<'a, S> {
    fn step(
        &mut self,
        cache: &mut SharedCache<'a, S>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Conclusion>, StopReason> {
        match self.approach.take() {
            Some(approach) => self.step_approach(approach, budget),
            None => self.step_opener(cache, budget),
        }
    }
}
