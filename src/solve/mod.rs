//! The solver. It returns a solution that has been replayed, a proof that there is none, or "unknown".
//!
//! Searches count their work, and work alone decides what runs next. The clock can only stop a
//! search, so on one thread a level always gets the same solution.

mod budget;
mod heuristic;
mod macro_moves;
mod path;
mod phases;
mod problem;
mod pruning;
mod search;
mod solver;
mod strategy;
#[cfg(test)]
mod tests;
mod transposition;
mod walks;

pub use search::{Cancel, Optimal, Search, Solution, Unsolved};
pub use solver::{SearchProgress, Solver};
