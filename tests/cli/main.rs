//! The real binary, run in a temporary folder.
#![cfg(test)]

mod check;
mod config;
mod convert;
mod desk;
mod flags;
mod limits;
mod locks;
#[cfg(unix)]
mod pipes;
#[cfg(feature = "tui")]
mod play;
mod render;
mod replay;
mod reports;
mod solve;
#[cfg(unix)]
mod terminal;
mod walk;
mod writes;
