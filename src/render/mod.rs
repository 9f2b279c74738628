//! Boards as text and as pictures.

mod excerpt;

pub(crate) use excerpt::Excerpt;
