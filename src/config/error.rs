//! A mistake in a config, with its place.

use std::ops::Range;

use crate::format::mismatch::Mismatch;
use crate::lint::Problem;
use crate::source::Span;
use crate::wording::shortened;

/// Why the text of a [`Config`](super::Config) was refused.
///
/// ```
/// let text = "max-widht = 20";
/// let Err(error) = sokotool::Config::parse(text) else { unreachable!() };
/// assert_eq!(&text[error.byte_range()], "max-widht");
/// assert_eq!(error.help(), Some("did you mean `max-width`?"));
/// ```
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .problem.message)]
pub struct ConfigError {
    pub(crate) problem: Box<Problem>,
}

impl ConfigError {
    /// The bytes of the text that are at fault.
    pub fn byte_range(&self) -> Range<usize> {
        self.problem.span.range()
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.problem.help.as_deref()
    }

    pub(super) fn new(range: Range<usize>, message: String, help: Option<String>) -> Self {
        Self { problem: Box::new(Problem { help, ..Problem::new(Span::new(range.start, range.end), message) }) }
    }

    /// Splits one of our own messages, which give their advice after a semicolon.
    pub(super) fn from_message(range: Range<usize>, error: &str) -> Self {
        let error = shortened(error, 300);
        match error.split_once("; ") {
            Some((message, help)) => Self::new(range, message.to_owned(), Some(help.to_owned())),
            None => Self::new(range, error.into_owned(), None),
        }
    }

    pub(super) fn from_toml(error: toml::de::Error) -> Self {
        Self::new(error.span().unwrap_or_default(), error.message().to_owned(), None)
    }

    pub(super) fn from_mismatch(mismatch: Mismatch) -> Self {
        let range = mismatch.span.unwrap_or_default().range();
        match mismatch.help {
            Some(help) => Self::new(range, mismatch.message, Some(help)),
            None => Self::from_message(range, &mismatch.message),
        }
    }
}
