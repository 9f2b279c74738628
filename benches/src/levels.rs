//! Levels for the benchmarks, and what programs say of them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;
use sokotool::{Board, Case, Document, Level, Metrics, MoveList, Outcome};

/// The levels of `packs`, as one list.
pub fn read(packs: &[PathBuf]) -> Result<Vec<Level>> {
    let mut levels = Vec::new();
    for pack in packs {
        let bytes = fs::read(pack).with_context(|| pack.display().to_string())?;
        levels.extend(Document::parse(&pack.to_string_lossy(), bytes).levels());
    }
    Ok(levels)
}

/// Writes `boards` as plain XSB.
pub fn write<'a>(path: &Path, boards: impl IntoIterator<Item = &'a Board>) -> Result<()> {
    Ok(fs::write(path, boards.into_iter().map(|board| format!("{board}\n\n")).collect::<String>())?)
}

/// The metrics of `list`, if it wins `level`.
pub fn winning_metrics(level: &Level, list: &MoveList) -> Option<Metrics> {
    let replay = level.puzzle().ok()?.replay(&list.steps().ok()?, Case::Advice);
    (replay.outcome() == Outcome::Solved).then(|| replay.metrics())
}

/// The items of the report of a `sokotool` command.
pub fn report(command: &mut Command) -> Result<Vec<Value>> {
    let output = command.args(["--isolated", "--output-format", "json-lines"]).output()?;
    String::from_utf8(output.stdout)?.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
}
