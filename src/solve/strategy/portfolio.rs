//! The portfolio: several strategies on one level, taking turns on one thread or running in parallel.
//!
//! Turns are given out by counted work and never by the clock, so the schedule of one thread is reproducible.

use std::panic::resume_unwind;
use std::sync::OnceLock;

use super::bidirectional::{Bidirectional, Weights};
use super::fess::{Fess, FessOptions};
use super::shared_cache::SharedCache;
use super::{Conclusion, Strategy};
use crate::analysis::bitboard::set::Storage;
use crate::solve::budget::{Budget, HAS_CLOCK_AND_THREADS, SearchLimits, StopReason};
use crate::solve::heuristic::packing_plan::Sinks;
use crate::solve::problem::SearchProblem;

#[derive(Clone, Copy)]
enum Algorithm {
    Bidirectional(Option<Weights>),
    Fess(FessOptions),
}

/// A strategy's place in the portfolio.
#[derive(Clone, Copy)]
struct Member {
    algorithm: Algorithm,
    /// Its share of the running time.
    share: u64,
    /// The measured time that a unit of its work takes, as a percentage of the portfolio's average.
    unit_cost: u64,
}

const BALANCED: Weights =
    Weights { regions: 6, misplaced: 2, mobility: 2, novelty: 5, has_classes: false, only_pulls: false };
const BY_CLASS: Weights = Weights { regions: 0, misplaced: 0, mobility: 0, has_classes: true, ..BALANCED };
const BACKWARD: Weights = Weights { regions: 4, misplaced: 0, mobility: 0, only_pulls: true, ..BALANCED };
const BY_NOVELTY: FessOptions = FessOptions { sinks: Sinks::Shared, novelty_only: true, prefers_far: true };
const BY_FEATURES: FessOptions = FessOptions { novelty_only: false, ..BY_NOVELTY };
const OWN_SINKS: FessOptions = FessOptions { sinks: Sinks::OneEach, prefers_far: false, ..BY_NOVELTY };

/// The members are dealt out to threads in this order.
const PORTFOLIO: [Member; 6] = [
    Member { algorithm: Algorithm::Bidirectional(Some(BALANCED)), share: 3, unit_cost: 100 },
    Member { algorithm: Algorithm::Fess(BY_NOVELTY), share: 4, unit_cost: 95 },
    Member { algorithm: Algorithm::Bidirectional(Some(BY_CLASS)), share: 3, unit_cost: 110 },
    Member { algorithm: Algorithm::Fess(BY_FEATURES), share: 3, unit_cost: 97 },
    Member { algorithm: Algorithm::Bidirectional(Some(BACKWARD)), share: 1, unit_cost: 110 },
    Member { algorithm: Algorithm::Fess(OWN_SINKS), share: 1, unit_cost: 92 },
];
/// Like [`Member::unit_cost`], for packing plans and hotspots.
const SETUP_COST: u64 = 60;

/// Runs before the portfolio is set up. Most generated levels need nothing more.
const QUICK_SEARCH: Member = Member { algorithm: Algorithm::Bidirectional(None), share: 1, unit_cost: 100 };
const QUICK_SEARCH_WORK: u64 = 20_000;
/// The work of a thread's first turn, which may save setting up its other members.
const FIRST_TURN_WORK: u64 = 40_000;
const TURN_WORK: u64 = 4_000;

pub(crate) async fn search<S: Storage>(
    problem: &SearchProblem<S>,
    limits: &SearchLimits,
    threads: usize,
) -> Result<Conclusion, StopReason> {
    match quick_search(problem, limits) {
        Ok(Some(conclusion)) => return Ok(conclusion),
        Ok(None) | Err(StopReason::Memory) => {}
        Err(reason) => return Err(reason),
    }
    if threads > 1 && HAS_CLOCK_AND_THREADS && !limits.is_sliced() {
        return search_in_parallel(problem, limits, threads.min(PORTFOLIO.len()));
    }
    let mut scheduler = Scheduler::new(problem, limits, &PORTFOLIO);
    loop {
        limits.pause_if_due().await;
        if let Some(conclusion) = scheduler.next_turn()? {
            return Ok(conclusion);
        }
    }
}

fn quick_search<S: Storage>(
    problem: &SearchProblem<S>,
    limits: &SearchLimits,
) -> Result<Option<Conclusion>, StopReason> {
    Runner::new(QUICK_SEARCH, limits).run(problem, &mut SharedCache::new(problem, limits), QUICK_SEARCH_WORK)
}

fn search_in_parallel<S: Storage>(
    problem: &SearchProblem<S>,
    limits: &SearchLimits,
    threads: usize,
) -> Result<Conclusion, StopReason> {
    let conclusion = OnceLock::new();
    let members = |thread: usize| -> Vec<Member> { PORTFOLIO.into_iter().skip(thread).step_by(threads).collect() };
    let run = |members: &[Member]| Scheduler::new(problem, limits, members).run_until(&conclusion);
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
struct Scheduler<'a, S> {
    problem: &'a SearchProblem<S>,
    runners: Vec<Runner<'a, S>>,
    cache: SharedCache<'a, S>,
    turn_work: u64,
}

impl<'a, S: Storage> Scheduler<'a, S> {
    fn new(problem: &'a SearchProblem<S>, limits: &'a SearchLimits, members: &[Member]) -> Self {
        let runners = members.iter().map(|&member| Runner::new(member, limits)).collect();
        Self { problem, runners, cache: SharedCache::new(problem, limits), turn_work: FIRST_TURN_WORK }
    }

    /// Gives a turn to the member that is furthest behind its share.
    fn next_turn(&mut self) -> Result<Option<Conclusion>, StopReason> {
        let next = (0..self.runners.len()).min_by_key(|&index| self.runners[index].virtual_time());
        let Some(next) = next else { return Err(StopReason::Memory) };
        let work = std::mem::replace(&mut self.turn_work, TURN_WORK);
        match self.runners[next].run(self.problem, &mut self.cache, work) {
            // The others go on, with the memory that this one frees.
            Err(StopReason::Memory) => {
                self.runners.remove(next);
                Ok(None)
            }
            result => result,
        }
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

/// A member with its state. The strategy is set up in its first turn.
struct Runner<'a, S> {
    member: Member,
    strategy: Option<Box<dyn Strategy<'a, S> + 'a>>,
    budget: Budget<'a>,
    /// The work that the shared cache did to set the strategy up.
    setup_work: u64,
}

impl<'a, S: Storage> Runner<'a, S> {
    fn new(member: Member, limits: &'a SearchLimits) -> Self {
        Self { member, strategy: None, budget: Budget::new(limits), setup_work: 0 }
    }

    /// The running time so far, estimated from the work, divided by the member's share.
    fn virtual_time(&self) -> u64 {
        (self.budget.work() * self.member.unit_cost + self.setup_work * SETUP_COST) / self.member.share
    }

    fn run(
        &mut self,
        problem: &'a SearchProblem<S>,
        cache: &mut SharedCache<'a, S>,
        work: u64,
    ) -> Result<Option<Conclusion>, StopReason> {
        let turn_end = self.budget.work().saturating_add(work);
        let earlier_setup_work = cache.setup_work();
        let strategy = match &mut self.strategy {
            Some(strategy) => strategy,
            empty => empty.insert(match self.member.algorithm {
                Algorithm::Bidirectional(weights) => Box::new(Bidirectional::new(problem, weights, &mut self.budget)?),
                Algorithm::Fess(options) => Box::new(Fess::new(problem, options, cache, &mut self.budget)?),
            }),
        };
        self.setup_work += cache.setup_work() - earlier_setup_work;
        while self.budget.work() < turn_end {
            if let Some(conclusion) = strategy.step(cache, &mut self.budget)? {
                return Ok(Some(conclusion));
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::{Just, ProptestConfig, Strategy as _, prop_assert_eq};
    use proptest::test_runner::{RngSeed, TestRunner};

    use super::*;
    use crate::analysis::Facts;
    use crate::analysis::playable_area;
    use crate::board::{Board, Case, Direction, Puzzle, Tile};
    use crate::solve::path::PathBuilder;

    fn can_be_won(puzzle: &Puzzle) -> bool {
        let mut seen = HashSet::new();
        let mut waiting = vec![puzzle.start()];
        while let Some(position) = waiting.pop() {
            for direction in Direction::ALL {
                let mut next = position.clone();
                if next.step(direction).is_ok() && next.is_won() {
                    return true;
                }
                if seen.insert(next.board()) {
                    waiting.push(next);
                }
            }
        }
        false
    }

    /// A 6 by 5 room with its boxes and player on the first of `inner`, and its walls and goals on the first of `all`.
    fn room(inner: &[usize], all: &[usize]) -> Board {
        let mut board = Board::sketch("########|#------#|#------#|#------#|#------#|#------#|########");
        let others: Vec<_> = all.iter().copied().filter(|cell| !inner[..4].contains(cell)).collect();
        let mut place = |cells: &[usize], flag| {
            for cell in cells {
                let tile = &mut board.row_mut(1 + cell / 6)[1 + cell % 6];
                *tile = Tile::from_flags(tile.flags() | flag);
            }
        };
        place(&inner[..3], Tile::BOX);
        place(&inner[3..4], Tile::PLAYER);
        place(&others[..4], Tile::WALL);
        place(&[others[4], others[5], inner[2]], Tile::GOAL);
        board
    }

    fn has_stuck_box_or_goal(board: &Board) -> bool {
        let found = Facts::of(board).deadlocks;
        found.cornered.len() + found.frozen.len() + found.unreachable_boxes.len() + found.unreachable_goals.len() > 0
    }

    /// Whether the path that `member` finds wins, if it finds one.
    fn wins_with(member: Member, puzzle: &Puzzle) -> Option<bool> {
        let limits = SearchLimits::unlimited();
        let mut budget = Budget::new(&limits);
        let problem = SearchProblem::<[u128; 1]>::of(&playable_area(puzzle.board()), &mut budget).unwrap();
        let conclusion = Runner::new(member, &limits).run(&problem, &mut SharedCache::new(&problem, &limits), u64::MAX);
        let Conclusion::Found(path) = conclusion.unwrap().unwrap() else { return None };
        let steps = PathBuilder::new(&problem, &mut budget).unwrap().steps(&path, &mut budget).unwrap().unwrap();
        Some(puzzle.replay(&steps, Case::Strict).position().is_won())
    }

    /// Small levels never get past the quick search, so each member is tried alone here.
    #[test]
    fn every_strategy_is_complete() {
        let all: Vec<usize> = (0..30).collect();
        let is_inner = |cell: &usize| (1..5).contains(&(cell % 6)) && (1..4).contains(&(cell / 6));
        let inner: Vec<_> = all.iter().copied().filter(is_inner).collect();
        let config = ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() };
        let orders = (Just(inner).prop_shuffle(), Just(all).prop_shuffle());
        let outcome = TestRunner::new(config).run(&orders, |(inner, all)| {
            let board = room(&inner, &all);
            if has_stuck_box_or_goal(&board) {
                return Ok(());
            }
            let puzzle = Puzzle::new(board.clone()).unwrap();
            let expected = can_be_won(&puzzle).then_some(true);
            for member in PORTFOLIO.into_iter().chain([QUICK_SEARCH]) {
                prop_assert_eq!(wins_with(member, &puzzle), expected, "\n{}", board);
            }
            Ok(())
        });
        outcome.unwrap();
    }
}
