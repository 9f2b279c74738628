//! The search algorithms, and the portfolio that schedules them.

pub(crate) mod astar;
mod bidirectional;
mod factoring;
mod fess;
mod hubs;
mod meetings;
mod members;
mod open_list;
pub(crate) mod portfolio;
mod runner;
mod scheduler;
mod shared;
mod shared_cache;
#[cfg(test)]
mod tests;

use self::shared_cache::SharedCache;
use super::budget::{Budget, StopReason};
use super::problem::BoxMove;
use crate::analysis::bitboard::set::Storage;

/// How a search ends, unless a limit stops it.
pub(crate) enum Conclusion {
    /// A path from the start to a win.
    Found(Vec<BoxMove>),
    /// Every position that sound pruning leaves has been searched.
    Exhausted,
}

/// A search algorithm that can be run a step at a time.
trait Strategy<'a, S: Storage>: Send {
    /// Does a small piece of work and charges it to `budget`. Returns `None` if there is more to do.
    fn step(
        &mut self,
        cache: &mut SharedCache<'a, S>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Conclusion>, StopReason>;

    /// How often it has found a position that is better than all before, by its own measure.
    fn improvements(&self) -> u64 {
        0
    }

    /// Whether it has nothing more to try. A complete search concludes instead.
    fn has_given_up(&self) -> bool {
        false
    }
}
