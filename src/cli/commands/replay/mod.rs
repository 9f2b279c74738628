//! `sokotool replay`

mod batch;
mod batch_line;
mod options;

use std::path::{Path, PathBuf};

use self::options::GradeOptions;
use crate::cli::options::ReadOptions;
use crate::cli::selection::{Selection, single_index};
use crate::cli::{Console, Status};
use crate::files::read_text;
use crate::grade::Answer;
use crate::lint::Linter;
use crate::report::lists::{ReplayWriter, Skipped};
use crate::report::records::replay::{Attempt, Extras};
use crate::report::{Failure, ListFormat};
use crate::source::Source;

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// The level file; `-` is standard input
    #[arg(required_unless_present = "batch")]
    file: Option<PathBuf>,
    /// The moves; several arguments are one list [default: the stored solutions]
    moves: Vec<String>,
    #[command(flatten)]
    selection: Selection,
    /// Read the moves from a file; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    moves_file: Option<PathBuf>,
    /// Show the board after each push
    #[arg(long)]
    trace: bool,
    /// Give the rows of the last position
    #[arg(long)]
    rows: bool,
    /// Grade many answers: each line is JSON with "id", "moves", and "rows" or "path" and "level"
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "selectors", "moves_file", "trace"])]
    batch: Option<PathBuf>,
    /// The form of the report; `--batch` always prints JSON lines
    #[arg(long, value_name = "FORMAT", default_value = "full", help_heading = "Output")]
    output_format: ListFormat,
    #[command(flatten)]
    grade: GradeOptions,
    #[command(flatten)]
    read: ReadOptions,
}

impl Arguments {
    fn extras(&self) -> Extras {
        Extras { trace: self.trace, rows: self.rows }
    }
}

pub(in crate::cli) fn run(arguments: &Arguments, console: &mut Console) -> Status {
    let has_given_moves = arguments.batch.is_some() || arguments.moves_file.is_some() || !arguments.moves.is_empty();
    arguments.grade.note_unused(has_given_moves, console);
    if let Some(path) = &arguments.batch {
        return batch::run(path, arguments, console);
    }
    let mut writer = ReplayWriter::new(arguments.output_format, console.palette);
    let replayed = replay(arguments, &mut writer, console);
    let skipped = console.ok_or_report(replayed).unwrap_or_default();
    writer.finish(&mut console.out, skipped, console.quiet, &console.failures);
    Status::success_if(writer.all_solved())
}

/// The text of the moves that the command line gives.
fn given_moves(arguments: &Arguments) -> Result<Option<Source>, Failure> {
    if let Some(path) = &arguments.moves_file {
        if path == Path::new("-") && arguments.file.as_ref() == Some(path) {
            return Err(Failure::new("the level and the moves cannot both come from standard input"));
        }
        return read_text(path).map(Some);
    }
    if let [name] = &arguments.moves[..]
        && name.contains('.')
        && Path::new(name).is_file()
    {
        return Err(Failure::at(name, "this is a file, not moves; pass it with `--moves-file`"));
    }
    Ok((!arguments.moves.is_empty()).then(|| Source::from_text("moves", arguments.moves.join(" "))))
}

fn replay(arguments: &Arguments, writer: &mut ReplayWriter, console: &mut Console) -> Result<Skipped, Failure> {
    let source = given_moves(arguments)?;
    let read = if arguments.moves_file.is_some() { Answer::of_file } else { Answer::of_text };
    let options = &arguments.grade;
    let given = source.as_ref().map(|source| (source, read(source.text(), options.notation(), options.extract)));
    let (input, document) = arguments.read.open(arguments.file.as_deref().unwrap_or(Path::new("-")))?;
    let indices = arguments.selection.indices(&document)?;
    if given.is_some() && !arguments.selection.is_given() {
        single_index(&document, &indices)?;
    }
    let linter = Linter::new(&document, input.profile.settings);
    let mut skipped = Skipped::default();
    for level in indices.iter().map(|&index| document.level(index)) {
        let unread = if given.is_some() { 0 } else { level.unread_solutions().len() };
        skipped.unread_solutions += unread;
        if given.is_none() && level.solutions().next().is_none() {
            skipped.levels += usize::from(unread == 0);
            continue;
        }
        let board_errors = linter.board_errors(&document, &level);
        let puzzle = level.puzzle();
        let mut play = |source: &Source, answer: &Answer<'_>| {
            let attempt = Attempt::new(&puzzle, &document, &level, &board_errors, (source, answer), options.rules());
            write_attempt(arguments, &attempt, writer, console);
        };
        match &given {
            Some((source, answer)) => play(source, answer),
            None => level.solutions().for_each(|list| play(document.source_of(list.span()), &Answer::of_list(list))),
        }
    }
    if !writer.has_replayed() {
        return Err(Failure::at(
            document.name(),
            format!("{}; give the moves after the file's name", skipped.reason()),
        ));
    }
    Ok(skipped)
}

fn write_attempt(arguments: &Arguments, attempt: &Attempt<'_>, writer: &mut ReplayWriter, console: &mut Console) {
    if arguments.trace && arguments.output_format == ListFormat::Full {
        for frame in attempt.frames() {
            writer.frame(&mut console.out, frame);
            console.flush_if_due();
        }
    }
    writer.attempt(&mut console.out, attempt, arguments.extras());
    console.flush_if_due();
}
