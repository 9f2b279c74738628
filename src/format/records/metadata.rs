//! The title, author, notes and properties among the fields of a record.

use std::borrow::Cow;

use super::fields::{flatten, path_within};
use super::solutions;
use super::value::{Fields, Value};
use crate::level::{Level, Note};
use crate::source::with_line_feeds;

/// The usual names of a field, the best first.
const TITLES: [&str; 5] = ["title", "name", "level_name", "levelName", "level name"];
const IDS: [&str; 3] = ["id", "level_id", "levelId"];
const AUTHORS: [&str; 3] = ["author", "creator", "designer"];
/// Objects whose fields count as the record's own.
const CONTAINERS: [&str; 3] = ["metadata", "meta", "info"];

fn is_one_of(key: &str, names: &[&str]) -> bool {
    names.iter().any(|name| key.eq_ignore_ascii_case(name))
}

pub(super) fn is_usual_name(key: &str) -> bool {
    [&TITLES[..], &IDS, &AUTHORS].into_iter().any(|names| is_one_of(key, names)) || solutions::role(key).is_some()
}

/// What stands around the fields of a record.
#[derive(Clone, Copy, Default)]
pub(super) struct Context<'a> {
    /// The path of the board.
    pub(super) field: &'a str,
    /// The key that the record stands under.
    pub(super) key: Option<&'a str>,
    /// We wrote the record, so its text is kept to the character.
    pub(super) is_export: bool,
}

impl Context<'_> {
    /// The last key of `path`, if that is beside the board or on the way to it. `solver.name` is no title.
    fn own_name(self, path: &str) -> &str {
        match path.bytes().rposition(|byte| byte == b'.') {
            Some(dot) if self.is_own(&path[..dot]) => &path[dot + 1..],
            _ => path,
        }
    }

    pub(super) fn is_own(self, object: &str) -> bool {
        path_within(self.field, object).is_some() || is_one_of(object, &CONTAINERS)
    }

    /// Removes the field with the best of `names`. Of two with the same name, the one nearer to the board is taken.
    fn take_name<'a>(self, fields: &mut Fields<'a>, names: &[&str]) -> Option<(String, Value<'a>)> {
        let rank = |(index, (key, value)): (usize, &(Cow<'_, str>, Value<'_>))| {
            let name = self.own_name(key);
            let rank = names.iter().position(|usual| name.eq_ignore_ascii_case(usual))?;
            let is_text = value.string().map_or(!value.is_list() && !value.is_object(), |text| !text.trim().is_empty());
            let is_beside_board = self.field.starts_with(&key[..key.len() - name.len()]) && name.len() < key.len();
            is_text.then_some((rank, !is_beside_board, index))
        };
        let (.., index) = fields.iter().enumerate().filter_map(rank).min()?;
        let (_, value) = fields.remove(index);
        Some((if self.is_export { value.text().into_owned() } else { value.text().trim().to_owned() }, value))
    }

    fn property(self, key: Cow<'_, str>, value: Value<'_>) -> Note {
        let text = value.text();
        let tidy = match &*text {
            exact if self.is_export => exact.to_owned(),
            // The indent of a first line may be that of a board.
            several if several.contains(['\n', '\r']) => with_line_feeds(several),
            line => line.trim().to_owned(),
        };
        Note::property(key, tidy)
    }

    /// Gives `owner`, a level or the notes of a pack, all of `fields`.
    pub(super) fn describe(self, mut fields: Fields<'_>, owner: &mut Level) {
        flatten(&mut fields, |key| self.is_own(key));
        fields.retain(|(_, value)| !value.is_null());
        let mut title = self.take_name(&mut fields, &TITLES);
        match self.key {
            Some(key) if title.is_none() => owner.metadata.title = Some(key.to_owned()).filter(|key| !key.is_empty()),
            Some(key) => owner.metadata.notes.push(Note::property("key", key)),
            None => title = title.or_else(|| self.take_name(&mut fields, &IDS)),
        }
        if let Some((title, value)) = title {
            owner.metadata.title = Some(title);
            owner.title_span = Some(value.span());
        }
        owner.metadata.author = self.take_name(&mut fields, &AUTHORS).map(|(author, _)| author);
        let mut free_text = Vec::new();
        for (key, value) in fields {
            if key == "properties" && value.is_object() {
                owner.metadata.notes.extend(value.fields().into_iter().map(|(key, value)| self.property(key, value)));
            } else if let Some(notes) = key.eq_ignore_ascii_case("notes").then(|| value.literal()).flatten() {
                free_text.extend(notes.notes());
                owner.suppressions.extend(notes.suppressions());
            } else {
                owner.metadata.notes.push(self.property(key, value));
            }
        }
        owner.metadata.notes.append(&mut free_text);
    }

    /// Like [`Context::describe`], with the solutions among `fields`.
    pub(super) fn describe_level(self, mut fields: Fields<'_>, level: &mut Level) {
        flatten(&mut fields, |key| self.is_own(key));
        fields.retain(|(key, value)| {
            let lists = solutions::role(self.own_name(key)).and_then(|role| solutions::read(role, *value));
            let is_other = lists.is_none();
            level.moves.extend(lists.into_iter().flatten());
            is_other
        });
        self.describe(fields, level);
    }
}

/// Gives `level` the title, author, solutions and properties among `fields`.
pub(in crate::format) fn describe_level(fields: Fields<'_>, level: &mut Level) {
    Context::default().describe_level(fields, level);
}
