//! SLC, the XML format of the large level archives.

mod read;
mod walk;
mod write;

pub(super) use read::{SlcPack, read};
pub(super) use write::{level_text, reduce_to_format, size_edits, write};
