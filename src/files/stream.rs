//! Pipes, devices and open descriptors: read and written where they are, and never waited for without end.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf, Prefix};
use std::sync::mpsc;
use std::time::Duration;

use super::names;

/// How long the other end of a named pipe is waited for.
const PEER_TIMEOUT: Duration = Duration::from_secs(3);

/// Whether `path` is, or links to, something that exists and is neither a regular file nor a folder.
pub(crate) fn is_special(path: &Path) -> bool {
    is_windows_device(path) || path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// Whether output to `path` is written to it, rather than renamed over it.
pub(crate) fn is_stream(path: &Path) -> bool {
    is_special(path) || descriptor(path).is_some()
}

/// `NUL`, `CON` and `\\.\pipe\name` have no metadata.
fn is_windows_device(path: &Path) -> bool {
    let absolute = std::path::absolute(path).unwrap_or_default();
    let Some(Component::Prefix(prefix)) = absolute.components().next() else { return false };
    matches!(prefix.kind(), Prefix::DeviceNS(_))
}

/// The entry of `/dev/fd` that `path` leads to, as `/dev/stdout` does. The shell may have opened a regular file there.
fn descriptor(path: &Path) -> Option<PathBuf> {
    let descriptors = Path::new("/dev/fd").canonicalize().ok()?;
    names::link_chain(path).find(|link| names::absolute(names::folder_of(link)) == descriptors)
}

pub(super) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut stream = open_for_writing(path)?;
    stream.write_all(bytes)?;
    stream.flush()
}

pub(super) fn open_for_writing(path: &Path) -> io::Result<Box<dyn Write>> {
    // Opening a standard stream again would lose its offset, and fails for a socket.
    Ok(match descriptor(path) {
        Some(entry) if entry.ends_with("1") => Box::new(io::stdout()),
        Some(entry) if entry.ends_with("2") => Box::new(io::stderr()),
        _ => Box::new(open(path, File::options().write(true).append(path.is_file()), "reads from")?),
    })
}

pub(super) fn open_for_reading(path: &Path) -> io::Result<File> {
    open(path, File::options().read(true), "writes to")
}

/// Opening a named pipe blocks until its other end is open too, so that is left to a thread.
fn open(path: &Path, options: &OpenOptions, peer_action: &str) -> io::Result<File> {
    if !is_special(path) {
        return options.open(path);
    }
    let path = path.to_owned();
    let options = options.clone();
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || sender.send(options.open(path)))?;
    let no_peer = |_| io::Error::other(format!("no program {peer_action} this pipe; start that program first"));
    receiver.recv_timeout(PEER_TIMEOUT).map_err(no_peer)?
}
