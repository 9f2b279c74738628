//! The portfolio: several strategies on one level, taking turns on one thread or running in parallel.

use std::panic::resume_unwind;
use std::sync::OnceLock;

use super::Conclusion;
use super::members::{Member, PORTFOLIO};
use super::runner::{Algorithm, Runner};
use super::scheduler::Scheduler;
use super::shared::{Shared, Subproblems};
use super::shared_cache::SharedCache;
use crate::analysis::bitboard::set::Storage;
use crate::solve::budget::{HAS_CLOCK_AND_THREADS, SearchLimits, StopReason};
use crate::solve::problem::SearchProblem;

/// Runs before the portfolio is set up. Most generated levels need nothing more.
pub(super) const QUICK_SEARCH: Algorithm = Algorithm::Bidirectional(None);
const QUICK_SEARCH_WORK: u64 = 20_000;

pub(crate) async fn search<S: Storage>(
    problem: &SearchProblem<S>,
    limits: &SearchLimits,
    threads: usize,
) -> Result<Conclusion, StopReason> {
    let subproblems = Subproblems::new();
    let shared = Shared::new(problem, limits, &subproblems);
    let quick_result =
        Runner::new(QUICK_SEARCH, limits).run(&mut SharedCache::new(problem, &shared), QUICK_SEARCH_WORK);
    match quick_result {
        Ok(Some(conclusion)) => return Ok(conclusion),
        Ok(None) | Err(StopReason::Memory) => {}
        Err(reason) => return Err(reason),
    }
    if threads > 1 && HAS_CLOCK_AND_THREADS && !limits.is_sliced() {
        return search_in_parallel(problem, limits, threads.min(PORTFOLIO.len()));
    }
    let mut scheduler = Scheduler::new(problem, &shared, PORTFOLIO);
    loop {
        limits.pause_if_due().await;
        if let Some(conclusion) = scheduler.next_turn()? {
            return Ok(conclusion);
        }
    }
}

fn search_in_parallel<S: Storage>(
    problem: &SearchProblem<S>,
    limits: &SearchLimits,
    threads: usize,
) -> Result<Conclusion, StopReason> {
    let thread_limits: Vec<SearchLimits> = (0..threads).map(|_| limits.for_thread()).collect();
    let subproblems = Subproblems::new();
    let shared = Shared::new(problem, limits, &subproblems);
    let conclusion = OnceLock::new();
    let members = |thread: usize| -> Vec<Member> { PORTFOLIO.iter().copied().skip(thread).step_by(threads).collect() };
    let run = |thread: usize, members: &[Member]| {
        run_until(Scheduler::new(problem, &shared.for_thread(&thread_limits[thread]), members), &conclusion)
    };
    let reason = std::thread::scope(|scope| {
        let mut own_members = members(0);
        let mut workers = Vec::new();
        for thread in 1..threads {
            match std::thread::Builder::new().spawn_scoped(scope, move || run(thread, &members(thread))) {
                Ok(worker) => workers.push(worker),
                Err(_) => own_members.extend(members(thread)),
            }
        }
        let own_reason = run(0, &own_members);
        let mut reasons = workers.into_iter().map(|worker| worker.join().unwrap_or_else(|panic| resume_unwind(panic)));
        // Memory is the reason only if no thread has a member left.
        reasons.find(|&reason| reason != StopReason::Memory).unwrap_or(own_reason)
    });
    conclusion.into_inner().ok_or(reason)
}

/// Runs until this thread or another sets `conclusion`, or until a limit, which it returns.
fn run_until<S: Storage>(mut scheduler: Scheduler<'_, S>, conclusion: &OnceLock<Conclusion>) -> StopReason {
    while conclusion.get().is_none() {
        match scheduler.next_turn() {
            Ok(None) => {}
            Ok(Some(own)) => _ = conclusion.set(own),
            Err(reason) => return reason,
        }
    }
    StopReason::Cancelled
}
