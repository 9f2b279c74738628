//! Facts about a board, found without playing it.
//!
//! Each analysis is written once, over sets of cells. A small board's set is one machine word or a
//! few, and a large board's is a vector that [`grid::Grid::settle`] works through in linear time.

pub(crate) mod bits;
mod corral;
mod facts;
pub(crate) mod frozen;
mod gaps;
pub(crate) mod grid;
mod hazards;
pub(crate) mod layout;
mod matching;
pub(crate) mod pushes;
pub(crate) mod sameness;
mod stuck;
mod terrain;

pub(crate) use corral::{Corral, Opening, Seal};
pub(crate) use facts::{Area, Census, Facts};
pub(crate) use hazards::Hazards;
pub(crate) use sameness::{Fingerprint, Pose};
pub(crate) use stuck::DeadEnd;
pub(crate) use terrain::{Ground, can_walk, terrain};
