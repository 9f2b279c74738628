//! Changes to side files that tie each list to the id of its level.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::solutions::{ShouldComment, SolutionChange, removals};
use crate::format::document::Document;
use crate::format::text::{Section, edit, move_list_text, section_heading};
use crate::level::{Level, MoveList};
use crate::source::{Edit, Span};

/// The side file that gets new solutions.
const FIRST_SIDE_FILE: u32 = 1;

/// What happens in the side files to the levels with one id.
#[derive(Default)]
struct SharedChange {
    /// The extents of the lists.
    removed: BTreeSet<Span>,
    added: Vec<MoveList>,
}

impl Document {
    /// `changes` as they turn out, in the order of the levels: those with the same rows share their sections, so each
    /// gains and loses there what any of them does.
    pub(super) fn shared_among_duplicates(&self, changes: &[SolutionChange]) -> Vec<SolutionChange> {
        let mut by_id: HashMap<String, SharedChange> = HashMap::new();
        for change in changes {
            let level = self.level(change.level);
            let shared = by_id.entry(level.id()).or_default();
            shared.removed.extend(change.removed.iter().map(|&index| level.moves[index].extent));
            for new in &change.added {
                if shared.added.iter().all(|known| known.text() != new.text()) {
                    shared.added.push(new.clone());
                }
            }
        }
        let change_of = |level: Level| {
            let shared = by_id.get(&level.id())?;
            let is_removed = |&index: &usize| shared.removed.contains(&level.moves[index].extent);
            let removed = (0..level.moves.len()).filter(is_removed).collect();
            Some(SolutionChange { level: level.number() - 1, removed, added: shared.added.clone() })
        };
        self.levels().filter_map(change_of).collect()
    }

    /// The edits to the side files that make `changes`, which are [shared](Document::shared_among_duplicates).
    pub(super) fn section_edits(&self, changes: &[SolutionChange], should_comment: ShouldComment) -> Vec<Edit> {
        let mut edits = Vec::new();
        let mut new_sections = Vec::new();
        let mut done = HashSet::new();
        for change in changes {
            let level = self.level(change.level);
            let id = level.id();
            if !done.insert(id.clone()) {
                continue;
            }
            let mut removed: Vec<&MoveList> = change.removed.iter().map(|&index| &level.moves[index]).collect();
            removed.retain(|list| list.extent.file > 0);
            let mut added = &change.added[..];
            for section in self.side_lists.under(&id) {
                let is_here = |list: &mut &MoveList| {
                    section.extent.to(list.extent) == section.extent && section.extent.file == list.extent.file
                };
                let removed: Vec<&MoveList> = removed.extract_if(.., is_here).collect();
                let added = if section.extent.file == FIRST_SIDE_FILE { std::mem::take(&mut added) } else { &[] };
                edits.extend(self.edits_within(section, &removed, added, should_comment));
            }
            // What is left stands under no heading.
            for list in removed {
                edits.extend(removals(self.source_of(list.extent).text(), &[list], should_comment));
            }
            if !added.is_empty() {
                new_sections.push(self.new_section(&level, added));
            }
        }
        edits.extend((!new_sections.is_empty()).then(|| self.appending(&new_sections)));
        edits
    }

    fn edits_within(
        &self,
        section: &Section,
        removed: &[&MoveList],
        added: &[MoveList],
        should_comment: ShouldComment,
    ) -> Vec<Edit> {
        let text = self.source_of(section.extent).text();
        let is_emptied = !removed.is_empty()
            && removed.len() == section.lists.len()
            && removed.iter().all(|list| list.notes.is_empty());
        if is_emptied && added.is_empty() {
            return vec![Edit::new(section.extent, "")];
        }
        let mut edits = removals(text, removed, should_comment);
        if !added.is_empty() {
            let filled = section.extent.part(0..text[section.extent.range()].trim_end().len());
            edit::add_after_removals(&mut edits, text, filled, added);
        }
        edits
    }

    fn new_section(&self, level: &Level, lists: &[MoveList]) -> String {
        let charset = self.source_of(Span::default().in_file(FIRST_SIDE_FILE)).charset();
        let lists: Vec<String> = lists.iter().map(move_list_text).collect();
        format!("{}\n{}\n", section_heading(level, charset), lists.join("\n\n"))
    }

    /// Puts `sections` at the end of the first side file, with a blank line before each.
    fn appending(&self, sections: &[String]) -> Edit {
        let text = self.source_of(Span::default().in_file(FIRST_SIDE_FILE)).text();
        let gap = match text.chars().next_back() {
            None => "",
            Some('\n' | '\r') => "\n",
            Some(_) => "\n\n",
        };
        Edit::new(Span::new(text.len(), text.len()).in_file(FIRST_SIDE_FILE), format!("{gap}{}", sections.join("\n")))
    }

    /// The edits that keep each section with its level, where `redrawn` is this document with other boards.
    pub(super) fn renamed_sections(&self, redrawn: &Self) -> Vec<Edit> {
        let mut edits = Vec::new();
        if !self.side_lists.has_ids() {
            return edits;
        }
        for (old, new) in self.levels().zip(redrawn.levels()).filter(|(old, new)| old.board() != new.board()) {
            let ids = self.side_lists.under(&old.id()).filter_map(|section| section.id);
            edits.extend(ids.map(|id| Edit::new(id, new.id())));
        }
        edits
    }
}
