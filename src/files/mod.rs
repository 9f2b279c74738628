//! The file system: finding level files with their config and side files, reading them, and safe writes.

mod discover;
mod folders;
mod input;
mod names;
#[cfg(feature = "tui")]
mod progress;
mod write;

pub(crate) use discover::Finder;
pub(crate) use folders::ConfigChoice;
pub(crate) use input::{Input, Role, open, read_text};
#[cfg(feature = "tui")]
pub(crate) use progress::{Progress, Record};
pub(crate) use write::{Expecting, write};
