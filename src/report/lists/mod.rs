//! Writers for the reports that are a list of records, as text or as JSON.

mod info;
mod replay;
mod solve;

pub(crate) use info::InfoWriter;
pub(crate) use replay::{ReplayWriter, Skipped};
pub(crate) use solve::SolveWriter;
