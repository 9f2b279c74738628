//! Sets of cells as bits, and a board as a few such sets.

mod bitboards;
pub(super) mod block;
pub(crate) mod grid;
pub(crate) mod set;
pub(crate) mod storage;

pub(crate) use bitboards::Bitboards;
