//! Our own pack format, in JSON and in TOML, from one serde model.

mod edit;
pub(crate) mod model;
mod parse;
mod read;
mod tree;
mod write;

pub(super) use edit::Outline;
pub(super) use read::{NativePack, read};
pub(super) use write::{fit, level_text, write};
