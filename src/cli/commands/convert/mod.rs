//! `sokotool convert`

mod duplicates;
mod encode;
mod levels;
mod sort;

use std::path::{Path, PathBuf};

use self::duplicates::KeyReader;
use self::encode::encode;
use self::levels::{ConvertedPacks, Converter};
use crate::authoring::SortBy;
use crate::board::Symmetry;
use crate::cli::limits::LimitArguments;
use crate::cli::options::{FORMATS, PathArguments, WorkOptions, one_of};
use crate::cli::pipeline::Pipeline;
use crate::cli::references::{Comparing, read_references};
use crate::cli::selection::Selection;
use crate::cli::unused_flags::no_effect;
use crate::cli::{Console, Status, limits};
use crate::files::advice::losses_message;
use crate::files::{Expecting, Input};
use crate::format::{Format, Legend, Target};
use crate::level::{Losses, Pack};
use crate::report::{Failure, clean};
use crate::wording::counted;
use crate::{files, rate};

const PATHS_HELP: &str = "Level files and folders, merged in this order; `-` is standard input";

#[derive(clap::Args)]
#[command(mut_arg("paths", |paths| paths.required(true).help(PATHS_HELP)))]
#[command(mut_arg("against", |against| against.requires("dedupe")))]
pub(in crate::cli) struct Arguments {
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format to write [default: from the extension of --output]; a grid is written in --legend
    #[arg(long, value_name = "FORMAT", required_unless_present = "output", value_parser = one_of(FORMATS))]
    to: Option<Format>,
    #[command(flatten)]
    selection: Selection,
    /// Run-length encode moves and, in XSB and SOK, boards
    #[arg(long)]
    rle: bool,
    /// Turn boards and their moves clockwise
    #[arg(long, value_name = "DEGREES")]
    rotate: Option<Rotation>,
    /// Mirror boards and their moves left to right, before any turn
    #[arg(long)]
    mirror: bool,
    /// Leave out each level that repeats an earlier one, and give that one its solutions
    #[arg(long)]
    dedupe: bool,
    /// Leave out each level that `check` gives an error
    #[arg(long)]
    skip_invalid: bool,
    /// With --skip-invalid, keep only the levels that are proved winnable
    #[arg(long, requires = "skip_invalid")]
    solve: bool,
    /// Put the levels in rising order
    #[arg(long, value_name = "BY", value_parser = one_of(sort::ORDERS))]
    sort: Option<SortBy>,
    /// Leave out all solutions and saved games, with their notes
    #[arg(long)]
    no_solutions: bool,
    /// The title of the pack; an empty one removes it
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The author of the pack, who counts for each level that names none
    #[arg(long, value_name = "NAME")]
    author: Option<String>,
    /// Write even if the format cannot hold everything
    #[arg(long)]
    allow_loss: bool,
    #[command(flatten)]
    comparing: Comparing,
    #[command(flatten)]
    limits: LimitArguments,
    #[command(flatten)]
    path_arguments: PathArguments,
    #[command(flatten)]
    work: WorkOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Rotation {
    #[value(name = "90")]
    Quarter = 1,
    #[value(name = "180")]
    Half = 2,
    #[value(name = "270")]
    ThreeQuarters = 3,
}

pub(in crate::cli) fn run(arguments: &Arguments, console: &mut Console) -> Status {
    let done = convert(arguments, console);
    console.ok_or_report(done);
    Status::Success
}

impl Arguments {
    /// The file to write, unless it is standard output.
    fn output(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    fn format(&self) -> Result<Format, Failure> {
        self.to.or_else(|| Format::of_name(&self.output()?.to_string_lossy())).ok_or_else(|| {
            Failure::new(
                "name the format to write with `--to`, or give `--output` the extension \
                 .xsb, .sok, .slc, .sok.json or .sok.toml",
            )
        })
    }

    /// The legend to write in, if `format` takes one.
    fn legend(&self, format: Format) -> Result<Option<Legend>, Failure> {
        if format != Format::Grid {
            return Ok(None);
        }
        let legend = self.path_arguments.read.legend_for(self.output().unwrap_or(Path::new("-")))?;
        legend.map(Some).ok_or_else(|| Failure::new("a grid needs `--legend`, such as `--legend gym`"))
    }

    fn symmetry(&self) -> Symmetry {
        Symmetry { mirrored: self.mirror, turns: self.rotate.map_or(0, |rotation| rotation as u8) }
    }
}

fn convert(arguments: &Arguments, console: &mut Console) -> Result<(), Failure> {
    let output = arguments.output();
    let format = arguments.format()?;
    let legend = arguments.legend(format)?;
    if arguments.rle && format == Format::Slc {
        console.note(&no_effect("rle", "on SLC"));
    }
    let replaced = output.filter(|path| !files::is_stream(path));
    let mut converted = convert_levels(arguments, format, replaced, console)?;
    let pack = Pack::merged(std::mem::take(&mut converted.packs));
    let left_out = converted.left_out();
    let count = pack.levels.len();
    if !console.failures.is_empty() || count == 0 {
        let reason = if count == 0 { ": no level is left" } else { "" };
        return Err(Failure::new(format!("nothing was written{reason}{left_out}")));
    }
    let target = Target { format, legend: legend.as_ref(), run_length: arguments.rle, style_of: None };
    let pack = arranged(pack, arguments, console)?;
    let (bytes, losses) = encode(pack, target, replaced, arguments.allow_loss)?;
    let expecting = converted.replaced_bytes.as_deref().map_or(Expecting::Anything, Expecting::Bytes);
    console.write_output(output, &bytes, expecting)?;
    if let Some(summary) = summary(output, count, &left_out, &losses) {
        console.note(&summary);
    }
    Ok(())
}

/// Reads the inputs, and takes each of their levels through the [`Converter`].
fn convert_levels(
    arguments: &Arguments,
    format: Format,
    replaced: Option<&Path>,
    console: &mut Console,
) -> Result<ConvertedPacks, Failure> {
    if arguments.solve {
        limits::catch_interruption();
    }
    let inputs = arguments.path_arguments.find_packs(console, |_| {});
    if let Some(path) = replaced.filter(|_| arguments.symmetry() != Symmetry::default()) {
        ensure_no_side_file(&inputs, path)?;
    }
    let mut converted = ConvertedPacks::new(arguments.skip_invalid, replaced.map(Path::to_owned));
    let mut references = arguments.comparing.references(&arguments.path_arguments.read, &inputs, console);
    // A folder under `--against` may hold the output of an earlier run.
    for reference in references.extract_if(.., |input| replaced.is_some_and(|path| input.is_file(path))) {
        if reference.is_named {
            return Err(Failure::at(
                &reference.name,
                "a file under `--against` is not written; name another `--output`",
            ));
        }
    }
    let reader = KeyReader(arguments.comparing.same);
    read_references(&references, arguments.work.jobs, &reader, &mut converted.duplicates, console);
    let pipeline = Pipeline { inputs: &inputs, selection: &arguments.selection, options: &arguments.work };
    pipeline.run(console, &Converter { arguments, inputs: &inputs, format }, &mut converted);
    Ok(converted)
}

/// `pack` with the order, the header and the solutions that are asked for.
fn arranged(mut pack: Pack, arguments: &Arguments, console: &mut Console) -> Result<Pack, Failure> {
    if let Some(by) = arguments.sort {
        let work_limit = arguments.limits.work_limit.unwrap_or(rate::DEFAULT_WORK);
        pack.levels = sort::sorted(pack.levels, by, work_limit, arguments.work.jobs.count(), console)?;
    }
    if arguments.no_solutions {
        pack.levels.iter_mut().for_each(|level| level.moves.clear());
        let unread: usize = pack.levels.iter().map(|level| level.unread_solutions().len()).sum();
        if unread > 0 {
            console
                .note(&format!("The notes still hold {} in a notation that is not read.", counted(unread, "solution")));
        }
    }
    if let Some(title) = &arguments.title {
        pack = pack.with_title(title);
    }
    if let Some(author) = &arguments.author {
        pack = pack.with_author(author);
    }
    Ok(pack)
}

/// Fails if `replaced` is an input with a side file, whose moves would not be turned along with the board.
fn ensure_no_side_file(inputs: &[Input], replaced: &Path) -> Result<(), Failure> {
    match inputs.iter().find(|input| input.is_file(replaced) && !input.side_files().is_empty()) {
        Some(input) => Err(Failure::at(&input.name, "its side file would no longer fit; name another `--output`")),
        None => Ok(()),
    }
}

/// What was written. There is nothing to say if all of the input went to standard output.
fn summary(output: Option<&Path>, levels: usize, left_out: &str, losses: &Losses) -> Option<String> {
    let lost = if losses.is_empty() { String::new() } else { format!("; lost {}", losses_message(losses)) };
    let destination = output.map_or(String::new(), |path| format!(" to {}", clean(&path.to_string_lossy())));
    let details = format!("{destination}{left_out}{lost}");
    (!details.is_empty()).then(|| format!("Wrote {}{details}.", counted(levels, "level")))
}
