//! Boards in other alphabets: grids of digits or letters, and arrays pasted from source code.

mod boards;
mod legend;
mod rows;
mod scan;
mod tokens;

pub(super) use boards::Grids;
pub(crate) use legend::Legend;
pub(super) use rows::board;
