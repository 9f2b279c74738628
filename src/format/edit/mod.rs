//! Changes to a file in place. Each is read back before it is handed out.

mod formatting;
mod header;
mod levels;
mod rows;
mod sections;
mod solutions;
#[cfg(feature = "server")]
mod suppressions;
mod text;

pub(crate) use levels::Slot;
pub(crate) use solutions::SolutionChange;
