//! Our own pack format, in JSON and in TOML, from one serde model.

mod comments;
mod edit;
mod json;
mod json_repair;
pub(crate) mod model;
mod parts;
mod read;
#[cfg(test)]
mod tests;
mod toml;
mod toml_split;
mod tree;
mod write;

pub(super) use edit::Outline;
#[cfg(feature = "cli")]
pub(crate) use json::Entries;
pub(super) use read::{NativePack, read};
#[cfg(feature = "cli")]
pub(super) use write::properties;
pub(super) use write::{level_text, reduce_to_format, write};
