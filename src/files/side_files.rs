//! The files of solutions beside a level file: which belong to it, and where a new one goes.

use std::path::{Path, PathBuf};

use super::input::{Input, Role, read};
use super::{names, stream};
use crate::format::Document;
use crate::format::text::has_sections;
use crate::report::Failure;
use crate::source::Source;

/// The extensions for a new side file. The second is for when the first names a file that is not ours.
const NEW_EXTENSIONS: [&str; 2] = ["sol", "lurd"];
/// An old copy of a level file must not hide that a level has changed.
const BACKUP_ENDINGS: [&str; 5] = [".bak", ".old", ".orig", ".tmp", "~"];

impl Input {
    /// The solution files of the same name that were there when the run began.
    pub(crate) fn side_files(&self) -> Vec<PathBuf> {
        self.namesakes().filter(|path| names::is_side_file(path)).collect()
    }

    /// Like [`Input::side_files`], with those that this run or another has created since.
    pub(super) fn current_side_files(&self) -> Vec<PathBuf> {
        let mut paths = self.side_files();
        for new in self.new_side_files().filter(|path| path.is_file()) {
            if !paths.iter().any(|known| known.as_os_str().eq_ignore_ascii_case(&new)) {
                paths.push(new);
            }
        }
        paths.sort();
        paths
    }

    /// The paths at which a side file may be created, the best first.
    pub(super) fn new_side_files(&self) -> impl Iterator<Item = PathBuf> {
        let beside =
            |path: &PathBuf| NEW_EXTENSIONS.map(|new| path.with_file_name(format!("{}.{new}", names::stem(path))));
        self.path.iter().flat_map(beside)
    }

    /// Whether the solutions in `side`, which has the same name, are for this file.
    ///
    /// Assumed true for a pipe, which can be read only once, and for an unreadable file, which is reported anyway.
    pub(super) fn owns(&self, side: &Path) -> bool {
        let is_owner =
            |document: Document| read_side_file(side).map_or(document.len() == 1, |side| is_for(&side, &document));
        self.path.as_deref().is_some_and(stream::is_special)
            || self.load_alone().map_or(true, |document| document.is_some_and(is_owner))
    }

    /// `document` with those of the side files at `paths` that are for it.
    pub(super) fn with_side_files(&self, document: Document, paths: &[PathBuf]) -> Result<Document, Failure> {
        self.with_side_sources(document, paths.iter().map(|path| read_side_file(path)))
    }

    /// `document` with those of `sides` that are for it.
    pub(super) fn with_side_sources(
        &self,
        mut document: Document,
        sides: impl Iterator<Item = Result<Source, Failure>>,
    ) -> Result<Document, Failure> {
        if document.is_empty() || self.role == Role::Orphan {
            return Ok(document);
        }
        for side in sides {
            let side = side?;
            if is_for(&side, &document) {
                document.attach_solutions(side);
            }
        }
        if document.orphan_sections().next().is_some() {
            self.share_with_namesakes(&mut document);
        }
        Ok(document)
    }

    /// Gives `document` an empty side file, and returns the path at which to create it.
    pub(super) fn add_new_side_file(&self, document: &mut Document) -> Result<PathBuf, Failure> {
        let path = self.new_side_files().find(|path| path.symlink_metadata().is_err()).ok_or_else(|| {
            Failure::at(&self.name, "no solution was stored: its `.sol` and `.lurd` files hold something else")
        })?;
        self.share_with_namesakes(document);
        document.attach_new_side_file(&names::shown(&path));
        Ok(path)
    }

    /// `levels.json` and `levels.csv` have the same side file, so each must know the levels of the other.
    fn share_with_namesakes(&self, document: &mut Document) {
        let is_backup = |path: &Path| BACKUP_ENDINGS.iter().any(|ending| names::shown(path).ends_with(ending));
        for path in self.namesakes().filter(|path| !names::is_side_file(path) && !is_backup(path)) {
            let name = names::shown(&path);
            let Ok(Some(bytes)) = read(&path, &name, None) else { continue };
            // The command line may have named a legend that is for this file alone, or for both.
            let configured = self.folder.config.iter().map(|config| config.profile(&self.folder.resolve(&path)));
            for profile in configured.chain([self.profile.clone()]) {
                document.share_side_files_with(&Document::read(&name, bytes.clone(), &profile.parse_options));
            }
        }
    }

    fn namesakes(&self) -> impl Iterator<Item = PathBuf> {
        self.path.iter().flat_map(|path| self.folder.namesakes(path))
    }
}

/// A side file that is not text counts as a broken solution; the board is still checked.
pub(super) fn read_side_file(path: &Path) -> Result<Source, Failure> {
    let name = names::shown(path);
    let bytes = read(path, &name, None)?.unwrap_or_default();
    Ok(Source::new(name, bytes, None))
}

/// Among several levels, only a side file with sections says which one a list is for.
fn is_for(side: &Source, document: &Document) -> bool {
    document.len() == 1 || !document.is_empty() && has_sections(side.text())
}
