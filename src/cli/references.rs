//! `--against` and `--same`: levels that others are compared with, and that are not worked on themselves.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Console;
use super::options::{Choices, Jobs, ReadOptions, WorkOptions, find_others, one_of};
use super::pipeline::{Consumer, File, Pipeline, ShardPart, Worker};
use super::selection::Selection;
use crate::analysis::{Facts, Sameness};
use crate::files::{Input, Role, file_failure};
use crate::format::Document;
use crate::level::Level;
use crate::report::Failure;

const SAMENESS: Choices<Sameness> = &[
    (Sameness::Exact, "exact", "The same cells in play, and the player on the same one"),
    (Sameness::Turned, "turned", "That, once a board is turned or mirrored"),
    (Sameness::Reach, "reach", "That, wherever within walking reach the player stands"),
];

#[derive(clap::Args)]
#[command(next_help_heading = "Comparing levels")]
pub(super) struct Comparing {
    /// Compare with the levels in this file or folder too, without checking, counting or writing them
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,
    /// What counts as a duplicate
    #[arg(long, value_name = "WHAT", default_value = "reach", value_parser = one_of(SAMENESS))]
    pub(super) same: Sameness,
}

impl Comparing {
    pub(super) fn has_references(&self) -> bool {
        !self.against.is_empty()
    }

    /// See [`find_references`].
    pub(super) fn references(
        &self,
        read: &ReadOptions,
        own: &[Input],
        output: Option<&Path>,
        console: &mut Console,
    ) -> Vec<Input> {
        find_references(&self.against, read, own, output, console)
    }
}

/// The files at `paths`, but for those among `own`, which would only repeat themselves, and for the `output` of an
/// earlier run that a folder holds.
pub(super) fn find_references(
    paths: &[PathBuf],
    read: &ReadOptions,
    own: &[Input],
    output: Option<&Path>,
    console: &mut Console,
) -> Vec<Input> {
    if paths.is_empty() {
        return Vec::new();
    }
    let real_path = |input: &Input| input.path.as_ref()?.canonicalize().ok();
    let own: HashSet<PathBuf> = own.iter().filter_map(real_path).collect();
    let mut references = find_others(read.finder(|_| {}), paths, console);
    references.retain(|input| input.role != Role::Orphan && real_path(input).is_none_or(|path| !own.contains(&path)));
    for replaced in references.extract_if(.., |input| output.is_some_and(|path| input.is_file(path))) {
        if replaced.is_named {
            console
                .fail(Failure::at(&replaced.name, "a file under `--against` is not written; name another `--output`"));
        }
    }
    references
}

pub(super) fn key_of(level: &Level, sameness: Sameness) -> Option<u64> {
    Facts::of(level.board()).fingerprint.map(|fingerprint| fingerprint.key(sameness))
}

/// Finds the key of each reference.
pub(super) struct KeyReader(pub(super) Sameness);

impl Worker for KeyReader {
    type Prepared = ();
    /// With the level's number.
    type Output = Option<(u64, usize)>;

    fn prepare(&self, input: &Input, document: &mut Document) -> Result<(), Failure> {
        input.prefer_standard_symbols(document)
    }

    fn work(&self, _: &File<'_, ()>, level: Level) -> Self::Output {
        Some((key_of(&level, self.0)?, level.number()))
    }
}

/// What a command remembers of its references.
pub(super) trait Memory<W: Worker> {
    fn open(&mut self, file: &File<'_, W::Prepared>);

    fn remember(&mut self, file: &File<'_, W::Prepared>, level: W::Output);
}

/// Takes every level of `references` through `worker` and into `memory`. Each shard needs them all.
pub(super) fn read_references<W: Worker>(
    references: &[Input],
    jobs: Jobs,
    worker: &W,
    memory: &mut impl Memory<W>,
    console: &mut Console,
) {
    if !references.is_empty() {
        let options = WorkOptions { jobs, shard: None };
        let pipeline = Pipeline { inputs: references, selection: &Selection::default(), options: &options };
        pipeline.run(console, worker, &mut Remembering(memory));
    }
}

struct Remembering<'a, M>(&'a mut M);

impl<W: Worker, M: Memory<W>> Consumer<W> for Remembering<'_, M> {
    fn open(&mut self, file: &File<'_, W::Prepared>) {
        self.0.open(file);
    }

    fn level(&mut self, _: &mut Console, file: &File<'_, W::Prepared>, level: W::Output) {
        self.0.remember(file, level);
    }

    fn close(&mut self, console: &mut Console, file: &File<'_, W::Prepared>, _: ShardPart) {
        file_failure(&file.document).into_iter().for_each(|failure| console.fail(failure));
    }
}
