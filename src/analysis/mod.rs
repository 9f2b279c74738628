//! Facts about a board, found without playing it.
//!
//! Each analysis is written once, over sets of cells. A small board's set is one machine word or a
//! few, and a large board's is a vector that [`bitboard::grid::Grid::fixpoint`] works through in linear time.

pub(crate) mod bitboard;
pub(crate) mod deadlock;
mod enclosure;
mod facts;
pub(crate) mod fingerprint;
mod queries;
mod terrain;

pub(crate) use deadlock::analysis::{DeadCause, FrozenBy};
pub(crate) use deadlock::corral::{Corral, CorralResult, OpenWhen};
pub(crate) use deadlock::detector::Detector;
pub(crate) use facts::{Area, Facts, PieceCounts};
pub(crate) use fingerprint::{Fingerprint, Orientation};
pub(crate) use terrain::{Terrain, can_walk, terrain};
