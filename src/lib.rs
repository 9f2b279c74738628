//! Read, check and replay Sokoban level files.

mod analysis;
mod board;
mod format;
mod limits;
mod wording;

pub use board::*;
pub use format::*;
