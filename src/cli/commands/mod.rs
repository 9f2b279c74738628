//! A file for each subcommand.

pub(super) mod check;
pub(super) mod convert;
#[cfg(feature = "tui")]
pub(super) mod edit;
pub(super) mod fmt;
pub(super) mod generate;
pub(super) mod import;
pub(super) mod info;
pub(super) mod manual;
pub(super) mod optimize;
#[cfg(feature = "tui")]
pub(super) mod play;
pub(super) mod rate;
pub(super) mod render;
pub(super) mod replay;
mod searching;
#[cfg(feature = "server")]
pub(super) mod server;
pub(super) mod solve;
#[cfg(feature = "web")]
pub(super) mod web;
