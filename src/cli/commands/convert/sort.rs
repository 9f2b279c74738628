//! `--sort`

use crate::authoring::{SortBy, SortKey};
use crate::cli::options::Choices;
use crate::cli::ordered::{ordered, with_threads};
use crate::cli::{Console, limits};
use crate::level::Level;
use crate::report::Failure;
use crate::wording::counted;

pub(super) const ORDERS: Choices<SortBy> = &[
    (SortBy::Difficulty, "difficulty", "As `sokotool rate` gives it"),
    (SortBy::Pushes, "pushes", "Of the best stored solution, or else of one that is found"),
    (SortBy::Moves, "moves", "Likewise"),
    (SortBy::Boxes, "boxes", "Their number"),
    (SortBy::Size, "size", "Width times height"),
    (SortBy::Title, "title", "In natural order: 2 before 10"),
];

/// The levels that each thread may run ahead of the first one that is unfinished.
const AHEAD: u64 = 512;

/// The key of each level.
pub(super) fn keys(
    levels: &[Level],
    by: SortBy,
    work_limit: u64,
    jobs: usize,
    console: &mut Console,
) -> Result<Vec<SortKey>, Failure> {
    let cancel = limits::interruption();
    let key_of = |level: &Level| by.key(level, work_limit, cancel);
    let mut keys = Vec::with_capacity(levels.len());
    with_threads(jobs, |scope| {
        for key in ordered(scope, levels.iter().map(|level| (level, 1)), AHEAD * jobs as u64, &key_of) {
            keys.push(key);
            console.progress(keys.len() as f64 / levels.len() as f64, keys.len());
        }
    });
    console.end_progress();
    if cancel.is_cancelled() {
        return Err(Failure::new("interrupted; nothing was written"));
    }
    let missing = keys.iter().filter(|&key| *key == SortKey::Missing).count();
    if missing > 0 {
        let reason = if by == SortBy::Title { "without a title" } else { "for which no solution was found" };
        console.note(&format!("Put {} {reason} last.", counted(missing, "level")));
    }
    Ok(keys)
}

/// `items` by their `keys`: the least first, and equals in their old order.
pub(super) fn sorted<T>(items: Vec<T>, keys: &[SortKey]) -> Vec<T> {
    let mut keyed: Vec<(&SortKey, T)> = keys.iter().zip(items).collect();
    keyed.sort_by_key(|&(key, _)| key);
    keyed.into_iter().map(|(_, item)| item).collect()
}
