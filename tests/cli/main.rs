//! The real binary, run in a temporary folder.
#![cfg(test)]

#[cfg(target_os = "linux")]
mod action;
mod check;
mod comparing;
mod config;
mod convert;
mod export;
mod flags;
mod folder;
mod generate;
mod grading;
mod import;
mod legends;
mod limits;
mod locks;
mod optimize;
#[cfg(unix)]
mod pipes;
#[cfg(feature = "tui")]
mod play;
mod rate;
mod records;
mod released;
mod render;
mod replay;
mod reports;
mod rewriting;
#[cfg(feature = "server")]
mod server;
mod side_files;
mod solve;
mod split;
#[cfg(unix)]
mod terminal;
mod tidying;
mod untidy;
mod walk;
#[cfg(all(unix, feature = "web"))]
mod web;
mod writes;
