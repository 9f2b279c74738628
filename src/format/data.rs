//! Levels as data: which files hold records or a Tiled map.

use super::kind::{Format, Kind, extension, root_element};
use super::records::{self, RecordPack, Syntax, Value};
use super::{Legend, ParseOptions, tiled};
use crate::level::{Fault, Header, Level};
use crate::source::without_padding;

pub(super) enum DataLevels {
    Records(RecordPack),
    Read(Vec<Level>),
}

/// A file that was read as data.
pub(super) struct DataFile {
    pub(super) header: Header,
    pub(super) levels: DataLevels,
    /// The legend as it applies to this file.
    pub(super) legend: Option<Legend>,
    /// The file is broken or ambiguous as data. If boards can be found in its text, they are read instead.
    pub(super) is_doubtful: bool,
}

impl DataFile {
    /// A file of which no level could be read.
    pub(super) fn refused(faults: Vec<Fault>, options: &ParseOptions) -> Self {
        Self {
            header: Header { faults, ..Header::default() },
            levels: DataLevels::Read(Vec::new()),
            legend: options.legend.clone(),
            is_doubtful: false,
        }
    }
}

/// The name of the file's syntax, and its content. `None` if it is no data, or nothing in it is a board.
pub(super) fn read(name: &str, text: &str, options: &ParseOptions) -> Option<(&'static str, DataFile)> {
    let body = without_padding(text).trim_matches(|padding: char| padding.is_whitespace() || padding == '\u{FEFF}');
    let has_field = options.field.is_some();
    if options.format.is_some() || body.is_empty() || name.to_ascii_lowercase().ends_with(".sok.json") {
        return None;
    }
    let records = |syntax, name| Some((name, records::read(text, body, syntax, options)?));
    match extension(name).as_str() {
        // A walk takes every `.txt`, and one with a program's data in it is no claim to hold levels.
        "txt" if !has_field => None,
        "csv" | "tsv" => records(Syntax::Csv, "CSV"),
        "jsonl" | "ndjson" if !is_our_pack(name, first_bytes(body), options) => records(Syntax::JsonLines, "JSON"),
        _ if records::begins_as_export(body) => records(Syntax::Csv, "CSV"),
        ending if root_element(body) == "map" && (ending == "tmx" || body.contains("tilewidth")) => {
            Some(("XML", tiled::read_tmx(text, body, options)))
        }
        "tmj" => Some(("JSON", read_json(text, body, true, options)?)),
        "json" if !is_our_pack(name, body, options) => Some(("JSON", read_json(text, body, false, options)?)),
        ending if begins_as_json(body) && !is_our_pack(name, body, options) => {
            let mut file = read_json(text, body, false, options)?;
            let is_surely_json = ending.is_empty() && Kind::of(name, text) == Kind::Foreign("JSON");
            file.is_doubtful |= !is_surely_json && !has_field;
            Some(("JSON", file))
        }
        "" if has_field => {
            records(Syntax::Csv, "CSV").filter(|(_, file)| matches!(file.levels, DataLevels::Records(_)))
        }
        _ => None,
    }
}

fn read_json(text: &str, body: &str, is_named_tmj: bool, options: &ParseOptions) -> Option<DataFile> {
    if is_named_tmj || body.contains("\"tilewidth\"") {
        match Value::parse(text, body) {
            Ok(root) if tiled::is_map(root) => return Some(tiled::read_tmj(text, root, options)),
            Err(fault) if is_named_tmj => return Some(DataFile::refused(vec![fault], options)),
            _ => {}
        }
    }
    records::read(text, body, Syntax::Json, options)
}

/// Enough of a file of any size to tell whether it is a pack in our own JSON.
fn first_bytes(text: &str) -> &str {
    &text[..text.floor_char_boundary(1 << 16)]
}

fn begins_as_json(text: &str) -> bool {
    text.strip_prefix(['{', '[']).is_some_and(|rest| rest.trim_start().starts_with(['"', '{', '[']))
}

/// Our own format stays strict, unless the options say that the file only looks like it.
fn is_our_pack(name: &str, text: &str, options: &ParseOptions) -> bool {
    options.field.is_none()
        && options.legend.is_none()
        && matches!(Kind::of(name, text), Kind::Pack(Format::Json | Format::Toml | Format::Slc))
}
