//! Changing a level file and its side files in place.

use std::fs;
use std::path::{Path, PathBuf};

use super::advice::refusal_message;
use super::input::Input;
use super::lock::Lock;
use super::names;
use super::write::{Expecting, Staged, ensure_unchanged, replaceable, write_failure};
use crate::format::{Document, Refusal, SolutionChange};
use crate::level::MoveList;
use crate::report::Failure;
use crate::wording::listed;

/// Each level that is left out of a save costs one more reading of the file.
const MAX_SKIPPED: usize = 20;

/// Where new solutions go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Placement {
    /// Into a side file if there is one, and else into the level file.
    Usual,
    /// Into a side file, which is created if need be. The level file is left alone.
    SideFile,
}

impl Placement {
    /// Why `document` takes no solutions in this way, if it takes none.
    pub(crate) fn refusal(self, document: &Document) -> Option<Refusal> {
        document.refuses_solutions().filter(|_| self == Self::Usual)
    }
}

/// The change to one of a document's files.
struct Replacement {
    path: PathBuf,
    /// `None` for a file that is created.
    old: Option<Vec<u8>>,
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

    /// Fails early if it is known that no solution can be stored.
    pub(crate) fn check_placement(&self, placement: Placement) -> Result<(), Failure> {
        match placement {
            Placement::Usual => self.check_writable(),
            Placement::SideFile if self.stem().is_some() => Ok(()),
            Placement::SideFile => Err(Failure::at(&self.name, "a pipe or standard input can have no side file")),
        }
    }

    /// [`Input::store_solutions_in`] the usual place.
    #[cfg(feature = "tui")]
    pub(crate) fn store_solutions(&self, read: &Document, changes: &[SolutionChange]) -> Result<Document, Failure> {
        self.store_solutions_in(Placement::Usual, read, changes)
    }

    /// Changes solutions in the file as it is now, provided that their levels are still those of `read`.
    /// So a run can save more than once, and several runs can share a file.
    pub(crate) fn store_solutions_in(
        &self,
        placement: Placement,
        read: &Document,
        changes: &[SolutionChange],
    ) -> Result<Document, Failure> {
        let refused = |why: &dyn std::fmt::Display| Failure::at(&self.name, format!("no solution was stored: {why}"));
        self.check_placement(placement)?;
        // Locked before the file is read, so that runs take turns and none has to start again.
        let _locks = self.lock(&self.writable_targets(placement)?)?;
        let side_files = if placement == Placement::SideFile { self.current_side_files() } else { self.side_files() };
        let alone = self.load_alone()?.ok_or_else(|| refused(&"the file has no levels any more"))?;
        let mut old = self.with_side_files(alone, &side_files)?;
        let needs_side_file = placement == Placement::SideFile && old.sources().len() == 1;
        let created = needs_side_file.then(|| self.add_new_side_file(&mut old)).transpose()?;
        let shares_lists = placement == Placement::SideFile || old.has_side_sections();
        let rebase = |change: &SolutionChange| {
            rebased(change, read, &old, shares_lists).ok_or_else(|| {
                refused(&format_args!("level {} has changed on disk since it was read", change.level + 1))
            })
        };
        let changes = changes.iter().map(rebase).collect::<Result<_, _>>()?;
        let (new, skipped) =
            with_solutions_that_fit(&old, changes).map_err(|refusal| refused(&refusal_message(&refusal)))?;
        commit(self.stage(&old, &new, &side_files, created.as_deref())?)?;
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
        let replacements = self.stage(old, new, &self.side_files(), None)?;
        let targets: Vec<_> = replacements.iter().map(|replacement| replacement.new.target.clone()).collect();
        let _locks = self.lock(&targets)?;
        commit(replacements)
    }

    /// Those of the file and its side files that can be replaced, with links followed.
    fn writable_targets(&self, placement: Placement) -> Result<Vec<PathBuf>, Failure> {
        let mut files = self.side_files();
        match placement {
            Placement::Usual => files.push(self.own_path()?.to_owned()),
            // The first name is enough for runs to take turns. If the file is there in another case, so is its lock.
            Placement::SideFile => {
                let is_known = |new: &PathBuf| files.iter().any(|known| known.as_os_str().eq_ignore_ascii_case(new));
                let new = self.new_side_files().next().filter(|new| !is_known(new));
                files.extend(new);
            }
        }
        Ok(files.iter().filter(|path| replaceable(path).is_ok()).map(|path| names::link_target(path)).collect())
    }

    fn lock(&self, targets: &[PathBuf]) -> Result<Vec<Lock>, Failure> {
        Lock::acquire_all(targets).map_err(|error| Failure::io(&self.name, "write it", &error))
    }

    /// `created` is the side file that `old` has and the disk does not.
    fn stage(
        &self,
        old: &Document,
        new: &Document,
        side_files: &[PathBuf],
        created: Option<&Path>,
    ) -> Result<Vec<Replacement>, Failure> {
        let own_path = self.own_path()?;
        let mut replacements = Vec::new();
        for (index, (old_source, new_source)) in old.sources().iter().zip(new.sources()).enumerate() {
            let old = old_source.bytes();
            let bytes = new_source.bytes();
            if old == bytes {
                continue;
            }
            let is_side_file = index > 0;
            let path = match created {
                _ if !is_side_file => own_path.to_owned(),
                Some(path) => path.to_owned(),
                None => side_file_named(side_files, old_source.name())?,
            };
            let new = Staged::new(&path, &bytes).map_err(|error| write_failure(&path, &error))?;
            replacements.push(Replacement {
                path,
                old: (!is_side_file || created.is_none()).then_some(old),
                new,
                is_emptied: is_side_file && bytes.trim_ascii().is_empty(),
            });
        }
        Ok(replacements)
    }
}

fn side_file_named(side_files: &[PathBuf], name: &str) -> Result<PathBuf, Failure> {
    let path = side_files.iter().find(|path| names::shown(path) == name);
    path.cloned().ok_or_else(|| Failure::at(name, "cannot write it: it was removed since it was read"))
}

/// `change`, which was made for `read`, for the file as it is `now`. `None` if its level has changed.
///
/// Where levels with the same rows share their lists, storing for one changes the others, so only the board counts.
fn rebased(change: &SolutionChange, read: &Document, now: &Document, shares_lists: bool) -> Option<SolutionChange> {
    let before = read.level(change.level);
    let level = now.level_by_number(change.level + 1)?;
    if level.has_same_content(&before) {
        return Some(change.clone());
    }
    if !shares_lists || level.board() != before.board() {
        return None;
    }
    let is_removed = |list: &MoveList| {
        let mut removed = change.removed.iter().map(|&index| &before.moves[index]);
        removed.any(|old| (old.extent.file > 0) == (list.extent.file > 0) && old.has_same_content(list))
    };
    let is_new = |new: &&MoveList| level.solutions().all(|known| known.text() != new.text());
    Some(SolutionChange {
        level: change.level,
        removed: (0..level.moves.len()).filter(|&index| is_removed(&level.moves[index])).collect(),
        added: change.added.iter().filter(is_new).cloned().collect(),
    })
}

/// Replaces the files, but only if all are as they were read. The caller holds their locks.
fn commit(replacements: Vec<Replacement>) -> Result<(), Failure> {
    for Replacement { path, old, .. } in &replacements {
        let expecting = old.as_deref().map_or(Expecting::NoFile, Expecting::Bytes);
        ensure_unchanged(path, expecting).map_err(|error| write_failure(path, &error))?;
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
