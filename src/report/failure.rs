//! A part of the job that could not be done.

use std::sync::Arc;

use serde::Serialize;

use super::snippet::Setting;
use super::{Palette, Tone, clean, snippet};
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
    detail: Option<Arc<(Source, Problem)>>,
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
        let text = error.to_string();
        let reason = text.split(" (os error").next().unwrap_or(&text);
        // The system's messages are capitalised. Ours are not, and may hold a file's name.
        let reason = if error.raw_os_error().is_some() { &reason.to_lowercase() } else { reason };
        Self::at(path, format!("cannot {doing}: {reason}"))
    }

    /// A problem at a place in a small file, which is shown.
    pub(crate) fn within(source: Source, problem: Problem) -> Self {
        let line = source.locate(problem.span.start()).line;
        let help = problem.help.as_ref().map_or(String::new(), |help| format!("; {help}"));
        let failure = Self::at(source.name(), format!("line {line}: {}{help}", problem.message));
        Self { detail: Some(Arc::new((source, problem))), ..failure }
    }

    pub(crate) fn text(&self, palette: Palette) -> String {
        if let Some((source, problem)) = self.detail.as_deref() {
            return snippet::diagnostic("error", Tone::Bad, problem, &Setting::plain(source), palette);
        }
        let path = self.path.as_ref().map_or(String::new(), |path| format!("{}: ", clean(path)));
        format!("{}: {path}{}\n", palette.paint(Tone::Bad, "error"), clean(&self.message))
    }
}
