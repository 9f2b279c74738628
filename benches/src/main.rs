//! Benchmarks of the `sokotool` program beside its peers. Each prints a Markdown table.

mod check;
mod generate;
mod levels;
mod measure;
mod optimize;
mod rate;
mod records;
mod similar;
mod solve;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, Subcommand};

#[derive(Parser)]
struct Cli {
    /// The program to measure
    #[arg(long, global = true, default_value = "target/release/sokotool")]
    sokotool: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// `check` and `replay` beside the soukoban crate, and how `check` scales
    Check {
        /// A checkout of google-deepmind/boxoban-levels
        boxoban: PathBuf,
    },
    /// `check` on JSON lines beside XSB
    Records {
        /// Level files without errors, taken as one list
        #[arg(required = true)]
        packs: Vec<PathBuf>,
    },
    /// `solve` beside other solvers, with every solution replayed
    Solve(solve::Arguments),
    /// `optimize` beside YASS, on one core
    Optimize(optimize::Arguments),
    /// `similar-level` on disguised copies, and against a large library
    Similar(similar::Arguments),
    /// `generate` beside a hard set, and its memory
    Generate {
        /// Levels that were chosen for being hard
        hard: PathBuf,
    },
    /// `rate` on two sets of levels
    Rate {
        /// Ordinary levels
        ordinary: PathBuf,
        /// Levels that were chosen for being hard
        hard: PathBuf,
    },
}

fn main() -> Result<()> {
    let cli = Cli::parse();
    let sokotool = cli.sokotool.canonicalize()?;
    let scratch = tempfile::tempdir()?;
    match cli.command {
        Command::Check { boxoban } => check::run(&sokotool, &boxoban, scratch.path()),
        Command::Records { packs } => records::run(&sokotool, &packs, scratch.path()),
        Command::Solve(arguments) => solve::run(&sokotool, &arguments, scratch.path()),
        Command::Optimize(arguments) => optimize::run(&sokotool, &arguments, scratch.path()),
        Command::Similar(arguments) => similar::run(&sokotool, &arguments, scratch.path()),
        Command::Generate { hard } => generate::run(&sokotool, &hard, scratch.path()),
        Command::Rate { ordinary, hard } => rate::run(&sokotool, &ordinary, &hard),
    }
}
