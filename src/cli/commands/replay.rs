//! `sokotool replay`

use std::path::{Path, PathBuf};

use super::batch;
use crate::board::Case;
use crate::cli::options::ReadOptions;
use crate::cli::selection::{Selection, single_index};
use crate::cli::{Console, Status};
use crate::files::read_text;
use crate::format::{Document, text};
use crate::level::{Level, MoveList};
use crate::lint::Linter;
use crate::report::lists::{ReplayWriter, Skipped};
use crate::report::records::replay::Attempt;
use crate::report::{Failure, ListFormat};
use crate::source::Source;

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// The level file; `-` is standard input
    #[arg(required_unless_present = "batch")]
    file: Option<PathBuf>,
    /// LURD moves; several arguments are one list [default: the stored solutions]
    moves: Vec<String>,
    #[command(flatten)]
    selection: Selection,
    /// Read the moves from a file; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    moves_file: Option<PathBuf>,
    /// A step whose letter has the wrong case is illegal
    #[arg(long)]
    strict: bool,
    /// Show the board after each push
    #[arg(long)]
    trace: bool,
    /// Grade many answers: each line is JSON with "id", "moves", and "rows" or "path" and "level"
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "selectors", "moves_file", "trace"])]
    batch: Option<PathBuf>,
    /// The form of the report; `--batch` always prints JSON lines
    #[arg(long, value_name = "FORMAT", default_value = "full", help_heading = "Output")]
    output_format: ListFormat,
    #[command(flatten)]
    read: ReadOptions,
}

pub(in crate::cli) fn run(arguments: &Arguments, console: &mut Console) -> Status {
    let case = if arguments.strict { Case::Strict } else { Case::Advice };
    if let Some(path) = &arguments.batch {
        return batch::run(path, &arguments.read, case, console);
    }
    let mut writer = ReplayWriter::new(arguments.output_format, console.palette);
    let replayed = replay(arguments, case, &mut writer, console);
    let skipped = console.ok_or_report(replayed).unwrap_or_default();
    writer.finish(&mut console.out, skipped, console.quiet, &console.failures);
    Status::success_if(writer.all_solved())
}

/// The moves that the command line gives, with the text that holds them.
fn given_moves(arguments: &Arguments) -> Result<Option<(Source, MoveList)>, Failure> {
    if let Some(path) = &arguments.moves_file {
        if path == Path::new("-") && arguments.file.as_ref() == Some(path) {
            return Err(Failure::new("the level and the moves cannot both come from standard input"));
        }
        let source = read_text(path)?;
        let list = text::single_list(source.text());
        return Ok(Some((source, list)));
    }
    if let [name] = &arguments.moves[..]
        && name.contains('.')
        && Path::new(name).is_file()
    {
        return Err(Failure::at(name, "this is a file, not moves; pass it with `--moves-file`"));
    }
    let text = arguments.moves.join(" ");
    let list = MoveList::new(&text);
    Ok((!arguments.moves.is_empty()).then(|| (Source::from_text("moves", text), list)))
}

fn replay(
    arguments: &Arguments,
    case: Case,
    writer: &mut ReplayWriter,
    console: &mut Console,
) -> Result<Skipped, Failure> {
    let given = given_moves(arguments)?;
    let (input, document) = arguments.read.open(arguments.file.as_deref().unwrap_or(Path::new("-")))?;
    let indices = arguments.selection.indices(&document)?;
    if given.is_some() && !arguments.selection.is_given() {
        single_index(&document, &indices)?;
    }
    let linter = Linter::new(&document, input.profile.settings);
    let mut skipped = Skipped::default();
    for level in indices.iter().map(|&index| document.level(index)) {
        let lists = lists_to_replay(given.as_ref(), &document, &level);
        let unread = if given.is_some() { 0 } else { level.unread_solutions().len() };
        skipped.unread_solutions += unread;
        if lists.is_empty() {
            skipped.levels += usize::from(unread == 0);
            continue;
        }
        let board_errors = linter.board_errors(&document, &level);
        let puzzle = level.puzzle();
        for moves in lists {
            let attempt = Attempt::new(puzzle.clone(), &document, &level, &board_errors, moves, case);
            write_attempt(arguments, &attempt, writer, console);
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

/// The `given` moves or else the stored solutions, each with the file that holds it.
fn lists_to_replay<'a>(
    given: Option<&'a (Source, MoveList)>,
    document: &'a Document,
    level: &'a Level,
) -> Vec<(&'a Source, &'a MoveList)> {
    match given {
        Some((source, list)) => vec![(source, list)],
        None => level.solutions().map(|list| (document.source_of(list.span()), list)).collect(),
    }
}

fn write_attempt(arguments: &Arguments, attempt: &Attempt<'_>, writer: &mut ReplayWriter, console: &mut Console) {
    if arguments.trace && arguments.output_format == ListFormat::Full {
        for frame in attempt.frames() {
            writer.frame(&mut console.out, frame);
            console.flush_if_due();
        }
    }
    writer.attempt(&mut console.out, attempt, arguments.trace);
    console.flush_if_due();
}
