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

    /// `list` as all that is between the brackets of a key that stands after `spacing`.
    fn only_item(&self, list: &MoveList, spacing: &str) -> String {
        if self.format == Format::Json && spacing.starts_with('\n') {
            format!("{spacing}  {}{spacing}", self.item(list, &format!("{spacing}  ")))
        } else {
            self.item(list, " ")
        }
    }

    /// The edits that take the solutions at the positions `removed` out of a level, and put `added` after the rest.
    pub(in crate::format) fn change_solutions(
        &self,
        level: usize,
        removed: &[usize],
        added: Option<&MoveList>,
    ) -> Vec<Edit> {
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

    fn solution_edits(&self, level: &Node, removed: &[usize], added: Option<&MoveList>) -> Vec<Edit> {
        let insert = |at: usize, text: String| Edit::new(Span::new(at, at), text);
        let items = level.items_of("solutions");
        if self.has_header(level)
            && level.get("solutions").is_none_or(|_| items.first().is_some_and(|first| self.has_header(first)))
        {
            let section = |list| {
                format!(
                    "\n\n[[levels.solutions]]\n{}",
                    toml::to_string(&MovesEntry::from(list)).unwrap_or_default().trim_end()
                )
            };
            let remove = |item: &Node| {
                Edit::new(Span::new(self.text[..item.span.start()].trim_ascii_end().len(), item.extent().end()), "")
            };
            let addition = added.map(|list| insert(line_end(self.text, level.extent().end()), section(list)));
            return removed.iter().filter_map(|&index| items.get(index)).map(remove).chain(addition).collect();
        }
        let spacing = level.entries().last().map_or(String::new(), |(name, _)| self.spacing(name));
        let Some(list) = level.get("solutions") else {
            let key = if self.format == Format::Json { "\"solutions\":" } else { "solutions =" };
            let Some(((_, last), added)) = level.entries().last().zip(added) else { return Vec::new() };
            return vec![insert(last.span.end(), format!(",{spacing}{key} [{}]", self.only_item(added, &spacing)))];
        };
        let Some(kept) = (0..items.len()).rfind(|index| removed.binary_search(index).is_err()) else {
            return match added.map(|added| self.only_item(added, &spacing)) {
                Some(item) if items.is_empty() => vec![insert(list.span.start() + 1, item)],
                Some(item) => vec![Edit::new(list.span, format!("[{item}]"))],
                None if items.is_empty() => Vec::new(),
                None => vec![Edit::new(list.span, "[]")],
            };
        };
        // An item goes with the comma after it or, behind the last one kept, with the comma before.
        let remove = |&index: &usize| match index < kept {
            true => Edit::new(Span::new(items[index].span.start(), items[index + 1].span.start()), ""),
            false => Edit::new(Span::new(items[index - 1].span.end(), items[index].span.end()), ""),
        };
        let addition = added.map(|list| {
            let spacing = self.spacing(&items[kept]);
            insert(items[kept].span.end(), format!(",{spacing}{}", self.item(list, &spacing)))
        });
        removed.iter().filter(|&&index| index < items.len()).map(remove).chain(addition).collect()
    }
}
