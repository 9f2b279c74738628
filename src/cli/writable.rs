//! `--to`: the kind of file that a command writes levels to.

use std::path::Path;

use clap::builder::PossibleValue;

use super::options::{FORMATS, ReadOptions};
use crate::format::export::{RecordFormat, Writable};
use crate::format::{Format, Legend};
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

/// The legend to write `output` in, if `format` takes one.
pub(super) fn legend(format: Writable, read: &ReadOptions, output: Option<&Path>) -> Result<Option<Legend>, Failure> {
    let is_grid = format == Writable::Pack(Format::Grid);
    if !is_grid && matches!(format, Writable::Pack(_)) {
        return Ok(None);
    }
    match read.legend_for(output.unwrap_or(Path::new("-")))? {
        None if is_grid => Err(Failure::new("a grid needs `--legend`, such as `--legend gym`")),
        legend => Ok(legend.filter(|legend| format.uses(legend))),
    }
}
