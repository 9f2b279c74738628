//! Wording that several reports share.

use super::palette::clean;
use crate::wording::{counted, shortened};

/// `level 2 "Cellar"`.
pub(crate) fn level_name(number: usize, title: Option<&str>) -> String {
    match title {
        Some(title) => format!("level {number} \"{}\"", clean(&shortened(title, 60))),
        None => format!("level {number}"),
    }
}

pub(in crate::report) fn unread_solutions(count: usize) -> String {
    format!(
        "{} in a notation that is not read (`check --extend-select unread-solution` shows where)",
        counted(count, "solution")
    )
}
