//! From the paths on a command line to the files to work on.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::WalkBuilder;

use super::folders::{ConfigChoice, Folders};
use super::input::{Input, Role};
use super::names;
use crate::config::Profile;
use crate::report::Failure;

/// What the command line changes in each file's settings.
type Adjust<'a> = Box<dyn Fn(&mut Profile) -> Result<(), String> + 'a>;

pub(crate) struct Finder<'a> {
    folders: Arc<Folders>,
    adjust: Adjust<'a>,
    pub(crate) stdin_name: Option<PathBuf>,
    pub(crate) force_exclude: bool,
    taken: HashSet<PathBuf>,
    pub(crate) inputs: Vec<Input>,
    pub(crate) failures: Vec<Failure>,
    /// A path was left out on purpose, so finding nothing is no failure.
    pub(crate) excluded_any: bool,
}

impl<'a> Finder<'a> {
    pub(crate) fn new(config: &ConfigChoice, adjust: Adjust<'a>) -> Self {
        let (folders, taken) = (Arc::new(Folders::new(config)), HashSet::new());
        Self {
            folders,
            adjust,
            stdin_name: None,
            force_exclude: false,
            taken,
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
        if self.force_exclude && is_excluded(&self.folders, &name, is_folder, true) {
            self.excluded_any = true;
        } else if is_stdin {
            let input = self.input(&name, Role::Levels);
            self.take(input.map(|input| Input { path: None, ..input }));
        } else if is_folder {
            self.walk(path);
        } else if names::is_side_file(path) && path.is_file() {
            let input = self.owner_of(path).map_or_else(|| self.input(path, Role::Orphan), Ok);
            match input {
                Ok(Input { path: Some(owner), role: Role::Levels, .. }) => self.add(&owner),
                other => self.take(other),
            }
        } else {
            self.take(self.input(path, Role::Levels));
        }
    }

    /// The input for a file, whether or not it is to be worked on.
    pub(crate) fn input(&self, path: &Path, role: Role) -> Result<Input, Failure> {
        let (folder, name) = (self.folders.of(path), names::shown(path));
        let mut profile = folder.config.clone()?.profile(&folder.resolve(path));
        (self.adjust)(&mut profile).map_err(Failure::new)?;
        let size = path.metadata().map_or(0, |metadata| metadata.len());
        Ok(Input { path: Some(path.to_owned()), name, role, is_named: true, size, profile, folder })
    }

    fn take(&mut self, input: Result<Input, Failure>) {
        match input {
            // A file that is named twice, or also through a link, is no duplicate of itself.
            Ok(input) => {
                let identity = input.path.as_ref().map(|path| path.canonicalize().unwrap_or_else(|_| path.clone()));
                if self.taken.insert(identity.unwrap_or_default()) {
                    self.inputs.push(input);
                }
            }
            Err(failure)
                if self.failures.iter().any(|known| known.path == failure.path && known.message == failure.message) => {
            }
            Err(failure) => self.failures.push(failure),
        }
    }

    /// The one-level file that a side file belongs to.
    fn owner_of(&self, side: &Path) -> Option<Input> {
        let mut others = self.folders.of(side).namesakes(side);
        others.retain(|path| !names::is_side_file(path));
        others.sort_by_key(|path| !names::is_level_file(path));
        let mut inputs = others.iter().filter_map(|path| self.input(path, Role::Levels).ok());
        inputs.find(|input| input.load().map_or(true, |document| document.is_some_and(|document| document.len() == 1)))
    }

    fn walk(&mut self, root: &Path) {
        if let Err(failure) = &self.folders.at(root).config {
            self.take(Err(failure.clone()));
        }
        let folders = Arc::clone(&self.folders);
        let mut walk = WalkBuilder::new(root);
        walk.require_git(false).sort_by_file_name(|a, b| {
            natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy()).then(a.cmp(b))
        });
        // A folder that the user named is walked even where the config excludes it.
        if !is_excluded(&folders, root, true, false) {
            walk.filter_entry(move |entry| {
                !is_excluded(&folders, entry.path(), entry.file_type().is_some_and(|kind| kind.is_dir()), false)
            });
        }
        for entry in walk.build() {
            match entry {
                Ok(entry)
                    if entry.file_type().is_some_and(|kind| {
                        kind.is_file()
                            || kind.is_symlink() && entry.path().metadata().map_or(true, |target| target.is_file())
                    }) =>
                {
                    self.found(entry.path())
                }
                Ok(_) => {}
                Err(error) => self.failures.push(walk_failure(&error, root)),
            }
        }
    }

    fn found(&mut self, path: &Path) {
        let folder = self.folders.of(path);
        let is_included =
            |path: &Path| folder.config.as_ref().is_ok_and(|config| config.includes(&folder.resolve(path)));
        let role = if names::is_side_file(path) {
            (folder.config.is_err()
                || !self
                    .owner_of(path)
                    .and_then(|owner| owner.path)
                    .is_some_and(|owner| names::is_level_file(&owner) || is_included(&owner)))
            .then_some(Role::Orphan)
        } else if is_included(path) {
            Some(Role::Levels)
        } else {
            names::is_level_file(path)
                .then(|| if names::is_plain_text(path) { Role::MaybeLevels } else { Role::Levels })
        };
        if let Some(role) = role {
            self.take(self.input(path, role).map(|input| Input { is_named: false, ..input }));
        }
    }
}

/// Whether the config that applies to `path` excludes it or, with `any_above`, a config further up does.
fn is_excluded(folders: &Folders, path: &Path, is_folder: bool, any_above: bool) -> bool {
    let absolute =
        if path.file_name().is_some() { folders.of(path).resolve(path) } else { folders.at(path).absolute.clone() };
    let configs = absolute
        .ancestors()
        .skip(1)
        .take(if any_above { usize::MAX } else { 1 })
        .map(|folder| folders.at(folder).config.clone());
    configs.flatten().any(|config| config.excludes(&absolute, is_folder))
}

fn walk_failure(error: &ignore::Error, place: &Path) -> Failure {
    match error {
        ignore::Error::WithPath { path, err } => walk_failure(err, path),
        ignore::Error::WithDepth { err, .. } => walk_failure(err, place),
        ignore::Error::Io(error) => Failure::io(&names::shown(place), "list it", &error.kind().into()),
        other => Failure::at(&names::shown(place), other.to_string()),
    }
}
