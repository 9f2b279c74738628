//! Taking every level of many files through a command: read and worked on in parallel, reported in order.

use std::sync::Arc;

use super::Console;
use super::limits::interruption;
use super::options::{Shard, WorkOptions};
use super::ordered::{ordered, with_threads};
use super::selection::Selection;
use crate::files::{Input, nothing_found};
use crate::format::Document;
use crate::level::Level;
use crate::report::{Failure, clean};

/// Bytes of files that are read ahead, for each thread.
const READ_AHEAD: u64 = 1 << 19;

/// How the levels of a file are handed to threads.
#[derive(Clone, Copy)]
pub(super) struct Batching {
    pub(super) levels_per_task: usize,
    /// How many tasks each thread may run ahead of the report.
    pub(super) tasks_ahead: u64,
}

pub(super) const DEFAULT_BATCHING: Batching = Batching { levels_per_task: 512, tasks_ahead: 8 };

pub(super) struct File<'a, P> {
    pub(super) input: &'a Input,
    pub(super) document: Document,
    pub(super) prepared: P,
}

/// This shard's part in a file.
#[derive(Clone, Copy)]
pub(super) struct ShardPart {
    /// What concerns the file as a whole is for this shard to report.
    pub(super) owns_file: bool,
}

/// The half of a command that runs on any thread.
pub(super) trait Worker: Sync {
    type Prepared: Send + Sync;
    type Output: Send;

    fn prepare(&self, input: &Input, document: &mut Document) -> Result<Self::Prepared, Failure>;

    fn work(&self, file: &File<'_, Self::Prepared>, level: Level) -> Self::Output;

    fn batching(&self, _levels: usize) -> Batching {
        DEFAULT_BATCHING
    }
}

/// The half of a command that sees everything in order.
pub(super) trait Consumer<W: Worker> {
    fn open(&mut self, _file: &File<'_, W::Prepared>) {}

    fn level(&mut self, console: &mut Console, file: &File<'_, W::Prepared>, output: W::Output);

    fn close(&mut self, console: &mut Console, file: &File<'_, W::Prepared>, part: ShardPart);
}

struct Task<'a, P> {
    file: Arc<File<'a, P>>,
    indices: Vec<usize>,
    opens: bool,
    closes: Option<ShardPart>,
    /// The bytes of input that this task stands for.
    bytes: f64,
}

pub(super) struct Pipeline<'a> {
    pub(super) inputs: &'a [Input],
    pub(super) selection: &'a Selection,
    pub(super) options: &'a WorkOptions,
}

/// A file, with the indices of its selected levels.
type Loaded<'a, P> = (File<'a, P>, Vec<usize>);

/// A task, with an output for each level that was finished.
struct Done<'a, W: Worker> {
    task: Task<'a, W::Prepared>,
    outputs: Vec<W::Output>,
}

impl<'a, W: Worker> Done<'a, W> {
    fn of(task: Task<'a, W::Prepared>, worker: &W) -> Self {
        let indices = task.indices.iter().take_while(|_| !interruption().is_cancelled());
        let outputs = indices.map(|&index| worker.work(&task.file, task.file.document.level(index))).collect();
        Self { task, outputs }
    }

    fn deliver(self, console: &mut Console, consumer: &mut impl Consumer<W>) {
        let Task { file, opens, closes, .. } = self.task;
        if opens {
            if let Some(notice) = &file.document.notice {
                console.note(&clean(&format!("In {}, {notice}.", file.input.name)));
            }
            consumer.open(&file);
        }
        for output in self.outputs {
            consumer.level(console, &file, output);
        }
        if let Some(part) = closes {
            consumer.close(console, &file, part);
        }
        console.flush_if_due();
    }
}

impl<P> Task<'_, P> {
    /// What the task counts for among those that run ahead. A file's first task is weighted by the file's size.
    fn weight(&self) -> u64 {
        if self.opens { self.file.input.size / READ_AHEAD + 1 } else { 1 }
    }
}

impl<'a> Pipeline<'a> {
    pub(super) fn run<W: Worker>(&self, console: &mut Console, worker: &W, consumer: &mut impl Consumer<W>) {
        let jobs = self.options.jobs.count();
        let load = |input: &'a Input| self.load(input, worker);
        let work = |task: Result<Task<'a, W::Prepared>, Failure>| task.map(|task| Done::of(task, worker));
        let mut position = 0;
        with_threads(jobs, |scope| {
            let read_ahead = READ_AHEAD * jobs as u64;
            let inputs = self.inputs.iter().take_while(|_| !interruption().is_cancelled());
            let inputs = inputs.map(|input| (input, input.size.clamp(READ_AHEAD / 64, read_ahead / 2)));
            let files = ordered(scope, inputs, read_ahead, &load).filter_map(Result::transpose);
            let tasks = files.flat_map(|loaded| {
                let (tasks, failure) = match loaded {
                    Ok((file, indices)) => (Some(self.split(file, indices, &mut position, worker)), None),
                    Err(failure) => (None, Some(failure)),
                };
                tasks.into_iter().flatten().map(Ok).chain(failure.map(Err))
            });
            let tasks = tasks.map(|task| {
                let weight = task.as_ref().map_or(1, Task::weight);
                (task, weight)
            });
            self.consume(console, ordered(scope, tasks, worker.batching(0).tasks_ahead * jobs as u64, &work), consumer);
        });
    }

    fn load<W: Worker>(&self, input: &'a Input, worker: &W) -> Result<Option<Loaded<'a, W::Prepared>>, Failure> {
        let Some(mut document) = input.load()? else { return Ok(None) };
        let prepared = worker.prepare(input, &mut document)?;
        let indices = if document.is_empty() { Vec::new() } else { self.selection.indices(&document)? };
        Ok(Some((File { input, document, prepared }, indices)))
    }

    /// Hands the results to `consumer` under a progress bar, and fails a run that was cut short or met no level file.
    fn consume<W: Worker>(
        &self,
        console: &mut Console,
        results: impl Iterator<Item = Result<Done<'a, W>, Failure>>,
        consumer: &mut impl Consumer<W>,
    ) {
        let total_bytes: f64 = self.inputs.iter().map(|input| input.size.max(1) as f64).sum();
        let mut bytes = 0.0;
        let mut levels = 0;
        let mut met_level_file = false;
        for result in results {
            let Some(done) = console.ok_or_report(result) else { continue };
            met_level_file |= !done.task.file.document.may_be_empty;
            bytes += done.task.bytes;
            levels += done.outputs.len();
            done.deliver(console, consumer);
            console.progress(bytes / total_bytes, levels);
        }
        console.end_progress();
        if interruption().is_cancelled() {
            console.fail(Failure::new("interrupted; only what was finished is reported"));
        } else if !met_level_file && !self.inputs.is_empty() && console.failures.is_empty() {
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
        let shard = self.options.shard.unwrap_or(Shard::WHOLE);
        let first = *position;
        *position += indices.len();
        let mut places = first..;
        indices.retain(|_| places.next().is_some_and(|place| shard.has(place)));
        let part = ShardPart { owns_file: shard.has(first) };
        let size = worker.batching(indices.len()).levels_per_task;
        let count = indices.len().div_ceil(size).max(1);
        let file = Arc::new(file);
        (0..count).map(move |number| Task {
            indices: indices.chunks(size).nth(number).unwrap_or_default().to_vec(),
            opens: number == 0,
            closes: (number + 1 == count).then_some(part),
            bytes: file.input.size.max(1) as f64 / count as f64,
            file: Arc::clone(&file),
        })
    }
}
