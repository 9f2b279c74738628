//! The file system: finding level files with their config and side files, reading them, and safe writes.

mod discover;
mod folders;
mod input;
mod names;
mod write;

pub(crate) use discover::Finder;
pub(crate) use folders::ConfigChoice;
pub(crate) use input::{Input, Role, open, read_text};
pub(crate) use write::{Expecting, write};
