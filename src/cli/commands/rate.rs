//! `sokotool rate`

use crate::cli::options::{PathArguments, WorkOptions};
use crate::cli::pipeline::{Batching, Consumer, File, Pipeline, ShardPart, Worker};
use crate::cli::selection::Selection;
use crate::cli::{Console, Status, limits};
use crate::files::{Input, file_failure};
use crate::format::Document;
use crate::level::Level;
use crate::rate;
use crate::report::lists::RateWriter;
use crate::report::records::rate::RateRecord;
use crate::report::{Failure, ListFormat};

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Units of work after which a level counts as not solved. No limit is in seconds, so that ratings never vary
    #[arg(long, value_name = "UNITS", default_value_t = rate::DEFAULT_WORK)]
    work_limit: u64,
    /// The form of the report
    #[arg(long, value_name = "FORMAT", default_value = "full", help_heading = "Output")]
    output_format: ListFormat,
    #[command(flatten)]
    path_arguments: PathArguments,
    #[command(flatten)]
    work: WorkOptions,
}

pub(in crate::cli) fn run(arguments: &Arguments, console: &mut Console) -> Status {
    limits::catch_interruption();
    let inputs = arguments.path_arguments.find_packs(console, |_| {});
    let mut report =
        RateConsumer { writer: RateWriter::new(arguments.output_format, console.palette), all_rated: true };
    let pipeline = Pipeline { inputs: &inputs, selection: &arguments.selection, options: &arguments.work };
    pipeline.run(console, arguments, &mut report);
    report.writer.finish(&mut console.out, &console.failures);
    Status::success_if(report.all_rated)
}

impl Worker for Arguments {
    type Prepared = ();
    /// `None` for a level whose searches Ctrl-C may have cut short.
    type Output = Option<RateRecord>;

    fn prepare(&self, _: &Input, _: &mut Document) -> Result<(), Failure> {
        Ok(())
    }

    fn work(&self, file: &File<'_, ()>, level: Level) -> Option<RateRecord> {
        let cancel = limits::interruption();
        let rated = level.puzzle().map(|puzzle| rate::measure(&puzzle, self.work_limit, cancel));
        (!cancel.is_cancelled()).then(|| RateRecord::new(&file.document, &level, rated))
    }

    fn batching(&self, levels: usize) -> Batching {
        limits::batching(levels)
    }
}

struct RateConsumer {
    writer: RateWriter,
    all_rated: bool,
}

impl Consumer<Arguments> for RateConsumer {
    fn level(&mut self, console: &mut Console, _: &File<'_, ()>, record: Option<RateRecord>) {
        if let Some(record) = record {
            self.all_rated &= record.difficulty.is_some();
            self.writer.level(&mut console.out, record);
        }
    }

    fn close(&mut self, console: &mut Console, file: &File<'_, ()>, _: ShardPart) {
        self.writer.file_done(&mut console.out, &file.document);
        file_failure(&file.document).into_iter().for_each(|failure| console.fail(failure));
    }
}
