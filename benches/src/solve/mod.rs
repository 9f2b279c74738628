//! `solve` beside an earlier sokotool, YASS and Festival. A level counts as solved only if its solution replays here.

mod family;
pub mod program;
mod tables;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rayon::prelude::*;
use sokotool::Level;

use self::program::{Attempt, Limits, Program, Solver};
use crate::levels;

#[derive(clap::Args)]
pub struct Arguments {
    /// Level files, taken as one list
    #[arg(required = true)]
    packs: Vec<PathBuf>,
    /// Seconds for each level
    #[arg(long, default_value_t = 5)]
    limit: u64,
    /// Units of work for each level, in place of the seconds. The counts are then the same on any machine
    #[arg(long, conflicts_with_all = ["limit", "threads", "yass", "festival"])]
    work_limit: Option<u64>,
    /// The threads that sokotool may use on a level
    #[arg(long, default_value = "1", conflicts_with_all = ["yass", "festival"])]
    threads: NonZeroUsize,
    /// The levels to run at once. Each needs a core of its own
    #[arg(long, default_value = "1", value_name = "N")]
    at_once: NonZeroUsize,
    /// Take only every Nth level
    #[arg(long, default_value = "1", value_name = "N")]
    every: NonZeroUsize,
    /// Give each program all the levels in one process, to time easy packs. Festival cannot keep a short limit then
    #[arg(long, conflicts_with = "festival")]
    together: bool,
    /// Write the levels that some program missed, or took over a fifth of the limit for, as a pack to run again
    #[arg(long, value_name = "FILE")]
    save_hard: Option<PathBuf>,
    /// Write each level's family and results as a table with tabs
    #[arg(long, value_name = "FILE")]
    save_results: Option<PathBuf>,
    /// Another build of sokotool
    #[arg(long)]
    baseline: Option<PathBuf>,
    /// The YASS program
    #[arg(long)]
    yass: Option<PathBuf>,
    /// The Festival program
    #[arg(long)]
    festival: Option<PathBuf>,
}

/// A level, and how each program did on it.
struct Row {
    name: String,
    level: Level,
    attempts: Vec<Attempt>,
}

pub fn run(sokotool: &Path, arguments: &Arguments, scratch: &Path) -> Result<()> {
    let programs = programs(sokotool, arguments)?;
    let limits = Limits { seconds: arguments.limit, work: arguments.work_limit, threads: arguments.threads.get() };
    let mut rows: Vec<Row> = read(&arguments.packs)?.into_iter().step_by(arguments.every.get()).collect();
    let batch_size = if arguments.together { rows.len().max(1) } else { 1 };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments.at_once.get()).build()?;
    pool.install(|| {
        rows.chunks_mut(batch_size).par_bridge().try_for_each(|batch| run_batch(batch, &programs, limits, scratch))
    })?;
    tables::print_totals(&programs, &rows, limits);
    tables::print_families(&programs, &rows);
    if let Some(path) = &arguments.save_results {
        fs::write(path, tables::results(&programs, &rows))?;
    }
    if let Some(path) = &arguments.save_hard {
        let is_hard = |row: &&Row| row.attempts.iter().any(|attempt| !attempt.is_solved_within(limits.divided_by(5)));
        let as_xsb = |row: &Row| format!("{}\n{NAME_KEY}: {}\n\n", row.level.board(), row.name);
        fs::write(path, rows.iter().filter(is_hard).map(as_xsb).collect::<String>())?;
    }
    Ok(())
}

/// The property under which a saved level keeps its name.
const NAME_KEY: &str = "Bench-Name";

/// The levels of `packs`, each named by its file and number.
fn read(packs: &[PathBuf]) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for pack in packs {
        let stem = pack.file_stem().unwrap_or_default().to_string_lossy();
        for level in levels::read(std::slice::from_ref(pack))? {
            let saved_name = level.metadata().properties().find(|&(key, _)| key == NAME_KEY);
            let name = saved_name.map_or_else(|| format!("{stem}:{}", level.number()), |(_, name)| name.to_owned());
            rows.push(Row { name, level, attempts: Vec::new() });
        }
    }
    Ok(rows)
}

fn programs(sokotool: &Path, arguments: &Arguments) -> Result<Vec<Program>> {
    let all = [
        ("sokotool", Solver::Sokotool, Some(sokotool)),
        ("Baseline", Solver::Sokotool, arguments.baseline.as_deref()),
        ("YASS", Solver::Yass, arguments.yass.as_deref()),
        ("Festival", Solver::Festival, arguments.festival.as_deref()),
    ];
    let given = all.into_iter().filter_map(|(name, solver, path)| Some((name, solver, path?)));
    given.map(|(name, solver, path)| Ok(Program { name, solver, path: path.canonicalize()? })).collect()
}

/// The programs take turns on each batch, so that a noisy machine treats them alike.
fn run_batch(batch: &mut [Row], programs: &[Program], limits: Limits, scratch: &Path) -> Result<()> {
    for program in programs {
        let levels: Vec<&Level> = batch.iter().map(|row| &row.level).collect();
        let attempts = program.attempt(&levels, limits, scratch)?;
        for (row, attempt) in batch.iter_mut().zip(attempts) {
            row.attempts.push(attempt);
        }
    }
    Ok(())
}
