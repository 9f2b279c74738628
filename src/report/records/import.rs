//! The JSON report of an import.

use serde::Serialize;

use super::{Failure, Version};
use crate::authoring::{ImportOutcome, Imported, SkipReason};
use crate::format::Document;
use crate::solve::Optimal;
use crate::wording::repeated_title;

/// The output of `sokotool import --output-format json`.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::report) struct ImportReport<'a> {
    version: Version,
    lists: &'a [ImportRecord],
    failures: &'a [Failure],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Verdict"))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ImportVerdict {
    /// It wins a level of the pack, which does not have it yet.
    New,
    /// It wins a level of the pack, which has it already.
    Known,
    /// It wins a level that is not in the pack, or not selected.
    OtherLevel,
    /// It does not claim to win.
    SavedGame,
    /// It wins no level, or cannot be read.
    WinsNothing,
}

/// A move list. One that wins several levels has an item for each.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ImportRecord {
    /// The source that holds the list.
    pub(crate) path: String,
    pub(crate) line: usize,
    pub(crate) column: usize,
    pub(crate) verdict: ImportVerdict,
    /// Why it is not for the pack.
    pub(crate) message: Option<String>,
    /// The position in the pack of the level that it wins, from 1.
    pub(crate) level: Option<usize>,
    pub(crate) title: Option<String>,
    /// Counted once it is fitted to that level.
    pub(crate) moves: Option<usize>,
    pub(crate) pushes: Option<usize>,
    /// The metrics in which it beats every earlier solution of the level, with ties broken by the other.
    pub(crate) new_best: Vec<Optimal>,
}

impl<'a> ImportReport<'a> {
    /// The report without its list, which is written an item at a time.
    pub(in crate::report) fn without_items(failures: &'a [Failure]) -> Self {
        Self { failures, ..Self::default() }
    }
}

impl ImportRecord {
    pub(crate) fn new(pack: &Document, source: &Document, imported: Imported) -> Self {
        let file = source.source_of(imported.span);
        let place = file.locate(imported.span.start());
        let record = |verdict, message| Self {
            path: file.name().to_owned(),
            line: place.line,
            column: place.column,
            verdict,
            message,
            level: None,
            title: None,
            moves: None,
            pushes: None,
            new_best: Vec::new(),
        };
        match imported.outcome {
            ImportOutcome::Wins { level, metrics, is_new, new_best } => Self {
                level: Some(level),
                title: pack.level(level - 1).title().map(|title| repeated_title(title).into_owned()),
                moves: Some(metrics.moves),
                pushes: Some(metrics.pushes),
                new_best,
                ..record(if is_new { ImportVerdict::New } else { ImportVerdict::Known }, None)
            },
            ImportOutcome::Skipped(why @ SkipReason::SavedGame) => {
                record(ImportVerdict::SavedGame, Some(why.to_string()))
            }
            ImportOutcome::Skipped(why) => record(ImportVerdict::OtherLevel, Some(why.to_string())),
            ImportOutcome::WinsNothing(why) => record(ImportVerdict::WinsNothing, Some(why)),
        }
    }
}
