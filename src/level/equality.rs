//! Whether two readings say the same, whatever their layout. Every write is checked with this.

use std::collections::BTreeMap;

use super::{Level, Metadata, MoveList};
use crate::source::lines;

fn same_text(a: &str, b: &str) -> bool {
    let filled = |text| lines(text).map(str::trim).filter(|line| !line.is_empty());
    filled(a).eq(filled(b))
}

impl Metadata {
    pub(crate) fn has_same_content(&self, other: &Self) -> bool {
        fn keys(metadata: &Metadata) -> BTreeMap<&str, Vec<&str>> {
            let mut keys = BTreeMap::<_, Vec<_>>::new();
            metadata
                .properties()
                .for_each(|(key, value)| keys.entry(key).or_default().extend(value.split('\n').map(str::trim)));
            keys
        }
        let same_notes = || {
            keys(self) == keys(other)
                && same_text(&self.free_text(), &other.free_text())
                && self.remarks().eq(other.remarks())
        };
        self.title == other.title && self.author == other.author && (self.notes == other.notes || same_notes())
    }
}

impl MoveList {
    pub(crate) fn has_same_content(&self, other: &Self) -> bool {
        (&self.title, self.must_win, self.text()) == (&other.title, other.must_win, other.text())
            && same_text(&self.notes(), &other.notes())
    }
}

impl Level {
    /// Whether the two are also laid out alike in any format.
    pub(crate) fn has_same_layout(&self, other: &Self) -> bool {
        self.metadata == other.metadata
            && self.numbers_line == other.numbers_line
            && self.moves.iter().map(|list| &list.notes).eq(other.moves.iter().map(|list| &list.notes))
            && self.has_same_content(other)
    }

    pub(crate) fn has_same_content(&self, other: &Self) -> bool {
        let same_moves = self.moves.len() == other.moves.len()
            && self.moves.iter().zip(&other.moves).all(|(a, b)| a.has_same_content(b));
        self.board() == other.board() && same_moves && self.metadata.has_same_content(&other.metadata)
    }
}
