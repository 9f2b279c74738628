//! What the page is told.
//!
//! Boards come as rows of XSB symbols, with a space outside the level, `-` for floor and `x` for a dead square.

use serde::Serialize;

use super::{Backup, Bytes, LevelWork, PackPuzzle, Snapshot, Task, Texts, ToolsState};
use crate::session::{Point, Selection};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", content = "value", rename_all = "camelCase")]
pub(in crate::page) enum Answer {
    Packs(Library),
    Revisions(Vec<(String, u32)>),
    Open(Opened),
    Close(Library),
    Save(Saved),
    Reload(PackInfo),
    Backup(Backup),
    HoldsLevels(bool),
    Levels(Vec<LevelSummary>),
    NextToPlay(usize),
    Start(Started),
    Act(GameState),
    Targets(Vec<Point>),
    Deadlock(Option<Vec<Point>>),
    HintTask(Task),
    Record(Recorded),
    LoadProgress(()),
    EditorState(Box<EditorState>),
    Edit(Box<EditorState>),
    Copy(Copied),
    Check(Checked),
    Export(Download),
    Link(Copied),
    ToolsState(ToolsState),
    LevelWork(Vec<LevelWork>),
    KeepRating(()),
    Puzzles(Vec<PackPuzzle>),
    Snapshot(Snapshot),
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::page) struct Library {
    pub(in crate::page) packs: Vec<PackInfo>,
    /// The built-in legends for grids.
    pub(in crate::page) legends: Vec<String>,
    pub(in crate::page) max_file_bytes: usize,
    pub(in crate::page) notice: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::page) struct PackInfo {
    pub(in crate::page) id: String,
    pub(in crate::page) name: String,
    pub(in crate::page) texts: Texts,
    pub(in crate::page) level_count: usize,
    pub(in crate::page) revision: u32,
    pub(in crate::page) is_changed: bool,
    /// It is the starter pack, as it was opened.
    pub(in crate::page) is_built_in: bool,
    /// Saving writes a file, and is no download.
    pub(in crate::page) has_file: bool,
    pub(in crate::page) can_undo: bool,
    pub(in crate::page) can_redo: bool,
    /// The file is not blank, but no level was found in it.
    pub(in crate::page) is_unread: bool,
    /// Why the file was not read to its end.
    pub(in crate::page) read_error: Option<String>,
    /// Why only a copy of it can be edited.
    pub(in crate::page) read_only: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct Opened {
    pub(in crate::page) pack: PackInfo,
    pub(in crate::page) notice: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(in crate::page) enum Saved {
    Written {
        pack: PackInfo,
        warning: Option<String>,
    },
    /// The pack has no file, so the page offers this one.
    Download {
        pack: PackInfo,
        file: Download,
    },
    /// Nothing was written. `file` has what would have been.
    ChangedOnDisk {
        file: Download,
    },
    Failed {
        reason: String,
        file: Download,
    },
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct Download {
    pub(in crate::page) name: String,
    pub(in crate::page) bytes: Bytes,
    /// What the format could not hold.
    pub(in crate::page) losses: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::page) struct LevelSummary {
    pub(in crate::page) title: String,
    /// Reduced, if the board is large.
    pub(in crate::page) rows: Vec<String>,
    pub(in crate::page) boxes: usize,
    pub(in crate::page) is_solved: bool,
    pub(in crate::page) is_begun: bool,
    pub(in crate::page) errors: usize,
    pub(in crate::page) warnings: usize,
    /// If it has been rated.
    pub(in crate::page) difficulty: Option<f64>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::page) struct Started {
    pub(in crate::page) texts: Texts,
    /// Without the player and the boxes, if there is a game.
    pub(in crate::page) rows: Vec<String>,
    pub(in crate::page) game: Option<GameState>,
    /// Why there is no game, or the first error of the level.
    pub(in crate::page) problem: Option<String>,
    /// The level's own, of those that win.
    pub(in crate::page) solutions: Vec<Solution>,
    /// The search for one.
    pub(in crate::page) task: Option<Task>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::page) struct GameState {
    pub(in crate::page) id: u32,
    pub(in crate::page) player: Point,
    /// Each as `row * width + column`.
    pub(in crate::page) boxes: Vec<usize>,
    pub(in crate::page) boxes_on_goals: usize,
    pub(in crate::page) moves: usize,
    pub(in crate::page) pushes: usize,
    /// The moves that were made, and those that can be redone.
    pub(in crate::page) length: usize,
    pub(in crate::page) can_undo: bool,
    /// How the last action got here, unless that took too many steps to show.
    pub(in crate::page) trail: Vec<TrailStep>,
    /// Why the last action was not carried out in full.
    pub(in crate::page) refusal: Option<String>,
    pub(in crate::page) win: Option<Win>,
    /// The player's solution with the fewest moves and, if it is another, that with the fewest pushes. Only sent when
    /// a game starts or is won.
    pub(in crate::page) best: Option<Vec<Solution>>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::page) struct TrailStep {
    pub(in crate::page) from: Point,
    pub(in crate::page) to: Point,
    /// The box that moved along, from and to.
    pub(in crate::page) moved_box: Option<(Point, Point)>,
    pub(in crate::page) facing: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::page) struct Win {
    pub(in crate::page) lurd: String,
    /// The level had been won before, but never in so few moves, or so few pushes.
    pub(in crate::page) is_new_best: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct Solution {
    pub(in crate::page) lurd: String,
    pub(in crate::page) moves: usize,
    pub(in crate::page) pushes: usize,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct Recorded {
    /// For the page to keep, where the host does not.
    pub(in crate::page) progress: Option<String>,
    pub(in crate::page) notice: Option<String>,
}

/// Text for the clipboard.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct Copied {
    pub(in crate::page) text: String,
    pub(in crate::page) losses: Option<String>,
}

/// A level in the editor.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::page) struct EditorState {
    pub(in crate::page) pack: PackInfo,
    pub(in crate::page) level: usize,
    pub(in crate::page) texts: Texts,
    /// The point of the first cell of `rows`.
    pub(in crate::page) origin: Point,
    pub(in crate::page) rows: Vec<String>,
    pub(in crate::page) boxes: usize,
    pub(in crate::page) goals: usize,
    pub(in crate::page) findings: Vec<Finding>,
    pub(in crate::page) move_lists: Vec<StoredMoves>,
    /// The search that tells whether it can be won, unless a finding or a stored solution tells that already.
    pub(in crate::page) task: Option<Task>,
    /// Why it cannot be drawn on.
    pub(in crate::page) locked: Option<String>,
    pub(in crate::page) notice: Option<String>,
    /// Where the cells are that were just moved or pasted.
    pub(in crate::page) selection: Option<Selection>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::page) struct StoredMoves {
    pub(in crate::page) title: String,
    pub(in crate::page) is_solution: bool,
    /// They are in a file beside the pack's, which the page does not change.
    pub(in crate::page) is_in_side_file: bool,
    /// `None` unless they win.
    pub(in crate::page) solution: Option<Solution>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::page) struct Finding {
    pub(in crate::page) rule: String,
    pub(in crate::page) is_error: bool,
    pub(in crate::page) message: String,
    /// What it says of the first of `points`.
    pub(in crate::page) label: String,
    pub(in crate::page) help: Option<String>,
    pub(in crate::page) has_fix: bool,
    pub(in crate::page) points: Vec<Point>,
    /// In a check of the whole pack.
    pub(in crate::page) place: Option<Place>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::page) struct Place {
    pub(in crate::page) level: Option<usize>,
    pub(in crate::page) title: String,
    /// `None` in a level that the file cannot hold yet.
    pub(in crate::page) line: Option<usize>,
    /// From 1, in characters.
    pub(in crate::page) column: usize,
    /// The characters that it covers in its first line, unless it goes on in the next.
    pub(in crate::page) length: Option<usize>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::page) struct Checked {
    pub(in crate::page) pack: PackInfo,
    pub(in crate::page) findings: Vec<Finding>,
    /// The levels that the file cannot hold yet, each with the reason.
    pub(in crate::page) unwritten: Vec<(usize, String)>,
    /// Why no fix is offered.
    pub(in crate::page) fix_refusal: Option<String>,
    pub(in crate::page) text: Option<String>,
    /// With the text, each level in it and the line of its first row.
    pub(in crate::page) level_lines: Vec<(usize, usize)>,
}

/// The answer to a [`Task`].
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(in crate::page) enum SearchResult {
    Solved {
        solution: Solution,
    },
    Unsolvable,
    /// A hint. `solution` makes this push.
    Push {
        from: Point,
        direction: String,
        solution: String,
    },
    /// A hint in a lost game. After `steps_back` it is not known to be lost.
    Lost {
        steps_back: usize,
        is_proved: bool,
    },
    Unknown {
        reason: String,
        is_out_of_time: bool,
    },
}
