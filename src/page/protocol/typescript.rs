//! Keeps the page's type declarations equal to the protocol.

use ts_rs::{Config, TS};

use super::*;
use crate::session::{Brush, Field, Point, Selection};

macro_rules! declarations {
    ($($name:ty),* $(,)?) => {
        [$(format!("{}export {}\n", <$name>::docs().unwrap_or_default(), <$name>::decl(&Config::default()))),*]
    };
}

#[test]
fn the_declarations_of_the_page_are_current() {
    #[rustfmt::skip]
    let declarations = declarations![
        Request, PackSource, Mode, Action, Change, Orientation, Scope, ExportFormat, Brush, Field, Point, Selection,
        Answer, Library, PackInfo, Opened, Saved, Download, LevelSummary, Started, GameState, TrailStep, Win, Solution,
        Recorded, Copied, EditorState, StoredMoves, Finding, Place, Checked, SearchResult,
        Bytes, Backup, UnwrittenLevel, UnwrittenMoves, Texts, Task,
        ToolsState, Metric, Order, Aim, LevelWork, Work, Job, PackPuzzle, SentFile, Snapshot, JobResult, Optimized,
        Rating, Measures, NewSolution, ImportedList, ListOutcome, SimilarPair, ComparedLevel, NewLevel,
    ];
    let header = "// Generated from src/page/protocol by `UPDATE_EXPECT=1 cargo test declarations`.\n";
    let text = [header.to_owned(), declarations.join("\n")].join("\n");
    let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    expect_test::expect_file!["../../../web/src/protocol.d.ts"].assert_eq(&(lines.join("\n") + "\n"));
}
