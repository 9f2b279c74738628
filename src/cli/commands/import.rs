//! `sokotool import`

use std::path::PathBuf;

use super::searching::SideFiles;
use crate::authoring::{Credit, Importer};
use crate::cli::options::{ReadOptions, find_others};
use crate::cli::selection::Selection;
use crate::cli::{Console, Status};
use crate::files::advice::{no_solutions_message, orphans_note};
use crate::files::{Input, Role, file_failure};
use crate::format::Document;
use crate::report::lists::ImportWriter;
use crate::report::records::import::{ImportRecord, ImportVerdict};
use crate::report::{Failure, ListFormat, clean};

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// The level file that gets the solutions
    #[arg(value_name = "PACK")]
    file: PathBuf,
    /// Packs, folders, or any text with moves in it, such as a mail; `-` is standard input
    #[arg(value_name = "SOURCE", required = true)]
    paths: Vec<PathBuf>,
    /// Name this person in the title of each new solution
    #[arg(long, value_name = "NAME")]
    by: Option<Credit>,
    /// Report what would be stored, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    side_files: SideFiles,
    #[command(flatten)]
    selection: Selection,
    /// The form of the report
    #[arg(long, value_name = "FORMAT", default_value = "full", help_heading = "Output")]
    output_format: ListFormat,
    #[command(flatten)]
    read: ReadOptions,
}

pub(in crate::cli) fn run(arguments: &Arguments, console: &mut Console) -> Status {
    let mut writer = ImportWriter::new(arguments.output_format, console.palette);
    let stored = import(arguments, &mut writer, console);
    let done = match console.ok_or_report(stored) {
        Some(()) if arguments.dry_run => "Would store",
        Some(()) => "Stored",
        None => "Found",
    };
    writer.finish(&mut console.out, done, console.quiet, &console.failures);
    let has_won = writer.count(ImportVerdict::New) + writer.count(ImportVerdict::Known) > 0;
    Status::success_if(has_won && writer.count(ImportVerdict::WinsNothing) == 0)
}

fn import(arguments: &Arguments, writer: &mut ImportWriter, console: &mut Console) -> Result<(), Failure> {
    let (input, pack) = arguments.read.open(&arguments.file)?;
    let placement = arguments.side_files.placement();
    if !arguments.dry_run {
        if let Some(refusal) = placement.refusal(&pack) {
            return Err(Failure::at(&input.name, no_solutions_message(&refusal)));
        }
        input.check_placement(placement)?;
    }
    let mut importer = Importer::new(pack.levels(), arguments.by.clone());
    importer.select(arguments.selection.indices(&pack)?);
    let mut finder = arguments.read.finder(|_| {});
    finder.takes_mail = true;
    for source in find_others(finder, &arguments.paths, console) {
        if !source.is_named && source.is_file(&arguments.file) {
            continue;
        }
        let Some(document) = console.ok_or_report(load(&source)).flatten() else { continue };
        if let Some(what) = document.binary_kind() {
            console.fail(Failure::at(&source.name, format!("cannot read it: it is {what}")));
            continue;
        }
        let imported = importer.take(&document);
        if imported.is_empty() && source.is_named {
            console.note(&format!("Found no moves in {}.", clean(&source.name)));
        }
        for list in imported {
            writer.list(&mut console.out, &ImportRecord::new(&pack, &document, list));
        }
        if let Some(note) = orphans_note(&document) {
            console.note(&note);
        }
        if document.is_read_in_part() {
            file_failure(&document).into_iter().for_each(|failure| console.fail(failure));
        }
        console.flush_if_due();
    }
    let changes = importer.into_changes();
    if arguments.dry_run || changes.is_empty() {
        Ok(())
    } else {
        input.store_solutions_in(placement, &pack, &changes).map(drop)
    }
}

/// A text file is wanted whether or not it holds a level.
fn load(source: &Input) -> Result<Option<Document>, Failure> {
    let mut source = source.clone();
    if source.role == Role::MaybeLevels {
        source.role = Role::Levels;
    }
    source.load()
}
