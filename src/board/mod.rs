//! The game itself: boards, steps, the move rule and the metrics. Nothing here knows of files.

mod grid;
mod metrics;
pub(crate) mod path_finding;
mod position;
mod replay;
mod sparse_position;
mod step;
mod symmetry;
mod tile;

pub use grid::{Board, Cell};
pub use metrics::Metrics;
pub use position::{Illegal, Position, Puzzle, Unplayable};
pub use replay::{Case, Outcome, Replay};
pub(crate) use sparse_position::SparsePosition;
pub use step::{Direction, Step};
pub use symmetry::Symmetry;
pub use tile::Tile;
