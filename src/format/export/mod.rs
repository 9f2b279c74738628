//! Levels as records for an engine or a data frame: JSON lines and CSV. Nothing is handed out that has not been read
//! back.

mod numbers;
pub(crate) mod record;
mod table;
#[cfg(test)]
mod tests;

use std::fmt;

use self::numbers::Numbers;
use self::record::ExportedLevel;
use super::{Format, Legend, Refusal};
use crate::level::{Level, Losses};

/// A kind of file that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Writable {
    /// Written by [`Pack::into_bytes`](crate::Pack::into_bytes).
    Pack(Format),
    /// Written by an [`Exporter`].
    Records(RecordFormat),
}

/// A format with a record for each level, and no place for anything else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RecordFormat {
    JsonLines,
    Csv,
}

impl Writable {
    /// What a file's name stands for.
    pub(crate) fn of_name(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "jsonl" | "ndjson" => Some(Self::Records(RecordFormat::JsonLines)),
            "csv" => Some(Self::Records(RecordFormat::Csv)),
            _ => Format::of_name(name).map(Self::Pack),
        }
    }

    /// Whether `legend` changes what is written.
    pub(crate) fn uses(self, legend: &Legend) -> bool {
        match self {
            Self::Pack(format) => format == Format::Grid,
            Self::Records(_) => Numbers::of(legend).is_some(),
        }
    }
}

impl fmt::Display for Writable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pack(format) => format.fmt(f),
            Self::Records(RecordFormat::JsonLines) => f.write_str("JSON lines"),
            Self::Records(RecordFormat::Csv) => f.write_str("CSV"),
        }
    }
}

/// Why levels were not exported.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum ExportError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("level {} would not read back the same from {}", .0, Writable::Records(*.1))]
    Changed(usize, RecordFormat),
}

/// Encodes levels a chunk at a time, on any thread. A file is the [header](Exporter::header), and then the chunks.
pub(crate) struct Exporter<'a> {
    format: RecordFormat,
    numbers: Option<Numbers<'a>>,
    /// Run-length encode moves.
    pub(crate) run_length: bool,
}

impl<'a> Exporter<'a> {
    /// A legend of numbers adds `grid` to each record. Any other changes nothing.
    pub(crate) fn new(format: RecordFormat, legend: Option<&'a Legend>) -> Self {
        Self { format, numbers: legend.and_then(Numbers::of), run_length: false }
    }

    /// The line that names the columns of CSV. JSON lines have none.
    pub(crate) fn header(&self) -> Vec<u8> {
        match self.format {
            RecordFormat::JsonLines => Vec::new(),
            RecordFormat::Csv => table::header(self.numbers.is_some()),
        }
    }

    /// The records of `levels`, each of which comes with the name of its file if it has one. What a record cannot hold
    /// is added to `losses`.
    pub(crate) fn encode<'l>(
        &self,
        levels: impl IntoIterator<Item = (Option<&'l str>, &'l Level)>,
        losses: &mut Losses,
    ) -> Result<Vec<u8>, ExportError> {
        let mut records = Vec::new();
        for (source, level) in levels {
            if level.is_misread() {
                return Err(Refusal::Misread(level.number()).into());
            }
            let mut record = ExportedLevel::of(source, level, self.run_length, losses);
            record.grid = self.numbers.as_ref().map(|numbers| numbers.grid(level)).transpose()?;
            records.push(record);
        }
        let written = match self.format {
            RecordFormat::JsonLines => json_lines(&records),
            RecordFormat::Csv => {
                records.iter_mut().for_each(|record| table::reduce(record, losses));
                table::write(&records, &self.header())
            }
        };
        written.map_err(|number| ExportError::Changed(number, self.format))
    }
}

/// The lines, or the number of a level that does not read back.
fn json_lines(records: &[ExportedLevel]) -> Result<Vec<u8>, usize> {
    let mut bytes = Vec::new();
    for record in records {
        let start = bytes.len();
        serde_json::to_writer(&mut bytes, record).map_err(|_| record.level)?;
        if !serde_json::from_slice::<ExportedLevel>(&bytes[start..]).is_ok_and(|read| read == *record) {
            return Err(record.level);
        }
        bytes.push(b'\n');
    }
    Ok(bytes)
}
