//! The file system: finding level files with their config and side files, and reading them.

mod discover;
mod folders;
mod input;
mod names;

pub(crate) use discover::Finder;
pub(crate) use folders::ConfigChoice;
pub(crate) use input::{Input, Role, open, read_text};
