//! `sokotool info`

use crate::cli::options::{PathArguments, WorkOptions};
use crate::cli::pipeline::{Consumer, File, Pipeline, ShardPart, Worker};
use crate::cli::selection::Selection;
use crate::cli::{Console, Status};
use crate::files::{Input, file_failure};
use crate::format::Document;
use crate::level::Level;
use crate::report::lists::InfoWriter;
use crate::report::records::info::LevelRecord;
use crate::report::{Failure, ListFormat};

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// The form of the report
    #[arg(long, value_name = "FORMAT", default_value = "full", help_heading = "Output")]
    output_format: ListFormat,
    #[command(flatten)]
    path_arguments: PathArguments,
    #[command(flatten)]
    work: WorkOptions,
}

pub(in crate::cli) fn run(arguments: &Arguments, console: &mut Console) -> Status {
    let inputs = arguments.path_arguments.find_packs(console, |_| {});
    let mut writer = InfoWriter::new(arguments.output_format, console.palette);
    Pipeline { inputs: &inputs, selection: &arguments.selection, options: &arguments.work }.run(
        console,
        arguments,
        &mut writer,
    );
    writer.finish(&mut console.out, &console.failures);
    Status::Success
}

impl Worker for Arguments {
    type Prepared = ();
    type Output = LevelRecord;

    fn prepare(&self, _: &Input, _: &mut Document) -> Result<(), Failure> {
        Ok(())
    }

    fn work(&self, file: &File<'_, ()>, level: Level) -> LevelRecord {
        LevelRecord::of(&file.document, &level)
    }
}

impl Consumer<Arguments> for InfoWriter {
    fn level(&mut self, console: &mut Console, _: &File<'_, ()>, record: LevelRecord) {
        InfoWriter::level(self, &mut console.out, record);
    }

    fn close(&mut self, console: &mut Console, file: &File<'_, ()>, _: ShardPart) {
        self.file_done(&mut console.out, &file.document);
        file_failure(&file.document).into_iter().for_each(|failure| console.fail(failure));
    }
}
