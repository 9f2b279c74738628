//! Safe writes: whatever happens, a file is either all old or all new, and no other run's change is overwritten.

use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::lock::{Lock, retry_while_in_use};
use super::{names, stream};
use crate::report::Failure;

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
    let written = match expecting {
        Expecting::Anything if stream::is_stream(path) => stream::write(path, bytes),
        _ => replace(path, bytes, expecting),
    };
    written.map_err(|error| write_failure(path, &error))
}

/// Output that comes in parts. A regular file is replaced only by [`Appender::finish`].
pub(crate) struct Appender {
    path: PathBuf,
    destination: Destination,
}

enum Destination {
    Stream(Box<dyn Write>),
    File(Staging),
}

impl Appender {
    pub(crate) fn new(path: &Path) -> Result<Self, Failure> {
        let destination = if stream::is_stream(path) {
            stream::open_for_writing(path).map(Destination::Stream)
        } else {
            Staging::new(path).map(Destination::File)
        };
        Ok(Self { path: path.to_owned(), destination: destination.map_err(|error| write_failure(path, &error))? })
    }

    pub(crate) fn append(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        let appended = match &mut self.destination {
            Destination::Stream(stream) => stream.write_all(bytes).and_then(|()| stream.flush()),
            Destination::File(staging) => staging.append(bytes),
        };
        appended.map_err(|error| write_failure(&self.path, &error))
    }

    pub(crate) fn finish(self) -> Result<(), Failure> {
        let Destination::File(staging) = self.destination else { return Ok(()) };
        let committed = staging.finish().and_then(|staged| commit(staged, Expecting::Anything));
        committed.map_err(|error| write_failure(&self.path, &error))
    }
}

pub(super) fn write_failure(path: &Path, error: &io::Error) -> Failure {
    Failure::io(&names::shown(path), "write it", error)
}

fn replace(path: &Path, bytes: &[u8], expecting: Expecting<'_>) -> io::Result<()> {
    commit(Staged::new(path, bytes)?, expecting)
}

fn commit(staged: Staged, expecting: Expecting<'_>) -> io::Result<()> {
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

/// A [`Staged`] file that is still being written.
struct Staging {
    target: PathBuf,
    file: NamedTempFile,
    /// Of all that was written.
    hasher: DefaultHasher,
}

impl Staging {
    fn new(path: &Path) -> io::Result<Self> {
        let old = replaceable(path)?;
        let target = names::link_target(path);
        // Created as any new file is, so that the umask applies.
        let create = |name: &Path| fs::File::create_new(name);
        let new =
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
        Ok(Self { target, file: new, hasher: DefaultHasher::new() })
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.hasher.write(bytes);
        self.file.write_all(bytes)
    }

    fn finish(self) -> io::Result<Staged> {
        self.file.as_file().sync_all()?;
        let mut on_disk = fs::File::open(self.file.path())?;
        let mut hasher = DefaultHasher::new();
        let mut buffer = vec![0; 1 << 16];
        while let count @ 1.. = on_disk.read(&mut buffer)? {
            hasher.write(&buffer[..count]);
        }
        if hasher.finish() != self.hasher.finish() {
            return Err(io::Error::other("the new text did not read back from the disk"));
        }
        Ok(Staged { target: self.target, temporary: self.file.into_temp_path() })
    }
}

impl Staged {
    pub(super) fn new(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let mut staging = Staging::new(path)?;
        staging.append(bytes)?;
        staging.finish()
    }

    /// The caller holds the target's [`Lock`], and has called [`ensure_unchanged`] under it.
    pub(super) fn rename(mut self) -> io::Result<()> {
        retry_while_in_use(|| fs::rename(&self.temporary, &self.target))?;
        self.temporary.disable_cleanup(true);
        Ok(())
    }
}
