//! The values of `--output-format`.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::report::ListFormat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum CheckFormat {
    /// Each finding drawn on its board
    Full,
    /// One line a finding
    Concise,
    /// One JSON document
    Json,
    /// One JSON finding a line
    JsonLines,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// JUnit XML, for test dashboards
    Junit,
}

impl ValueEnum for ListFormat {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Full, Self::Json, Self::JsonLines]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Full => PossibleValue::new("full").help("Text for people"),
            Self::Json => PossibleValue::new("json").help("One JSON document"),
            Self::JsonLines => PossibleValue::new("json-lines").help("One JSON item a line"),
        })
    }
}
