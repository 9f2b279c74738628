//! The tools for a pack's author: their jobs, and what comes of them.

use serde::{Deserialize, Serialize};

use super::{Bytes, Solution};
use crate::session::Point;

/// What the tools show before one of them is run.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::page) struct ToolsState {
    /// Of the level.
    pub(in crate::page) title: String,
    pub(in crate::page) rating: Option<Rating>,
    /// Why the pack can take no solution.
    pub(in crate::page) store_refusal: Option<String>,
    pub(in crate::page) min_similarity: u8,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::page) enum Metric {
    Moves,
    Pushes,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::page) enum Order {
    Difficulty,
    Pushes,
    Moves,
    Boxes,
    Size,
    Title,
}

/// What is to be worked out for each of some levels.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(in crate::page) enum Aim {
    Optimize {
        by: Metric,
        is_long: bool,
    },
    Rate,
    /// The moves or pushes that a level is sorted by.
    Count {
        by: Metric,
    },
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct LevelWork {
    pub(in crate::page) level: usize,
    pub(in crate::page) title: String,
    pub(in crate::page) work: Work,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::page) enum Work {
    ToDo(Job),
    /// It takes no search, or is known from an earlier one.
    Done(JobResult),
}

/// Long work for a tool. Like a [`Task`](super::Task), it holds all that it needs, and runs beside the requests.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(in crate::page) enum Job {
    Optimize { puzzle: PackPuzzle, by: Metric, is_long: bool },
    Rate { rows: Vec<String> },
    Count { rows: Vec<String>, by: Metric },
    Import { puzzles: Vec<PackPuzzle>, source: SentFile, sender: Option<String> },
    Compare { pack: Snapshot, references: Vec<SentFile>, min_similarity: u8 },
    Generate(NewLevel),
}

/// One level of a run of the generator.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct NewLevel {
    pub(in crate::page) width: usize,
    pub(in crate::page) height: usize,
    pub(in crate::page) boxes: usize,
    /// The least and the most.
    pub(in crate::page) pushes: Option<(usize, Option<usize>)>,
    /// The name of a range.
    pub(in crate::page) difficulty: Option<String>,
    pub(in crate::page) seed: u32,
    /// Its place in the run, from 1.
    pub(in crate::page) number: usize,
    /// The keys of the levels before it.
    pub(in crate::page) earlier: Vec<String>,
}

/// A level that can be played.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct PackPuzzle {
    pub(in crate::page) level: usize,
    pub(in crate::page) title: String,
    pub(in crate::page) rows: Vec<String>,
    /// The stored solutions that win.
    pub(in crate::page) known: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct SentFile {
    pub(in crate::page) name: String,
    pub(in crate::page) bytes: Bytes,
    /// Without one, it is detected.
    pub(in crate::page) encoding: Option<String>,
}

/// An open pack as a file.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct Snapshot {
    pub(in crate::page) file: SentFile,
    /// For each level of the file, its index in the pack.
    pub(in crate::page) levels: Vec<usize>,
}

/// The answer to a [`Job`]: that of the same kind, or `failed`.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(in crate::page) enum JobResult {
    Optimize(Optimized),
    Rate {
        rating: Rating,
    },
    Count {
        count: Option<usize>,
    },
    Import {
        lists: Vec<ImportedList>,
        solutions: Vec<NewSolution>,
        warnings: Vec<String>,
    },
    Compare {
        pairs: Vec<SimilarPair>,
        warnings: Vec<String>,
    },
    /// The level as SOK.
    Generate {
        text: String,
        key: String,
    },
    /// The level cannot be played, no solution was found, or the generator gave up.
    Failed {
        reason: String,
    },
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::page) struct Optimized {
    /// The best stored solution.
    pub(in crate::page) before: Option<Solution>,
    pub(in crate::page) after: Solution,
    pub(in crate::page) is_better: bool,
    /// No solution has less of the metric.
    pub(in crate::page) is_proved: bool,
    /// Every solution has at least this much of it.
    pub(in crate::page) lower_bound: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct Rating {
    /// Identifies the board that was rated.
    pub(in crate::page) board: String,
    /// From 0 to 100. A level that the solver gave up on has 100, and one that cannot be won has none.
    pub(in crate::page) difficulty: Option<f64>,
    pub(in crate::page) measures: Option<Measures>,
    /// Why the level is not solved.
    pub(in crate::page) reason: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::page) struct Measures {
    pub(in crate::page) forward_positions: usize,
    pub(in crate::page) backward_positions: usize,
    pub(in crate::page) moves: usize,
    pub(in crate::page) pushes: usize,
    pub(in crate::page) detour: usize,
    pub(in crate::page) box_changes: usize,
    pub(in crate::page) work: usize,
}

/// A solution to be stored.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct NewSolution {
    pub(in crate::page) level: usize,
    pub(in crate::page) lurd: String,
    /// Without one, it is named after its counts.
    pub(in crate::page) title: Option<String>,
}

/// A move list of an import. One that wins several levels comes once for each.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct ImportedList {
    pub(in crate::page) line: usize,
    pub(in crate::page) outcome: ListOutcome,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(in crate::page) enum ListOutcome {
    /// `new_best` has each metric in which it beats every earlier solution.
    Wins {
        level: usize,
        title: String,
        moves: usize,
        pushes: usize,
        is_new: bool,
        new_best: Vec<Metric>,
    },
    /// It is a saved game, or for a level that the pack lacks.
    Skipped {
        reason: String,
    },
    WinsNothing {
        reason: String,
    },
}

/// A level of the pack, and the closest of those before it and in the references.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct SimilarPair {
    pub(in crate::page) message: String,
    pub(in crate::page) own: ComparedLevel,
    /// Its board is turned and shifted to fit the other.
    pub(in crate::page) closest: ComparedLevel,
    /// On both boards.
    pub(in crate::page) differences: Vec<Point>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct ComparedLevel {
    /// The name of its file, unless it is in the pack.
    pub(in crate::page) file: Option<String>,
    pub(in crate::page) level: usize,
    pub(in crate::page) title: String,
    pub(in crate::page) rows: Vec<String>,
}
