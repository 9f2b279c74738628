//! Search: a solution that replays, a proof that there is none, or an honest "unknown".

mod assignment;
mod distances;
mod features;
mod hauls;
mod lore;
mod maze;
mod meet;
mod meter;
mod novelty;
mod optimal;
mod portfolio;
mod queue;
mod route;
mod search;
mod table;
mod traps;
mod walks;

pub use search::{Cancel, Optimal, Search, Solution, Unsolved};
