//! Level files: decoding, one reader and writer for each format, and the levels they hold.

mod cells;
mod decode;
mod directive;
mod document;
mod fault;
mod level;
mod metadata;
mod moves;
pub(crate) mod runs;
mod source;
mod span;
pub(crate) mod syntax_error;
pub(crate) mod text;

pub(crate) use decode::{Charset, SNIFFED, not_text};
pub(crate) use directive::{Directive, Reach};
pub use document::Document;
pub(crate) use document::Reading;
pub(crate) use fault::{Fault, FaultKind, Variant};
pub use level::Level;
pub use metadata::Metadata;
pub(crate) use metadata::Note;
pub(crate) use moves::Malformation;
pub use moves::{MalformedMoves, MoveList};
pub(crate) use source::Source;
pub(crate) use span::{Edit, LineColumn, Span};
