//! Taking every level of many files through a command: read and worked on in parallel, reported in order.

use std::sync::Arc;

use super::Console;
use super::limits::interruption;
use super::options::{Shard, WorkOptions, nothing_found};
use super::ordered::{ordered, with_threads};
use super::selection::Selection;
use crate::files::Input;
use crate::format::Document;
use crate::level::Level;
use crate::report::Failure;

/// Bytes of files that are read ahead, for each thread.
const READ_AHEAD: u64 = 1 << 19;

/// See [`Worker::pace`].
pub(super) const QUICK_PACE: (usize, u64) = (512, 8);

pub(super) struct File<'a, P> {
    pub(super) input: &'a Input,
    pub(super) document: Document,
    pub(super) prepared: P,
}

/// What this run has of a file.
#[derive(Clone, Copy)]
pub(super) struct Share {
    /// What concerns the file as a whole is for this shard to report.
    pub(super) owns_file: bool,
}

/// The half of a command that runs on any thread.
pub(super) trait Worker: Sync {
    type Prepared: Send + Sync;
    type Output: Send;

    fn prepare(&self, input: &Input, document: &mut Document) -> Result<Self::Prepared, Failure>;

    fn work(&self, file: &File<'_, Self::Prepared>, level: Level) -> Self::Output;

    /// How many levels of a file make one task, and how many tasks a thread may run ahead.
    fn pace(&self, _levels: usize) -> (usize, u64) {
        QUICK_PACE
    }
}

/// The half of a command that sees everything in order.
pub(super) trait Consumer<W: Worker> {
    fn open(&mut self, _file: &File<'_, W::Prepared>) {}

    fn level(&mut self, console: &mut Console, file: &File<'_, W::Prepared>, output: W::Output);

    fn close(&mut self, console: &mut Console, file: &File<'_, W::Prepared>, share: Share);
}

struct Task<'a, P> {
    file: Arc<File<'a, P>>,
    indices: Vec<usize>,
    opens: bool,
    closes: Option<Share>,
    /// The bytes of input that this task stands for.
    bytes: f64,
}

pub(super) struct Pipeline<'a> {
    pub(super) inputs: &'a [Input],
    pub(super) selection: &'a Selection,
    pub(super) options: &'a WorkOptions,
}

impl<'a> Pipeline<'a> {
    pub(super) fn run<W: Worker>(&self, console: &mut Console, worker: &W, consumer: &mut impl Consumer<W>) {
        let (jobs, selection) = (self.options.jobs.count(), self.selection);
        let load = |input: &'a Input| {
            let Some(mut document) = input.load()? else { return Ok(None) };
            let prepared = worker.prepare(input, &mut document)?;
            let indices = if document.is_empty() { Vec::new() } else { selection.indices(&document)? };
            Ok(Some((File { input, document, prepared }, indices)))
        };
        let work = |task: Result<Task<'a, W::Prepared>, Failure>| {
            task.map(|task| {
                (
                    Vec::from_iter(
                        task.indices
                            .iter()
                            .take_while(|_| !interruption().is_cancelled())
                            .map(|&index| worker.work(&task.file, task.file.document.level(index))),
                    ),
                    task,
                )
            })
        };
        let total: f64 = self.inputs.iter().map(|input| input.size.max(1) as f64).sum();
        let (mut position, mut bytes, mut levels, mut met_any) = (0, 0.0, 0, false);
        with_threads(jobs, |scope| {
            let weighed = self
                .inputs
                .iter()
                .take_while(|_| !interruption().is_cancelled())
                .map(|input| (input, input.size.clamp(READ_AHEAD / 64, READ_AHEAD * jobs as u64 / 2)));
            let files = ordered(scope, weighed, READ_AHEAD * jobs as u64, &load).filter_map(Result::transpose);
            let tasks = files.flat_map(|loaded| {
                let (tasks, failure) = match loaded {
                    Ok((file, indices)) => (Some(self.split(file, indices, &mut position, worker)), None),
                    Err(failure) => (None, Some((Err(failure), 1))),
                };
                tasks
                    .into_iter()
                    .flatten()
                    .map(|task| (task.file.input.size / READ_AHEAD * u64::from(task.opens) + 1, task))
                    .map(|(weight, task)| (Ok(task), weight))
                    .chain(failure)
            });
            for done in ordered(scope, tasks, worker.pace(0).1 * jobs as u64, &work) {
                let Some((outputs, task)) = console.accept(done) else { continue };
                met_any |= !task.file.document.may_be_empty;
                if task.opens {
                    consumer.open(&task.file);
                }
                (bytes, levels) = (bytes + task.bytes, levels + outputs.len());
                outputs.into_iter().for_each(|output| consumer.level(console, &task.file, output));
                task.closes.inspect(|&share| consumer.close(console, &task.file, share));
                console.pass_on();
                console.progress(bytes / total, levels);
            }
        });
        console.end_progress();
        if interruption().is_cancelled() {
            console.fail(Failure::new("interrupted; only what was finished is reported"));
        } else if !met_any && !self.inputs.is_empty() && console.failures.is_empty() {
            console.fail(nothing_found());
        }
    }

    /// Cuts this shard's part of a file into tasks. `position` counts the levels of the whole run.
    fn split<W: Worker>(
        &self,
        file: File<'a, W::Prepared>,
        mut indices: Vec<usize>,
        position: &mut usize,
        worker: &W,
    ) -> impl Iterator<Item = Task<'a, W::Prepared>> + use<'a, W> {
        let (shard, first) = (self.options.shard.unwrap_or(Shard::WHOLE), *position);
        *position += indices.len();
        let mut places = first..;
        indices.retain(|_| places.next().is_some_and(|place| shard.has(place)));
        let share = Share { owns_file: shard.has(first) };
        let size = worker.pace(indices.len()).0;
        let count = indices.len().div_ceil(size).max(1);
        let file = Arc::new(file);
        (0..count).map(move |number| Task {
            indices: indices.chunks(size).nth(number).unwrap_or_default().to_vec(),
            opens: number == 0,
            closes: (number + 1 == count).then_some(share),
            bytes: file.input.size.max(1) as f64 / count as f64,
            file: Arc::clone(&file),
        })
    }
}
