//! The command line: the subcommands, and what they share.

mod commands;
mod console;
mod limits;
mod options;
mod ordered;
mod output_format;
mod pipeline;
mod references;
mod selection;
mod unused_flags;
mod writable;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};

#[cfg(feature = "server")]
use self::commands::server;
#[cfg(feature = "web")]
use self::commands::web;
use self::commands::{check, convert, fmt, generate, import, info, manual, optimize, rate, render, replay, solve};
#[cfg(feature = "tui")]
use self::commands::{edit, play};
use self::console::Console;
use crate::lint::Rule;

const EXIT_CODES: &str = "\
Exit codes:
  0  Fine. Warnings alone do not fail, unless --deny-warnings is given
  1  The input was read and is wrong
  2  The job could not be done, or not all of it";

/// Check, replay, convert, solve and play Sokoban levels
#[derive(Parser)]
#[command(name = "sokotool", version, after_help = EXIT_CODES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value_t, help_heading = "Output")]
    color: ColorChoice,
    /// Print results only: no summary and no progress bar
    #[arg(long, short, global = true, help_heading = "Output")]
    quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Find every fault in level files
    Check(check::Arguments),
    /// Play moves on a level, and say whether they solve it
    Replay(replay::Arguments),
    /// List levels with their titles, sizes and ids
    Info(info::Arguments),
    /// List the rules, or explain one
    Explain {
        /// The rule's name, such as open-border
        #[arg(value_parser = options::RuleParser, hide_possible_values = true)]
        rule: Option<Rule>,
    },
    /// Lay packs out in one canonical way, each in its own format
    Fmt(fmt::Arguments),
    /// Write levels in another format; merge, pick, sort, turn or filter them
    Convert(convert::Arguments),
    /// Draw levels as text, SVG, PNG or an animated GIF
    Render(render::Arguments),
    /// Find solutions, or prove that there are none
    Solve(solve::Arguments),
    /// Make solutions shorter
    Optimize(optimize::Arguments),
    /// Store solutions from other packs, or from any text
    Import(import::Arguments),
    /// Give each level a difficulty from 0 to 100
    Rate(rate::Arguments),
    /// Make new levels, each with a solution of the fewest pushes
    Generate(generate::Arguments),
    /// Play levels in the terminal
    #[cfg(feature = "tui")]
    Play(play::Arguments),
    /// Edit a pack in the terminal
    #[cfg(feature = "tui")]
    Edit(edit::Arguments),
    /// Play, edit and check levels in a browser
    #[cfg(feature = "web")]
    Web(web::Arguments),
    /// Serve an editor as a language server, on standard input and output
    #[cfg(feature = "server")]
    Server(server::Arguments),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

/// Whether the input was found to be right. Failures are counted apart, by the [`Console`].
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Success,
    InvalidInput,
}

impl Status {
    fn success_if(is_success: bool) -> Self {
        if is_success { Self::Success } else { Self::InvalidInput }
    }
}

/// The value of `--color`, which clap needs for its help and errors before it has parsed anything.
fn color_choice(arguments: &[OsString]) -> ColorChoice {
    let mut words = arguments.iter().map(|word| word.to_str().unwrap_or_default()).take_while(|&word| word != "--");
    let mut choice = ColorChoice::Auto;
    while let Some(word) = words.next() {
        let value = if word == "--color" { words.next() } else { word.strip_prefix("--color=") };
        choice = value.and_then(|value| ColorChoice::from_str(value, false).ok()).unwrap_or(choice);
    }
    choice
}

/// Runs the `sokotool` program.
pub fn main() -> ExitCode {
    run(std::env::args_os().collect()).into()
}

/// Runs the program with `arguments`, of which the first is its name, and returns its exit code.
pub(crate) fn run(arguments: Vec<OsString>) -> u8 {
    let matches = Cli::command().color(color_choice(&arguments)).get_matches_from(arguments);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let mut console = Console::new(cli.color, cli.quiet);
    for note in unused_flags::notes(&matches) {
        console.note(&note);
    }
    let verdict = match cli.command {
        Command::Check(arguments) => check::run(&arguments, &mut console),
        Command::Replay(arguments) => replay::run(&arguments, &mut console),
        Command::Info(arguments) => info::run(&arguments, &mut console),
        Command::Explain { rule } => manual::explain(rule, &mut console),
        Command::Fmt(arguments) => fmt::run(&arguments, &mut console),
        Command::Convert(arguments) => convert::run(&arguments, &mut console),
        Command::Render(arguments) => render::run(&arguments, &mut console),
        Command::Solve(arguments) => solve::run(&arguments, &mut console),
        Command::Optimize(arguments) => optimize::run(&arguments, &mut console),
        Command::Import(arguments) => import::run(&arguments, &mut console),
        Command::Generate(arguments) => generate::run(&arguments, &mut console),
        Command::Rate(arguments) => rate::run(&arguments, &mut console),
        #[cfg(feature = "tui")]
        Command::Play(arguments) => play::run(&arguments, &mut console),
        #[cfg(feature = "tui")]
        Command::Edit(arguments) => edit::run(&arguments, &mut console),
        #[cfg(feature = "web")]
        Command::Web(arguments) => web::run(&arguments, &mut console),
        #[cfg(feature = "server")]
        Command::Server(_) => server::run(),
        Command::Completions { shell } => manual::completions(shell, &mut console),
        Command::Man => manual::man(&mut console),
    };
    console.finish(verdict)
}

#[test]
fn the_arguments_are_consistent() {
    Cli::command().debug_assert();
}
