//! Near copies: boards that mostly agree once they are turned and shifted.
//!
//! Two boards are laid over each other and scored by [`Overlap`]. Trying every way to do so for every pair would be
//! quadratic, so an [`Index`] of small windows around the boxes and goals proposes the ways that are worth a look.

mod index;
mod overlap;
mod shape;

pub(crate) use index::{Index, Match};
pub(crate) use overlap::SideBySide;
pub(crate) use shape::Shape;
