//! Writing a pack in JSON or TOML.

use indexmap::IndexMap;
use serde::Serialize;

use super::model::{LevelEntry, MovesEntry, PackEntry, VERSION};
use crate::format::kind::Format;
use crate::level::{Level, Metadata, MoveList, Note, Pack};

/// Nothing is lost: JSON has comments as notes, and both formats list solutions first.
pub(in crate::format) fn reduce_to_format(pack: &mut Pack, format: Format) {
    pack.levels.iter_mut().for_each(|level| level.moves.sort_by_key(|list| !list.must_win));
    for note in pack.metadata_mut().flat_map(|metadata| &mut metadata.notes) {
        if let Note::Remark(words) = note
            && (format == Format::Json || words.contains(|character: char| character.is_control() && character != '\t'))
        {
            *note = Note::Line(std::mem::take(words));
        }
    }
}

fn filled(text: String) -> Option<String> {
    Some(text.trim_end().to_owned()).filter(|text| !text.is_empty())
}

/// A key that a text pack repeats has its values on separate lines.
pub(in crate::format) fn properties(metadata: &Metadata) -> IndexMap<String, String> {
    let mut joined = IndexMap::<String, String>::new();
    for (key, value) in metadata.properties() {
        joined
            .entry(key.to_owned())
            .and_modify(|values| values.extend(["\n", value]))
            .or_insert_with(|| value.to_owned());
    }
    joined
}

impl From<&MoveList> for MovesEntry {
    fn from(list: &MoveList) -> Self {
        Self { title: list.title.clone(), moves: list.text().to_owned(), notes: filled(list.notes()) }
    }
}

impl From<&Level> for LevelEntry {
    fn from(level: &Level) -> Self {
        let metadata = level.metadata();
        let saved_games = level.move_lists().iter().filter(|list| !list.must_win);
        Self {
            title: metadata.title.clone(),
            author: metadata.author.clone(),
            notes: filled(metadata.free_text()),
            properties: properties(metadata),
            rows: level.board().rows(),
            solutions: level.move_lists().iter().filter(|list| list.must_win).map(MovesEntry::from).collect(),
            snapshots: saved_games.map(MovesEntry::from).collect(),
        }
    }
}

fn comments(metadata: &Metadata) -> String {
    // `#:schema` is a line that editors know.
    metadata
        .remarks()
        .map(|words| format!("#{}{words}\n", if words.is_empty() || words.starts_with([':', '#']) { "" } else { " " }))
        .collect()
}

/// The model has only strings, lists and tables, so it always serialises.
fn to_toml(value: &impl Serialize) -> String {
    toml::to_string_pretty(value).unwrap_or_default().trim().to_owned()
}

/// One level, from its first character to its last.
pub(in crate::format) fn level_text(level: &Level, format: Format) -> String {
    let entry = LevelEntry::from(level);
    if format == Format::Json {
        return serde_json::to_string_pretty(&entry).unwrap_or_default().replace('\n', "\n    ");
    }
    comments(level.metadata()) + &to_toml(&IndexMap::from([("levels", [entry])]))
}

pub(in crate::format) fn write(pack: &Pack, format: Format) -> String {
    let metadata = &pack.metadata;
    let mut properties = properties(&pack.metadata);
    let entry = PackEntry {
        schema: properties.shift_remove("$schema"),
        version: VERSION,
        title: metadata.title.clone(),
        author: metadata.author.clone(),
        notes: filled(metadata.free_text()),
        properties,
        levels: if format == Format::Json { pack.levels.iter().map(LevelEntry::from).collect() } else { Vec::new() },
    };
    if format == Format::Json {
        return serde_json::to_string_pretty(&entry).unwrap_or_default() + "\n";
    }
    let levels: String = pack.levels.iter().map(|level| format!("\n{}\n", level_text(level, format))).collect();
    format!("{}{}\n{levels}", comments(metadata), to_toml(&entry))
}
