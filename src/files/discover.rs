//! From the paths on a command line to the files to work on.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::{DirEntry, WalkBuilder};

use super::failures::{file_failure, nothing_found, orphan_failure};
use super::folders::{ConfigChoice, Folders};
use super::input::{Input, Role};
use super::names;
use crate::config::Profile;
use crate::format::Document;
use crate::natural_order::natural_order;
use crate::report::Failure;

/// What the command line changes in each file's settings.
type Adjust<'a> = Box<dyn Fn(&mut Profile) -> Result<(), String> + 'a>;

pub(crate) struct Finder<'a> {
    folders: Arc<Folders>,
    adjust: Adjust<'a>,
    pub(crate) stdin_name: Option<PathBuf>,
    pub(crate) force_exclude: bool,
    /// A walk also takes mails and web pages, as it does plain text.
    pub(crate) takes_mail: bool,
    /// The position in `inputs` of each file, by its real path.
    taken: HashMap<PathBuf, usize>,
    /// Until [`Finder::finish`], every side file is here as an orphan.
    inputs: Vec<Input>,
    failures: Vec<Failure>,
    excluded_any: bool,
}

pub(crate) struct Discovered {
    pub(crate) inputs: Vec<Input>,
    pub(crate) failures: Vec<Failure>,
    /// A path was excluded on purpose, so finding nothing is not a failure.
    pub(crate) excluded_any: bool,
}

/// The level files of a run that a side file lies beside, by the side file's absolute path.
type Namesakes = HashMap<PathBuf, Vec<Input>>;

impl<'a> Finder<'a> {
    pub(crate) fn new(config: &ConfigChoice, adjust: Adjust<'a>) -> Self {
        Self {
            folders: Arc::new(Folders::new(config)),
            adjust,
            stdin_name: None,
            force_exclude: false,
            takes_mail: false,
            taken: HashMap::new(),
            inputs: Vec::new(),
            failures: Vec::new(),
            excluded_any: false,
        }
    }

    /// Takes a path that the user named.
    pub(crate) fn add(&mut self, path: &Path) {
        let is_stdin = path == Path::new("-");
        let name = self.stdin_name.clone().filter(|_| is_stdin).unwrap_or_else(|| path.to_owned());
        let is_folder = !is_stdin && path.is_dir();
        if self.force_exclude && self.folders.is_in_excluded_tree(&name, is_folder) {
            self.excluded_any = true;
        } else if is_stdin {
            let input = self.input(&name, Role::Levels);
            self.take(input.map(|input| Input { path: None, ..input }));
        } else if is_folder {
            self.walk(path);
        } else if names::is_side_file(path) && path.is_file() {
            self.take(self.input(path, Role::Orphan));
        } else {
            self.take(self.input(path, Role::Levels));
        }
    }

    /// The one file that a command works on, which has a level.
    pub(crate) fn open(self, path: &Path) -> Result<(Input, Document), Failure> {
        let input = self.only(path)?.ok_or_else(nothing_found)?;
        if input.role == Role::Orphan {
            return Err(orphan_failure(&input));
        }
        let document = input.load()?.ok_or_else(nothing_found)?;
        file_failure(&document).map_or(Ok((input, document)), Err)
    }

    /// The input for one file that the user named; `None` if it is excluded. A side file stands for its level file.
    pub(crate) fn only(mut self, path: &Path) -> Result<Option<Input>, Failure> {
        if path.is_dir() {
            return Err(Failure::at(&path.to_string_lossy(), "this is a folder; name one level file"));
        }
        self.add(path);
        let mut found = self.finish();
        match found.inputs.pop() {
            None => found.failures.pop().map_or(Ok(None), Err),
            input => Ok(input),
        }
    }

    /// Matches side files with their levels, which is possible only when all the level files are known.
    pub(crate) fn finish(mut self) -> Discovered {
        if self.inputs.iter().any(|input| input.role == Role::Orphan) {
            let namesakes = self.namesakes();
            self.taken.clear();
            for input in std::mem::take(&mut self.inputs) {
                if input.role == Role::Orphan {
                    self.place_side_file(input, &namesakes);
                } else {
                    self.take(Ok(input));
                }
            }
        }
        Discovered { inputs: self.inputs, failures: self.failures, excluded_any: self.excluded_any }
    }

    fn namesakes(&self) -> Namesakes {
        let mut namesakes = Namesakes::new();
        for input in self.inputs.iter().filter(|input| input.role != Role::Orphan) {
            for side in input.side_files() {
                namesakes.entry(self.folders.resolve(&side)).or_default().push(input.clone());
            }
        }
        namesakes
    }

    fn place_side_file(&mut self, side: Input, namesakes: &Namesakes) {
        let Some(path) = &side.path else { return };
        let in_run = namesakes.get(&self.folders.resolve(path)).into_iter().flatten().find(|input| input.owns(path));
        let owner = in_run.cloned().or_else(|| self.owner_on_disk(path, side.is_named));
        match owner.and_then(|owner| owner.path) {
            None => self.take(Ok(side)),
            // Naming a side file means its level.
            Some(owner) if side.is_named => self.add(&owner),
            Some(_) => {}
        }
    }

    /// The input for a file, whether or not it is to be worked on.
    pub(crate) fn input(&self, path: &Path, role: Role) -> Result<Input, Failure> {
        let folder = self.folders.of(path);
        let name = names::shown(path);
        let mut profile = folder.config.clone()?.profile(&folder.resolve(path));
        (self.adjust)(&mut profile).map_err(Failure::new)?;
        let size = path.metadata().map_or(0, |metadata| metadata.len());
        Ok(Input { path: Some(path.to_owned()), name, role, is_named: true, size, profile, folder })
    }

    fn take(&mut self, input: Result<Input, Failure>) {
        match input {
            Ok(input) => self.take_once(input),
            Err(failure) => {
                if !self.failures.iter().any(|known| known.path == failure.path && known.message == failure.message) {
                    self.failures.push(failure);
                }
            }
        }
    }

    /// Takes a file once, even if it is named twice or also through a link.
    fn take_once(&mut self, input: Input) {
        match self.taken.entry(input.path.as_deref().map(names::absolute).unwrap_or_default()) {
            Entry::Vacant(entry) => {
                entry.insert(self.inputs.len());
                self.inputs.push(input);
            }
            Entry::Occupied(entry) => {
                let known = &mut self.inputs[*entry.get()];
                let is_named = known.is_named || input.is_named;
                // Side files lie beside one name of the file, and would go unchecked under another.
                if known.side_files().is_empty() && !input.side_files().is_empty() {
                    *known = input;
                }
                known.is_named = is_named;
            }
        }
    }

    /// The level file of a side file. It needs a known extension, unless the user named the side file.
    fn owner_on_disk(&self, side: &Path, is_named: bool) -> Option<Input> {
        let is_level_file = |path: &Path| names::is_level_file(path) || self.is_included(path);
        let mut others = self.folders.of(side).namesakes(side);
        others.retain(|path| !names::is_side_file(path) && (is_named || is_level_file(path)));
        others.sort_by_key(|path| !is_level_file(path));
        others.iter().filter_map(|path| self.input(path, Role::Levels).ok()).find(|input| input.owns(side))
    }

    fn is_included(&self, path: &Path) -> bool {
        let folder = self.folders.of(path);
        folder.config.as_ref().is_ok_and(|config| config.includes(folder.resolve(path)))
    }

    fn walk(&mut self, root: &Path) {
        if let Err(failure) = &self.folders.at(root).config {
            self.take(Err(failure.clone()));
        }
        let folders = Arc::clone(&self.folders);
        // A folder that the user named is walked even where the config excludes it.
        let applies_excludes = !folders.is_excluded(root, true);
        let is_wanted = move |entry: &DirEntry| {
            let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
            !(folders.is_ignored(entry.path(), is_folder)
                || applies_excludes && folders.is_excluded(entry.path(), is_folder))
        };
        let mut walk = WalkBuilder::new(root);
        walk.standard_filters(false).filter_entry(is_wanted).sort_by_file_name(name_order);
        for entry in walk.build() {
            match entry {
                Ok(entry) if is_file_or_broken_link(&entry) => self.found(entry.path()),
                Ok(_) => {}
                Err(error) => self.failures.push(walk_failure(&error, root)),
            }
        }
    }

    fn found(&mut self, path: &Path) {
        let role = if names::is_side_file(path) {
            Role::Orphan
        } else if self.is_included(path) {
            Role::Levels
        } else if names::is_plain_text(path) || self.takes_mail && names::is_mail(path) {
            Role::MaybeLevels
        } else if names::is_level_file(path) {
            Role::Levels
        } else {
            return;
        };
        self.take(self.input(path, role).map(|input| Input { is_named: false, ..input }));
    }
}

/// Case and white space only break ties.
fn name_order(a: &OsStr, b: &OsStr) -> Ordering {
    natural_order(&a.to_string_lossy(), &b.to_string_lossy()).then(a.cmp(b))
}

/// A broken link is kept so that it is reported. A pipe or device is not, since reading it could block.
fn is_file_or_broken_link(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| {
        kind.is_file() || kind.is_symlink() && entry.path().metadata().map_or(true, |target| target.is_file())
    })
}

fn walk_failure(error: &ignore::Error, place: &Path) -> Failure {
    match error {
        ignore::Error::WithPath { path, err } => walk_failure(err, path),
        ignore::Error::WithDepth { err, .. } => walk_failure(err, place),
        ignore::Error::Io(error) => Failure::io(&names::shown(place), "list it", &error.kind().into()),
        other => Failure::at(&names::shown(place), other.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_ordered_by_their_numbers_whatever_their_case_and_spaces() {
        let names = ["1 20", "3", "a.xsb", "a1.xsb", "A2.xsb", "a2.xsb", "a 3.xsb", "a010.xsb", "a II.xsb", "B.xsb"];
        for pair in names.windows(2) {
            assert_eq!(name_order(pair[0].as_ref(), pair[1].as_ref()), Ordering::Less, "{pair:?}");
        }
    }
}
