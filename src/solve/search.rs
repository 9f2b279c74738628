//! The options of a search, and its results.

use std::ops::Add;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::board::{Case, Metrics, Outcome, Puzzle, Step};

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
    #[cfg(feature = "cli")]
    pub(crate) fn plural(self) -> &'static str {
        match self {
            Self::Pushes => "pushes",
            Self::Moves => "moves",
        }
    }

    pub(crate) fn cost(self, metrics: Metrics) -> Cost {
        self.cost_of(metrics.moves as u32, metrics.pushes as u32)
    }

    #[inline]
    pub(crate) fn cost_of(self, moves: u32, pushes: u32) -> Cost {
        match self {
            Self::Pushes => Cost { primary: pushes, secondary: moves },
            Self::Moves => Cost { primary: moves, secondary: pushes },
        }
    }
}

/// The moves and pushes of a solution, in the order in which they count. The secondary metric breaks ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost {
    pub(crate) primary: u32,
    pub(crate) secondary: u32,
}

impl Add for Cost {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            primary: self.primary.saturating_add(other.primary),
            secondary: self.secondary.saturating_add(other.secondary),
        }
    }
}

/// Stops a search from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Makes every search that was given this flag end soon, with [`Unsolved::Cancelled`].
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// The flag itself, for a signal handler to set.
    #[cfg(feature = "cli")]
    pub(crate) fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.0)
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// How to search. The default is any solution, within 10 seconds and 2 GiB, on one thread.
///
/// With a work limit in place of the time limit, even giving up is reproducible:
///
/// ```
/// use std::time::Duration;
/// use sokotool::{Document, Search, Unsolved};
///
/// let mut search = Search::default();
/// search.time_limit = Duration::MAX;
/// for level in Document::parse("one.xsb", "7#|#@-$-.#|7#").levels() {
///     let puzzle = level.puzzle()?;
///     search.work_limit = Some(1_000_000);
///     assert_eq!(puzzle.solve(&search)?.work(), puzzle.solve(&search)?.work());
///     search.work_limit = Some(0);
///     assert_eq!(puzzle.solve(&search).err(), Some(Unsolved::WorkLimit));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search {
    /// How long the search may take. On a huge board, a thread may run on for a moment afterwards.
    ///
    /// With [`Duration::MAX`] there is no limit, and the clock is never read. On `wasm32-unknown-unknown`,
    /// which has no clock, each second counts as 5 million units of work.
    pub time_limit: Duration,
    /// The work after which the search gives up. The limit is checked every few hundred units.
    ///
    /// One core does 5 to 10 million units a second. The work that a level takes does not depend
    /// on the speed of the machine, but may change between versions of this crate.
    pub work_limit: Option<u64>,
    /// The bytes that it may use.
    pub memory_limit: usize,
    /// The threads that it may use for a level that is not solved at once. With several, results may vary.
    pub threads: usize,
    /// Look for a shortest solution, once one has been found. Ties are broken by the other metric.
    pub optimal: Option<Optimal>,
    /// Ends the search early.
    pub cancel: Cancel,
    /// With false, the search for a shortest solution ends as soon as its length is proved.
    pub(crate) breaks_ties: bool,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            time_limit: Duration::from_secs(10),
            work_limit: None,
            memory_limit: 2048 << 20,
            threads: 1,
            optimal: None,
            cancel: Cancel::default(),
            breaks_ties: true,
        }
    }
}

/// Steps that have been replayed on the puzzle, and win.
#[derive(Clone, Debug)]
pub struct Solution {
    steps: Vec<Step>,
    metrics: Metrics,
    /// What was searched for, and a number of those that no solution is below.
    bound: Option<(Optimal, usize)>,
    work: u64,
}

impl Solution {
    /// Replays `steps` on `puzzle`, and cuts them at the first win. Every solution passes through here.
    pub(crate) fn verified(puzzle: &Puzzle, steps: &[Step], case: Case) -> Option<Self> {
        let mut replay = puzzle.replay(steps, case);
        let won_at = replay.solved_at().filter(|_| replay.outcome() == Outcome::Solved)?;
        if won_at < replay.steps().len() {
            replay = puzzle.replay(&replay.steps()[..won_at], Case::Strict);
        }
        Some(Self { steps: replay.steps().to_vec(), metrics: replay.metrics(), bound: None, work: 0 })
    }

    pub(crate) fn with_lower_bound(self, optimal: Optimal, lower_bound: u32) -> Self {
        Self { bound: Some((optimal, lower_bound as usize)), ..self }
    }

    pub(crate) fn with_work(self, work: u64) -> Self {
        Self { work, ..self }
    }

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
        let (optimal, lower_bound) = self.bound?;
        (optimal.cost(self.metrics).primary as usize <= lower_bound).then_some(optimal)
    }

    /// If the fewest moves or pushes were asked for, a number of them that every solution is proved to need.
    pub fn lower_bound(&self) -> Option<usize> {
        self.bound.map(|(_, lower_bound)| lower_bound)
    }

    /// The work that the search took, in the units of [`Search::work_limit`].
    pub fn work(&self) -> u64 {
        self.work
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
    /// The work ran out.
    #[error("the work limit was reached")]
    WorkLimit,
}
