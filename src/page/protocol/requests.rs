//! What the page can ask.

use serde::Deserialize;

use super::{Aim, Backup, Bytes, NewSolution, Order, Rating};
use crate::session::{Brush, Field, Point, Selection};

/// Each has the [`Answer`](super::Answer) of the same name.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(in crate::page) enum Request {
    /// The open packs. One without unsaved work is read again if its file has changed.
    Packs,
    /// The id and revision of each open pack, which costs next to nothing.
    Revisions,
    Open {
        source: PackSource,
    },
    Close {
        pack: String,
    },
    Save {
        pack: String,
    },
    /// Reads the pack's file again, as one step of undo.
    Reload {
        pack: String,
    },
    Backup {
        pack: String,
    },
    /// Whether pasted text is levels or a link, and not moves.
    HoldsLevels {
        text: String,
    },
    Levels {
        pack: String,
        first: usize,
        count: usize,
    },
    NextToPlay {
        pack: String,
    },
    Start {
        pack: String,
        level: usize,
        mode: Mode,
    },
    Act {
        game: u32,
        action: Action,
    },
    /// The cells that a box can be pushed to.
    Targets {
        game: u32,
        from: Point,
    },
    /// The boxes of a deadlock, which may be none. On a large board this takes longer than a move may.
    Deadlock {
        game: u32,
    },
    /// `previous` is the solution of the last hint, which the next one follows if it can.
    HintTask {
        game: u32,
        previous: Option<String>,
    },
    /// Records the games that have moved on since the last time.
    Record,
    LoadProgress {
        json: String,
    },
    EditorState {
        pack: String,
        level: usize,
    },
    /// Refused unless the pack is still at `revision`. If it `amends`, it takes the place of the last change.
    Edit {
        pack: String,
        level: usize,
        revision: u32,
        amends: bool,
        change: Change,
    },
    /// A part of a board as text or, without a selection, the whole level.
    Copy {
        pack: String,
        level: usize,
        selection: Option<Selection>,
    },
    Check {
        pack: String,
        with_text: bool,
    },
    Export {
        pack: String,
        scope: Scope,
        format: ExportFormat,
    },
    /// The fragment of a link.
    Link {
        pack: String,
        scope: Scope,
    },
    ToolsState {
        pack: String,
        level: usize,
    },
    /// The work that `aim` takes in some levels. The answer may have fewer than `count`.
    LevelWork {
        pack: String,
        first: usize,
        count: usize,
        aim: Aim,
    },
    /// Keeps what a job has found, for the list of levels and for sorting.
    KeepRating {
        pack: String,
        rating: Rating,
    },
    /// For an import.
    Puzzles {
        pack: String,
    },
    /// For a comparison.
    Snapshot {
        pack: String,
    },
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(in crate::page) enum PackSource {
    Starter,
    Empty,
    /// With `keeps_edits`, a pack that was opened from the same file is taken even if it has been edited.
    File {
        name: String,
        bytes: Bytes,
        keeps_edits: bool,
    },
    /// Levels, or a link to some.
    Text {
        text: String,
    },
    Backup {
        backup: Backup,
    },
    /// An open pack as SOK, which holds everything and can always be edited. With a legend, its file is read
    /// again in those symbols.
    CopyOf {
        pack: String,
        legend: Option<String>,
    },
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(in crate::page) enum Mode {
    /// From the saved position, with progress recorded.
    Play,
    /// From the start, and not recorded.
    Test,
    /// With these moves ready to be sought through.
    Watch { moves: String },
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(in crate::page) enum Action {
    /// Single steps, as LURD. Those that are illegal are passed over, as keys are.
    Steps {
        letters: String,
    },
    Walk {
        to: Point,
    },
    Push {
        from: Point,
        to: Point,
    },
    Paste {
        text: String,
    },
    Undo,
    Redo,
    /// Undo takes this back.
    Restart,
    Seek {
        count: usize,
    },
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(in crate::page) enum Change {
    Paint { brush: Brush, stroke: Vec<Point> },
    Clear { selection: Selection },
    MoveSelection { selection: Selection, to: Point, orientation: Orientation, copies: bool },
    Transform { orientation: Orientation },
    Paste { text: String, at: Option<Point>, orientation: Orientation },
    Describe { field: Field, text: String },
    DescribePack { field: Field, text: String },
    AddSolution { moves: String },
    AddSolutions { solutions: Vec<NewSolution> },
    RemoveMoveList { index: usize },
    AddLevel,
    DuplicateLevel,
    DeleteLevel,
    MoveLevel { to: usize },
    Sort { order: Order, counts: Vec<Option<usize>> },
    Tidy { removes_walls: bool, fills_floor: bool, is_whole_pack: bool },
    Fix { rule: String },
    FixAll,
    SetText { text: String },
    Undo,
    Redo,
}

/// A mirroring from left to right, or none, then quarter turns clockwise.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct Orientation {
    pub(in crate::page) mirrors: bool,
    pub(in crate::page) turns: u8,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::page) struct Scope {
    /// One level, or the whole pack.
    pub(in crate::page) level: Option<usize>,
    pub(in crate::page) with_solutions: bool,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(in crate::page) enum ExportFormat {
    Xsb,
    Sok,
    Slc,
    Json,
    Toml,
    Grid {
        legend: String,
    },
    /// One board, or a contact sheet of the pack.
    Svg,
    /// Likewise.
    Png,
    /// The first stored solution that wins.
    Gif,
}
