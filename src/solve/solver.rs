//! Runs a search, to its end or in slices.

use std::fmt;
use std::panic::resume_unwind;
use std::pin::Pin;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use super::budget::SearchLimits;
use super::phases::Phases;
use super::search::{Search, Solution, Unsolved};
use crate::board::{Metrics, Puzzle};

/// With more cells than this, one uninterruptible pass over a winding board may outlast a short time limit.
pub(crate) const HUGE_BOARD: usize = 1 << 14;

/// A search as a coroutine, which lets it be suspended while its strategies borrow from its own locals.
type Task = Pin<Box<dyn Future<Output = Result<Solution, Unsolved>> + Send>>;

impl Puzzle {
    /// Looks for a solution. On one thread, the same puzzle always gets the same one.
    ///
    /// ```
    /// use sokotool::{Document, Optimal, Search, Step};
    ///
    /// let mut search = Search::default();
    /// search.optimal = Some(Optimal::Moves);
    /// for level in Document::parse("one.xsb", "7#|#@-$-.#|7#").levels() {
    ///     assert_eq!(Step::lurd(level.puzzle()?.solve(&search)?.steps()), "rRR");
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&self, search: &Search) -> Result<Solution, Unsolved> {
        self.solver(search).finish()
    }

    /// Prepares a search that can be advanced in slices. Its time limit counts from this call, pauses included.
    pub fn solver(&self, search: &Search) -> Solver {
        let phases = Arc::new(Phases {
            puzzle: self.clone(),
            optimal: search.optimal,
            breaks_ties: search.breaks_ties,
            threads: search.threads,
            limits: SearchLimits::new(search),
            first_solution: OnceLock::new(),
        });
        let shared = Arc::clone(&phases);
        let task = Box::pin(async move { shared.run().await });
        Solver { phases, state: SolverState::Running(task) }
    }
}

/// A search that its caller advances, for example between the frames of a user interface.
///
/// However it is sliced, it does the same work and gives the same result as [`Puzzle::solve`] on one thread.
///
/// ```
/// use std::time::Duration;
/// use sokotool::{Document, Search, Step};
///
/// let mut search = Search::default();
/// search.time_limit = Duration::MAX;
/// for level in Document::parse("one.xsb", "7#|#@-$-.#|7#").levels() {
///     let mut solver = level.puzzle()?.solver(&search);
///     let solution = loop {
///         match solver.advance(100_000) {
///             Some(result) => break result?,
///             None => println!("{} units of work so far", solver.progress().work()),
///         }
///     };
///     assert_eq!(Step::lurd(solution.steps()), "rRR");
///     assert_eq!(solution.work(), solver.progress().work());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    phases: Arc<Phases>,
    state: SolverState,
}

enum SolverState {
    Running(Task),
    Finished(Result<Solution, Unsolved>),
}

impl Solver {
    /// Does about `work` more units of work on the calling thread, whatever [`Search::threads`] says.
    ///
    /// Returns `None` while the search is unfinished, and then its result on every call. A slice can
    /// run over: by some thousands of units as a rule, by about 40,000 at the start of a search, and by up to about
    /// 1.5 million while a strategy is set up.
    pub fn advance(&mut self, work: u64) -> Option<Result<Solution, Unsolved>> {
        let result = match &mut self.state {
            SolverState::Finished(result) => return Some(result.clone()),
            SolverState::Running(task) => {
                self.phases.limits.start_slice(Some(work));
                resume(task)?
            }
        };
        Some(self.store(result))
    }

    /// Runs the rest of the search, and returns its result.
    pub fn finish(&mut self) -> Result<Solution, Unsolved> {
        let result = match std::mem::replace(&mut self.state, SolverState::Finished(Err(Unsolved::Cancelled))) {
            SolverState::Finished(result) => result,
            SolverState::Running(task) => {
                self.phases.limits.start_slice(None);
                match self.timeout() {
                    Some(timeout) => run_with_timeout(task, timeout),
                    None => run_to_end(task),
                }
            }
        };
        self.store(result)
    }

    /// How far the search has come. Once it has ended, this gives its total work, with or without a solution.
    pub fn progress(&self) -> SearchProgress {
        let Phases { limits, first_solution, .. } = &*self.phases;
        SearchProgress { work: limits.work(), memory: limits.memory(), first_solution: first_solution.get().copied() }
    }

    /// How long to wait for a search that may be slow to notice its deadline.
    fn timeout(&self) -> Option<Duration> {
        if self.phases.puzzle.board().tiles().len() <= HUGE_BOARD {
            return None;
        }
        self.phases.limits.time_left().map(|left| left.saturating_add(left / 20))
    }

    fn store(&mut self, result: Result<Solution, Unsolved>) -> Result<Solution, Unsolved> {
        let result = result.map(|solution| solution.with_work(self.phases.limits.work()));
        self.state = SolverState::Finished(result.clone());
        result
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Solver").field("progress", &self.progress()).finish_non_exhaustive()
    }
}

/// A snapshot of a [`Solver`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchProgress {
    work: u64,
    memory: usize,
    first_solution: Option<Metrics>,
}

impl SearchProgress {
    /// The work done so far, in the units of [`Search::work_limit`].
    pub fn work(&self) -> u64 {
        self.work
    }

    /// An estimate of the bytes that the search holds.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// The metrics of the first solution, once there is one. With [`Search::optimal`] the search goes on after it.
    pub fn first_solution(&self) -> Option<Metrics> {
        self.first_solution
    }
}

/// Runs `task` until it pauses or ends.
fn resume(task: &mut Task) -> Option<Result<Solution, Unsolved>> {
    match task.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

fn run_to_end(mut task: Task) -> Result<Solution, Unsolved> {
    loop {
        if let Some(result) = resume(&mut task) {
            return result;
        }
    }
}

/// Runs `task` on another thread, and stops waiting after `timeout`. The thread ends at its next check of the limits.
fn run_with_timeout(task: Task, timeout: Duration) -> Result<Solution, Unsolved> {
    let (task_sender, tasks) = channel();
    let (result_sender, results) = channel();
    let work = move || {
        if let Ok(task) = tasks.recv() {
            // Sending fails only if the caller has stopped waiting.
            let _ = result_sender.send(run_to_end(task));
        }
    };
    // The task is handed over only once the thread exists, so that it can run here otherwise.
    let Ok(worker) = std::thread::Builder::new().spawn(work) else { return run_to_end(task) };
    if let Err(unsent) = task_sender.send(task) {
        return run_to_end(unsent.0);
    }
    match results.recv_timeout(timeout) {
        Ok(result) => result,
        Err(RecvTimeoutError::Timeout) => Err(Unsolved::TimeLimit),
        Err(RecvTimeoutError::Disconnected) => match worker.join() {
            Ok(()) => Err(Unsolved::Rejected),
            Err(panic) => resume_unwind(panic),
        },
    }
}
