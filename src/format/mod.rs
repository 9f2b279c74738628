//! Level files: a reader and a writer for each format, and changes in place.

mod build;
mod data;
mod document;
mod edit;
#[cfg(feature = "cli")]
pub(crate) mod export;
mod grid;
pub(crate) mod json_syntax;
mod kind;
pub(crate) mod link;
mod literal;
pub(crate) mod mismatch;
pub(crate) mod native;
mod options;
mod records;
mod side_lists;
mod slc;
mod target;
pub(crate) mod text;
mod tiled;
mod write;

pub use build::InvalidBoard;
pub use document::Document;
pub(crate) use edit::Slot;
pub(crate) use edit::SolutionChange;
pub(crate) use grid::Legend;
pub use kind::Format;
pub(crate) use kind::Kind;
pub use options::{InvalidOption, ParseOptions};
pub(crate) use target::Refusal;
pub(crate) use target::Target;
pub use target::WriteError;
