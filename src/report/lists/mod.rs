//! Writers for the reports that are a list of records, as text or as JSON.

mod file_tables;
mod import;
mod info;
mod rate;
mod replay;
mod solve;

pub(crate) use import::ImportWriter;
pub(crate) use info::InfoWriter;
pub(crate) use rate::RateWriter;
pub(crate) use replay::{ReplayWriter, Skipped};
pub(crate) use solve::{Aim, SolveWriter};
