//! The real binary, run in a temporary folder.
#![cfg(test)]

mod check;
mod config;
mod convert;
mod desk;
mod limits;
#[cfg(feature = "tui")]
mod play;
mod render;
mod replay;
mod reports;
mod solve;
mod writes;
