//! `sokotool generate`

mod output;
mod values;

use std::collections::HashSet;
use std::path::PathBuf;

use self::output::{Output, OutputArguments};
use crate::analysis::Sameness;
use crate::cli::options::{ReadOptions, Shard, WorkOptions};
use crate::cli::ordered::{ordered, with_threads};
use crate::cli::pipeline::File;
use crate::cli::references::{KeyReader, Memory, find_references, read_references};
use crate::cli::{Console, Status, limits};
use crate::generate::{self, GaveUp, Generated, Generator, Options, Request};
use crate::report::Failure;
use crate::wording::{counted, grouped};

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// Width and height, with the outer wall
    #[arg(long, value_name = "WxH", default_value = "10x10", value_parser = values::size)]
    size: (usize, usize),
    /// The boxes of each level
    #[arg(long, value_name = "N", default_value_t = 4)]
    boxes: usize,
    /// The fewest pushes that win a level, such as 20, 20-30 or 20- [default: a range that suits the size and boxes]
    #[arg(long, value_name = "RANGE", value_parser = values::pushes)]
    pushes: Option<(usize, Option<usize>)>,
    /// The rating of `sokotool rate`: easy (0-25), medium (30-40), hard (45-) or a range [default: any]
    #[arg(long, value_name = "RANGE", value_parser = values::difficulty)]
    difficulty: Option<(f64, Option<f64>)>,
    /// The levels to make
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = values::count)]
    count: usize,
    /// The same seed and options give the same levels
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Make no duplicate of a level in this file or folder
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,
    /// Units of work for one level, after which the run gives up
    #[arg(long, value_name = "UNITS", default_value_t = generate::DEFAULT_WORK)]
    work_limit: u64,
    #[command(flatten)]
    output: OutputArguments,
    #[command(flatten)]
    read: ReadOptions,
    #[command(flatten)]
    work: WorkOptions,
}

/// The levels that each thread may run ahead of the first one that is unfinished.
const AHEAD: u64 = 64;

pub(in crate::cli) fn run(arguments: &Arguments, console: &mut Console) -> Status {
    let done = generate(arguments, console);
    console.ok_or_report(done);
    Status::Success
}

fn generate(arguments: &Arguments, console: &mut Console) -> Result<(), Failure> {
    let Arguments { size: (width, height), boxes, pushes, difficulty, seed, .. } = *arguments;
    let request = Request::try_from(Options { width, height, boxes, pushes, difficulty, seed })
        .map_err(|why| Failure::new(format!("no level can be made: {why}")))?;
    let mut seen = Seen::default();
    let references = find_references(&arguments.against, &arguments.read, &[], arguments.output.path(), console);
    read_references(&references, arguments.work.jobs, &KeyReader(Sameness::Reach), &mut seen, console);
    if !console.failures.is_empty() {
        return Ok(());
    }
    let shard = arguments.work.shard.unwrap_or(Shard::WHOLE);
    let wanted = shard.positions(arguments.count).len();
    if wanted == 0 {
        console.note("The run has too few levels for this shard to get one.");
    }
    let mut output = Output::new(&arguments.output, &arguments.read, origin(&request), wanted)?;
    limits::catch_interruption();
    let ended = make_levels(arguments, &request, &mut seen, &mut output, console);
    console.end_progress();
    let made = output.finish(console)?;
    let reason = match ended? {
        Ending::Done => return Ok(()),
        Ending::Interrupted => "was interrupted".to_owned(),
        Ending::GaveUp(why) => format!("gave up on the next: {why}; ask for something else, or raise `--work-limit`"),
    };
    Err(Failure::new(format!("made {} of {}, and {reason}", grouped(made), counted(wanted, "level"))))
}

/// Fails if the output does, and ends early if a level cannot be made.
fn make_levels(
    arguments: &Arguments,
    request: &Request,
    seen: &mut Seen,
    output: &mut Output,
    console: &mut Console,
) -> Result<Ending, Failure> {
    let jobs = arguments.work.jobs.count();
    let count = arguments.count;
    let shard = arguments.work.shard.unwrap_or(Shard::WHOLE);
    let cancel = limits::interruption();
    let start = |index: usize| {
        let mut generator = Generator::new(request, index + 1, arguments.work_limit, cancel);
        (index, generator.next_level(), generator)
    };
    let mut ended = Ok(Ending::Done);
    with_threads(jobs, |scope| {
        let indices = shard.positions(count).map(|index| (index, 1));
        ended = write_levels(ordered(scope, indices, AHEAD * jobs as u64, &start), count, seen, output, console);
        // The levels that were started ahead are not waited for.
        cancel.cancel();
    });
    ended
}

/// Takes the `started` levels of a run of `count`: each with its index, its first result and its generator.
fn write_levels<'a>(
    started: impl Iterator<Item = (usize, Result<Generated, GaveUp>, Generator<'a>)>,
    count: usize,
    seen: &mut Seen,
    output: &mut Output<'_>,
    console: &mut Console,
) -> Result<Ending, Failure> {
    for (made, (index, first, mut generator)) in (1..).zip(started) {
        match generator.first_wanted(first, |level| output.can_hold(&level.board) && seen.0.insert(level.key)) {
            _ if limits::interruption().is_cancelled() => return Ok(Ending::Interrupted),
            Ok(level) => output.add(level.into_level(index + 1), console)?,
            Err(why) => return Ok(Ending::GaveUp(why)),
        }
        console.progress((index + 1) as f64 / count as f64, made);
        if console.is_closed() {
            break;
        }
    }
    Ok(Ending::Done)
}

enum Ending {
    Done,
    Interrupted,
    GaveUp(GaveUp),
}

/// The version and the options with which a pack can be made again.
fn origin(request: &Request) -> String {
    let Request { width, height, boxes, least_pushes, most_pushes, difficulty, seed } = request;
    let difficulty =
        difficulty.as_ref().map_or(String::new(), |range| format!(" --difficulty {}-{}", range.start(), range.end()));
    format!(
        "sokotool {} generate --size {width}x{height} --boxes {boxes} --pushes {least_pushes}-{most_pushes}{difficulty} --seed {seed}",
        env!("CARGO_PKG_VERSION")
    )
}

/// The keys of the levels so far, and of those under `--against`.
#[derive(Default)]
struct Seen(HashSet<u64>);

impl Memory<KeyReader> for Seen {
    fn open(&mut self, _: &File<'_, ()>) {}

    fn remember(&mut self, _: &File<'_, ()>, level: Option<(u64, usize)>) {
        self.0.extend(level.map(|(key, _)| key));
    }
}
