//! Boards as text and as pictures.

#[cfg(feature = "images")]
pub(crate) mod animation;
mod art;
mod excerpt;
#[cfg(feature = "images")]
pub(crate) mod raster;
mod svg;
#[cfg(feature = "cli")]
mod terminal;
mod view;

pub(crate) use excerpt::Excerpt;
pub use svg::Svg;
#[cfg(feature = "tui")]
pub(crate) use terminal::ruler;
#[cfg(feature = "cli")]
pub(crate) use terminal::{Printer, Theme};
pub(crate) use view::{Look, View};
