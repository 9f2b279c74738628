//! Shares one thread among some members of the portfolio.
//!
//! Turns are given out by counted work and never by the clock, so the schedule is reproducible.

use super::Conclusion;
use super::members::Member;
use super::runner::Runner;
use super::shared::Shared;
use super::shared_cache::SharedCache;
use crate::analysis::bitboard::set::Storage;
use crate::solve::budget::StopReason;
use crate::solve::problem::SearchProblem;

/// The work of the first turn, which may save setting up the other members.
const FIRST_TURN_WORK: u64 = 40_000;
const TURN_WORK: u64 = 4_000;

pub(super) struct Scheduler<'a, S: Storage> {
    runners: Vec<(Member, Runner<'a, S>)>,
    cache: SharedCache<'a, S>,
    work: u64,
}

impl<'a, S: Storage> Scheduler<'a, S> {
    pub(super) fn new(problem: &'a SearchProblem<S>, shared: &Shared<'a, S>, members: &[Member]) -> Self {
        let runners = members.iter().map(|&member| (member, Runner::new(member.algorithm, shared.limits))).collect();
        Self { runners, cache: SharedCache::new(problem, shared), work: 0 }
    }

    /// The work of all turns so far.
    pub(super) fn work(&self) -> u64 {
        self.work
    }

    /// Gives a turn to the member that is furthest behind its share. With none left, memory counts as the limit.
    pub(super) fn next_turn(&mut self) -> Result<Option<Conclusion>, StopReason> {
        let work_per_share = |(member, runner): &(Member, Runner<'a, S>)| member.delay + runner.work() / member.share;
        let next = (0..self.runners.len()).min_by_key(|&index| work_per_share(&self.runners[index]));
        let Some(next) = next else { return Err(StopReason::Memory) };
        let (_, runner) = &mut self.runners[next];
        let before = runner.work();
        let result = runner.run(&mut self.cache, if self.work == 0 { FIRST_TURN_WORK } else { TURN_WORK });
        self.work += runner.work() - before;
        match result {
            Ok(None) if !runner.has_given_up() => {}
            // The others go on, with the memory that this one frees.
            Ok(None) | Err(StopReason::Memory) => drop(self.runners.remove(next)),
            result => return result,
        }
        Ok(self.cache.shared.meetings.path().cloned().map(Conclusion::Found))
    }
}
