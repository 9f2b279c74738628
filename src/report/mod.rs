//! Results as serde records, and as text for people and programs. The writers append to a string.

#[cfg(feature = "cli")]
pub(crate) mod findings;
#[cfg(feature = "cli")]
mod json_list;
#[cfg(feature = "cli")]
pub(crate) mod lists;
pub(crate) mod records;
#[cfg(feature = "cli")]
mod terminal;

pub use records::check::CheckReport;
#[cfg(feature = "cli")]
pub(crate) use {
    json_list::{JsonList, ListFormat},
    records::Failure,
    terminal::{Palette, Tone, clean, diff, explain, level_name},
};
