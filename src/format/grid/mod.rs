//! Boards in other alphabets: grids of digits or letters, and arrays pasted from source code.

mod legend;
mod scan;

pub(crate) use legend::Legend;
pub(super) use scan::{Scanned, scan};
