//! The interface of rules that compare a level with earlier ones.

use super::{Checked, Problem, RelatedPlace, Settings};
use crate::format::Document;
use crate::source::LineColumn;

/// Which earlier levels a rule compares a level with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ComparisonScope {
    /// Those of the same file. The rule starts each file with a new state.
    File,
    /// Those of every file of the run, and of its references.
    Run,
}

/// What a rule compares. It is found for every level, but only while some rule asks for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    Fingerprint,
    Shape,
    Title,
}

/// What a rule remembers of earlier levels. It gets the levels in order, on one thread.
pub(super) trait Comparison: Send + Sync {
    /// Called before the first level of each file for which the rule is on.
    fn open(&mut self, _document: &Document) {}

    /// Remembers a level of a reference, which is not checked itself.
    fn remember(&mut self, _level: &mut Checked, _settings: &Settings) {}

    /// Compares `level` with the earlier levels, and remembers it.
    ///
    /// This is called for every level, so parse the level again, with [`Checked::reread`], only for a finding.
    fn compare(&mut self, document: &Document, level: &mut Checked, settings: &Settings) -> Option<Problem>;
}

/// Where the levels that a rule remembers are. There may be millions, so little is kept of each.
#[derive(Default)]
pub(super) struct Places {
    places: Vec<Place>,
    /// Each file, with the number of places when it was opened.
    files: Vec<(usize, String)>,
}

struct Place {
    level: u32,
    line: u32,
    column: u32,
}

impl Places {
    pub(super) fn open(&mut self, document: &Document) {
        self.places.reserve(document.len());
        self.files.push((self.places.len(), document.name().to_owned()));
    }

    #[inline]
    pub(super) fn push(&mut self, level: &Checked) {
        let LineColumn { line, column } = level.place;
        self.places.push(Place { level: level.number as u32, line: line as u32, column: column as u32 });
    }

    /// The place that was pushed as number `index`, from 0.
    pub(super) fn get(&self, index: usize, message: String) -> RelatedPlace {
        let Place { level, line, column } = self.places[index];
        let opened = &self.files[..self.files.partition_point(|&(start, _)| start <= index)];
        RelatedPlace {
            path: opened.last().map(|(_, path)| path.clone()).unwrap_or_default(),
            level: level as usize,
            place: LineColumn { line: line as usize, column: column as usize },
            message,
        }
    }
}
