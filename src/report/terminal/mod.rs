//! Text for people: colour, tables, diffs and diagnostics.

mod diagnostic;
mod diff;
pub(crate) mod explain;
mod handler;
mod palette;
mod phrases;
mod snippet;
mod table;

pub(super) use diagnostic::{Diagnostic, DiagnosticCache};
pub(crate) use diff::diff;
pub(crate) use palette::{Palette, Tone, clean};
pub(crate) use phrases::level_name;
pub(super) use phrases::unread_solutions;
pub(super) use table::{Align, table};
