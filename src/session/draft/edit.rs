//! The editor's commands, and why one may be refused.

use crate::board::{Cell, Direction, Tile, Unplayable};
use crate::format::WriteError;

/// A command for [`Draft::apply`](super::Draft::apply). One that changes the pack is one step of undo.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "tui"), allow(dead_code))]
pub(crate) enum Edit {
    /// Makes the level at this index, from 0, the current one.
    GoToLevel(usize),
    /// Puts the cursor on a cell, which may lie beyond the canvas.
    PlaceCursor(Cell),
    /// Moves the cursor. Past the top or the left, the canvas grows if the board touches that edge.
    MoveCursor(Direction),
    /// Draws a tile at the cursor. A new player replaces any other.
    Put(Tile),
    /// Draws the first board in this text, with its top left at the cursor.
    Paste(String),
    /// Inserts a row of floor at the cursor.
    InsertRow,
    /// Deletes the cursor's row.
    DeleteRow,
    /// Inserts a column of floor at the cursor.
    InsertColumn,
    /// Deletes the cursor's column.
    DeleteColumn,
    /// Sets the level's title, or removes it if the text is blank.
    SetTitle(String),
    /// Sets the level's author, or removes it if the text is blank.
    SetAuthor(String),
    /// Adds an empty level after the current one, and goes there.
    AddLevel,
    /// Adds a level with the board and author of the current one after it, and goes there.
    DuplicateLevel,
    /// Deletes the current level.
    DeleteLevel,
    /// Takes back the last change.
    Undo,
    /// Repeats the last change that was undone.
    Redo,
}

/// Why a [`Draft`](super::Draft) refused a command. The draft is then unchanged.
#[derive(Debug, thiserror::Error)]
pub(crate) enum EditError {
    /// The index is past the last level.
    #[error("there is no such level")]
    NoSuchLevel,
    /// The only level cannot be deleted.
    #[error("a pack needs at least one level")]
    OnlyLevel,
    /// There is no board in the pasted text.
    #[error("the pasted text holds no board")]
    NothingToPaste,
    /// No change has been made.
    #[error("there is nothing to undo")]
    NothingToUndo,
    /// No change has been undone since the last new one.
    #[error("there is nothing to redo")]
    NothingToRedo,
    /// The current level cannot be played.
    #[error("the level cannot be played yet: {0}")]
    Unplayable(Unplayable),
    /// The steps that were to be stored do not win the current level.
    #[error("these moves do not win")]
    NotASolution,
    /// The level with this number, from 1, is too small or empty to be read back as a board.
    #[error("level {0} needs three rows with something inside")]
    TooSmall(usize),
    /// The file's format or layout cannot hold the change.
    #[error(transparent)]
    Unwritable(WriteError),
}
