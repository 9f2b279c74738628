//! Safe writes: whatever happens, a file is either all old or all new, and no other run's change is overwritten.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::lock::{Lock, retry_while_in_use};
use super::{names, stream};
use crate::report::Failure;

/// What the file must hold for a write to go ahead.
#[derive(Clone, Copy)]
pub(crate) enum Expecting<'a> {
    Anything,
    #[cfg(any(feature = "tui", feature = "web"))]
    NoFile,
    /// The bytes that were read from it.
    Bytes(&'a [u8]),
}

/// Gives `path` the content `bytes`, keeping its permissions and any link to it.
pub(crate) fn write(path: &Path, bytes: &[u8], expecting: Expecting<'_>) -> Result<(), Failure> {
    let written = match expecting {
        Expecting::Anything if stream::is_stream(path) => stream::write(path, bytes),
        _ => replace(path, bytes, expecting),
    };
    written.map_err(|error| write_failure(path, &error))
}

pub(super) fn write_failure(path: &Path, error: &io::Error) -> Failure {
    Failure::io(&names::shown(path), "write it", error)
}

fn replace(path: &Path, bytes: &[u8], expecting: Expecting<'_>) -> io::Result<()> {
    let staged = Staged::new(path, bytes)?;
    let _lock = Lock::acquire(&staged.target)?;
    ensure_unchanged(&staged.target, expecting)?;
    staged.rename()
}

/// The metadata of the file that a write would replace, if there is one.
pub(super) fn replaceable(path: &Path) -> io::Result<Option<fs::Metadata>> {
    match path.metadata() {
        Ok(metadata) if metadata.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(metadata) if !metadata.is_file() => Err(io::Error::other("a pipe or device cannot be changed in place")),
        Ok(metadata) if metadata.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(metadata) => Ok(Some(metadata)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Fails unless the file is as expected. The answer holds only as long as the file's [`Lock`] does.
pub(super) fn ensure_unchanged(path: &Path, expecting: Expecting<'_>) -> io::Result<()> {
    let has_changed = match expecting {
        Expecting::Anything => false,
        #[cfg(any(feature = "tui", feature = "web"))]
        Expecting::NoFile => path.exists(),
        Expecting::Bytes(old) => !path.is_file() || fs::read(path)? != old,
    };
    if has_changed { Err(io::Error::other("it has changed on disk since it was read")) } else { Ok(()) }
}

/// New content, safely on the disk in a temporary file beside its target.
pub(super) struct Staged {
    /// Where any links lead.
    pub(super) target: PathBuf,
    temporary: TempPath,
}

impl Staged {
    pub(super) fn new(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let old = replaceable(path)?;
        let target = names::link_target(path);
        // Created as any new file is, so that the umask applies.
        let create = |name: &Path| fs::File::create_new(name);
        let mut new =
            tempfile::Builder::new().prefix(".sokotool-").suffix(".tmp").make_in(names::folder_of(&target), create)?;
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
        Ok(Self { target, temporary: new.into_temp_path() })
    }

    /// The caller holds the target's [`Lock`], and has called [`ensure_unchanged`] under it.
    pub(super) fn rename(mut self) -> io::Result<()> {
        retry_while_in_use(|| fs::rename(&self.temporary, &self.target))?;
        self.temporary.disable_cleanup(true);
        Ok(())
    }
}
