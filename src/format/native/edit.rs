//! Adding and removing solutions in JSON or TOML text, without touching the rest of it.
//!
//! `toml_edit` prints the whole document anew, which turns CRLF into LF, regroups dotted keys and respells the headers
//! of other levels. It also holds every level at once, in five times the memory.

use super::model::MovesEntry;
use super::parts;
use super::parts::Parts;
use super::tree::Node;
use crate::format::kind::Format;
use crate::level::MoveList;
use crate::source::{Edit, Span, line_end};

/// The structure of a pack that has been read without a fault.
pub(in crate::format) struct Outline<'a> {
    text: &'a str,
    format: Format,
    parts: Parts,
}

impl<'a> Outline<'a> {
    pub(in crate::format) fn of(text: &'a str, format: Format) -> Option<Self> {
        let split = parts::split(text, format);
        let is_whole = split.header.is_ok() && split.stop.is_none() && split.recovered.is_empty();
        is_whole.then_some(Self { text, format, parts: split.parts })
    }

    /// Whether `node` is a table under a `[[header]]`, not one between braces.
    fn has_header(&self, node: &Node) -> bool {
        self.text[node.span.start()..].starts_with("[[")
    }

    /// The white space before `node`, which a sibling after it can copy.
    fn spacing(&self, node: &Node) -> String {
        let before = &self.text[..node.span.start()];
        let space = &before[before.trim_ascii_end().len()..];
        space.rsplit_once(['\n', '\r']).map_or(" ".to_owned(), |(_, indent)| format!("\n{indent}"))
    }

    /// `list` as an item that stands after `spacing`. Where JSON has a line for each item, it gets the canonical
    /// layout.
    fn item(&self, list: &MoveList, spacing: &str) -> String {
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        let title = quoted(list.title().unwrap_or_default());
        let moves = quoted(list.text());
        match self.format {
            Format::Json if spacing.starts_with('\n') => {
                format!("{{{spacing}  \"title\": {title},{spacing}  \"moves\": {moves}{spacing}}}")
            }
            Format::Json => format!("{{\"title\": {title}, \"moves\": {moves}}}"),
            _ => format!("{{ title = {title}, moves = {moves} }}"),
        }
    }

    /// `lists` as items that each stand after `spacing`, but for the first.
    fn items(&self, lists: &[MoveList], spacing: &str) -> String {
        lists.iter().map(|list| self.item(list, spacing)).collect::<Vec<_>>().join(&format!(",{spacing}"))
    }

    /// `lists` as all that is between the brackets of a key that stands after `spacing`.
    fn only_items(&self, lists: &[MoveList], spacing: &str) -> String {
        if self.format == Format::Json && spacing.starts_with('\n') && !lists.is_empty() {
            format!("{spacing}  {}{spacing}", self.items(lists, &format!("{spacing}  ")))
        } else {
            self.items(lists, " ")
        }
    }

    /// The edits that take the solutions at the positions `removed` out of a level, and put `added` after the rest.
    pub(in crate::format) fn change_solutions(&self, level: usize, removed: &[usize], added: &[MoveList]) -> Vec<Edit> {
        let Ok(level) = &self.parts.level(self.text, level) else { return Vec::new() };
        let mut edits = self.solution_edits(level, removed, added);
        edits.extend(self.kept_notes(level, removed));
        edits
    }

    /// Adds the notes of the solutions that are `removed` to those of their level.
    fn kept_notes(&self, level: &Node, removed: &[usize]) -> Option<Edit> {
        let items = level.items_of("solutions");
        let kept: Vec<&str> = removed.iter().filter_map(|&index| items.get(index)?.get("notes")?.text()).collect();
        if kept.is_empty() {
            return None;
        }
        let own = level.get("notes");
        let notes: Vec<&str> = own.and_then(Node::text).into_iter().chain(kept).collect();
        // A JSON string is a TOML string too.
        let value = serde_json::Value::from(notes.join("\n")).to_string();
        if let Some(own) = own {
            return Some(Edit::new(own.span, value));
        }
        let (rows, _) = level.entries().iter().find(|(key, _)| key.text() == Some("rows"))?;
        let entry = match self.format {
            Format::Json => format!("\"notes\": {value},"),
            _ if self.has_header(level) => format!("notes = {value}"),
            _ => format!("notes = {value},"),
        };
        Some(Edit::new(rows.span.part(0..0), entry + &self.spacing(rows)))
    }

    fn solution_edits(&self, level: &Node, removed: &[usize], added: &[MoveList]) -> Vec<Edit> {
        let items = level.items_of("solutions");
        let list = level.get("solutions");
        if self.has_header(level) && (list.is_none() || items.first().is_some_and(|first| self.has_header(first))) {
            return self.edit_sections(level, removed, added);
        }
        let last_kept = (0..items.len()).rfind(|index| removed.binary_search(index).is_err());
        match (list, last_kept) {
            (None, _) => self.add_list(level, added).into_iter().collect(),
            (Some(list), None) => self.replace_list(level, list, added).into_iter().collect(),
            (Some(_), Some(last_kept)) => self.edit_items(items, last_kept, removed, added),
        }
    }

    /// For TOML in which each solution is a `[[levels.solutions]]` section.
    fn edit_sections(&self, level: &Node, removed: &[usize], added: &[MoveList]) -> Vec<Edit> {
        let items = level.items_of("solutions");
        let remove = |item: &Node| {
            Edit::new(Span::new(self.text[..item.span.start()].trim_ascii_end().len(), item.extent().end()), "")
        };
        let addition = added.iter().map(|list| {
            let keys = toml::to_string(&MovesEntry::from(list)).unwrap_or_default();
            let section = format!("\n\n[[levels.solutions]]\n{}", keys.trim_end());
            insertion(line_end(self.text, level.extent().end()), section)
        });
        removed.iter().filter_map(|&index| items.get(index)).map(remove).chain(addition).collect()
    }

    /// The white space before the last key of `level`.
    fn key_spacing(&self, level: &Node) -> String {
        level.entries().last().map_or(String::new(), |(key, _)| self.spacing(key))
    }

    /// For a level without a `solutions` key.
    fn add_list(&self, level: &Node, added: &[MoveList]) -> Option<Edit> {
        let (_, last) = level.entries().last().filter(|_| !added.is_empty())?;
        let spacing = self.key_spacing(level);
        let key = if self.format == Format::Json { "\"solutions\":" } else { "solutions =" };
        Some(insertion(last.span.end(), format!(",{spacing}{key} [{}]", self.only_items(added, &spacing))))
    }

    /// For a `list` of which no item is kept.
    fn replace_list(&self, level: &Node, list: &Node, added: &[MoveList]) -> Option<Edit> {
        let items = self.only_items(added, &self.key_spacing(level));
        if level.items_of("solutions").is_empty() {
            (!added.is_empty()).then(|| insertion(list.span.start() + 1, items))
        } else {
            Some(Edit::new(list.span, format!("[{items}]")))
        }
    }

    /// For a list of which some `items` are kept.
    fn edit_items(&self, items: &[Node], last_kept: usize, removed: &[usize], added: &[MoveList]) -> Vec<Edit> {
        // An item goes with the comma after it or, behind the last one kept, with the comma before.
        let remove = |&index: &usize| {
            if index < last_kept {
                Edit::new(Span::new(items[index].span.start(), items[index + 1].span.start()), "")
            } else {
                Edit::new(Span::new(items[index - 1].span.end(), items[index].span.end()), "")
            }
        };
        let addition = added.iter().map(|list| {
            let spacing = self.spacing(&items[last_kept]);
            insertion(items[last_kept].span.end(), format!(",{spacing}{}", self.item(list, &spacing)))
        });
        removed.iter().filter(|&&index| index < items.len()).map(remove).chain(addition).collect()
    }
}

fn insertion(at: usize, text: String) -> Edit {
    Edit::new(Span::new(at, at), text)
}
