//! JSON reports, written one item at a time.

use std::io;

use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter, Serializer};

/// The forms of a report that is a list of records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ListFormat {
    Full,
    Json,
    JsonLines,
}

/// Streams a report whose first list is too long to keep in memory.
///
/// The report is serialised with that list empty, and the items go between its brackets, one to a line.
pub(crate) struct JsonList {
    /// What comes before the first item; `None` for JSON lines.
    opening: Option<String>,
    is_empty: bool,
}

impl JsonList {
    pub(super) fn new<Report: Serialize + Default>() -> Self {
        Self { opening: Some(split_at_first_list(&Report::default()).0), is_empty: true }
    }

    /// `None` unless `format` is a kind of JSON.
    pub(super) fn for_format<Report: Serialize + Default>(format: ListFormat) -> Option<Self> {
        match format {
            ListFormat::Full => None,
            ListFormat::Json => Some(Self::new::<Report>()),
            ListFormat::JsonLines => Some(Self::lines()),
        }
    }

    /// JSON lines, with no report around them.
    pub(crate) fn lines() -> Self {
        Self { opening: None, is_empty: true }
    }

    pub(crate) fn item(&mut self, out: &mut String, item: &impl Serialize) {
        match &self.opening {
            Some(opening) => out.extend([if self.is_empty { opening } else { "," }, "\n", &to_json(item)]),
            None => out.extend([&to_json(item), "\n"]),
        }
        self.is_empty = false;
    }

    pub(super) fn finish(&self, out: &mut String, report: &impl Serialize) {
        if let Some(opening) = &self.opening {
            out.extend([if self.is_empty { opening } else { "\n" }, &split_at_first_list(report).1, "\n"]);
        }
    }
}

/// Compact JSON on two lines, which break where the first list opens.
#[derive(Default)]
struct BreakInFirstList {
    has_broken: bool,
}

impl Formatter for BreakInFirstList {
    fn begin_array<W: ?Sized + io::Write>(&mut self, writer: &mut W) -> io::Result<()> {
        CompactFormatter.begin_array(writer)?;
        if std::mem::replace(&mut self.has_broken, true) { Ok(()) } else { writer.write_all(b"\n") }
    }
}

/// The JSON of `report` before and after the items of its first list.
fn split_at_first_list(report: &impl Serialize) -> (String, String) {
    let json = to_json_with(report, BreakInFirstList::default());
    let (opening, closing) = json.split_once('\n').unwrap_or_default();
    (opening.to_owned(), closing.to_owned())
}

/// Our records have only text for keys, so they always serialise.
fn to_json(item: &impl Serialize) -> String {
    serde_json::to_string(item).unwrap_or_default()
}

/// Compact JSON, with the white space that `formatter` adds.
pub(super) fn to_json_with(item: &impl Serialize, formatter: impl Formatter) -> String {
    let mut serializer = Serializer::with_formatter(Vec::new(), formatter);
    let written = item.serialize(&mut serializer).ok();
    written.and_then(|()| String::from_utf8(serializer.into_inner()).ok()).unwrap_or_default()
}
