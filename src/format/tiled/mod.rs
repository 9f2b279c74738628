//! Maps of the Tiled editor, as XML (`.tmx`) or JSON (`.tmj`). A map is one level, and its tile sets are not needed.

mod map;
mod overlay;
mod patch;
#[cfg(test)]
mod tests;
mod tmj;
mod tmx;

pub(super) use tmj::{is_map, read_tmj};
pub(super) use tmx::read_tmx;
