//! Changing a level file and its side files in place.

use std::fs;
use std::path::{Path, PathBuf};

use super::advice::refusal_message;
use super::input::Input;
use super::lock::Lock;
use super::names;
use super::write::{Expecting, Staged, ensure_unchanged, replaceable, write_failure};
use crate::format::{Document, Refusal, SolutionChange};
use crate::report::Failure;
use crate::wording::listed;

/// Each level that is left out of a save costs one more reading of the file.
const MAX_SKIPPED: usize = 20;

/// The change to one of a document's files.
struct Replacement {
    path: PathBuf,
    old: Vec<u8>,
    new: Staged,
    /// A side file with nothing left in it would count as a solution with no moves, so it is removed.
    is_emptied: bool,
}

impl Input {
    fn own_path(&self) -> Result<&Path, Failure> {
        self.path.as_deref().ok_or_else(|| Failure::at(&self.name, "standard input cannot be changed in place"))
    }

    /// Fails early if the file is known to be unwritable.
    pub(crate) fn check_writable(&self) -> Result<(), Failure> {
        let path = self.own_path()?;
        match replaceable(path) {
            // A read-only file may still get solutions through its side file.
            Err(error) if !path.is_file() || self.side_files().is_empty() => Err(write_failure(path, &error)),
            _ => Ok(()),
        }
    }

    /// Changes solutions in the file as it is now, provided that their levels are still those of `read`.
    /// So a run can save more than once, and several runs can share a file.
    pub(crate) fn store_solutions(&self, read: &Document, changes: &[SolutionChange]) -> Result<Document, Failure> {
        let refused = |why: &dyn std::fmt::Display| Failure::at(&self.name, format!("no solution was stored: {why}"));
        self.check_writable()?;
        // Locked before the file is read, so that runs take turns and none has to start again.
        let _locks = self.lock(&self.writable_targets()?)?;
        let old = self.load()?.ok_or_else(|| refused(&"the file has no levels any more"))?;
        let has_changed = |index: usize| index >= old.len() || !old.level(index).has_same_content(&read.level(index));
        if let Some(change) = changes.iter().find(|change| has_changed(change.level)) {
            return Err(refused(&format_args!("level {} has changed on disk since it was read", change.level + 1)));
        }
        let (new, skipped) =
            with_solutions_that_fit(&old, changes.to_vec()).map_err(|refusal| refused(&refusal_message(&refusal)))?;
        commit(self.stage(&old, &new)?)?;
        if skipped.is_empty() {
            return Ok(new);
        }
        let numbers = listed(&skipped);
        let advice =
            format!("level {numbers} could not be changed without disturbing its text; `sokotool fmt` may help");
        Err(Failure::at(&self.name, advice))
    }

    /// Writes those files of `new` that differ from `old`, which is what was read.
    pub(crate) fn save(&self, old: &Document, new: &Document) -> Result<(), Failure> {
        let replacements = self.stage(old, new)?;
        let targets: Vec<_> = replacements.iter().map(|replacement| replacement.new.target.clone()).collect();
        let _locks = self.lock(&targets)?;
        commit(replacements)
    }

    /// Those of the file and its side files that can be replaced, with links followed.
    fn writable_targets(&self) -> Result<Vec<PathBuf>, Failure> {
        let mut files = self.side_files();
        files.push(self.own_path()?.to_owned());
        Ok(files.iter().filter(|path| replaceable(path).is_ok()).map(|path| names::link_target(path)).collect())
    }

    fn lock(&self, targets: &[PathBuf]) -> Result<Vec<Lock>, Failure> {
        Lock::acquire_all(targets).map_err(|error| Failure::io(&self.name, "write it", &error))
    }

    fn stage(&self, old: &Document, new: &Document) -> Result<Vec<Replacement>, Failure> {
        let own_path = self.own_path()?;
        let mut replacements = Vec::new();
        for (index, (old_source, new_source)) in old.sources().iter().zip(new.sources()).enumerate() {
            let old = old_source.bytes();
            let bytes = new_source.bytes();
            if old == bytes {
                continue;
            }
            let is_side_file = index > 0;
            let path = if is_side_file { self.side_file_named(old_source.name())? } else { own_path.to_owned() };
            let new = Staged::new(&path, &bytes).map_err(|error| write_failure(&path, &error))?;
            replacements.push(Replacement {
                path,
                old,
                new,
                is_emptied: is_side_file && bytes.trim_ascii().is_empty(),
            });
        }
        Ok(replacements)
    }

    fn side_file_named(&self, name: &str) -> Result<PathBuf, Failure> {
        let path = self.side_files().into_iter().find(|path| names::shown(path) == name);
        path.ok_or_else(|| Failure::at(name, "cannot write it: it was removed since it was read"))
    }
}

/// Replaces the files, but only if all are as they were read. The caller holds their locks.
fn commit(replacements: Vec<Replacement>) -> Result<(), Failure> {
    for Replacement { path, old, .. } in &replacements {
        ensure_unchanged(path, Expecting::Bytes(old)).map_err(|error| write_failure(path, &error))?;
    }
    for Replacement { path, new, is_emptied, .. } in replacements {
        new.rename().map_err(|error| write_failure(&path, &error))?;
        if is_emptied {
            fs::remove_file(&path).map_err(|error| Failure::io(&names::shown(&path), "remove it", &error))?;
        }
    }
    Ok(())
}

/// Applies the changes, skipping each level whose layout has no place for a solution. Also returns their numbers.
fn with_solutions_that_fit(
    old: &Document,
    mut changes: Vec<SolutionChange>,
) -> Result<(Document, Vec<String>), Refusal> {
    let mut skipped = Vec::new();
    loop {
        match old.with_solutions(&changes) {
            Err(Refusal::WouldAlterLevel(number))
                if skipped.len() < MAX_SKIPPED && changes.iter().any(|change| change.level + 1 == number) =>
            {
                changes.retain(|change| change.level + 1 != number);
                skipped.push(number.to_string());
            }
            result => return result.map(|new| (new, skipped)),
        }
    }
}
