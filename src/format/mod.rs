//! Level files: a reader and a writer for each format, and changes in place.

mod build;
mod document;
mod edit;
mod grid;
mod kind;
mod literal;
pub(crate) mod native;
mod options;
mod slc;
pub(crate) mod syntax_error;
mod target;
pub(crate) mod text;
mod write;

pub use build::InvalidBoard;
pub use document::Document;
pub(crate) use edit::{Slot, SolutionChange};
pub(crate) use grid::Legend;
pub use kind::Format;
pub(crate) use kind::Kind;
pub use options::{InvalidOption, ParseOptions};
pub use target::WriteError;
pub(crate) use target::{Refusal, Target};
