//! The solutions that side files hold for the levels of a document.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use super::text::Section;
use super::{Document, text};
use crate::level::{Level, MoveList};
use crate::source::Source;

#[derive(Debug, Default)]
pub(super) struct SideLists {
    sections: Vec<Section>,
    /// The positions in `sections` of those without a heading, which count only in a file of one level.
    untied: Vec<usize>,
    /// The document has one level.
    takes_untied: bool,
    /// The positions of the others, by their ids. Levels with the same rows share them.
    by_id: HashMap<String, Vec<usize>>,
    /// The positions of those that have lists and no level in the document. Finding them takes reading every level.
    unclaimed: OnceLock<Vec<usize>>,
    pub(super) namesakes: Namesakes,
}

/// The levels of other files with the same name, and so with the same side files.
#[derive(Clone, Debug, Default)]
pub(super) struct Namesakes {
    ids: HashSet<String>,
    /// One of the files has a single level, which takes the lists without a heading.
    takes_untied: bool,
}

impl SideLists {
    /// Reads `source`, which is to be the next file of `document`. Returns the steps that its run-length encoding
    /// stands for.
    pub(super) fn add(&mut self, source: &Source, document: &Document) -> u64 {
        let file = document.sources().len() as u32;
        let mut expansion = 0;
        for mut section in text::sections(source.text()) {
            section.id = section.id.map(|id| id.in_file(file));
            section.extent = section.extent.in_file(file);
            section.lists.iter_mut().for_each(|list| list.move_to_file(file));
            expansion += section.lists.iter().map(MoveList::expansion).sum::<u64>();
            let positions = match section.id {
                Some(id) => self.by_id.entry(source.text()[id.range()].to_ascii_lowercase()).or_default(),
                None => &mut self.untied,
            };
            positions.push(self.sections.len());
            self.sections.push(section);
        }
        self.takes_untied = document.len() == 1;
        self.unclaimed = OnceLock::new();
        expansion
    }

    #[inline]
    pub(super) fn give_to(&self, level: &mut Level) {
        if self.takes_untied {
            level.moves.extend(self.untied.iter().flat_map(|&position| &self.sections[position].lists).cloned());
        }
        if self.has_ids() {
            let id = level.id();
            level.moves.extend(self.under(&id).flat_map(|section| &section.lists).cloned());
        }
    }

    pub(super) fn has_ids(&self) -> bool {
        !self.by_id.is_empty()
    }

    /// The sections for the levels with `id`.
    pub(super) fn under<'a>(&'a self, id: &str) -> impl Iterator<Item = &'a Section> + use<'a> {
        self.by_id.get(id).into_iter().flatten().map(|&position| &self.sections[position])
    }

    fn find_unclaimed(&self, document: &Document) -> Vec<usize> {
        let mut by_id: HashMap<&str, _> = self.by_id.iter().map(|(id, positions)| (id.as_str(), positions)).collect();
        if self.has_ids() {
            for level in document.levels() {
                by_id.remove(level.id().as_str());
            }
        }
        let untied = (!self.takes_untied).then_some(&self.untied);
        let mut positions: Vec<usize> = by_id.into_values().chain(untied).flatten().copied().collect();
        positions.retain(|&position| !self.sections[position].lists.is_empty());
        positions.sort_unstable();
        positions
    }
}

impl Document {
    /// The sections of the side files whose lists are for no level.
    pub(crate) fn orphan_sections(&self) -> impl Iterator<Item = &Section> {
        let side_lists = &self.side_lists;
        let Namesakes { ids, takes_untied } = &side_lists.namesakes;
        let is_for_namesake = move |section: &Section| match section.id {
            Some(id) => ids.contains(&self.source_of(id).text()[id.range()].to_ascii_lowercase()),
            None => *takes_untied,
        };
        let unclaimed = side_lists.unclaimed.get_or_init(|| side_lists.find_unclaimed(self));
        unclaimed
            .iter()
            .map(|&position| &side_lists.sections[position])
            .filter(move |section| !is_for_namesake(section))
    }

    /// Whether new solutions go into the first side file under the ids of their levels, and not as bare moves.
    pub(super) fn stores_under_ids(&self) -> bool {
        let Some(side) = self.sources().get(1) else { return false };
        let is_new_and_shared = side.text().is_empty() && !self.side_lists.namesakes.ids.is_empty();
        self.len() > 1 || is_new_and_shared || text::has_sections(side.text())
    }

    /// Whether the side files tie lists to levels by their ids.
    #[cfg(feature = "cli")]
    pub(crate) fn has_side_sections(&self) -> bool {
        self.side_lists.has_ids()
    }

    /// Takes note that the side files are also those of `other`.
    #[cfg(feature = "cli")]
    pub(crate) fn share_side_files_with(&mut self, other: &Self) {
        let namesakes = &mut self.side_lists.namesakes;
        namesakes.ids.extend(other.levels().filter(|level| !level.is_misread()).map(|level| level.id()));
        namesakes.takes_untied |= other.len() == 1;
    }

    /// Adds a side file that does not exist yet, to store solutions in.
    #[cfg(feature = "cli")]
    pub(crate) fn attach_new_side_file(&mut self, name: &str) {
        self.attach_solutions(Source::from_text(name, String::new()));
        // An empty file on the disk would count as a solution without moves.
        if let Some(section) = self.side_lists.sections.last_mut() {
            section.lists.clear();
        }
    }
}
