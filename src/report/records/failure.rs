//! A part of the job that could not be done.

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
    pub(crate) fn io(path: &str, doing: &str, error: &std::io::Error) -> Self {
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

/// The message of `error`. That of the system is put in lower case, without its number.
fn reason(error: &std::io::Error) -> String {
    let text = error.to_string();
    let message = text.split(" (os error").next().unwrap_or(&text);
    // Our own messages may hold a file's name, whose case matters.
    if error.raw_os_error().is_some() { message.to_lowercase() } else { message.to_owned() }
}
