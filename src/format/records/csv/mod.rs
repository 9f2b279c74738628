//! CSV as spreadsheets and pandas save it.

mod cells;
mod table;

pub(super) use table::Table;
