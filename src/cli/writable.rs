//! `--to`: the kind of file that a command writes levels to.

use std::path::Path;

use clap::builder::PossibleValue;

use super::options::FORMATS;
use crate::format::Format;
use crate::format::export::{RecordFormat, Writable};
use crate::report::Failure;

impl clap::ValueEnum for Writable {
    fn value_variants<'a>() -> &'a [Self] {
        &[
            Self::Pack(Format::Xsb),
            Self::Pack(Format::Sok),
            Self::Pack(Format::Slc),
            Self::Pack(Format::Json),
            Self::Pack(Format::Toml),
            Self::Pack(Format::Grid),
            Self::Records(RecordFormat::JsonLines),
            Self::Records(RecordFormat::Csv),
        ]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match *self {
            Self::Pack(format) => {
                FORMATS.iter().find(|choice| choice.0 == format).map(|&(_, name, help)| (name, help))?
            }
            Self::Records(RecordFormat::JsonLines) => ("jsonl", "A line of JSON for each level"),
            Self::Records(RecordFormat::Csv) => ("csv", "A table with a row for each level"),
        };
        Some(PossibleValue::new(name).help(help))
    }
}

/// What `--to` names, or else what the name of `output` stands for.
pub(super) fn chosen(to: Option<Writable>, output: Option<&Path>) -> Result<Writable, Failure> {
    to.or_else(|| Writable::of_name(&output?.to_string_lossy())).ok_or_else(|| {
        Failure::new(
            "name the format to write with `--to`, or give `--output` the extension \
             .xsb, .sok, .slc, .sok.json, .sok.toml, .jsonl or .csv",
        )
    })
}
