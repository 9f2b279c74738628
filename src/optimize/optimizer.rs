//! The course of an optimization: its seeds, the turns of passes and proof, and its threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::crossover::crossover;
use super::push_list::{Push, PushList};
use super::schedule::Schedule;
use super::{Effort, vicinity};
use crate::analysis::bitboard::set::Storage;
use crate::board::Step;
use crate::solve::budget::{Budget, HAS_CLOCK_AND_THREADS, SearchLimits, StopReason};
use crate::solve::problem::SearchProblem;
use crate::solve::{Cost, Optimal, Prover};

/// The prover's first turn, which is enough for most small levels.
const FIRST_PROOF_WORK: u64 = 30_000;
/// The longest that the prover goes on without looking for a better bound.
const PROOF_TURN_WORK: u64 = 200_000;

/// What the threads share.
struct Progress {
    best: PushList,
    cost: Cost,
    schedule: Schedule,
}

pub(super) struct Optimizer<'a, S> {
    problem: &'a SearchProblem<S>,
    by: Optimal,
    effort: Effort,
    limits: &'a SearchLimits,
    progress: Mutex<Progress>,
}

impl<'a, S: Storage> Optimizer<'a, S> {
    /// `first` is a solution. `budget` must outlive the optimizer.
    pub(super) fn new<'l: 'a>(
        problem: &'a SearchProblem<S>,
        first: &[Step],
        by: Optimal,
        effort: Effort,
        budget: &mut Budget<'l>,
    ) -> Result<Self, StopReason> {
        // The steps of the result are held three times while they are replayed.
        budget.claim(3 * first.len() + bytes_of(first.iter().filter(|step| step.is_push()).count()))?;
        let best = PushList::of(problem, first);
        let schedule = Schedule::new(by, effort, problem.start.boxes.len());
        let progress = Mutex::new(Progress { cost: best.cost(by), best, schedule });
        Ok(Self { problem, by, effort, limits: budget.limits(), progress })
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Crosses the best solution with one more.
    pub(super) fn add(&self, steps: &[Step]) {
        self.merge(PushList::of(self.problem, steps));
    }

    /// Returns whether the best solution has become cheaper. This is not cut short by the clock, which would lose
    /// what a pass has found.
    fn merge(&self, pushes: PushList) -> bool {
        let mut budget = Budget::uninterrupted(self.limits);
        let Ok(Some(new)) = pushes.with_shortest_walks(self.problem, &mut budget) else { return false };
        let mut progress = self.progress();
        let merged = crossover(self.problem, &[&new, &progress.best], self.by, &mut budget).unwrap_or(new);
        let cost = merged.cost(self.by);
        let is_cheaper = cost < progress.cost;
        if cost <= progress.cost {
            progress.best = merged;
            progress.cost = cost;
        }
        is_cheaper
    }

    /// Works until a limit or a proof, and returns the lower bound that is proved.
    pub(super) fn run(&self, threads: usize) -> u32 {
        let mut prover = Prover::new(self.problem, self.by, self.limits);
        if self.effort == Effort::Polish {
            self.run_passes();
        } else if self.prove(&mut prover, FIRST_PROOF_WORK) == Ok(true) {
            // The threads would cost more than the level.
        } else if threads > 1 && HAS_CLOCK_AND_THREADS {
            std::thread::scope(|scope| {
                for _ in 1..threads {
                    // A thread that cannot be had only makes the search slower.
                    let _ = std::thread::Builder::new().spawn_scoped(scope, || self.run_passes());
                }
                self.run_in_turns(&mut prover);
            });
        } else {
            self.run_in_turns(&mut prover);
        }
        prover.lower_bound()
    }

    fn run_passes(&self) {
        while self.pass().is_some() {}
    }

    /// Passes and the prover take turns, until one of them can do no more.
    fn run_in_turns(&self, prover: &mut Prover<'a, S>) {
        loop {
            let work = self.pass().map_or(u64::MAX, |work| self.proof_work_after(work));
            match self.prove(prover, work) {
                Ok(false) => {}
                Ok(true) => return self.limits.stop(),
                Err(_) => return self.run_passes(),
            }
        }
    }

    /// The prover's turn after a pass that took `work`. It gets more the longer the passes have gained nothing.
    fn proof_work_after(&self, work: u64) -> u64 {
        let sixteenths = match self.effort {
            Effort::Prove => 48,
            Effort::Polish | Effort::Optimize => {
                1 + self.progress().schedule.stalled_passes().saturating_sub(8).min(15)
            }
        };
        work * sixteenths as u64 / 16
    }

    /// Returns whether the proof is complete.
    fn prove(&self, prover: &mut Prover<'a, S>, mut work: u64) -> Result<bool, StopReason> {
        while work > 0 && !prover.is_finished() {
            let turn = work.min(PROOF_TURN_WORK);
            let cost = self.progress().cost;
            let was_proved = prover.lower_bound() == cost.primary;
            if let Some(steps) = prover.advance(cost, turn)? {
                self.add(&steps);
            }
            // A turn that ends the search for the primary metric is not used up.
            if was_proved || prover.lower_bound() < self.progress().cost.primary {
                work -= turn;
            }
        }
        Ok(prover.is_finished())
    }

    /// Runs the next pass and returns its work, or `None` if there is to be no more.
    fn pass(&self) -> Option<u64> {
        let mut budget = Budget::new(self.limits);
        let (pass, guide) = {
            let mut progress = self.progress();
            let pushes = progress.best.len();
            let pass =
                progress.schedule.next_pass(pushes).filter(|_| self.problem.grid().size() <= vicinity::MAX_CELLS)?;
            budget.spend(1).and_then(|()| budget.claim(2 * bytes_of(pushes))).ok()?;
            (pass, progress.best.clone())
        };
        let mut improved = vicinity::improve(self.problem, &guide, &pass, self.limits);
        let before = guide.cost(self.by);
        drop(guide);
        self.merge(std::mem::take(&mut improved.pushes));
        let mut progress = self.progress();
        let after = progress.cost;
        progress.schedule.record(before, after, &improved);
        improved.stopped_by.is_none_or(|reason| reason == StopReason::Memory).then_some(improved.work)
    }

    /// The steps of the best solution.
    pub(super) fn steps(&self) -> Option<Vec<Step>> {
        self.progress().best.steps(self.problem, &mut Budget::uninterrupted(self.limits)).ok()?
    }
}

fn bytes_of(pushes: usize) -> usize {
    pushes * size_of::<Push>()
}
