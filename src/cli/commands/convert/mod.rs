//! `sokotool convert`

mod collection;
mod duplicates;
mod levels;
mod losses;
mod sort;
mod split;

use std::path::{Path, PathBuf};

use self::collection::Collection;
use self::levels::{ConvertedPacks, Converter};
use self::losses::ensure_lossless;
use crate::authoring::SortBy;
use crate::board::Symmetry;
use crate::cli::limits::LimitArguments;
use crate::cli::options::{PathArguments, WorkOptions, one_of};
use crate::cli::pipeline::Pipeline;
use crate::cli::references::{Comparing, KeyReader, read_references};
use crate::cli::selection::Selection;
use crate::cli::unused_flags::no_effect;
use crate::cli::{Console, Status, limits, writable};
use crate::files;
use crate::files::advice::losses_message;
use crate::files::{Encoder, Expecting, Input, PathTemplate};
use crate::format::Format;
use crate::format::export::Writable;
use crate::level::{Losses, Lost, Pack};
use crate::report::{Failure, clean};
use crate::wording::counted;

const PATHS_HELP: &str = "Level files and folders, merged in this order; `-` is standard input";

#[derive(clap::Args)]
#[command(mut_arg("paths", |paths| paths.required(true).help(PATHS_HELP)))]
#[command(mut_arg("against", |against| against.requires("dedupe")))]
pub(in crate::cli) struct Arguments {
    /// The file to write, or one for each level if it has {level}, {title}, {id} or {source} in it
    /// [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format to write [default: from the extension of --output]; a grid is written in --legend, and a legend of
    /// numbers adds one to jsonl and csv
    #[arg(long, value_name = "FORMAT", required_unless_present = "output")]
    to: Option<Writable>,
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
    /// Write nothing but the cells: no titles, authors, notes or moves
    #[arg(long)]
    boards_only: bool,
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

    fn template(&self) -> Result<Option<PathTemplate>, Failure> {
        let Some(path) = self.output() else { return Ok(None) };
        PathTemplate::parse(path).map_err(|why| Failure::at(&path.to_string_lossy(), why))
    }

    fn encoder(&self) -> Result<Encoder, Failure> {
        let format = writable::chosen(self.to, self.output())?;
        let legend = writable::legend(format, &self.path_arguments.read, self.output())?;
        Ok(Encoder { format, legend, run_length: self.rle, boards_only: self.boards_only })
    }

    /// `pack` with the title and the author that are asked for.
    fn with_names(&self, mut pack: Pack) -> Pack {
        if let Some(title) = &self.title {
            pack = pack.with_title(title);
        }
        if let Some(author) = &self.author {
            pack = pack.with_author(author);
        }
        pack
    }

    fn symmetry(&self) -> Symmetry {
        Symmetry { mirrored: self.mirror, turns: self.rotate.map_or(0, |rotation| rotation as u8) }
    }
}

fn convert(arguments: &Arguments, console: &mut Console) -> Result<(), Failure> {
    let output = arguments.output();
    let encoder = arguments.encoder()?;
    let template = arguments.template()?;
    if arguments.rle && encoder.format == Writable::Pack(Format::Slc) {
        console.note(&no_effect("rle", "on SLC"));
    }
    let replaced = output.filter(|path| template.is_none() && !files::is_stream(path));
    let (converted, inputs) = convert_levels(arguments, encoder.legend.is_some(), replaced, console)?;
    let left_out = converted.left_out();
    let mut collection = Collection::merged(converted.packs, converted.origins);
    let count = collection.pack.levels.len();
    if !console.failures.is_empty() || count == 0 {
        let reason = if count == 0 { ": no level is left" } else { "" };
        return Err(Failure::new(format!("nothing was written{reason}{left_out}")));
    }
    collection.arrange(arguments, console)?;
    let losses = match template {
        Some(template) => split::write_each_level(collection, template, &encoder, &inputs, arguments, console)?,
        None => write_pack(collection, &encoder, replaced, converted.replaced_bytes.as_deref(), arguments, console)?,
    };
    if let Some(summary) = summary(output, count, &left_out, losses) {
        console.note(&summary);
    }
    Ok(())
}

/// Writes all the levels to one file, and returns what it lacks. `input_bytes` are those of `replaced`, if it was read.
fn write_pack(
    Collection { pack, origins, origin_of }: Collection,
    encoder: &Encoder,
    replaced: Option<&Path>,
    input_bytes: Option<&[u8]>,
    arguments: &Arguments,
    console: &mut Console,
) -> Result<Losses, Failure> {
    let sources: Vec<_> = origin_of.into_iter().map(|origin| Some(origins[origin].name.as_str())).collect();
    let (bytes, losses) = encoder.encode(arguments.with_names(pack), &sources, replaced)?;
    if !arguments.allow_loss {
        ensure_lossless(encoder, &losses, input_bytes.is_some())?;
    }
    console.write_output(arguments.output(), &bytes, input_bytes.map_or(Expecting::Anything, Expecting::Bytes))?;
    Ok(losses)
}

/// Reads the inputs, and takes each of their levels through the [`Converter`]. Also returns every file that was read.
fn convert_levels(
    arguments: &Arguments,
    writes_legend: bool,
    replaced: Option<&Path>,
    console: &mut Console,
) -> Result<(ConvertedPacks, Vec<Input>), Failure> {
    if arguments.solve {
        limits::catch_interruption();
    }
    let mut inputs = arguments.path_arguments.find_packs(console, |_| {});
    if let Some(path) = replaced.filter(|_| arguments.symmetry() != Symmetry::default()) {
        ensure_no_side_file(&inputs, path)?;
    }
    let mut converted = ConvertedPacks::new(arguments.skip_invalid, replaced.map(Path::to_owned));
    let references = arguments.comparing.references(&arguments.path_arguments.read, &inputs, replaced, console);
    let reader = KeyReader(arguments.comparing.same);
    read_references(&references, arguments.work.jobs, &reader, &mut converted.duplicates, console);
    let pipeline = Pipeline { inputs: &inputs, selection: &arguments.selection, options: &arguments.work };
    pipeline.run(console, &Converter { arguments, inputs: &inputs, writes_legend }, &mut converted);
    inputs.extend(references);
    Ok((converted, inputs))
}

/// Fails if `replaced` is an input with a side file, whose moves would not be turned along with the board.
fn ensure_no_side_file(inputs: &[Input], replaced: &Path) -> Result<(), Failure> {
    match inputs.iter().find(|input| input.is_file(replaced) && !input.side_files().is_empty()) {
        Some(input) => Err(Failure::at(&input.name, "its side file would no longer fit; name another `--output`")),
        None => Ok(()),
    }
}

/// What was written. There is nothing to say if all of the input went to standard output.
fn summary(output: Option<&Path>, levels: usize, left_out: &str, mut losses: Losses) -> Option<String> {
    let header = if losses.remove(Lost::Header) { "; the pack's own title and notes stay behind" } else { "" };
    let lost = if losses.is_empty() { String::new() } else { format!("; lost {}", losses_message(&losses)) };
    let destination = output.map_or(String::new(), |path| format!(" to {}", clean(&path.to_string_lossy())));
    let details = format!("{destination}{left_out}{lost}{header}");
    (!details.is_empty()).then(|| format!("Wrote {}{details}.", counted(levels, "level")))
}
