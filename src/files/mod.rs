//! The file system: finding level files with their config and side files, reading them, and safe writes.

pub(crate) mod advice;
mod discover;
#[cfg(feature = "tui")]
mod draft;
mod folders;
mod git_pattern;
mod ignores;
mod input;
mod lock;
mod names;
#[cfg(feature = "tui")]
mod progress;
mod save;
mod stream;
mod write;

pub(crate) use discover::Finder;
#[cfg(feature = "tui")]
pub(crate) use draft::{DraftFile, NotSaved, Saved};
pub(crate) use folders::ConfigChoice;
pub(crate) use input::{Input, Role, open, read_text};
#[cfg(feature = "tui")]
pub(crate) use progress::ProgressFile;
pub(crate) use stream::{is_special, is_stream};
pub(crate) use write::{Expecting, write};
