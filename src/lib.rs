//! Read, check and replay Sokoban level files.

mod analysis;
mod board;
mod format;
mod limits;
mod lint;
mod render;
mod wording;

pub use board::*;
pub use format::*;
pub use lint::*;
