//! The file system: finding level files with their config and side files, reading them, and safe writes.

pub(crate) mod advice;
mod discover;
#[cfg(any(feature = "tui", feature = "web"))]
mod draft;
mod encode;
mod failures;
mod folders;
mod git_pattern;
mod ignores;
mod input;
mod level_files;
mod lock;
mod names;
#[cfg(any(feature = "tui", feature = "web"))]
mod progress;
mod save;
mod side_files;
mod stream;
mod template;
#[cfg(feature = "server")]
mod unsaved;
mod write;

pub(crate) use discover::Finder;
#[cfg(any(feature = "tui", feature = "web"))]
pub(crate) use draft::{DraftFile, NotSaved};
pub(crate) use encode::{Encoder, not_written};
pub(crate) use failures::{file_failure, nothing_found, orphan_failure};
pub(crate) use folders::ConfigChoice;
pub(crate) use input::{Input, Role, open, read_text};
pub(crate) use level_files::{OverwriteGuard, write_with_folders};
#[cfg(any(feature = "tui", feature = "web"))]
pub(crate) use progress::ProgressFile;
#[cfg(feature = "web")]
pub(crate) use progress::data_folder;
pub(crate) use save::Placement;
pub(crate) use stream::{is_special, is_stream};
pub(crate) use template::{PathTemplate, Placeholders};
pub(crate) use write::{Appender, Expecting, write};
#[cfg(feature = "server")]
pub(crate) use {
    names::is_side_file,
    unsaved::{config_paths, has_pack_name},
};
