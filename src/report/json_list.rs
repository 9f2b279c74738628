//! The frame that every JSON report has, written one item at a time.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum ListFormat {
    /// Text for people
    Full,
    /// One JSON document
    Json,
    /// One JSON item a line
    JsonLines,
}

/// The `version` of every report. It changes only if a field changes its meaning or goes away.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
pub(super) struct Version(#[cfg_attr(test, schemars(range(min = 1, max = 1)))] u32);

impl Default for Version {
    fn default() -> Self {
        Self(1)
    }
}

/// Writes a report whose first list is too long to keep. The report is serialised with that list
/// empty, and the items go between its brackets.
pub(crate) struct JsonList {
    /// What comes before the first item; `None` for JSON lines.
    opening: Option<String>,
    items: usize,
}

impl JsonList {
    pub(super) fn new<Report: Serialize + Default>(lines: bool) -> Self {
        Self { opening: (!lines).then(|| around_list(&Report::default()).0), items: 0 }
    }

    pub(crate) fn item(&mut self, out: &mut String, item: &impl Serialize) {
        match &self.opening {
            Some(opening) => out.extend([if self.items == 0 { opening } else { "," }, "\n", &to_json(item)]),
            None => out.extend([&to_json(item), "\n"]),
        }
        self.items += 1;
    }

    pub(super) fn finish(&self, out: &mut String, report: &impl Serialize) {
        if let Some(opening) = &self.opening {
            out.extend([if self.items == 0 { opening } else { "\n" }, &around_list(report).1, "\n"]);
        }
    }
}

fn around_list(report: &impl Serialize) -> (String, String) {
    let mut opening = to_json(report);
    let closing = opening.split_off(opening.find("[]").map_or(0, |list| list + 1));
    (opening, closing)
}

/// Our records have only text for keys, so they always serialise.
pub(super) fn to_json(item: &impl Serialize) -> String {
    serde_json::to_string(item).unwrap_or_default()
}
