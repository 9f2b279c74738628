//! `solve` beside YASS and Festival. A level counts as solved only if its solution replays here.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use sokotool::{Document, Level, MoveList};

use crate::levels;
use crate::measure::run as timed;

#[derive(clap::Args)]
pub struct Arguments {
    /// Level files, taken as one list
    #[arg(required = true)]
    packs: Vec<PathBuf>,
    /// Seconds for each level
    #[arg(long, default_value_t = 5)]
    limit: u64,
    /// Take only every Nth level
    #[arg(long, default_value = "1", value_name = "N")]
    every: std::num::NonZeroUsize,
    /// Give each program all the levels in one process, to time easy packs. Festival cannot keep a short limit then
    #[arg(long, conflicts_with = "festival")]
    together: bool,
    /// The YASS program
    #[arg(long)]
    yass: Option<PathBuf>,
    /// The Festival program
    #[arg(long)]
    festival: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug)]
pub enum Solver {
    Sokotool,
    Yass,
    Festival,
}

pub const PACK: &str = "pack.xsb";
pub const OUTPUT: &str = "output";

impl Solver {
    fn arguments(self, limit: &str) -> Vec<&str> {
        match self {
            Self::Sokotool => {
                vec!["solve", PACK, "--isolated", "--jobs", "1", "--output-format", "json-lines", "--time-limit", limit]
            }
            Self::Yass => vec![PACK, "-prompt", "no", "-maxtime", limit],
            // Festival divides its limit among its strategies, so it gets its default and is stopped from outside.
            Self::Festival => vec![PACK, "-cores", "1", "-time", "600", "-out_dir", "."],
        }
    }

    /// The move lists that a run in `folder` left for each level.
    pub fn answers(self, folder: &Path) -> Result<Vec<Vec<MoveList>>> {
        if let Self::Sokotool = self {
            let lurd = |line: &str| {
                Some(MoveList::new(serde_json::from_str::<serde_json::Value>(line).ok()?["lurd"].as_str()?))
            };
            return Ok(fs::read_to_string(folder.join(OUTPUT))?
                .lines()
                .map(|line| lurd(line).into_iter().collect())
                .collect());
        }
        let written = fs::read_dir(folder)?
            .flatten()
            .map(|entry| entry.path())
            .find(|path| path.extension().is_some_and(|ending| ending == "sok"));
        let document = Document::parse("", written.map(fs::read).transpose()?.unwrap_or_default());
        Ok(document.levels().map(|level| level.move_lists().to_vec()).collect())
    }
}

pub fn run(sokotool: &Path, arguments: &Arguments, scratch: &Path) -> Result<()> {
    let levels: Vec<Level> = levels::read(&arguments.packs)?.into_iter().step_by(arguments.every.get()).collect();
    let batch_size = if arguments.together { levels.len().max(1) } else { 1 };
    let programs = [
        (Solver::Sokotool, Some(sokotool)),
        (Solver::Yass, arguments.yass.as_deref()),
        (Solver::Festival, arguments.festival.as_deref()),
    ];
    println!("| Solver | Solved of {} | Time | Peak memory | Missed |\n|---|---|---|---|---|", levels.len());
    for (solver, program) in programs.into_iter().filter_map(|(solver, program)| Some((solver, program?))) {
        let mut missed = Vec::new();
        let mut seconds = 0.0;
        let mut peak_mib = 0.0_f64;
        for (batch, first) in levels.chunks(batch_size).zip((1..).step_by(batch_size)) {
            let folder = tempfile::tempdir_in(scratch)?;
            levels::write(&folder.path().join(PACK), batch.iter().map(Level::board))?;
            let mut command = Command::new(program.canonicalize()?);
            command.current_dir(folder.path()).args(solver.arguments(&arguments.limit.to_string()));
            let run = timed(
                &mut command,
                &folder.path().join(OUTPUT),
                Duration::from_secs(arguments.limit * batch.len() as u64),
            )?;
            let answers = solver.answers(folder.path())?;
            let is_solved = |index: usize| {
                answers.get(index).is_some_and(|lists| {
                    lists.iter().any(|list| levels::winning_metrics(&batch[index], list).is_some())
                })
            };
            missed.extend((0..batch.len()).filter(|&index| !is_solved(index)).map(|index| (first + index).to_string()));
            seconds += run.seconds;
            peak_mib = peak_mib.max(run.peak_mib);
        }
        println!(
            "| {solver:?} | {} | {seconds:.2} s | {peak_mib:.0} MiB | {} |",
            levels.len() - missed.len(),
            missed.join(" ")
        );
    }
    Ok(())
}
