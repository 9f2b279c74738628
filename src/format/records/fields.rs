//! Fields by their dotted paths, such as `metadata.gamestr` or `states.0`. A key may have dots of its own.

use std::borrow::Cow;

use super::value::{Fields, Value};

/// How many lists and objects deep a board is looked for.
pub(super) const SEARCH_DEPTH: usize = 8;

pub(super) fn joined(parent: &str, key: &str) -> String {
    if parent.is_empty() { key.to_owned() } else { format!("{parent}.{key}") }
}

/// The rest of `path`, if it leads into the field `key`.
pub(super) fn path_within<'a>(path: &'a str, key: &str) -> Option<&'a str> {
    path.strip_prefix(key)?.strip_prefix('.')
}

/// The fields of an object, or the first `count` items of a list by their numbers from 0.
pub(super) fn children(value: Value<'_>, count: usize) -> Fields<'_> {
    if value.is_object() {
        return value.fields();
    }
    value.first_items(count).into_iter().enumerate().map(|(index, item)| (index.to_string().into(), item)).collect()
}

pub(super) fn find<'a>(fields: &Fields<'a>, path: &str) -> Option<Value<'a>> {
    fields.iter().find_map(|(key, value)| {
        if key == path {
            return Some(*value);
        }
        let rest = path_within(path, key)?;
        let index = rest.split('.').next().and_then(|index| index.parse::<u16>().ok());
        find(&children(*value, index.map_or(0, usize::from) + 1), rest)
    })
}

/// Puts the fields of each object whose path `is_opened` in its place, under their own paths.
pub(super) fn flatten(fields: &mut Fields<'_>, is_opened: impl Fn(&str) -> bool + Copy) {
    let opens = |key: &str, value: Value<'_>| value.is_object() && is_opened(key);
    while fields.iter().any(|(key, value)| opens(key, *value)) {
        for (key, value) in std::mem::take(fields) {
            if opens(&key, value) {
                fields
                    .extend(value.fields().into_iter().map(|(inner, value)| (Cow::from(joined(&key, &inner)), value)));
            } else {
                fields.push((key, value));
            }
        }
    }
}

/// Removes the first field that has this key.
pub(super) fn take<'a>(fields: &mut Fields<'a>, wanted: &str) -> Option<Value<'a>> {
    let index = fields.iter().position(|(key, _)| key == wanted)?;
    Some(fields.remove(index).1)
}
