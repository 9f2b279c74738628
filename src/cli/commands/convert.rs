//! `sokotool convert`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::analysis::Facts;
use crate::board::Symmetry;
use crate::cli::limits::LimitArguments;
use crate::cli::options::{FORMATS, Sources, WorkOptions, file_failure, one_of};
use crate::cli::pipeline::{Consumer, File, Pipeline, QUICK_PACE, Share, Worker};
use crate::cli::selection::Selection;
use crate::cli::unused_flags::no_effect;
use crate::cli::{Console, Status, limits};
use crate::files;
use crate::files::{Expecting, Input};
use crate::format::{Document, Format, ParseOptions, Refusal, Target};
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
    sources: Sources,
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

fn convert(arguments: &Arguments, console: &mut Console) -> Result<(), Failure> {
    let output = arguments.output.as_deref().filter(|&path| path != Path::new("-"));
    let format = arguments.to.or_else(|| Format::of_name(&output?.to_string_lossy()));
    let format = format.ok_or_else(|| {
        Failure::new(
            "name the format to write with `--to`, or give `--output` the extension \
             .xsb, .sok, .slc, .sok.json or .sok.toml",
        )
    })?;
    let legend = if format == Format::Grid {
        arguments.sources.read.legend_for(output.unwrap_or(Path::new("-")))?
    } else {
        None
    };
    if format == Format::Grid && legend.is_none() {
        return Err(Failure::new("a grid needs `--legend`, such as `--legend gym`"));
    }
    if arguments.rle && format == Format::Slc {
        console.note(&no_effect("rle", "on SLC"));
    }
    if arguments.solve {
        limits::catch_interruption();
    }
    let inputs = arguments.sources.find_packs(console, |_| {});
    let replaced = output.filter(|path| !files::is_stream(path));
    let is_replaced =
        |input: &&Input| replaced.is_some_and(|path| input.is_file(path)) && !input.side_files().is_empty();
    if let Some(input) = inputs.iter().find(is_replaced).filter(|_| arguments.mirror || arguments.rotate.is_some()) {
        return Err(Failure::at(&input.name, "its side file would no longer fit; name another `--output`"));
    }
    let mut gathered = Gathered {
        skips_invalid: arguments.skip_invalid,
        replaced: replaced.map(Path::to_owned),
        ..Gathered::default()
    };
    Pipeline { inputs: &inputs, selection: &arguments.selection, options: &arguments.work }.run(
        console,
        &Converter { arguments, inputs: &inputs, format },
        &mut gathered,
    );
    let pack = Pack::merged(std::mem::take(&mut gathered.packs));
    let left_out = gathered.left_out();
    let count = pack.levels.len();
    if !console.failures.is_empty() || count == 0 {
        return Err(Failure::new(format!(
            "nothing was written{}{left_out}",
            if count == 0 { ": no level is left" } else { "" }
        )));
    }
    let existing = replaced.filter(|path| path.is_file()).and_then(|path| files::read_text(path).ok());
    let target = Target { format, legend: legend.as_ref(), run_length: arguments.rle, style_of: None };
    let refused = |refusal: Refusal, advice: &str| Failure::new(format!("nothing was written: {refusal}{advice}"));
    let (bytes, losses) = in_style_of(existing, pack, target).map_err(|refusal| refused(refusal, ""))?;
    if !losses.is_empty() && !arguments.allow_loss {
        return Err(refused(Refusal::Lossy(format, losses), "; pass `--allow-loss` to write it anyway"));
    }
    console.write_output(
        output,
        &bytes,
        gathered.replaced_bytes.as_deref().map_or(Expecting::Anything, Expecting::Bytes),
    )?;
    let lost = if losses.is_empty() { String::new() } else { format!("; lost {losses}") };
    if output.is_some() || !lost.is_empty() || !left_out.is_empty() {
        let place = output.map_or(String::new(), |path| format!(" to {}", clean(&path.to_string_lossy())));
        console.note(&format!("Wrote {}{place}{left_out}{lost}.", counted(count, "level")));
    }
    Ok(())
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

impl Worker for Converter<'_> {
    type Prepared = Linter;
    type Output = Kept;

    fn prepare(&self, input: &Input, document: &mut Document) -> Result<Linter, Failure> {
        // Where a grid is written, the legend is that of the output, and of the input only if that has no plain boards.
        if self.format == Format::Grid && document.format == Format::Grid && !self.arguments.sources.read.names_format()
        {
            let mut plain = input.clone();
            plain.profile.parse_options = ParseOptions { legend: None, ..plain.profile.parse_options };
            let plain = plain.interpret(document.source().bytes())?;
            if document.is_empty()
                || !plain.is_empty()
                    && (!plain.levels().any(|level| level.is_misread())
                        || document.levels().any(|level| level.is_misread()))
            {
                *document = plain;
            }
        }
        let Arguments { solve, limits, work, .. } = self.arguments;
        let mut settings = input.profile.settings.clone();
        settings.search = solve.then(|| limits.search(input, document.len(), self.inputs, work.jobs.count()));
        Ok(Linter::new(document, settings))
    }

    fn pace(&self, levels: usize) -> (usize, u64) {
        if self.arguments.solve { limits::pace(levels) } else { QUICK_PACE }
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
        let hash = arguments.dedupe.then(|| Facts::of(level.board()).fingerprint).flatten().map(|print| print.hash);
        let symmetry =
            Symmetry { mirrored: arguments.mirror, turns: arguments.rotate.map_or(0, |rotation| rotation as u8) };
        if symmetry != Symmetry::default() {
            level.transform(symmetry);
        }
        Ok((level, hash))
    }
}

#[derive(Default)]
struct Gathered {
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

impl Gathered {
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

impl Consumer<Converter<'_>> for Gathered {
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

    fn close(&mut self, console: &mut Console, File { input, document, .. }: &File<'_, Linter>, _: Share) {
        if self.replaced.as_ref().is_some_and(|path| input.is_file(path)) {
            self.replaced_bytes = Some(document.source().bytes());
            if let Some(refusal) = document.refuses_rewrite() {
                console.fail(Failure::at(document.name(), format!("{refusal}; name another `--output`")));
            }
        } else if let Some(refusal @ Refusal::StrayRows(_)) = document.refuses_rewrite() {
            console.note(&format!("In {}, {refusal}; `sokotool check` shows why.", clean(document.name())));
        }
        if document.may_be_empty {
            return;
        }
        let misread: Vec<usize> = self.levels.iter().filter(|level| level.is_misread()).map(Level::number).collect();
        if let Some((&first, others)) = misread.split_first() {
            let others =
                if others.is_empty() { String::new() } else { format!(", nor could {} more", grouped(others.len())) };
            let advice = "`sokotool check` shows why, and `--skip-invalid` leaves such levels out";
            console.fail(Failure::at(document.name(), format!("{}{others}; {advice}", Refusal::Misread(first))));
        }
        file_failure(document).into_iter().for_each(|failure| console.fail(failure));
        self.packs.push(Pack::of(document, std::mem::take(&mut self.levels)));
    }
}
