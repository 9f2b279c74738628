//! The errors of serde as data, in the words of someone who edits a file.

use std::fmt::Display;

use serde::de;

use crate::source::Span;
use crate::wording::{listed, nearest, shortened};

/// A value that does not fit the model.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Mismatch {
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    pub(crate) span: Option<Span>,
}

impl Mismatch {
    /// Places the error at `span`, unless a value within that has placed it.
    pub(crate) fn within(self, span: Span) -> Self {
        Self { span: self.span.or(Some(span)), ..self }
    }

    fn unknown(noun: &str, given: &str, known: &[&str]) -> Self {
        let help = match nearest(given, known.iter().copied()) {
            Some(word) => format!("did you mean `{word}`?"),
            None => {
                let quoted: Vec<String> = known.iter().map(|word| format!("`{word}`")).collect();
                format!("the {noun}s here are {}", listed(&quoted))
            }
        };
        Self { message: format!("unknown {noun} `{}`", shortened(given, 60)), help: Some(help), span: None }
    }
}

impl de::Error for Mismatch {
    fn custom<T: Display>(message: T) -> Self {
        Self { message: shortened(&message.to_string(), 300).into_owned(), help: None, span: None }
    }

    fn unknown_field(given: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("key", given, known)
    }

    fn unknown_variant(given: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("value", given, known)
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format_args!("missing key `{key}`"))
    }

    fn duplicate_field(key: &'static str) -> Self {
        Self::custom(format_args!("duplicate key `{key}`"))
    }
}
