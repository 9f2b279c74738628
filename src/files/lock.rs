//! The lock that writers of one file take in turn.
//!
//! The file itself cannot be locked, since a write replaces it, and a folder cannot on Windows. So the lock is a hidden
//! file beside it, which its holder creates exclusively and removes afterwards. That needs no lock service, which NFS
//! may lack. The holder also takes the system's lock on that file, only so that others can tell when it has died.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::names;

/// How long one holder is waited for.
const TIMEOUT: Duration = Duration::from_secs(60);
/// A younger lock file is never taken over: its holder may not have the system's lock yet, or only on another host.
const STALE_AFTER: Duration = Duration::from_secs(5);
const RETRY_EVERY: Duration = Duration::from_millis(10);

/// Released when dropped.
pub(super) struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// The lock for `target`, which must not be a symbolic link.
    pub(super) fn acquire(target: &Path) -> io::Result<Self> {
        Self::wait_for(&lock_path(target), TIMEOUT)
    }

    /// The locks for several files, taken in one order so that two runs cannot deadlock.
    pub(super) fn acquire_all(targets: &[PathBuf]) -> io::Result<Vec<Self>> {
        let mut paths: Vec<_> = targets.iter().map(|target| lock_path(target)).collect();
        paths.sort();
        paths.dedup();
        paths.iter().map(|path| Self::wait_for(path, TIMEOUT)).collect()
    }

    fn wait_for(path: &Path, timeout: Duration) -> io::Result<Self> {
        let mut holder = None;
        let mut waiting_since = Instant::now();
        loop {
            if let Some(file) = try_acquire(path)? {
                return Ok(Self { path: path.to_owned(), _file: file });
            }
            // The timeout restarts for each holder, who is recognised by the time of the lock file.
            let current = path.metadata().and_then(|metadata| metadata.modified()).ok();
            if current != holder {
                holder = current;
                waiting_since = Instant::now();
            } else if waiting_since.elapsed() >= timeout {
                return Err(locked_error(path));
            }
            std::thread::sleep(RETRY_EVERY);
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Removed before it is closed, or it would look stale. If it stays, the next writer takes it over.
        let _ = fs::remove_file(&self.path);
    }
}

fn lock_path(target: &Path) -> PathBuf {
    // At four bytes a character, this keeps the name under the usual limit of 255 bytes.
    const MAX_CHARACTERS: usize = 56;
    let name: String = target.file_name().unwrap_or_default().to_string_lossy().chars().take(MAX_CHARACTERS).collect();
    names::absolute(names::folder_of(target)).join(format!(".{name}.sokotool-lock"))
}

/// The open lock file, or `None` while another run has it.
fn try_acquire(path: &Path) -> io::Result<Option<File>> {
    match retry_while_in_use(|| File::create_new(path)) {
        Ok(file) => Ok(match file.try_lock() {
            Ok(()) => is_still_at(path, &file).then_some(file),
            Err(TryLockError::WouldBlock) => None,
            // Without a lock service, having created the file is enough.
            Err(TryLockError::Error(_)) => Some(file),
        }),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => match path.symlink_metadata() {
            Ok(metadata) if !metadata.is_file() => Err(locked_error(path)),
            _ => Ok(take_over_if_stale(path)),
        },
        Err(error) => Err(error),
    }
}

fn take_over_if_stale(path: &Path) -> Option<File> {
    // NFS locks only a file that is open for writing, which another user's may not allow.
    let file = File::options().write(true).open(path).or_else(|_| File::open(path)).ok()?;
    let age = file.metadata().ok()?.modified().ok()?.elapsed().ok()?;
    (age >= STALE_AFTER && file.try_lock().is_ok() && is_still_at(path, &file)).then_some(file)
}

/// A lock file that its holder has removed in the meantime locks nothing.
fn is_still_at(path: &Path, file: &File) -> bool {
    // Opening the path gets past the attribute cache of NFS.
    match (File::open(path).and_then(|current| current.metadata()), file.metadata()) {
        (Ok(current), Ok(held)) => is_same_file(&current, &held),
        _ => false,
    }
}

#[cfg(unix)]
fn is_same_file(a: &Metadata, b: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    a.ino() == b.ino()
}

/// There is no stable file id here, but a lock file is never written to.
#[cfg(not(unix))]
fn is_same_file(a: &Metadata, b: &Metadata) -> bool {
    a.modified().ok() == b.modified().ok()
}

fn locked_error(path: &Path) -> io::Error {
    let name = path.file_name().unwrap_or_default().display();
    io::Error::other(format!("it is locked; if no other sokotool is running, delete `{name}` beside it"))
}

/// Windows refuses a name for a moment while another process has its file open, or is deleting it.
pub(super) fn retry_while_in_use<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const RETRIES: usize = if cfg!(windows) { 200 } else { 0 };
    const SHARING_VIOLATION: i32 = 32;
    let is_in_use = |error: &io::Error| {
        error.kind() == ErrorKind::PermissionDenied || error.raw_os_error() == Some(SHARING_VIOLATION)
    };
    let mut retries = RETRIES;
    loop {
        match attempt() {
            Err(error) if retries > 0 && is_in_use(&error) => retries -= 1,
            result => return result,
        }
        std::thread::sleep(RETRY_EVERY);
    }
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    fn make_old(path: &Path) {
        let file = File::options().append(true).create(true).open(path).unwrap();
        file.set_modified(SystemTime::now() - 2 * STALE_AFTER).unwrap();
    }

    #[test]
    fn a_held_lock_is_refused_however_old_and_leaves_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let lock = Lock::acquire(&folder.path().join("a.xsb")).unwrap();
        make_old(&lock.path);
        let error = Lock::wait_for(&lock.path, Duration::ZERO).err().unwrap();
        assert!(error.to_string().contains("`.a.xsb.sokotool-lock`"), "{error}");
        drop(lock);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn the_lock_of_a_killed_run_is_taken_over_once_it_is_stale() {
        let folder = tempfile::tempdir().unwrap();
        let path = lock_path(&folder.path().join("a.xsb"));
        File::create(&path).unwrap().set_modified(SystemTime::now() + TIMEOUT).unwrap();
        assert!(try_acquire(&path).unwrap().is_none());
        make_old(&path);
        drop(Lock::wait_for(&path, Duration::ZERO).unwrap());
        assert!(!path.exists());
    }

    #[test]
    fn long_names_that_begin_alike_share_one_lock() {
        let folder = tempfile::tempdir().unwrap();
        let targets = ["xsb", "sol"].map(|extension| folder.path().join("x".repeat(250)).with_extension(extension));
        assert_eq!(Lock::acquire_all(&targets).unwrap().len(), 1);
    }
}
