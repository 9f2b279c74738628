//! The portfolio: several strategies on one level, taking turns on one thread or running in parallel.
//!
//! Turns are given out by counted work and never by the clock, so the schedule of one thread is reproducible.

use std::panic::resume_unwind;
use std::sync::{Arc, OnceLock};

use super::Conclusion;
use super::members::{Member, PORTFOLIO};
use super::runner::{Algorithm, Runner};
use super::shared_cache::{HubProblems, Shared, SharedCache};
use crate::analysis::bitboard::set::Storage;
use crate::solve::budget::{HAS_CLOCK_AND_THREADS, SearchLimits, StopReason};
use crate::solve::problem::SearchProblem;

/// Runs before the portfolio is set up. Most generated levels need nothing more.
pub(super) const QUICK_SEARCH: Algorithm = Algorithm::Bidirectional(None);
const QUICK_SEARCH_WORK: u64 = 20_000;
/// The work of a thread's first turn, which may save setting up its other members.
const FIRST_TURN_WORK: u64 = 40_000;
const TURN_WORK: u64 = 4_000;

pub(crate) async fn search<S: Storage>(
    problem: &SearchProblem<S>,
    limits: &SearchLimits,
    threads: usize,
) -> Result<Conclusion, StopReason> {
    let hub_problems = HubProblems::new();
    let shared = Shared::new(problem, limits, &hub_problems);
    let quick_result =
        Runner::new(QUICK_SEARCH, limits).run(&mut SharedCache::new(problem, &shared), QUICK_SEARCH_WORK);
    match quick_result {
        Ok(Some(conclusion)) => return Ok(conclusion),
        Ok(None) | Err(StopReason::Memory) => {}
        Err(reason) => return Err(reason),
    }
    if threads > 1 && HAS_CLOCK_AND_THREADS && !limits.is_sliced() {
        return search_in_parallel(problem, &shared, threads.min(PORTFOLIO.len()));
    }
    let mut scheduler = Scheduler::new(problem, &shared, PORTFOLIO);
    loop {
        limits.pause_if_due().await;
        if let Some(conclusion) = scheduler.next_turn()? {
            return Ok(conclusion);
        }
    }
}

fn search_in_parallel<'a, S: Storage>(
    problem: &'a SearchProblem<S>,
    shared: &Arc<Shared<'a, S>>,
    threads: usize,
) -> Result<Conclusion, StopReason> {
    let conclusion = OnceLock::new();
    let members = |thread: usize| -> Vec<Member> { PORTFOLIO.iter().copied().skip(thread).step_by(threads).collect() };
    let run = |members: &[Member]| Scheduler::new(problem, shared, members).run_until(&conclusion);
    let reason = std::thread::scope(|scope| {
        let mut own_members = members(0);
        let mut workers = Vec::new();
        for thread in 1..threads {
            match std::thread::Builder::new().spawn_scoped(scope, move || run(&members(thread))) {
                Ok(worker) => workers.push(worker),
                Err(_) => own_members.extend(members(thread)),
            }
        }
        let own_reason = run(&own_members);
        let mut reasons = workers.into_iter().map(|worker| worker.join().unwrap_or_else(|panic| resume_unwind(panic)));
        // Memory is the reason only if every thread ran out of it.
        reasons.find(|&reason| reason != StopReason::Memory).unwrap_or(own_reason)
    });
    conclusion.into_inner().ok_or(reason)
}

/// Shares one thread among some members of the portfolio.
struct Scheduler<'a, S: Storage> {
    runners: Vec<(Member, Runner<'a, S>)>,
    cache: SharedCache<'a, S>,
    turn_work: u64,
}

impl<'a, S: Storage> Scheduler<'a, S> {
    fn new(problem: &'a SearchProblem<S>, shared: &Arc<Shared<'a, S>>, members: &[Member]) -> Self {
        let runners = members.iter().map(|&member| (member, Runner::new(member.algorithm, shared.limits))).collect();
        Self { runners, cache: SharedCache::new(problem, shared), turn_work: FIRST_TURN_WORK }
    }

    /// Gives a turn to the member that is furthest behind its share.
    fn next_turn(&mut self) -> Result<Option<Conclusion>, StopReason> {
        let work_per_share = |(member, runner): &(Member, Runner<'a, S>)| member.delay + runner.work() / member.share;
        let next = (0..self.runners.len()).min_by_key(|&index| work_per_share(&self.runners[index]));
        let Some(next) = next else { return Err(StopReason::Memory) };
        let work = std::mem::replace(&mut self.turn_work, TURN_WORK);
        let (_, runner) = &mut self.runners[next];
        match runner.run(&mut self.cache, work) {
            Ok(None) => {}
            // The others go on, with the memory that this one frees.
            Err(StopReason::Memory) => drop(self.runners.remove(next)),
            result => return result,
        }
        Ok(self.cache.shared.meetings.path().cloned().map(Conclusion::Found))
    }

    /// Runs until this thread or another sets `conclusion`, or until a limit, which it returns.
    fn run_until(&mut self, conclusion: &OnceLock<Conclusion>) -> StopReason {
        while conclusion.get().is_none() {
            match self.next_turn() {
                Ok(None) => {}
                Ok(Some(own)) => _ = conclusion.set(own),
                Err(reason) => return reason,
            }
        }
        StopReason::Cancelled
    }
}
