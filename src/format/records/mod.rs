//! Records: JSON, JSON lines or CSV in which each record holds a board.
//!
//! One pass finds the places of the records, and the first of them show which field holds the boards. A record is
//! parsed when its level is asked for, on any thread.

mod board;
mod columns;
mod csv;
mod environments;
mod export;
mod fields;
mod json;
mod metadata;
mod own_line;
mod pack;
mod places;
mod python;
mod solutions;
mod survey;
#[cfg(test)]
mod tests;
mod value;

pub(super) use export::begins_as_export;
pub(super) use metadata::describe_level;
pub(super) use pack::{RecordPack, Syntax, read};
pub(super) use value::Value;
