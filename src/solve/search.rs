//! The one call that solves a puzzle, its limits, and its verdicts.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use super::maze::{Maze, Shift};
use super::meter::{Allowance, Halt, Meter};
use super::route::Router;
use super::{maze, optimal, portfolio};
use crate::analysis::Facts;
use crate::analysis::bitboard::grid::with_storage;
use crate::analysis::bitboard::set::Storage;
use crate::board::{Board, Case, Metrics, Outcome, Puzzle, Step};

/// What a solution is to have the fewest of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Optimal {
    /// The fewest pushes.
    Pushes,
    /// The fewest steps of any kind.
    Moves,
}

impl Optimal {
    pub(crate) fn cost(self, metrics: Metrics) -> usize {
        if self == Self::Pushes { metrics.pushes } else { metrics.moves }
    }
}

/// Stops a search from another thread. Clones stand for the same switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Makes every search that was given this switch end soon, with [`Unsolved::Cancelled`].
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// The switch itself, for a signal to set.
    pub(crate) fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.0)
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// How to search. The default is any solution, within 10 seconds and 2 GiB, on one thread.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search {
    /// How long the whole call may take. On a huge board, a thread may run on for a moment after it.
    pub time_limit: Duration,
    /// The bytes that it may use.
    pub memory_limit: usize,
    /// The threads that it may use for a level that is not solved at once.
    pub threads: usize,
    /// Look for a shortest solution, once one has been found.
    pub optimal: Option<Optimal>,
    /// Ends the search early.
    pub cancel: Cancel,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            time_limit: Duration::from_secs(10),
            memory_limit: 2048 << 20,
            threads: 1,
            optimal: None,
            cancel: Cancel::default(),
        }
    }
}

/// Steps that have been replayed on the puzzle, and win.
#[derive(Clone, Debug)]
pub struct Solution {
    steps: Vec<Step>,
    metrics: Metrics,
    optimal: Option<Optimal>,
}

impl Solution {
    /// The steps, with pushes marked.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Their measures.
    pub fn metrics(&self) -> Metrics {
        self.metrics
    }

    /// What the solution is proved to have the fewest of. It is `None` if that was not asked for,
    /// or a limit came before the proof.
    pub fn optimal(&self) -> Option<Optimal> {
        self.optimal
    }
}

/// Why there is no solution to give. Only [`Unsolved::Unsolvable`] says that none exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolved {
    /// A complete search found no way to win.
    #[error("no sequence of moves wins")]
    Unsolvable,
    /// The time ran out.
    #[error("the time limit was reached")]
    TimeLimit,
    /// The memory ran out.
    #[error("the memory limit was reached")]
    MemoryLimit,
    /// The search was cancelled.
    #[error("the search was stopped")]
    Cancelled,
    /// The level is not searched, because the player can leave it.
    #[error("its outer wall has a gap")]
    Open,
    /// The level is not searched, because its boxes and goals differ in number.
    #[error("its boxes and goals differ in number")]
    CountMismatch,
    /// The search is at fault: what it found did not win when it was replayed.
    #[error("the moves that were found do not win, which is a bug in sokotool")]
    Rejected,
}

impl From<Halt> for Unsolved {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Time => Self::TimeLimit,
            Halt::Memory => Self::MemoryLimit,
            Halt::Cancelled => Self::Cancelled,
        }
    }
}

/// With more cells than this, one pass over a winding board may outlast a short time limit.
const HUGE: usize = 1 << 14;

impl Puzzle {
    /// Looks for a solution.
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
        let deadline = Instant::now().checked_add(search.time_limit);
        if self.board().tiles().len() <= HUGE {
            return self.solve_by(deadline, search);
        }
        // Such a pass does not look at the clock, so the caller does not wait for it.
        let ((sender, answer), puzzle, own) = (channel(), self.clone(), search.clone());
        let work = move || drop(sender.send(puzzle.solve_by(deadline, &own)));
        let Ok(worker) = std::thread::Builder::new().spawn(work) else { return self.solve_by(deadline, search) };
        match answer.recv_timeout(search.time_limit.saturating_add(search.time_limit / 20)) {
            Ok(answer) => answer,
            Err(RecvTimeoutError::Timeout) => Err(Unsolved::TimeLimit),
            Err(RecvTimeoutError::Disconnected) => {
                worker.join().map_or_else(|panic| resume_unwind(panic), |()| Err(Unsolved::Rejected))
            }
        }
    }

    fn solve_by(&self, deadline: Option<Instant>, search: &Search) -> Result<Solution, Unsolved> {
        let allowance = Allowance::new(deadline, search.memory_limit, &search.cancel);
        // The first look at the board needs this much for a moment.
        Meter::new(&allowance).claim(8 * self.board().tiles().len())?;
        let facts = Facts::of(self.board());
        if !facts.openings.is_empty() {
            return Err(Unsolved::Open);
        } else if facts.counts.boxes != facts.counts.goals {
            return Err(Unsolved::CountMismatch);
        } else if facts.deadlocks.is_lost() {
            return Err(Unsolved::Unsolvable);
        }
        let board = maze::played_part(self.board());
        with_storage!(&board, S => self.solve_part::<S>(&board, search, &allowance))
    }

    fn solve_part<S: Storage>(
        &self,
        board: &Board,
        search: &Search,
        allowance: &Allowance<'_>,
    ) -> Result<Solution, Unsolved> {
        let mut meter = Meter::new(allowance);
        let maze = Maze::<S>::of(board, &mut meter)?;
        let path = portfolio::search(&maze, allowance, search.threads)?.ok_or(Unsolved::Unsolvable)?;
        let found = self.accept(&maze, path, Some(Meter::sparing(allowance)), Meter::new(allowance))?;
        let Some(goal) = search.optimal else { return Ok(found) };
        let shorter = optimal::search(&maze, goal, goal.cost(found.metrics), &mut Meter::new(allowance));
        let shortest = match shorter {
            Ok(Some(path)) => self.accept(&maze, path, None, Meter::new(allowance)),
            Ok(None) => Ok(found.clone()),
            Err(halt) => Err(halt.into()),
        };
        match shortest {
            Ok(shortest) => Ok(Solution { optimal: Some(goal), ..shortest }),
            Err(Unsolved::Rejected) => Err(Unsolved::Rejected),
            Err(_) => Ok(found),
        }
    }

    /// Nothing leaves the solver that the move rule has not won with. `spare` is for shortening the path first.
    fn accept<S: Storage>(
        &self,
        maze: &Maze<S>,
        mut path: Vec<Shift>,
        spare: Option<Meter<'_>>,
        mut meter: Meter<'_>,
    ) -> Result<Solution, Unsolved> {
        let mut router = Router::new(maze, &mut meter)?;
        if let Some(mut spare) = spare {
            // A path that is not shortened to its end is still a path.
            let _ = router.shorten(&mut path, &mut spare);
        }
        let replay = self.replay(&router.steps(&path, &mut meter)?.ok_or(Unsolved::Rejected)?, Case::Strict);
        let won_at = replay.solved_at().filter(|_| replay.outcome() == Outcome::Solved).ok_or(Unsolved::Rejected)?;
        let replay =
            if won_at < replay.steps().len() { self.replay(&replay.steps()[..won_at], Case::Strict) } else { replay };
        Ok(Solution { steps: replay.steps().to_vec(), metrics: replay.metrics(), optimal: None })
    }
}
