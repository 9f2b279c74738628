//! The interface of rules that compare a level with earlier ones.

use super::{Checked, Problem};
use crate::format::Document;

/// Which earlier levels a rule compares a level with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ComparisonScope {
    /// Those of the same file. The rule starts each file with a new state.
    File,
    /// Those of every file of the run.
    Run,
}

/// What a rule compares. It is found for every level, but only while some rule asks for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    Fingerprint,
    Title,
}

/// What a rule remembers of earlier levels. It gets the levels in order, on one thread.
pub(super) trait Comparison: Send + Sync {
    /// Called before the first level of each file for which the rule is on.
    fn open(&mut self, _document: &Document) {}

    /// Compares `level` with the earlier levels, and remembers it.
    ///
    /// This is called for every level, so parse the level again, with [`Checked::reread`], only for a finding.
    fn compare(&mut self, document: &Document, level: &Checked) -> Option<Problem>;
}
