//! Safe writes: whatever happens, a file is either all old or all new.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::input::Input;
use super::names;
use crate::format::{Document, Refusal, SolutionChange};
use crate::report::Failure;
use crate::wording::listed;

/// Each level that is left out of a save costs one more reading of the file.
const MOST_SKIPPED: usize = 20;

/// What the file must hold for a write to go ahead.
#[derive(Clone, Copy)]
pub(crate) enum Expecting<'a> {
    Anything,
    NoFile,
    /// The bytes that were read from it.
    Bytes(&'a [u8]),
}

/// Gives `path` the content `bytes`, keeping its permissions and any link to it.
pub(crate) fn write(path: &Path, bytes: &[u8], expecting: Expecting<'_>) -> Result<(), Failure> {
    replace(&link_target(path), bytes, expecting).map_err(|error| Failure::io(&names::shown(path), "write it", &error))
}

/// Unlike `canonicalize`, this follows a link to a file that does not exist yet.
fn link_target(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return path.to_owned();
    }
    let chain =
        std::iter::successors(Some(path.to_owned()), |path| Some(names::folder_of(path).join(path.read_link().ok()?)));
    chain.take(MOST_LINKS).last().unwrap_or_default()
}

fn replace(path: &Path, bytes: &[u8], expecting: Expecting<'_>) -> io::Result<()> {
    let old = match path.metadata() {
        // A device or a pipe is written to, not replaced.
        Ok(metadata) if !metadata.is_file() => return fs::write(path, bytes),
        Ok(metadata) if metadata.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Ok(metadata) => Some(metadata),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    // Created as any new file is, so that the umask applies.
    let create = |name: &Path| fs::File::create_new(name);
    let mut new =
        tempfile::Builder::new().prefix(".sokotool-").suffix(".tmp").make_in(names::folder_of(path), create)?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only a privileged user can keep another's ownership.
            let _ = fchown(new.as_file(), Some(old.uid()), Some(old.gid()));
        }
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file_mut().write_all(bytes)?;
    new.as_file().sync_all()?;
    if fs::read(new.path())? != bytes {
        return Err(io::Error::other("the new text did not read back from the disk"));
    }
    let has_changed = match expecting {
        Expecting::Anything => false,
        Expecting::NoFile => path.exists(),
        Expecting::Bytes(old) => !path.exists() || fs::read(path)? != old,
    };
    if has_changed {
        return Err(io::Error::other("it has changed on disk since it was read"));
    }
    new.persist(path).map(drop).map_err(|failed| failed.error)
}

impl Input {
    fn own_path(&self) -> Result<&Path, Failure> {
        self.path.as_deref().ok_or_else(|| Failure::at(&self.name, "standard input cannot be changed in place"))
    }

    /// Fails early where [`Input::save`] plainly would.
    pub(crate) fn check_writable(&self) -> Result<(), Failure> {
        let is_locked = self.own_path()?.metadata().is_ok_and(|metadata| metadata.permissions().readonly());
        if is_locked && self.side_files().is_empty() {
            Err(Failure::at(&self.name, "cannot write it: it is read-only"))
        } else {
            Ok(())
        }
    }

    /// Changes solutions in the file as it is now, provided that their levels are still those of `read`.
    /// So a run can save more than once, and several runs can share a file.
    pub(crate) fn store_solutions(&self, read: &Document, changes: &[SolutionChange]) -> Result<Document, Failure> {
        let refused = |why: &dyn std::fmt::Display| Failure::at(&self.name, format!("no solution was stored: {why}"));
        // The file itself is replaced, so its folder is what can be locked. Not every system allows that.
        let _turn =
            fs::File::open(names::folder_of(self.own_path()?)).and_then(|folder| folder.lock().map(|()| folder));
        let old = self.load()?.ok_or_else(|| refused(&"the file has no levels any more"))?;
        if let Some(change) = changes.iter().find(|change| {
            change.level >= old.len() || !old.level(change.level).says_the_same(&read.level(change.level))
        }) {
            return Err(refused(&format_args!("level {} has changed on disk since it was read", change.level + 1)));
        }
        // A level whose layout has no place for a solution does not cost the others theirs.
        let (mut changes, mut skipped) = (changes.to_vec(), Vec::new());
        let new = loop {
            match old.with_solutions(&changes) {
                Ok(new) => break new,
                Err(Refusal::Disturbed(number))
                    if skipped.len() < MOST_SKIPPED
                        && changes.extract_if(.., |change| change.level + 1 == number).count() > 0 =>
                {
                    skipped.push(number.to_string())
                }
                Err(refusal) => return Err(refused(&refusal)),
            }
        };
        self.save(&old, &new)?;
        let advice = || {
            format!(
                "level {} could not be changed without disturbing its text; `sokotool fmt` may help",
                listed(&skipped)
            )
        };
        if skipped.is_empty() { Ok(new) } else { Err(Failure::at(&self.name, advice())) }
    }

    /// Writes those files of `new` that differ from `old`, which is what was read.
    pub(crate) fn save(&self, old: &Document, new: &Document) -> Result<(), Failure> {
        let path = self.own_path()?.to_owned();
        let files = std::iter::once((path, false)).chain(self.side_files().into_iter().map(|side| (side, true)));
        for ((path, is_side_file), (old, new)) in files.zip(old.sources().iter().zip(new.sources())) {
            let (old, new) = (old.bytes(), new.bytes());
            if old != new {
                write(&path, &new, Expecting::Bytes(&old))?;
                // A side file with nothing left in it would count as a solution with no moves.
                if is_side_file && new.trim_ascii().is_empty() {
                    fs::remove_file(&path).map_err(|error| Failure::at(&path.to_string_lossy(), error.to_string()))?;
                }
            }
        }
        Ok(())
    }
}
