//! The solver. It returns a solution that has been replayed, a proof that there is none, or "unknown".
//!
//! Searches count their work, and work alone decides what runs next. The clock can only stop a
//! search, so on one thread a level always gets the same solution.

pub(crate) mod budget;
pub(crate) mod heuristic;
mod macro_moves;
mod memory;
mod path;
mod phases;
pub(crate) mod problem;
mod prover;
pub(crate) mod pruning;
mod search;
mod solver;
mod strategy;
#[cfg(test)]
mod tests;
pub(crate) mod transposition;
pub(crate) mod walks;

pub(crate) use phases::searchable_area;
pub(crate) use prover::Prover;
pub(crate) use search::Cost;
pub use search::{Cancel, Optimal, Search, Solution, Unsolved};
#[cfg(feature = "python")]
pub(crate) use solver::HUGE_BOARD;
pub use solver::{SearchProgress, Solver};
