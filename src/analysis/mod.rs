//! Facts about a board, found without playing it.
//!
//! Each analysis is written once, over sets of cells. A small board's set is one machine word or a
//! few, and a large board's is a vector that [`bitboard::grid::Grid::fixpoint`] works through in linear time.

pub(crate) mod bitboard;
mod canonical;
pub(crate) mod deadlock;
mod enclosure;
mod facts;
pub(crate) mod fingerprint;
mod queries;
pub(crate) mod similarity;
mod surplus;
mod terrain;

pub(crate) use canonical::Canonical;
pub(crate) use deadlock::analysis::{DeadCause, FrozenBy};
pub(crate) use deadlock::corral::{Corral, CorralResult, OpenWhen};
pub(crate) use deadlock::detector::Detector;
pub(crate) use facts::{Facts, PieceCounts};
pub(crate) use fingerprint::{Fingerprint, Orientation, Sameness};
pub(crate) use surplus::Surplus;
pub(crate) use terrain::{Terrain, can_walk, playable_area, terrain};
