//! One line of the input of `replay --batch`.

use serde::de::IgnoredAny;
use serde::de::value::MapDeserializer;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::board::Tile;
use crate::format::json_syntax::{self, Cause};
use crate::format::native::Entries;
use crate::format::{Document, Legend};
use crate::grade::Moves;
use crate::limits::WRITTEN_ROWS;

#[derive(Deserialize)]
#[serde(expecting = "an object with `id`, `moves`, and `rows` or `path`")]
pub(super) struct BatchLine {
    pub(super) moves: Moves,
    pub(super) rows: Option<Rows>,
    pub(super) path: Option<String>,
    pub(super) level: Option<LevelName>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`level` is a number from 1, or a title")]
pub(super) enum LevelName {
    Number(usize),
    Text(String),
}

impl BatchLine {
    pub(super) fn parse(line: &[u8]) -> Result<Self, String> {
        if !line.starts_with(b"{") || line.contains(&0) {
            return Err("the line is no JSON object in UTF-8".to_owned());
        }
        serde_json::from_slice(line).map_err(|error| unreadable(line, &error))
    }
}

/// The `id` of `line`, which is echoed even if the rest is wrong.
pub(super) fn id_of(line: &[u8]) -> Option<&RawValue> {
    #[derive(Deserialize)]
    struct IdOnly<'a> {
        #[serde(borrow)]
        id: Option<&'a RawValue>,
    }
    serde_json::from_slice::<IdOnly<'_>>(line).ok()?.id
}

/// Why `line` is no [`BatchLine`], given the `error` from parsing it as one.
fn unreadable(line: &[u8], error: &serde_json::Error) -> String {
    let message = |what: String, column: usize| format!("the line cannot be read: {what} at column {column}");
    let broken = |error: &serde_json::Error| match json_syntax::cause(line, error) {
        Cause::Unclosed(what) => message(format!("EOF while parsing {what}"), error.column()),
        Cause::Invalid(what) => message(what.to_owned(), error.column()),
    };
    if !error.is_data() {
        return broken(error);
    }
    // The text of `error` names line 1, wherever the line is in its file. An error from parsed values has no position.
    match serde_json::Deserializer::from_slice(line).deserialize_map(Entries::<String, Value>::new()) {
        Ok(entries) => {
            match BatchLine::deserialize(MapDeserializer::<_, serde_json::Error>::new(entries.into_iter())) {
                Err(mismatch) => message(mismatch.to_string(), error.column()),
                Ok(_) => format!("the line cannot be read: {error}"),
            }
        }
        Err(error) => broken(&error),
    }
}

/// The JSON text of a board.
#[derive(Deserialize)]
pub(super) struct Rows(Box<RawValue>);

impl Rows {
    pub(super) fn document(&self, legend: Option<&Legend>) -> Result<Document, String> {
        const EXPECTED: &str = "`rows` is a list of strings, one string with line breaks, or lists of numbers";
        let json = self.0.get();
        let text = match json.strip_prefix('[').map(str::trim_start) {
            Some(items) if items.starts_with('[') => return self.grid(legend),
            Some(_) => serde_json::from_str::<Vec<String>>(json).map(|rows| rows.join("\n")),
            None => serde_json::from_str(json),
        };
        text.map(|text| Document::of_rows(text, legend)).map_err(|_| EXPECTED.to_owned())
    }

    fn grid(&self, legend: Option<&Legend>) -> Result<Document, String> {
        let legend = legend.ok_or("`rows` as lists of numbers need `--legend`")?;
        let json = self.0.get();
        let document = Document::of_rows(json.to_owned(), Some(legend));
        // The reader of grids looks for boards among other text, and so passes over rows that it does not understand.
        if height_without_floor(json, legend) != Some(document.level(0).board().height()) {
            return Err("`rows` is not one board in the legend's numbers".to_owned());
        }
        Ok(document)
    }
}

/// The number of rows in a list of lists, without those of bare floor above and below, which a board never keeps.
fn height_without_floor(json: &str, legend: &Legend) -> Option<usize> {
    let count = serde_json::from_str::<Vec<IgnoredAny>>(json).ok()?.len();
    if count > WRITTEN_ROWS {
        return None;
    }
    let floor = legend.symbol(Tile::Floor).and_then(|symbol| symbol.to_digit(10)).map(f64::from);
    let is_floor = |cell: &str| floor.is_some() && cell.trim().parse().ok() == floor;
    let has_more = |row: &&RawValue| !row.get().trim_matches(['[', ']']).split(',').all(is_floor);
    let rows: Vec<&RawValue> = serde_json::from_str(json).ok()?;
    Some(rows.iter().rposition(has_more)? + 1 - rows.iter().position(has_more)?)
}
