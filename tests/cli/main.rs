//! The real binary, run in a temporary folder.
#![cfg(test)]

mod check;
mod config;
mod convert;
mod flags;
mod folder;
mod legends;
mod limits;
mod locks;
#[cfg(unix)]
mod pipes;
#[cfg(feature = "tui")]
mod play;
mod released;
mod render;
mod replay;
mod reports;
mod rewriting;
mod solve;
#[cfg(unix)]
mod terminal;
mod untidy;
mod walk;
#[cfg(all(unix, feature = "web"))]
mod web;
mod writes;
