//! Results as text and as documents for programs. Everything here writes to a string.

mod check;
mod concise;
mod diff;
pub(crate) mod explain;
mod failure;
mod full;
mod github;
pub(crate) mod info;
mod json;
mod json_list;
mod junit;
mod palette;
pub(crate) mod replay;
mod sarif;
#[cfg(test)]
mod schemas;
mod snippet;
pub(crate) mod solve;
mod table;

pub(crate) use check::{CheckFormat, CheckOptions, Reporter, Totals, reporter};
pub(crate) use diff::diff;
pub(crate) use failure::Failure;
pub(crate) use json_list::{JsonList, ListFormat};
pub(crate) use palette::{Palette, Tone, clean};
