//! Undo and redo, within a memory limit.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{EditError, Entry, State, Version};
use crate::limits::UNDO_BYTES;

/// One step of undo. Its two states hold only the run of entries that differs, so a step costs no more in a large pack
/// than in a small one.
struct UndoStep {
    /// The index of the first entry that differs.
    start: usize,
    before: State,
    after: State,
    /// An estimate of the memory that the step keeps alive, whether it is done or undone.
    bytes: usize,
}

impl UndoStep {
    fn between(before: &State, after: &State) -> Self {
        let old = &before.version.entries;
        let new = &after.version.entries;
        let is_same = |(old, new): &(&Entry, &Entry)| old.is(new);
        let start = old.iter().zip(new.iter()).take_while(is_same).count();
        let suffix = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(is_same).count();
        let before = with_entries(before, old[start..old.len() - suffix].to_vec());
        let after = with_entries(after, new[start..new.len() - suffix].to_vec());
        let runs = size_of_val(&before.version.entries[..]) + size_of_val(&after.version.entries[..]);
        // One side belongs to the draft or to a neighbouring step. Which one changes with undo.
        let kept = unshared_bytes(&before.version, &after.version).max(unshared_bytes(&after.version, &before.version));
        Self { start, bytes: size_of::<Self>() + runs + kept, before, after }
    }

    /// `current`, which has the entries of the side `from`, as it is on the side `to`.
    fn cross(&self, current: &State, from: &State, to: &State) -> State {
        let entries = &current.version.entries;
        let end = self.start + from.version.entries.len();
        with_entries(to, [&entries[..self.start], &to.version.entries, &entries[end..]].concat())
    }
}

fn with_entries(state: &State, entries: Vec<Entry>) -> State {
    State { version: Version { entries: Arc::new(entries), ..state.version.clone() }, ..*state }
}

/// The memory of the edited levels of `version`, and of those other parts that `other` does not share.
fn unshared_bytes(version: &Version, other: &Version) -> usize {
    let level_bytes = |entry: &Entry| match entry {
        Entry::Original(_) => 0,
        Entry::Edited { uncropped, .. } => uncropped.memory(),
    };
    let base = if Arc::ptr_eq(&version.base, &other.base) { 0 } else { version.base.memory() };
    let metadata = if Arc::ptr_eq(&version.metadata, &other.metadata) { 0 } else { version.metadata.memory() };
    version.entries.iter().map(level_bytes).sum::<usize>() + base + metadata
}

/// The steps that lead to a draft's state and on from it. Every change to the pack must be pushed.
#[derive(Default)]
pub(super) struct History {
    done: VecDeque<UndoStep>,
    undone: Vec<UndoStep>,
    /// Of all the steps, done and undone.
    bytes: usize,
    has_dropped_steps: bool,
}

impl History {
    pub(super) fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Adds a step, and drops the oldest ones past the limit. The new step stays, however large it is.
    pub(super) fn push(&mut self, before: &State, after: &State) {
        let step = UndoStep::between(before, after);
        self.bytes -= self.undone.drain(..).map(|step| step.bytes).sum::<usize>();
        self.bytes += step.bytes;
        while self.bytes > UNDO_BYTES
            && let Some(oldest) = self.done.pop_front()
        {
            self.bytes -= oldest.bytes;
            self.has_dropped_steps = true;
        }
        self.done.push_back(step);
    }

    /// Forgets the last step, for a draft that is back at the state before it.
    pub(super) fn pop(&mut self) {
        self.bytes -= self.done.pop_back().map_or(0, |step| step.bytes);
    }

    pub(super) fn undo(&mut self, current: &State) -> Result<State, EditError> {
        let refusal = if self.has_dropped_steps { EditError::UndoLimit } else { EditError::NothingToUndo };
        let step = self.done.pop_back().ok_or(refusal)?;
        let state = step.cross(current, &step.after, &step.before);
        self.undone.push(step);
        Ok(state)
    }

    pub(super) fn redo(&mut self, current: &State) -> Result<State, EditError> {
        let step = self.undone.pop().ok_or(EditError::NothingToRedo)?;
        let state = step.cross(current, &step.before, &step.after);
        self.done.push_back(step);
        Ok(state)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::{Brush, Draft, Edit, Field, Point};
    use super::*;
    use crate::board::Symmetry;
    use crate::format::Document;
    use crate::lint::Settings;

    const LEVEL: &str = "######\n#@ $.#\n######\n\n";

    fn open(text: &str) -> Draft {
        Draft::new(Document::parse("a.xsb", text), Settings::default())
    }

    fn undo_all(draft: &mut Draft) -> usize {
        std::iter::from_fn(|| draft.apply(Edit::Undo).ok()).count()
    }

    #[test]
    fn a_step_in_a_large_pack_costs_what_it_does_in_a_small_one() {
        let bytes = [1, 40_000].map(|levels| {
            let mut draft = open(&LEVEL.repeat(levels));
            draft.apply(Edit::GoToLevel(levels / 2)).unwrap();
            for _ in 0..200 {
                draft.apply(Edit::Transform(Symmetry::MIRROR)).unwrap();
            }
            assert_eq!(undo_all(&mut draft), 200);
            draft.history.bytes
        });
        assert_eq!(bytes[0], bytes[1]);
    }

    #[test]
    fn the_oldest_steps_on_a_large_board_are_dropped_and_freed() {
        let wall = "#".repeat(1000);
        let mut draft = open(&format!("{wall}\n{}{wall}\n", format!("#{}#\n", " ".repeat(998)).repeat(998)));
        let mut levels = Vec::new();
        for step in 0..150 {
            let before = draft.state.clone();
            draft.describe(Field::Title, &step.to_string()).unwrap();
            draft.remember(&before);
            levels.push(Arc::downgrade(&draft.uncropped()));
        }
        let freed = levels.iter().take_while(|level| level.upgrade().is_none()).count();
        let kept = undo_all(&mut draft);
        assert!(kept > 100 && kept * 1_000_000 < UNDO_BYTES, "{kept}");
        assert_eq!(freed + kept + 1, levels.len());
        assert_eq!(draft.uncropped().title(), Some(freed.to_string().as_str()));
        assert!(matches!(draft.apply(Edit::Undo), Err(EditError::UndoLimit)));
        assert_eq!(std::iter::from_fn(|| draft.apply(Edit::Redo).ok()).count(), kept);
    }

    #[test]
    fn a_replaced_text_counts_and_an_undone_one_stops_counting() {
        let text = LEVEL.repeat(1000);
        let mut draft = open(&text);
        draft.apply(Edit::SetText(LEVEL.to_owned())).unwrap();
        assert!(draft.history.bytes > text.len());
        draft.apply(Edit::Undo).unwrap();
        draft.apply(Edit::AddLevel).unwrap();
        assert!(draft.history.bytes < 1000);
    }

    fn any_edit() -> impl Strategy<Value = Edit> {
        prop_oneof![
            (0..4usize).prop_map(Edit::GoToLevel),
            (0..4usize).prop_map(Edit::MoveLevel),
            (0..6).prop_map(|column| Edit::Paint(Brush::Goal, vec![Point { row: 1, column }])),
            (1..4usize).prop_map(|levels| Edit::SetText(LEVEL.repeat(levels))),
            Just(Edit::DescribePack(Field::Title, "Pack".to_owned())),
            Just(Edit::AddLevel),
            Just(Edit::DuplicateLevel),
            Just(Edit::DeleteLevel),
            Just(Edit::Undo),
            Just(Edit::Redo),
        ]
    }

    fn content(draft: &Draft) -> Vec<String> {
        let levels = (0..).map_while(|index| draft.level_at(index));
        let described = levels.map(|level| format!("{:?} {}", level.title(), level.board()));
        described.chain(draft.metadata().title.clone()).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            failure_persistence: None,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn undo_and_redo_agree_with_whole_copies(edits in prop::collection::vec((any_edit(), any::<bool>()), 0..20)) {
            let mut draft = open(&format!("; A\n{LEVEL}; B\n{LEVEL}; C\n{LEVEL}"));
            let mut copies = vec![content(&draft)];
            for (edit, amends) in edits {
                let is_undo_or_redo = matches!(edit, Edit::Undo | Edit::Redo);
                let steps_before = draft.history.done.len();
                let revision = draft.revision();
                let _ = if amends { draft.amend(edit) } else { draft.apply(edit) };
                let steps = draft.history.done.len();
                if !is_undo_or_redo && draft.revision() != revision && steps >= steps_before {
                    copies.truncate(steps);
                    copies.push(content(&draft));
                }
                prop_assert_eq!(&content(&draft), &copies[steps]);
            }
            undo_all(&mut draft);
            prop_assert!(!draft.is_changed());
        }
    }
}
