//! Boards as text and as pictures.

#[cfg(feature = "images")]
pub(crate) mod animation;
#[cfg(feature = "cli")]
mod art;
mod excerpt;
#[cfg(feature = "images")]
pub(crate) mod raster;
#[cfg(feature = "cli")]
pub(crate) mod svg;
#[cfg(feature = "cli")]
mod terminal;
#[cfg(feature = "cli")]
mod view;

pub(crate) use excerpt::Excerpt;
#[cfg(feature = "cli")]
pub(crate) use {
    terminal::{Pen, Theme, ruler},
    view::{Look, View},
};
