//! A draft as a file, and what of it a file cannot hold yet.

use std::sync::Arc;

use super::level_edits::is_lost;
use super::{Applied, Draft, EditError, Entry, Version, cropped};
use crate::board::{Board, Tile};
use crate::format::{Document, Refusal, Slot};
use crate::level::Level;

/// The file with every change that it can hold.
pub(crate) struct Preview {
    pub(crate) document: Arc<Document>,
    /// For each of its levels, the index in the draft.
    pub(crate) indices: Vec<usize>,
    /// By rising index.
    pub(crate) unwritten: Vec<Unwritten>,
}

/// A level whose changes would not read back, as when it is half drawn. The file has its original, if it has one.
pub(crate) struct Unwritten {
    pub(crate) index: usize,
    pub(crate) reason: EditError,
    pub(crate) is_new: bool,
    /// It is new and holds nothing at all.
    pub(crate) is_blank: bool,
}

impl Draft {
    /// The file to save, in the format and encoding in which it was opened. Levels that hold nothing are left out, but
    /// they alone do not make a file.
    pub(crate) fn to_document(&self) -> Result<Arc<Document>, EditError> {
        let document = self.whole_document()?;
        if document.is_empty() && !self.has_unread_text() { Err(EditError::TooSmall(1)) } else { Ok(document) }
    }

    /// The file, if it can hold all that is drawn.
    pub(super) fn whole_document(&self) -> Result<Arc<Document>, EditError> {
        let preview = self.preview()?;
        match preview.unwritten.iter().find(|unwritten| !unwritten.is_blank) {
            Some(unwritten) => Err(unwritten.reason.clone()),
            None => Ok(Arc::clone(&preview.document)),
        }
    }

    pub(crate) fn preview(&self) -> Result<Arc<Preview>, EditError> {
        let mut last = self.last_preview.borrow_mut();
        if let Some((_, preview)) = last.as_ref().filter(|(version, _)| version.is(&self.state.version)) {
            return Ok(Arc::clone(preview));
        }
        let preview = Arc::new(self.new_preview()?);
        *last = Some((self.state.version.clone(), Arc::clone(&preview)));
        Ok(preview)
    }

    fn new_preview(&self) -> Result<Preview, EditError> {
        let version = &self.state.version;
        let slots: Vec<Slot> = version.entries.iter().map(|entry| version.slot(entry)).collect();
        let mut unwritten: Vec<Unwritten> = Vec::new();
        for (index, slot) in slots.iter().enumerate() {
            unwritten.extend(unfinished(slot, index).map(|reason| Unwritten::of(slot, index, reason)));
        }
        loop {
            let is_written = |index: usize| unwritten.iter().all(|unwritten| unwritten.index != index);
            let (indices, kept) = selected(&slots, is_written);
            let refusal = match version.write(kept) {
                Ok(document) => {
                    unwritten.sort_by_key(|unwritten| unwritten.index);
                    return Ok(Preview { document, indices, unwritten });
                }
                Err(refusal) => refusal,
            };
            let is_suspect = |&index: &usize| matches!(slots[index], Slot::Written(..)) && is_written(index);
            let named = refusal.level().and_then(|number| indices.get(number.checked_sub(1)?).copied());
            let fails_alone = |&index: &usize| version.write(selected(&slots, |other| other == index).1).is_err();
            let culprit = named.filter(is_suspect).or_else(|| (0..slots.len()).filter(is_suspect).find(fails_alone));
            // A change to the pack as a whole fails with every level, and with none.
            let fails_anyway = || version.write(selected(&slots, |_| false).1).is_err();
            let Some(index) = culprit.filter(|_| !fails_anyway()) else { return Err(refusal.into()) };
            unwritten.push(Unwritten::of(&slots[index], index, refusal.of_level(index + 1).into()));
        }
    }

    /// Whether the pack differs from what was opened, or last [marked as saved](Draft::mark_saved).
    pub(crate) fn is_changed(&self) -> bool {
        self.saved.as_ref().is_none_or(|saved| !saved.has_same_content(&self.state.version))
    }

    /// Notes that the pack has been saved as it is now.
    pub(crate) fn mark_saved(&mut self) {
        self.saved = Some(self.state.version.clone());
    }

    /// Notes that no file holds the pack.
    pub(crate) fn mark_unsaved(&mut self) {
        self.saved = None;
    }

    /// The numbers of the edited levels that have a stored solution that does not win in the `saved` file.
    #[cfg_attr(not(any(feature = "tui", feature = "web")), allow(dead_code))]
    pub(crate) fn levels_with_broken_solutions(&self, saved: &Document) -> Vec<usize> {
        let has_broken_solution = |level: &Level| {
            let puzzle = level.puzzle().ok();
            level.solutions().any(|list| puzzle.as_ref().is_none_or(|puzzle| is_lost(list, puzzle)))
        };
        let indices = self.preview().map(|preview| preview.indices.clone()).unwrap_or_default();
        let positions = self.edited_indices().filter_map(|index| indices.binary_search(&index).ok());
        let edited = positions.filter(|&position| position < saved.len());
        edited.map(|index| saved.level(index)).filter(has_broken_solution).map(|level| level.number()).collect()
    }

    pub(super) fn edited_indices(&self) -> impl Iterator<Item = usize> {
        let entries = self.state.version.entries.iter().enumerate();
        entries.filter(|(_, entry)| matches!(entry, Entry::Edited { .. })).map(|(index, _)| index)
    }

    /// Makes `change`, and fails if the file cannot hold it. Unreadable cells are left for the user to paint over.
    pub(super) fn if_writable(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<Applied, EditError>,
    ) -> Result<Applied, EditError> {
        let refusals = |preview: Arc<Preview>| -> Vec<EditError> {
            let reasons = preview.unwritten.iter().map(|unwritten| unwritten.reason.clone());
            reasons.filter(|reason| matches!(reason, EditError::Unwritable(_))).collect()
        };
        let before = self.preview().map_or(0, |preview| refusals(preview).len());
        let applied = change(self)?;
        let mut after = refusals(self.preview()?);
        if after.len() > before { Err(after.swap_remove(before)) } else { Ok(applied) }
    }
}

impl Version {
    /// How an entry is saved. A level that was edited back to its original keeps the original's text.
    fn slot(&self, entry: &Entry) -> Slot {
        match entry {
            Entry::Original(index) => Slot::Kept(*index),
            Entry::Edited { uncropped, original, .. } => {
                let level = cropped(uncropped);
                match *original {
                    Some(index) if self.base.level(index).has_same_content(&level) => Slot::Kept(index),
                    _ => Slot::Written(Box::new(level), *original),
                }
            }
        }
    }

    fn write(&self, slots: Vec<Slot>) -> Result<Arc<Document>, Refusal> {
        let is_in_place = |(index, slot): (usize, &Slot)| matches!(slot, Slot::Kept(kept) if *kept == index);
        let is_untouched = slots.len() == self.base.len() && slots.iter().enumerate().all(is_in_place);
        let document = if is_untouched { Arc::clone(&self.base) } else { Arc::new(self.base.with_levels(slots)?) };
        if document.is_empty() || self.metadata.has_same_content(self.base.metadata()) {
            return Ok(document);
        }
        document.with_metadata(&self.metadata).map(Arc::new)
    }

    fn has_same_content(&self, other: &Self) -> bool {
        let has_same_slot = |own: &Entry, theirs: &Entry| match (self.slot(own), other.slot(theirs)) {
            (Slot::Kept(own), Slot::Kept(theirs)) => own == theirs,
            (Slot::Written(own, _), Slot::Written(theirs, _)) => own.has_same_content(&theirs),
            _ => false,
        };
        let is_same = |(own, theirs): (&Entry, &Entry)| own.is(theirs) || has_same_slot(own, theirs);
        self.is(other)
            || (Arc::ptr_eq(&self.base, &other.base) || self.base.text() == other.base.text())
                && self.metadata.has_same_content(&other.metadata)
                && self.entries.len() == other.entries.len()
                && self.entries.iter().zip(other.entries.iter()).all(is_same)
    }
}

impl Unwritten {
    fn of(slot: &Slot, index: usize, reason: EditError) -> Self {
        let new_level = if let Slot::Written(level, None) = slot { Some(level) } else { None };
        let is_blank = new_level.is_some_and(|level| level.is_blank());
        Self { index, reason, is_new: new_level.is_some(), is_blank }
    }
}

/// Why no format could hold the level at `index`, if its board shows that.
fn unfinished(slot: &Slot, index: usize) -> Option<EditError> {
    let Slot::Written(level, _) = slot else { return None };
    let is_hollow = |board: &Board| board.cells().all(|(_, tile)| matches!(tile, Tile::Wall | Tile::Floor));
    if level.board().count(|tile| tile == Tile::Unknown) > 0 {
        Some(EditError::UnknownCells(index + 1))
    } else {
        (level.board().height() < 3 || is_hollow(level.board()) && !level.is_misread())
            .then_some(EditError::TooSmall(index + 1))
    }
}

/// The slots with their indices, where each changed level that is not `is_written` gives way to its original, if any.
fn selected(slots: &[Slot], is_written: impl Fn(usize) -> bool) -> (Vec<usize>, Vec<Slot>) {
    let select = |(index, slot): (usize, &Slot)| match *slot {
        Slot::Written(_, original) if !is_written(index) => Some((index, Slot::Kept(original?))),
        _ => Some((index, slot.clone())),
    };
    slots.iter().enumerate().filter_map(select).unzip()
}
