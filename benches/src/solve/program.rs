//! Running a solver, and checking what it answers.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::Value;
use sokotool::{Document, Level, MoveList};

use crate::{levels, measure};

pub const PACK: &str = "pack.xsb";
pub const OUTPUT: &str = "output";
/// Stops a run with a work limit that has hung.
const LONGEST_SECONDS: u64 = 3600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solver {
    Sokotool,
    Yass,
    Festival,
}

/// What each level may take. A work limit replaces the seconds.
#[derive(Clone, Copy)]
pub struct Limits {
    pub seconds: u64,
    pub work: Option<u64>,
    pub threads: usize,
}

impl Limits {
    pub fn divided_by(self, divisor: u64) -> Self {
        Self { seconds: self.seconds.div_ceil(divisor), work: self.work.map(|work| work / divisor), ..self }
    }
}

/// What a program says of one level.
#[derive(Default)]
pub struct Answer {
    pub lists: Vec<MoveList>,
    work: Option<u64>,
    is_called_unsolvable: bool,
}

/// How a program did on one level.
pub struct Attempt {
    pub is_solved: bool,
    pub is_called_unsolvable: bool,
    /// The time of the whole process, divided among its levels.
    pub seconds: f64,
    pub work: Option<u64>,
    pub peak_mib: f64,
}

impl Attempt {
    pub fn is_solved_within(&self, limits: Limits) -> bool {
        let is_in_time = match limits.work {
            Some(limit) => self.work.is_some_and(|work| work <= limit),
            None => self.seconds <= limits.seconds as f64,
        };
        self.is_solved && is_in_time
    }
}

pub struct Program {
    pub name: &'static str,
    pub solver: Solver,
    pub path: PathBuf,
}

impl Program {
    /// Runs one process on `levels`.
    pub fn attempt(&self, levels: &[&Level], limits: Limits, scratch: &Path) -> Result<Vec<Attempt>> {
        let folder = tempfile::tempdir_in(scratch)?;
        levels::write(&folder.path().join(PACK), levels.iter().map(|level| level.board()))?;
        let seconds = if limits.work.is_some() { LONGEST_SECONDS } else { limits.seconds };
        let mut command = self.command(Limits { seconds, ..limits });
        command.current_dir(folder.path());
        let timeout = Duration::from_secs(seconds * levels.len() as u64);
        let run = measure::run(&mut command, &folder.path().join(OUTPUT), timeout)?;
        ensure!(self.solver != Solver::Sokotool || run.code != Some(2), "{command:?} failed");
        let mut answers = self.solver.answers(folder.path())?.into_iter();
        let attempt = |level: &&Level| {
            let Answer { lists, work, is_called_unsolvable } = answers.next().unwrap_or_default();
            Attempt {
                is_solved: lists.iter().any(|list| levels::winning_metrics(level, list).is_some()),
                is_called_unsolvable,
                seconds: run.seconds / levels.len() as f64,
                work,
                peak_mib: run.peak_mib,
            }
        };
        Ok(levels.iter().map(attempt).collect())
    }

    fn command(&self, limits: Limits) -> Command {
        let mut command = Command::new(&self.path);
        let seconds = limits.seconds.to_string();
        match self.solver {
            Solver::Sokotool => command
                .args(["solve", PACK, "--isolated", "--output-format", "json-lines", "--time-limit", &seconds])
                .arg(format!("--jobs={}", limits.threads))
                .args(limits.work.map(|work| format!("--work-limit={work}"))),
            Solver::Yass => command.args([PACK, "-prompt", "no", "-maxtime", &seconds]),
            // Festival divides its limit among its strategies, so it gets its default and is stopped from outside.
            Solver::Festival => command.args([PACK, "-cores", "1", "-time", "600", "-out_dir", "."]),
        };
        command
    }
}

impl Solver {
    /// What a run in `folder` left for each level.
    pub fn answers(self, folder: &Path) -> Result<Vec<Answer>> {
        if self == Self::Sokotool {
            return Ok(fs::read_to_string(folder.join(OUTPUT))?.lines().map(answer_in_report).collect());
        }
        let written = fs::read_dir(folder)?
            .flatten()
            .map(|entry| entry.path())
            .find(|path| path.extension().is_some_and(|ending| ending == "sok"));
        let document = Document::parse("", written.map(fs::read).transpose()?.unwrap_or_default());
        Ok(document.levels().map(|level| Answer { lists: level.move_lists().to_vec(), ..Answer::default() }).collect())
    }
}

/// A line that was cut off when the program was stopped has no answer.
fn answer_in_report(line: &str) -> Answer {
    let record: Value = serde_json::from_str(line).unwrap_or_default();
    Answer {
        lists: record["lurd"].as_str().map(MoveList::new).into_iter().collect(),
        work: record["work"].as_u64(),
        is_called_unsolvable: record["verdict"] == "unsolvable",
    }
}
