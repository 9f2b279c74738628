//! The record of one level. The doc comments here become the descriptions in its schema.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::board::{Board, Tile};
use crate::format::native;
use crate::level::{Level, Losses, Lost, MoveList};

/// One line of `sokotool convert --to jsonl`. `--to csv` has the same columns.
#[derive(Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(title = "Sokoban level"))]
pub(crate) struct ExportedLevel {
    /// The file that the level came from, if any.
    pub(super) source: Option<String>,
    /// The level's position in that file, from 1.
    pub(super) level: usize,
    /// As `sokotool info` gives it: the 64-bit FNV-1a hash of `rows`, each without the spaces at its end and followed
    /// by a line feed, as 16 hex digits.
    pub(super) id: String,
    pub(super) title: Option<String>,
    /// The level's own author, or else the pack's.
    pub(super) author: Option<String>,
    pub(super) width: usize,
    pub(super) height: usize,
    /// The board, padded with spaces to a rectangle: `#` wall, space floor, `.` goal, `$` box, `*` box on goal,
    /// `@` player, `+` player on goal.
    pub(super) rows: Vec<String>,
    /// Null unless there is exactly one.
    pub(super) player: Option<Place>,
    /// In reading order.
    pub(super) boxes: Vec<Place>,
    /// In reading order.
    pub(super) goals: Vec<Place>,
    /// The stored move lists that claim to win.
    pub(super) solutions: Vec<ExportedSolution>,
    /// Further keys, such as `Date`.
    pub(super) properties: IndexMap<String, String>,
    pub(super) notes: Option<String>,
    /// The board in the numbers of a legend, if one was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) grid: Option<Vec<Vec<i64>>>,
}

/// A cell of `rows`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Place {
    row: usize,
    column: usize,
}

#[derive(Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct ExportedSolution {
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    /// LURD: `l u r d` walk and `L U R D` push.
    moves: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<String>,
}

impl ExportedLevel {
    /// The record without its `grid`.
    pub(super) fn of(source: Option<&str>, level: &Level, run_length: bool, losses: &mut Losses) -> Self {
        let board = level.board();
        let players = places(board, Tile::has_player);
        let mut solutions = Vec::new();
        for list in level.move_lists() {
            if list.must_win {
                solutions.push(ExportedSolution::of(list, run_length, losses));
            } else {
                losses.add(Lost::SavedGame);
            }
        }
        Self {
            source: source.and_then(filled),
            level: level.number(),
            id: board.id(),
            title: level.title().and_then(filled),
            author: level.author().and_then(filled),
            width: board.width(),
            height: board.height(),
            rows: (0..board.height()).map(|row| board.row(row).iter().map(|tile| tile.symbol()).collect()).collect(),
            player: players.first().copied().filter(|_| players.len() == 1),
            boxes: places(board, Tile::has_box),
            goals: places(board, Tile::has_goal),
            solutions,
            properties: native::properties(level.metadata()),
            notes: filled(level.metadata().notes().trim_end()),
            grid: None,
        }
    }
}

impl ExportedSolution {
    fn of(list: &MoveList, run_length: bool, losses: &mut Losses) -> Self {
        let mut list = list.clone();
        list.set_run_length(run_length);
        if list.would_lose_spaces() {
            losses.add(Lost::Spaces);
        }
        Self { moves: list.text().to_owned(), notes: filled(list.notes().trim_end()), title: list.title }
    }
}

fn places(board: &Board, wanted: fn(Tile) -> bool) -> Vec<Place> {
    let cells = board.cells().filter(|&(_, tile)| wanted(tile));
    cells.map(|(cell, _)| Place { row: cell.row() + 1, column: cell.column() + 1 }).collect()
}

/// An empty text is none, since a table cannot tell the two apart.
pub(super) fn filled(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.to_owned())
}
