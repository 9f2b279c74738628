//! Boards as text and as pictures.

#[cfg(feature = "raster")]
pub(crate) mod animation;
mod art;
#[cfg(feature = "cli")]
mod excerpt;
#[cfg(feature = "raster")]
mod font;
#[cfg(feature = "raster")]
pub(crate) mod png;
#[cfg(feature = "raster")]
pub(crate) mod raster;
mod sheet;
mod svg;
#[cfg(feature = "cli")]
mod terminal;
mod view;

#[cfg(feature = "cli")]
pub(crate) use excerpt::Excerpt;
#[cfg(feature = "raster")]
pub(crate) use sheet::BoardSize;
pub(crate) use sheet::numbered_caption;
pub use svg::Svg;
#[cfg(feature = "tui")]
pub(crate) use terminal::ruler;
#[cfg(feature = "cli")]
pub(crate) use terminal::{Printer, Theme};
pub(crate) use view::{Look, View};
