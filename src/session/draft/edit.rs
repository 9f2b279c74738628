//! The editor's commands, and why one may be refused.

use super::drawing::{Brush, Point, Selection};
use crate::authoring::SortKey;
use crate::board::{Cell, Direction, Step, Symmetry, Tile, Unplayable};
use crate::format::{Refusal, WriteError};
use crate::level::Metadata;
use crate::lint::Rule;

/// A command for [`Draft::apply`](super::Draft::apply). One that changes the pack is one step of undo.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    /// Makes the level at this index, from 0, the current one.
    GoToLevel(usize),
    /// Changes the board at the cursor.
    #[cfg_attr(not(feature = "tui"), allow(dead_code))]
    AtCursor(CursorEdit),
    /// Paints the points in order.
    Paint(Brush, Vec<Point>),
    Clear(Selection),
    /// Moves a part of the board, or a copy of it.
    MoveSelection {
        selection: Selection,
        to: Placement,
        copies: bool,
    },
    /// Turns or mirrors the level with its solutions.
    Transform(Symmetry),
    /// Draws a board at its placement. Without one, or if the text holds several levels, adds them
    /// after the current one.
    Paste(String, Option<Placement>),
    /// Sets a text of the level, or removes it if it is blank.
    Describe(Field, String),
    /// Sets a text of the pack, or removes it if it is blank.
    DescribePack(Field, String),
    /// Stores a solution, and removes those that no longer win.
    AddSolution(Vec<Step>),
    /// Stores solutions of any levels, and changes no other byte of the file.
    AddSolutions(Vec<TitledSolution>),
    /// Removes the level's move list at this index.
    RemoveMoveList(usize),
    /// Adds an empty level after the current one, and goes there.
    AddLevel,
    /// Adds a level with the board and texts of the current one after it, and goes there.
    DuplicateLevel,
    DeleteLevel,
    /// Gives the current level this index.
    MoveLevel(usize),
    /// Puts the levels in the order of these keys, one for each. Equals keep their order.
    Sort(Vec<SortKey>),
    Tidy(Tidying),
    /// Makes the safe repairs of one rule in the current level.
    Fix(Rule),
    /// Makes every safe repair in the file.
    FixAll,
    /// Replaces the text of the file. Its line ends do not count.
    SetText(String),
    Undo,
    Redo,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TitledSolution {
    /// From 0.
    pub(crate) level: usize,
    pub(crate) steps: Vec<Step>,
    /// Without one, it is named after its counts.
    pub(crate) title: Option<String>,
}

/// The repairs of some rules, whether or not those are on, in the current level or in all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tidying {
    pub(crate) rules: Vec<Rule>,
    pub(crate) is_whole_pack: bool,
}

/// Where a part of a board is put: the top left that it has after `symmetry` is applied to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub(crate) corner: Point,
    pub(crate) symmetry: Symmetry,
}

impl From<Point> for Placement {
    fn from(corner: Point) -> Self {
        Self { corner, symmetry: Symmetry::default() }
    }
}

/// Drawing by keys, on a canvas that may have floor around the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "tui"), allow(dead_code))]
pub(crate) enum CursorEdit {
    /// Puts the cursor on a cell, which may lie beyond the canvas.
    Place(Cell),
    /// Moves the cursor. Past the top or the left, the canvas grows if the board touches that edge.
    Move(Direction),
    /// Draws a tile. A new player replaces any other.
    Put(Tile),
    InsertRow,
    DeleteRow,
    InsertColumn,
    DeleteColumn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Field {
    Title,
    Author,
    Notes,
}

impl Field {
    /// Sets this text, or removes it if `text` is blank.
    pub(crate) fn set(self, metadata: &mut Metadata, text: &str) {
        let value = Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        match self {
            Self::Title => metadata.title = value,
            Self::Author => metadata.author = value,
            Self::Notes => metadata.set_free_text(text),
        }
    }
}

/// What a front end should show after a command.
#[derive(Debug, Default)]
pub(crate) struct Applied {
    /// What was done, where the board does not show it.
    pub(crate) notice: Option<String>,
    /// Where the cells are that were moved or pasted.
    pub(crate) selection: Option<Selection>,
}

impl Applied {
    pub(super) fn notice(notice: impl Into<String>) -> Self {
        Self { notice: Some(notice.into()), selection: None }
    }

    pub(super) fn selection(selection: Selection) -> Self {
        Self { notice: None, selection: Some(selection) }
    }
}

/// Why a [`Draft`](super::Draft) refused a command. The draft is then unchanged. Levels count from 1.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum EditError {
    #[error("there is no such level")]
    NoSuchLevel,
    #[error("a pack needs at least one level")]
    OnlyLevel,
    #[error("the pasted text holds no board")]
    NothingToPaste,
    #[error("level {0} of the pasted text could not be read, so nothing was added")]
    UnreadablePaste(usize),
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("older changes cannot be undone: they were dropped at the limit of 128 MiB for undo")]
    UndoLimit,
    #[error("there is nothing to redo")]
    NothingToRedo,
    #[error("there is nothing to fix")]
    NothingToFix,
    #[error("the board would pass the limit of 1,024 cells a side")]
    TooLarge,
    #[error("this level is for another game, and its rows must stay as they are")]
    Variant,
    #[error("this board could not be read; mend it in the text of the file")]
    UnreadableBoard,
    #[error("no level could be read from this file; mend its text first")]
    NoLevelRead,
    #[error("the level cannot be played yet: {0}")]
    Unplayable(Unplayable),
    #[error("these moves do not win")]
    NotASolution,
    /// The level is too small or empty to be read back as a board.
    #[error("level {0} needs three rows with something inside")]
    TooSmall(usize),
    #[error("level {0} still has cells that could not be read")]
    UnknownCells(usize),
    /// The file's format or layout cannot hold the change.
    #[error(transparent)]
    Unwritable(WriteError),
}

impl From<Refusal> for EditError {
    fn from(refusal: Refusal) -> Self {
        Self::Unwritable(refusal.into())
    }
}
