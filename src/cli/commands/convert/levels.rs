//! Reading the levels to convert, and leaving out those that are not wanted.

use std::path::PathBuf;

use super::Arguments;
use super::collection::Origin;
use super::duplicates::Duplicates;
use crate::board::Symmetry;
use crate::cli::pipeline::{Batching, Consumer, DEFAULT_BATCHING, File, ShardPart, Worker};
use crate::cli::references::key_of;
use crate::cli::{Console, limits};
use crate::files::Input;
use crate::files::advice::orphans_note;
use crate::files::file_failure;
use crate::format::{Document, Refusal};
use crate::level::{Level, Pack};
use crate::lint::Linter;
use crate::report::{Failure, clean};
use crate::wording::{counted, grouped};

pub(super) struct Converter<'a> {
    pub(super) arguments: &'a Arguments,
    pub(super) inputs: &'a [Input],
    /// The output is written in a legend.
    pub(super) writes_legend: bool,
}

/// A level that is kept, with its key if duplicates are to be dropped.
type Kept = Result<(Level, Option<u64>), Dropped>;

pub(super) enum Dropped {
    Invalid,
    Unproven,
}

impl Worker for Converter<'_> {
    type Prepared = Linter;
    type Output = Kept;

    fn prepare(&self, input: &Input, document: &mut Document) -> Result<Linter, Failure> {
        let reads_grid = document.parse_options.legend.is_some() && !self.arguments.path_arguments.read.names_format();
        if self.writes_legend && reads_grid {
            input.prefer_standard_symbols(document)?;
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
        let key = arguments.dedupe.then(|| key_of(&level, arguments.comparing.same)).flatten();
        let symmetry = arguments.symmetry();
        if symmetry != Symmetry::default() {
            level.transform(symmetry);
        }
        Ok((level, key))
    }
}

#[derive(Default)]
pub(super) struct ConvertedPacks {
    skips_invalid: bool,
    /// The file that the output replaces.
    replaced: Option<PathBuf>,
    /// What that file held when it was read, if it is also an input.
    pub(super) replaced_bytes: Option<Vec<u8>>,
    /// A pack for each file. That of the open file is the last, and has no header yet.
    pub(super) packs: Vec<Pack>,
    /// The file of each pack that is closed.
    pub(super) origins: Vec<Origin>,
    pub(super) duplicates: Duplicates,
    invalid: usize,
    unproven: usize,
}

impl ConvertedPacks {
    pub(super) fn new(skips_invalid: bool, replaced: Option<PathBuf>) -> Self {
        Self { skips_invalid, replaced, ..Self::default() }
    }

    fn keep(&mut self, level: Level) {
        if let Some(pack) = self.packs.last_mut() {
            pack.levels.push(level);
        }
    }

    pub(super) fn left_out(&self) -> String {
        let invalid = self.skips_invalid.then(|| format!("; left out {} with errors", counted(self.invalid, "level")));
        let unproven =
            (self.unproven > 0).then(|| format!("; left out {} not proved winnable", counted(self.unproven, "level")));
        invalid.into_iter().chain(unproven).chain(self.duplicates.summary()).collect()
    }
}

impl Consumer<Converter<'_>> for ConvertedPacks {
    fn open(&mut self, file: &File<'_, Linter>) {
        self.duplicates.open(file.document.name());
        self.packs.push(Pack::default());
    }

    fn level(&mut self, console: &mut Console, _: &File<'_, Linter>, kept: Kept) {
        match kept {
            Err(Dropped::Invalid) => self.invalid += 1,
            Err(Dropped::Unproven) => self.unproven += 1,
            Ok((level, key)) => match key.and_then(|key| self.duplicates.leave_out(&level, key, &mut self.packs)) {
                Some(note) => console.note(&note),
                None => self.keep(level),
            },
        }
    }

    fn close(&mut self, console: &mut Console, File { input, document, .. }: &File<'_, Linter>, _: ShardPart) {
        if self.replaced.as_ref().is_some_and(|path| input.is_file(path)) {
            self.replaced_bytes = Some(document.source().bytes());
            ensure_replaceable(document).unwrap_or_else(|failure| console.fail(failure));
        } else if let Some(refusal @ Refusal::StrayRows(_)) = document.refuses_rewrite() {
            console.note(&format!("In {}, {refusal}; `sokotool check` shows why.", clean(document.name())));
        }
        let levels = self.packs.pop().unwrap_or_default().levels;
        if document.may_be_empty {
            return;
        }
        misread_failure(document, &levels).into_iter().for_each(|failure| console.fail(failure));
        file_failure(document).into_iter().for_each(|failure| console.fail(failure));
        if let Some(note) = orphans_note(document) {
            console.note(&note);
        }
        self.packs.push(Pack::of(document, levels));
        self.origins.push(Origin::of(input, document));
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
