//! `optimize` beside the optimizer of YASS, on one core. Every result is replayed here.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use sokotool::{Level, Metrics, MoveList};

use crate::levels::{self, winning_metrics};
use crate::measure::run as timed;
use crate::solve::program::{OUTPUT, PACK, Solver};

#[derive(clap::Args)]
pub struct Arguments {
    /// Level files with the solutions to start from; a level without one is left out
    #[arg(required = true)]
    packs: Vec<PathBuf>,
    /// Seconds for each level. sokotool is also run for a fifth of that
    #[arg(long, default_value_t = 5)]
    limit: u32,
    /// The metrics to optimize
    #[arg(long, value_delimiter = ',', default_value = "moves,pushes", value_parser = ["moves", "pushes"])]
    by: Vec<String>,
    /// The YASS program
    #[arg(long)]
    yass: PathBuf,
}

/// One program at one setting.
struct Contestant<'a> {
    solver: Solver,
    program: PathBuf,
    by: &'a str,
    seconds: f64,
}

impl Contestant<'_> {
    fn command(&self) -> Command {
        let seconds = self.seconds.to_string();
        let mut command = Command::new(&self.program);
        if let Solver::Sokotool = self.solver {
            command.args(["optimize", PACK, "--isolated", "--jobs", "1", "--output-format", "json-lines"]);
            command.args(["--by", self.by, "--time-limit", &seconds, "--memory-limit", "1024"]);
        } else {
            command.args([PACK, "-search", "optimize", "-prompt", "no"]);
            command.args(["-optimize", self.by, "-maxtime", &seconds, "-memory", "1024"]);
        }
        command
    }

    /// The better of `start` and what the program makes of it, and the seconds that it took.
    fn optimize(&self, level: &Level, start: &MoveList, scratch: &Path) -> Result<(Option<Metrics>, f64)> {
        let folder = tempfile::tempdir_in(scratch)?;
        fs::write(folder.path().join(PACK), format!("Level\n\n{}\n\nSolution\n{}\n", level.board(), start.text()))?;
        // YASS may overrun its limit, and writes nothing if it is stopped.
        let patience = Duration::from_secs_f64(10.0 * self.seconds);
        let run = timed(self.command().current_dir(folder.path()), &folder.path().join(OUTPUT), patience)?;
        let answers = self.solver.answers(folder.path())?;
        let lists = answers.iter().flat_map(|answer| &answer.lists);
        let wins = lists.chain([start]).filter_map(|list| winning_metrics(level, list));
        Ok((wins.min_by_key(|&metrics| cost(metrics, self.by)), run.seconds))
    }
}

fn cost(metrics: Metrics, by: &str) -> (usize, usize) {
    if by == "moves" { (metrics.moves, metrics.pushes) } else { (metrics.pushes, metrics.moves) }
}

/// What a contestant has come to on each level so far.
#[derive(Default)]
struct Results {
    counts: Vec<usize>,
    seconds: f64,
}

pub fn run(sokotool: &Path, arguments: &Arguments, scratch: &Path) -> Result<()> {
    let levels = levels::read(&arguments.packs)?;
    let first_win = |level| Level::solutions(level).find_map(|list| Some((level, list, winning_metrics(level, list)?)));
    let starts: Vec<(&Level, &MoveList, Metrics)> = levels.iter().filter_map(first_win).collect();
    let limit = f64::from(arguments.limit);
    println!("| By | Program | In all, of {} levels | Beside YASS | Better / worse | Time |", starts.len());
    println!("|---|---|---|---|---|---|");
    for by in &arguments.by {
        let contestants = [
            Contestant { solver: Solver::Yass, program: arguments.yass.canonicalize()?, by, seconds: limit },
            Contestant { solver: Solver::Sokotool, program: sokotool.to_owned(), by, seconds: limit },
            Contestant { solver: Solver::Sokotool, program: sokotool.to_owned(), by, seconds: limit / 5.0 },
        ];
        let mut results: [Results; 3] = Default::default();
        // The programs take turns, so that a noisy machine treats them alike.
        for &(level, list, before) in &starts {
            for (contestant, results) in contestants.iter().zip(&mut results) {
                let (after, seconds) = contestant.optimize(level, list, scratch)?;
                results.counts.push(cost(after.unwrap_or(before), by).0);
                results.seconds += seconds;
            }
        }
        let before: usize = starts.iter().map(|&(.., metrics)| cost(metrics, by).0).sum();
        println!("| {by} | Before | {before} | | | |");
        for (contestant, own) in contestants.iter().zip(&results) {
            print_row(contestant, own, &results[0]);
        }
    }
    Ok(())
}

fn print_row(contestant: &Contestant<'_>, own: &Results, peer: &Results) {
    let total: usize = own.counts.iter().sum();
    let ratio = total as f64 / peer.counts.iter().sum::<usize>() as f64;
    let pairs = || own.counts.iter().zip(&peer.counts);
    let better = pairs().filter(|(own, peer)| own < peer).count();
    let worse = pairs().filter(|(own, peer)| own > peer).count();
    let Contestant { solver, seconds, .. } = contestant;
    println!("| | {solver:?}, {seconds} s | {total} | {ratio:.3} | {better} / {worse} | {:.0} s |", own.seconds);
}
