//! The solutions that side files hold for the levels of a document.

use super::{Document, text};
use crate::level::{Level, MoveList};
use crate::source::Source;

#[derive(Debug, Default)]
pub(super) struct SideLists {
    lists: Vec<MoveList>,
}

impl SideLists {
    /// Reads `source`, which is to be the next file of `document`. Returns the steps that its run-length encoding
    /// stands for.
    pub(super) fn add(&mut self, source: &Source, document: &Document) -> u64 {
        let mut lists = text::solutions(source.text());
        lists.iter_mut().for_each(|list| list.move_to_file(document.sources().len() as u32));
        let expansion = lists.iter().map(MoveList::expansion).sum();
        self.lists.extend(lists);
        expansion
    }

    #[inline]
    pub(super) fn give_to(&self, level: &mut Level) {
        if level.number == 1 {
            level.moves.extend(self.lists.iter().cloned());
        }
    }
}
