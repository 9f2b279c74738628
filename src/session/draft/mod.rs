//! A pack being edited: its changes, their history, and the text to save.

mod canvas;
mod edit;

use std::sync::Arc;

pub(crate) use self::edit::{Edit, EditError};
use crate::board::{Board, Case, Cell, Direction, Outcome, Puzzle, Step, Tile};
use crate::format::{Document, Refusal, Slot};
use crate::level::{Level, MoveList};
use crate::limits::BOARD_SIDE;
use crate::lint::{Finding, Linter, PlayedList, Settings};

#[derive(Clone)]
enum Entry {
    /// The level at this index of the file as it was opened.
    Original(usize),
    Edited {
        /// Its board is the canvas, which may have floor around it.
        uncropped: Arc<Level>,
        /// The index of the original that it was made from, if any.
        origin: Option<usize>,
    },
}

impl Entry {
    fn added(level: Level) -> Self {
        Self::Edited { uncropped: Arc::new(level), origin: None }
    }
}

/// All that undo restores.
#[derive(Clone)]
struct State {
    entries: Arc<Vec<Entry>>,
    index: usize,
    cursor: Cell,
}

/// A pack being edited, with a current level, a cursor, and unlimited undo. Untouched levels keep their bytes.
pub(crate) struct Draft {
    /// The file as it was opened. Every save is made from it, so undo reaches past a save.
    opened: Document,
    saved: Arc<Vec<Entry>>,
    linter: Linter,
    state: State,
    undo_stack: Vec<State>,
    redo_stack: Vec<State>,
    revision: u64,
}

// The editor builds without any feature, but only the terminal uses it.
#[cfg_attr(not(feature = "tui"), allow(dead_code))]
impl Draft {
    /// Opens a pack at its first level. A document without levels gets an empty one. `settings` are for the findings.
    pub(crate) fn new(document: Document, settings: Settings) -> Self {
        let mut entries: Vec<Entry> = (0..document.len()).map(Entry::Original).collect();
        if entries.is_empty() {
            entries.push(Entry::added(Level::default()));
        }
        let entries = Arc::new(entries);
        Self {
            linter: Linter::new(&document, settings),
            opened: document,
            saved: Arc::clone(&entries),
            state: State { entries, index: 0, cursor: Cell::new(0, 0) },
            undo_stack: Vec::new(),
            redo_stack: Vec::new(),
            revision: 0,
        }
    }

    /// Carries out a command. Drawing does nothing past the size limit of a board, or on a level for another game.
    pub(crate) fn apply(&mut self, edit: Edit) -> Result<(), EditError> {
        match edit {
            Edit::GoToLevel(index) if index >= self.level_count() => return Err(EditError::NoSuchLevel),
            Edit::GoToLevel(index) => self.go_to(index),
            Edit::PlaceCursor(cell) => self.place_cursor(cell),
            Edit::MoveCursor(direction) => self.move_cursor(direction),
            Edit::Put(tile) => self.put(tile),
            Edit::Paste(text) => self.paste(&text)?,
            Edit::InsertRow => self.redraw(canvas::with_row),
            Edit::DeleteRow => self.redraw(canvas::without_row),
            Edit::InsertColumn => self.redraw(canvas::with_column),
            Edit::DeleteColumn => self.redraw(canvas::without_column),
            Edit::SetTitle(text) => self.change_level(|level| level.metadata.title = non_blank(&text)),
            Edit::SetAuthor(text) => self.change_level(|level| level.metadata.author = non_blank(&text)),
            Edit::AddLevel => self.insert_level(Level::default()),
            Edit::DuplicateLevel => self.insert_level(duplicate(&self.level())),
            Edit::DeleteLevel => self.delete_level()?,
            Edit::Undo => self.undo()?,
            Edit::Redo => self.redo()?,
        }
        Ok(())
    }

    /// Stores a solution with the current level, and removes those that no longer win. Returns how many it removed.
    pub(crate) fn add_solution(&mut self, steps: &[Step]) -> Result<usize, EditError> {
        if let Some(refusal) = self.opened.refuses_solutions() {
            return Err(EditError::Unwritable(refusal.into()));
        }
        let puzzle = self.puzzle()?;
        let replay = puzzle.replay(steps, Case::Advice);
        if replay.outcome() != Outcome::Solved {
            return Err(EditError::NotASolution);
        }
        let new = MoveList::solution(replay.steps());
        let mut removed = 0;
        self.change_level(|level| {
            removed = level.moves.extract_if(.., |list| is_lost(list, &puzzle)).count();
            if level.solutions().all(|list| list.text() != new.text()) {
                level.moves.push(new);
            }
        });
        Ok(removed)
    }

    /// The number of levels, which is at least 1.
    pub(crate) fn level_count(&self) -> usize {
        self.state.entries.len()
    }

    /// The index of the current level, from 0.
    pub(crate) fn index(&self) -> usize {
        self.state.index
    }

    /// The cell of the canvas at which drawing happens.
    pub(crate) fn cursor(&self) -> Cell {
        self.state.cursor
    }

    /// The board of the current level as it is being drawn, with any floor around it.
    pub(crate) fn canvas(&self) -> Board {
        self.uncropped().board().clone()
    }

    /// The current level, as it would be saved.
    pub(crate) fn level(&self) -> Level {
        cropped(&self.uncropped())
    }

    /// The current level, for a test game or a search.
    pub(crate) fn puzzle(&self) -> Result<Puzzle, EditError> {
        self.level().puzzle().map_err(EditError::Unplayable)
    }

    /// The findings of the current level, each with its cells on the canvas.
    pub(crate) fn findings(&self) -> Vec<(Finding, Vec<Cell>)> {
        let level = self.level();
        if level.board().height() == 0 && !level.is_misread() {
            return Vec::new();
        }
        let (_, origin) = canvas::cropped(self.uncropped().board());
        let on_canvas = |cell: &Cell| Cell::new(cell.row() + origin.row(), cell.column() + origin.column());
        let with_cells = |finding: Finding| {
            let cells = finding.cells().iter().map(on_canvas).collect();
            (finding, cells)
        };
        self.linter.level(&self.opened, level).into_findings().into_iter().map(with_cells).collect()
    }

    /// A number that grows whenever the current level may have changed, so that what was derived from it is stale.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// The file with all changes, in the format and encoding in which it was opened.
    pub(crate) fn to_bytes(&self) -> Result<Vec<u8>, EditError> {
        Ok(self.to_document()?.source().bytes())
    }

    /// Whether the pack differs from what was opened, or last [marked as saved](Draft::mark_saved).
    pub(crate) fn is_changed(&self) -> bool {
        let is_same = |(old, new): (&Entry, &Entry)| match (self.slot(old), self.slot(new)) {
            (Slot::Kept(old), Slot::Kept(new)) => old == new,
            (Slot::Written(old, _), Slot::Written(new, _)) => old.has_same_content(&new),
            _ => false,
        };
        self.saved.len() != self.level_count() || !self.saved.iter().zip(self.state.entries.iter()).all(is_same)
    }

    /// Notes that the pack has been saved as it is now.
    pub(crate) fn mark_saved(&mut self) {
        self.saved = Arc::clone(&self.state.entries);
    }

    pub(crate) fn to_document(&self) -> Result<Document, EditError> {
        let slots = self.state.entries.iter().map(|entry| self.slot(entry)).collect();
        self.opened.with_levels(slots).map_err(|refusal| match refusal {
            Refusal::Changed(number, _) if self.is_too_small(number) => EditError::TooSmall(number),
            _ => EditError::Unwritable(refusal.into()),
        })
    }

    /// The index and canvas of each level that was edited or added.
    pub(crate) fn edited_boards(&self) -> impl Iterator<Item = (usize, &Board)> {
        self.state.entries.iter().enumerate().filter_map(|(index, entry)| match entry {
            Entry::Original(_) => None,
            Entry::Edited { uncropped, .. } => Some((index, uncropped.board())),
        })
    }

    /// The numbers of the edited levels that have a stored solution that does not win in the `saved` file.
    pub(crate) fn levels_with_broken_solutions(&self, saved: &Document) -> Vec<usize> {
        let has_broken_solution = |level: &Level| {
            let puzzle = level.puzzle().ok();
            level.solutions().any(|list| puzzle.as_ref().is_none_or(|puzzle| is_lost(list, puzzle)))
        };
        let edited = self.edited_boards().map(|(index, _)| index).filter(|&index| index < saved.len());
        edited.map(|index| saved.level(index)).filter(has_broken_solution).map(|level| level.number()).collect()
    }

    fn is_too_small(&self, number: usize) -> bool {
        let entry = number.checked_sub(1).and_then(|index| self.state.entries.get(index));
        let Some(Slot::Written(level, _)) = entry.map(|entry| self.slot(entry)) else { return false };
        level.board().height() < 3 || level.board().cells().all(|(_, tile)| matches!(tile, Tile::Wall | Tile::Floor))
    }

    /// How an entry is saved. A level that was edited back to its original keeps the original's text.
    fn slot(&self, entry: &Entry) -> Slot {
        match entry {
            Entry::Original(index) => Slot::Kept(*index),
            Entry::Edited { uncropped, origin } => {
                let level = cropped(uncropped);
                match *origin {
                    Some(index) if self.opened.level(index).has_same_content(&level) => Slot::Kept(index),
                    _ => Slot::Written(Box::new(level), *origin),
                }
            }
        }
    }

    fn uncropped(&self) -> Arc<Level> {
        match &self.state.entries[self.state.index] {
            Entry::Original(index) => Arc::new(self.opened.level(*index)),
            Entry::Edited { uncropped, .. } => Arc::clone(uncropped),
        }
    }

    /// Starts a step of undo, and gives the entries to change.
    fn begin_change(&mut self) -> &mut Vec<Entry> {
        self.undo_stack.push(self.state.clone());
        self.redo_stack.clear();
        self.revision += 1;
        Arc::make_mut(&mut self.state.entries)
    }

    fn change_level(&mut self, change: impl FnOnce(&mut Level)) {
        let old = self.uncropped();
        let mut new = Level::clone(&old);
        change(&mut new);
        if new.has_same_content(&old) {
            return;
        }
        let index = self.state.index;
        let origin = match self.state.entries[index] {
            Entry::Original(origin) => Some(origin),
            Entry::Edited { origin, .. } => origin,
        };
        self.begin_change()[index] = Entry::Edited { uncropped: Arc::new(new), origin };
    }

    /// Replaces the canvas with what `change` makes of it and the cursor.
    fn redraw(&mut self, change: impl FnOnce(&Board, Cell) -> Board) {
        let cursor = self.state.cursor;
        // The rows of another game mean something else, and must stay as they are.
        if !self.uncropped().is_variant() {
            self.change_level(|level| level.redraw(change(level.board(), cursor)));
        }
    }

    fn put(&mut self, tile: Tile) {
        if self.uncropped().board().at(self.state.cursor) != tile {
            self.redraw(|board, cursor| canvas::with_tile(board, cursor, tile));
        }
    }

    fn paste(&mut self, text: &str) -> Result<(), EditError> {
        let first = Document::parse("", text).levels().next();
        let pasted = first.filter(|level| level.board().height() > 0).ok_or(EditError::NothingToPaste)?;
        self.redraw(|board, cursor| canvas::with_board(board, cursor, pasted.board()));
        Ok(())
    }

    fn place_cursor(&mut self, cell: Cell) {
        self.state.cursor = Cell::new(cell.row().min(BOARD_SIDE - 1), cell.column().min(BOARD_SIDE - 1));
    }

    fn move_cursor(&mut self, direction: Direction) {
        if let Some(cell) = self.state.cursor.toward(direction) {
            return self.place_cursor(cell);
        }
        let (board, origin) = canvas::cropped(self.uncropped().board());
        let touches_edge = board.height() > 0 && origin.toward(direction).is_none();
        if touches_edge {
            self.redraw(if direction == Direction::Up { canvas::with_row } else { canvas::with_column });
        }
    }

    fn go_to(&mut self, index: usize) {
        self.state.index = index;
        self.state.cursor = Cell::new(0, 0);
        self.revision += 1;
    }

    fn insert_level(&mut self, level: Level) {
        let index = self.state.index + 1;
        self.begin_change().insert(index, Entry::added(level));
        self.go_to(index);
    }

    fn delete_level(&mut self) -> Result<(), EditError> {
        if self.level_count() == 1 {
            return Err(EditError::OnlyLevel);
        }
        let index = self.state.index;
        self.begin_change().remove(index);
        self.go_to(index.min(self.level_count() - 1));
        Ok(())
    }

    fn undo(&mut self) -> Result<(), EditError> {
        let earlier = self.undo_stack.pop().ok_or(EditError::NothingToUndo)?;
        self.redo_stack.push(std::mem::replace(&mut self.state, earlier));
        self.revision += 1;
        Ok(())
    }

    fn redo(&mut self) -> Result<(), EditError> {
        let later = self.redo_stack.pop().ok_or(EditError::NothingToRedo)?;
        self.undo_stack.push(std::mem::replace(&mut self.state, later));
        self.revision += 1;
        Ok(())
    }
}

fn is_lost(list: &MoveList, puzzle: &Puzzle) -> bool {
    PlayedList::of(list, Some(puzzle), Case::Advice).failed_to_win()
}

fn non_blank(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

fn cropped(uncropped: &Level) -> Level {
    let mut level = uncropped.clone();
    level.redraw(canvas::cropped(uncropped.board()).0);
    level
}

fn duplicate(level: &Level) -> Level {
    let mut copy = Level::default();
    copy.redraw(level.board().clone());
    copy.metadata.title = level.title().map(|title| format!("{title} (copy)"));
    copy.metadata.author.clone_from(&level.metadata.author);
    copy
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_reaches_the_file_and_is_undone() {
        let mut draft = Draft::new(Document::parse("one.xsb", "#####\n# $.#\n#####\n"), Settings::default());
        assert_eq!(draft.findings()[0].0.rule().name(), "no-player");
        draft.apply(Edit::PlaceCursor(Cell::new(1, 1))).unwrap();
        draft.apply(Edit::Put(Tile::Player)).unwrap();
        assert_eq!(draft.to_bytes().unwrap(), b"#####\n#@$.#\n#####\n");
        draft.apply(Edit::Undo).unwrap();
        assert!(!draft.is_changed());
    }

    #[test]
    fn a_refused_command_changes_nothing() {
        let mut draft = Draft::new(Document::parse("one.xsb", "######\n#@ $.#\n######\n"), Settings::default());
        for edit in [Edit::GoToLevel(1), Edit::DeleteLevel, Edit::Paste("words".into()), Edit::Undo, Edit::Redo] {
            assert!(draft.apply(edit.clone()).is_err(), "{edit:?}");
        }
        assert!(matches!(draft.add_solution(&[Step::walk(Direction::Right)]), Err(EditError::NotASolution)));
        assert_eq!(draft.revision(), 0);
    }

    #[test]
    fn an_empty_level_is_named_when_it_cannot_be_saved() {
        let mut draft = Draft::new(Document::parse("one.xsb", "######\n#@ $.#\n######\n"), Settings::default());
        draft.apply(Edit::AddLevel).unwrap();
        assert!(matches!(draft.to_bytes(), Err(EditError::TooSmall(2))));
    }
}
