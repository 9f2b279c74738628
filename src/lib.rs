//! Read, check, replay, solve and write Sokoban level files.
//!
//! ```
//! use sokotool::{Case, Document, MoveList, Outcome, Settings};
//!
//! let document = Document::parse("pack.xsb", "######\n#@ $.#\n######\n");
//! assert!(sokotool::check(&document, &Settings::default()).is_empty());
//!
//! for level in document.levels() {
//!     let replay = level.puzzle()?.replay(&MoveList::new("rR").steps()?, Case::Advice);
//!     assert_eq!(replay.outcome(), Outcome::Solved);
//!     assert_eq!(replay.metrics().pushes, 1);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With `default-features = false` this is a library without the command line.

mod analysis;
mod authoring;
mod board;
#[cfg(feature = "cli")]
mod cli;
mod config;
#[cfg(feature = "cli")]
mod files;
mod format;
#[cfg(fuzzing)]
pub mod fuzzing;
mod generate;
// It builds without any feature, but only the command line reads answers.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod grade;
mod level;
mod limits;
mod lint;
mod natural_order;
mod optimize;
#[doc(hidden)]
pub mod page;
#[cfg(feature = "python")]
mod python;
mod random;
mod rate;
mod render;
mod report;
#[cfg(feature = "server")]
mod server;
pub mod session;
mod solve;
mod source;
#[cfg(feature = "tui")]
mod tui;
#[cfg(feature = "web")]
mod web;
mod wording;

pub use board::{
    Board, Case, Cell, Direction, Illegal, Metrics, Outcome, Position, Puzzle, Replay, Step, Symmetry, Tile, Unplayable,
};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use config::{Config, ConfigError};
pub use format::{Document, Format, InvalidBoard, InvalidOption, ParseOptions, WriteError};
pub use level::{Level, MalformedMoves, Metadata, MoveList, Pack};
pub use lint::{Finding, Location, RelatedPlace, Replacement, Rule, Settings, Severity, UnknownRule, check};
pub use render::Svg;
pub use report::CheckReport;
pub use solve::{Cancel, Optimal, Search, SearchProgress, Solution, Solver, Unsolved};
