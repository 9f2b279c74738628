//! The JSON report that lists levels.

use serde::Serialize;

use super::{Failure, Version};
use crate::analysis::Canonical;
use crate::board::{Board, Metrics, Tile};
use crate::format::Document;
use crate::level::Level;
use crate::lint::winning_solutions;

/// The output of `sokotool info --output-format json`.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::report) struct InfoReport<'a> {
    version: Version,
    levels: &'a [LevelRecord],
    failures: &'a [Failure],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct LevelRecord {
    path: String,
    /// The level's position in its file, from 1.
    pub(in crate::report) level: usize,
    pub(in crate::report) title: Option<String>,
    /// The level's own author, or else the pack's.
    pub(in crate::report) author: Option<String>,
    /// The 64-bit FNV-1a hash of `rows` in UTF-8, each followed by a line feed, as 16 hex digits.
    pub(in crate::report) id: String,
    /// The same for all levels that are duplicates of each other, and in every release. There is none for a board
    /// with unreadable cells or nothing on it.
    // This and the best counts are not required, so that the reports of the first release stay valid.
    #[cfg_attr(test, schemars(skip_serializing_if = "Option::is_none"))]
    canonical_id: Option<String>,
    pub(in crate::report) width: usize,
    pub(in crate::report) height: usize,
    pub(in crate::report) boxes: usize,
    pub(in crate::report) goals: usize,
    /// Stored move lists that claim to win, whether or not they do.
    pub(in crate::report) solution_count: usize,
    /// The fewest moves of a stored solution that wins.
    #[cfg_attr(test, schemars(skip_serializing_if = "Option::is_none"))]
    pub(in crate::report) best_moves: Option<usize>,
    /// The fewest pushes of a stored solution that wins, which may be another one.
    #[cfg_attr(test, schemars(skip_serializing_if = "Option::is_none"))]
    pub(in crate::report) best_pushes: Option<usize>,
    /// XSB, with spaces for floor, and without the common indent or trailing floor.
    rows: Vec<String>,
    /// Why the level cannot be played, if it cannot.
    pub(in crate::report) unplayable: Option<String>,
}

impl<'a> InfoReport<'a> {
    /// The report without its list, which is written an item at a time.
    pub(in crate::report) fn without_items(failures: &'a [Failure]) -> Self {
        Self { failures, ..Self::default() }
    }
}

impl LevelRecord {
    pub(crate) fn of(document: &Document, level: &Level) -> Self {
        let board = level.board();
        let rows = level.rows();
        let puzzle = level.puzzle();
        let wins = puzzle.iter().flat_map(|puzzle| winning_solutions(level, puzzle));
        let metrics: Vec<Metrics> = wins.filter_map(|played| Some(played.replay?.metrics())).collect();
        Self {
            path: document.name().to_owned(),
            level: level.number(),
            title: level.title().map(str::to_owned),
            author: level.author().map(str::to_owned),
            id: Board::id_of(&rows),
            canonical_id: Canonical::of(board).map(|canonical| canonical.id()),
            width: board.width(),
            height: board.height(),
            boxes: board.count(Tile::has_box),
            goals: board.count(Tile::has_goal),
            solution_count: level.solutions().count(),
            best_moves: metrics.iter().map(|metrics| metrics.moves).min(),
            best_pushes: metrics.iter().map(|metrics| metrics.pushes).min(),
            rows,
            unplayable: puzzle.err().map(|why| why.to_string()),
        }
    }
}
