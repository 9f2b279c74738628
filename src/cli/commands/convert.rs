//! `sokotool convert`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::analysis::Facts;
use crate::board::Symmetry;
use crate::cli::limits::LimitArguments;
use crate::cli::options::{FORMATS, PathArguments, WorkOptions, file_failure, one_of};
use crate::cli::pipeline::{Batching, Consumer, DEFAULT_BATCHING, File, Pipeline, ShardPart, Worker};
use crate::cli::selection::Selection;
use crate::cli::unused_flags::no_effect;
use crate::cli::{Console, Status, limits};
use crate::files;
use crate::files::advice::{losses_message, refusal_message};
use crate::files::{Expecting, Input};
use crate::format::{Document, Format, Legend, ParseOptions, Refusal, Target};
use crate::level::{Level, Losses, Pack};
use crate::lint::Linter;
use crate::report::{Failure, clean};
use crate::source::{Charset, Source};
use crate::wording::{counted, grouped};

const PATHS_HELP: &str = "Level files and folders, merged in this order; `-` is standard input";

#[derive(clap::Args)]
#[command(mut_arg("paths", |paths| paths.required(true).help(PATHS_HELP)))]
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
    /// Leave out each level that repeats an earlier one
    #[arg(long)]
    dedupe: bool,
    /// Leave out each level that `check` gives an error
    #[arg(long)]
    skip_invalid: bool,
    /// With --skip-invalid, keep only the levels that are proved winnable
    #[arg(long, requires = "skip_invalid")]
    solve: bool,
    /// Write even if the format cannot hold everything
    #[arg(long)]
    allow_loss: bool,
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
    let (bytes, losses) = encode(arguments, pack, target, replaced)?;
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
    let mut converted = ConvertedPacks {
        skips_invalid: arguments.skip_invalid,
        replaced: replaced.map(Path::to_owned),
        ..ConvertedPacks::default()
    };
    let pipeline = Pipeline { inputs: &inputs, selection: &arguments.selection, options: &arguments.work };
    pipeline.run(console, &Converter { arguments, inputs: &inputs, format }, &mut converted);
    Ok(converted)
}

/// Fails if `replaced` is an input with a side file, whose moves would not be turned along with the board.
fn ensure_no_side_file(inputs: &[Input], replaced: &Path) -> Result<(), Failure> {
    match inputs.iter().find(|input| input.is_file(replaced) && !input.side_files().is_empty()) {
        Some(input) => Err(Failure::at(&input.name, "its side file would no longer fit; name another `--output`")),
        None => Ok(()),
    }
}

/// The bytes to write, and the losses that `--allow-loss` has accepted.
fn encode(
    arguments: &Arguments,
    pack: Pack,
    target: Target<'_>,
    replaced: Option<&Path>,
) -> Result<(Vec<u8>, Losses), Failure> {
    let refused = |refusal: Refusal, advice: &str| {
        Failure::new(format!("nothing was written: {}{advice}", refusal_message(&refusal)))
    };
    let existing = replaced.filter(|path| path.is_file()).and_then(|path| files::read_text(path).ok());
    let (bytes, losses) = in_style_of(existing, pack, target).map_err(|refusal| refused(refusal, ""))?;
    if !losses.is_empty() && !arguments.allow_loss {
        return Err(refused(Refusal::Lossy(target.format, losses), "; pass `--allow-loss` to write it anyway"));
    }
    Ok((bytes, losses))
}

/// What was written. There is nothing to say if all of the input went to standard output.
fn summary(output: Option<&Path>, levels: usize, left_out: &str, losses: &Losses) -> Option<String> {
    let lost = if losses.is_empty() { String::new() } else { format!("; lost {}", losses_message(losses)) };
    let destination = output.map_or(String::new(), |path| format!(" to {}", clean(&path.to_string_lossy())));
    let details = format!("{destination}{left_out}{lost}");
    (!details.is_empty()).then(|| format!("Wrote {}{details}.", counted(levels, "level")))
}

/// Keeps the line ends of the file that is replaced, and its encoding as far as that still suits the text.
fn in_style_of(existing: Option<Source>, pack: Pack, target: Target<'_>) -> Result<(Vec<u8>, Losses), Refusal> {
    let Some(existing) = existing.filter(|existing| existing.charset() != Charset::UTF_8 || existing.is_exact()) else {
        return pack.into_bytes(target);
    };
    let style_of = |source| Target { style_of: Some(source), ..target };
    if existing.charset() == Charset::UTF_8 {
        return pack.into_bytes(style_of(&existing));
    }
    let is_recognised = |(bytes, _): &(Vec<u8>, Losses)| {
        bytes.is_ascii()
            || !matches!(target.format, Format::Json | Format::Toml)
                && Source::new("", bytes.clone(), None).charset() == existing.charset()
    };
    let plain = Source::from_text("", existing.newline().to_owned());
    pack.clone()
        .into_bytes(style_of(&existing))
        .ok()
        .filter(is_recognised)
        .map_or_else(|| pack.into_bytes(style_of(&plain)), Ok)
}

struct Converter<'a> {
    arguments: &'a Arguments,
    inputs: &'a [Input],
    format: Format,
}

/// A level that is kept, with its hash if duplicates are to be dropped.
type Kept = Result<(Level, Option<u64>), Dropped>;

enum Dropped {
    Invalid,
    Unproven,
}

/// Where a grid is written, the legend is that of the output, and of the input only if that has no plain boards.
fn prefer_standard_symbols(input: &Input, document: &mut Document) -> Result<(), Failure> {
    let mut plain = input.clone();
    plain.profile.parse_options = ParseOptions { legend: None, ..plain.profile.parse_options };
    let plain = plain.interpret(document.source().bytes())?;
    let is_misread = |document: &Document| document.levels().any(|level| level.is_misread());
    if document.is_empty() || !plain.is_empty() && (!is_misread(&plain) || is_misread(document)) {
        *document = plain;
    }
    Ok(())
}

impl Worker for Converter<'_> {
    type Prepared = Linter;
    type Output = Kept;

    fn prepare(&self, input: &Input, document: &mut Document) -> Result<Linter, Failure> {
        let reads_grid = document.format == Format::Grid && !self.arguments.path_arguments.read.names_format();
        if self.format == Format::Grid && reads_grid {
            prefer_standard_symbols(input, document)?;
        }
        let Arguments { solve, limits, work, .. } = self.arguments;
        let mut settings = input.profile.settings.clone();
        settings.search = solve.then(|| limits.search(input, document.len(), self.inputs, work.jobs.count()));
        Ok(Linter::new(document, settings))
    }

    fn batching(&self, levels: usize) -> Batching {
        if self.arguments.solve { limits::batching(levels) } else { DEFAULT_BATCHING }
    }

    fn work(&self, file: &File<'_, Linter>, mut level: Level) -> Kept {
        let arguments = self.arguments;
        if arguments.skip_invalid {
            let checked = file.prepared.level(&file.document, level.clone());
            if level.is_misread() || !checked.passes() {
                return Err(Dropped::Invalid);
            } else if arguments.solve && !checked.is_proved {
                return Err(Dropped::Unproven);
            }
        }
        let hash = arguments
            .dedupe
            .then(|| Facts::of(level.board()).fingerprint)
            .flatten()
            .map(|fingerprint| fingerprint.hash);
        let symmetry = arguments.symmetry();
        if symmetry != Symmetry::default() {
            level.transform(symmetry);
        }
        Ok((level, hash))
    }
}

#[derive(Default)]
struct ConvertedPacks {
    skips_invalid: bool,
    /// The file that the output replaces.
    replaced: Option<PathBuf>,
    /// What that file held when it was read, if it is also an input.
    replaced_bytes: Option<Vec<u8>>,
    packs: Vec<Pack>,
    levels: Vec<Level>,
    seen: HashSet<u64>,
    invalid: usize,
    unproven: usize,
    duplicates: usize,
    their_solutions: usize,
}

impl ConvertedPacks {
    fn left_out(&self) -> String {
        let invalid = self.skips_invalid.then(|| format!("; left out {} with errors", counted(self.invalid, "level")));
        let duplicates = (self.duplicates > 0).then(|| {
            format!(
                "; left out {} with {}",
                counted(self.duplicates, "duplicate"),
                counted(self.their_solutions, "solution")
            )
        });
        let unproven =
            (self.unproven > 0).then(|| format!("; left out {} not proved winnable", counted(self.unproven, "level")));
        invalid.into_iter().chain(unproven).chain(duplicates).collect()
    }
}

impl Consumer<Converter<'_>> for ConvertedPacks {
    fn level(&mut self, _: &mut Console, _: &File<'_, Linter>, kept: Kept) {
        match kept {
            Err(Dropped::Invalid) => self.invalid += 1,
            Err(Dropped::Unproven) => self.unproven += 1,
            Ok((level, Some(hash))) if !self.seen.insert(hash) => {
                self.duplicates += 1;
                self.their_solutions += level.solutions().count();
            }
            Ok((level, _)) => self.levels.push(level),
        }
    }

    fn close(&mut self, console: &mut Console, File { input, document, .. }: &File<'_, Linter>, _: ShardPart) {
        if self.replaced.as_ref().is_some_and(|path| input.is_file(path)) {
            self.replaced_bytes = Some(document.source().bytes());
            ensure_replaceable(document).unwrap_or_else(|failure| console.fail(failure));
        } else if let Some(refusal @ Refusal::StrayRows(_)) = document.refuses_rewrite() {
            console.note(&format!("In {}, {refusal}; `sokotool check` shows why.", clean(document.name())));
        }
        if document.may_be_empty {
            return;
        }
        misread_failure(document, &self.levels).into_iter().for_each(|failure| console.fail(failure));
        file_failure(document).into_iter().for_each(|failure| console.fail(failure));
        self.packs.push(Pack::of(document, std::mem::take(&mut self.levels)));
    }
}

fn ensure_replaceable(document: &Document) -> Result<(), Failure> {
    let Some(refusal) = document.refuses_rewrite() else { return Ok(()) };
    Err(Failure::at(document.name(), format!("{refusal}; name another `--output`")))
}

fn misread_failure(document: &Document, levels: &[Level]) -> Option<Failure> {
    let mut misread = levels.iter().filter(|level| level.is_misread());
    let first = Refusal::Misread(misread.next()?.number());
    let others = match misread.count() {
        0 => String::new(),
        count => format!(", nor could {} more", grouped(count)),
    };
    let advice = "`sokotool check` shows why, and `--skip-invalid` leaves such levels out";
    Some(Failure::at(document.name(), format!("{first}{others}; {advice}")))
}
