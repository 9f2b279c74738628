//! A part of the job that could not be done.

use std::io::{self, ErrorKind};
use std::sync::Arc;

use serde::Serialize;

use crate::lint::Problem;
use crate::source::Source;

/// A cause of exit code 2.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Failure {
    /// The file concerned, if there is one.
    pub(crate) path: Option<String>,
    /// What went wrong.
    pub(crate) message: String,
    #[serde(skip)]
    pub(in crate::report) detail: Option<Arc<(Source, Problem)>>,
}

impl Failure {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { path: None, message: message.into(), detail: None }
    }

    pub(crate) fn at(path: &str, message: impl Into<String>) -> Self {
        Self { path: Some(path.to_owned()), ..Self::new(message) }
    }

    /// `doing` is what could not be done, such as "read it".
    pub(crate) fn io(path: &str, doing: &str, error: &io::Error) -> Self {
        Self::at(path, format!("cannot {doing}: {}", reason(error)))
    }

    /// A problem at a place in a small file, which is shown.
    pub(crate) fn within(source: Source, problem: Problem) -> Self {
        let line = source.locate(problem.span.start()).line;
        let help = problem.help.as_ref().map_or(String::new(), |help| format!("; {help}"));
        let failure = Self::at(source.name(), format!("line {line}: {}{help}", problem.message));
        Self { detail: Some(Arc::new((source, problem))), ..failure }
    }
}

/// Why an operation failed. The usual errors of the system have the same words on every platform, and no number.
fn reason(error: &io::Error) -> String {
    // Our own messages may hold a file's name, whose case matters.
    let Some(code) = error.raw_os_error() else { return error.to_string() };
    // An error goes by its number where `ErrorKind` has no stable variant for it alone.
    let words = match (error.kind(), code) {
        (_, 1) if cfg!(unix) => "operation not permitted",
        (_, 5) if cfg!(unix) => "input/output error",
        (_, 6) if cfg!(unix) => "no such device or address",
        (_, 9) if cfg!(unix) => "bad file descriptor",
        (_, 24) if cfg!(unix) => "too many open files",
        (_, 40) if cfg!(target_os = "linux") => "too many levels of symbolic links",
        (ErrorKind::NotFound, _) => "no such file or directory",
        (ErrorKind::PermissionDenied, _) => "permission denied",
        (ErrorKind::AlreadyExists, _) => "file exists",
        (ErrorKind::IsADirectory, _) => "is a directory",
        (ErrorKind::NotADirectory, _) => "not a directory",
        (ErrorKind::InvalidFilename, _) if cfg!(unix) => "file name too long",
        (ErrorKind::ReadOnlyFilesystem, _) => "read-only file system",
        (ErrorKind::StorageFull, _) => "no space left on device",
        (ErrorKind::QuotaExceeded, _) => "disk quota exceeded",
        (ErrorKind::FileTooLarge, _) => "file too large",
        (ErrorKind::ResourceBusy, _) => "device or resource busy",
        (ErrorKind::AddrInUse, _) => "address already in use",
        (ErrorKind::BrokenPipe, _) => "broken pipe",
        _ => return error.to_string().to_lowercase(),
    };
    words.to_owned()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_a_rare_error_of_the_system_keeps_its_number() {
        assert_eq!(reason(&io::Error::from_raw_os_error(28)), "no space left on device");
        assert!(reason(&io::Error::from_raw_os_error(33)).contains("33"));
        assert_eq!(reason(&io::Error::other("delete `A (os error).xsb`")), "delete `A (os error).xsb`");
    }
}
