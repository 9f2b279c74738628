//! Finishing a pack: taking in other people's solutions, dropping duplicates, and putting levels in order.

mod bare_moves;
mod credit;
#[cfg(feature = "cli")]
mod dedupe;
mod generated;
mod import;
mod order;
mod transfer;

pub(crate) use credit::Credit;
#[cfg(feature = "cli")]
pub(crate) use dedupe::leave_out;
pub(crate) use import::{ImportOutcome, Imported, Importer, SkipReason};
pub(crate) use order::{SortBy, SortKey};
