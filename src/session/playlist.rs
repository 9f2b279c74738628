//! The levels to play, from any number of packs.

use std::path::Path;

use super::Progress;
use crate::format::Document;
use crate::level::Level;

/// The levels of several packs, as one list that counts from 0. The [module's example](super) shows one in use.
#[derive(Debug, Default)]
pub struct Playlist {
    packs: Vec<Document>,
    /// For each level, the index of its pack and its index in that pack.
    levels: Vec<(usize, usize)>,
}

impl Playlist {
    pub(crate) const STARTER: &str = include_str!("../../levels/starter.sok");

    /// The built-in starter pack.
    pub fn starter() -> Self {
        let mut playlist = Self::default();
        playlist.add(Document::parse("starter.sok", Self::STARTER));
        playlist
    }

    /// Appends the levels of a pack.
    pub fn add(&mut self, pack: Document) {
        self.levels.extend((0..pack.len()).map(|index| (self.packs.len(), index)));
        self.packs.push(pack);
    }

    /// The number of levels.
    pub fn len(&self) -> usize {
        self.levels.len()
    }

    /// Whether there is no level.
    pub fn is_empty(&self) -> bool {
        self.levels.is_empty()
    }

    /// The level at `index`.
    pub fn level(&self, index: usize) -> Option<Level> {
        let &(pack, index) = self.levels.get(index)?;
        Some(self.packs[pack].level(index))
    }

    /// The title of the level at `index`. An untitled level that has a file to itself is named after the file.
    pub fn title(&self, index: usize) -> Option<String> {
        let &(pack, index) = self.levels.get(index)?;
        let pack = &self.packs[pack];
        match pack.level(index).title() {
            Some(title) => Some(title.to_owned()),
            None if pack.len() == 1 => Some(Path::new(pack.name()).file_stem()?.to_string_lossy().into_owned()),
            None => None,
        }
    }

    /// The index of the level that was played last or, if that is finished, of the next unfinished one. It is 0 when
    /// all are finished. Only the first 5,000 levels are considered.
    pub fn next_to_play(&self, progress: &Progress) -> usize {
        progress.next_to_play((0..).map_while(|index| self.level(index)))
    }

    /// The index of the pack that holds a level, and the pack.
    #[cfg(feature = "tui")]
    pub(crate) fn pack_of(&self, index: usize) -> Option<(usize, &Document)> {
        self.levels.get(index).map(|&(pack, _)| (pack, &self.packs[pack]))
    }

    /// Takes a newer version of a pack, unless that would renumber the levels.
    #[cfg(feature = "tui")]
    pub(crate) fn update_pack(&mut self, pack: usize, newer: Document) {
        if let Some(old) = self.packs.get_mut(pack).filter(|old| old.len() == newer.len()) {
            *old = newer;
        }
    }
}
