//! A pack being edited: its state, and the history of its changes.

mod board_edits;
mod canvas;
mod drawing;
mod edit;
mod history;
mod level_edits;
mod pack_edits;
mod recovery;
#[cfg(test)]
mod tests;
mod text_edits;
mod writing;

use std::cell::RefCell;
use std::sync::Arc;

pub(crate) use self::drawing::{Brush, Point, Selection};
#[cfg(feature = "tui")]
pub(crate) use self::edit::CursorEdit;
pub(crate) use self::edit::{Applied, Edit, EditError, Field, Placement, Tidying, TitledSolution};
use self::history::History;
pub(crate) use self::recovery::Recovered;
pub(crate) use self::writing::{Preview, Unwritten};
use crate::board::{Board, Cell, Puzzle};
use crate::format::{Document, Kind, Refusal};
use crate::level::{Level, Metadata};
use crate::lint::{Finding, Linter, Settings};

#[derive(Clone)]
enum Entry {
    /// The level at this index of the base.
    Original(usize),
    Edited {
        /// Its board is the canvas, which may have floor around it.
        uncropped: Arc<Level>,
        /// Where the top left of the canvas is.
        origin: Point,
        /// The index of the original that it was made from, if any.
        original: Option<usize>,
    },
}

impl Entry {
    fn added(level: Level) -> Self {
        Self::Edited { uncropped: Arc::new(level), origin: Point::default(), original: None }
    }

    /// Whether no change lies between the two.
    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Original(own), Self::Original(theirs)) => own == theirs,
            // Every change makes a new level, even one that only moves the origin.
            (Self::Edited { uncropped: own, .. }, Self::Edited { uncropped: theirs, .. }) => Arc::ptr_eq(own, theirs),
            _ => false,
        }
    }

    fn original(&self) -> Option<usize> {
        match *self {
            Self::Original(index) => Some(index),
            Self::Edited { original, .. } => original,
        }
    }
}

/// The pack at one moment. Its parts are shared with the other moments of the history.
#[derive(Clone)]
struct Version {
    /// The file as it was opened, or after the last change to its text. Every save is made from it.
    base: Arc<Document>,
    linter: Arc<Linter>,
    metadata: Arc<Metadata>,
    entries: Arc<Vec<Entry>>,
}

impl Version {
    /// A document without levels gets an empty one.
    fn of(document: Document, settings: &Settings) -> Self {
        let mut entries: Vec<Entry> = (0..document.len()).map(Entry::Original).collect();
        if entries.is_empty() {
            entries.push(Entry::added(Level::default()));
        }
        Self {
            linter: Arc::new(Linter::new(&document, settings.clone())),
            metadata: Arc::new(document.metadata().clone()),
            base: Arc::new(document),
            entries: Arc::new(entries),
        }
    }

    /// Whether no change lies between the two.
    fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.entries, &other.entries) && Arc::ptr_eq(&self.metadata, &other.metadata)
    }
}

/// A version, with the place at which it is being edited.
#[derive(Clone)]
struct State {
    version: Version,
    index: usize,
    cursor: Cell,
}

/// A pack being edited, with a current level, a cursor, and undo. Untouched levels keep their bytes.
pub(crate) struct Draft {
    settings: Settings,
    /// It was opened from a program's own file, which is never changed. What is typed into a pack does not alter this.
    is_foreign: bool,
    /// The last preview that was made, with its version.
    last_preview: RefCell<Option<(Version, Arc<Preview>)>>,
    /// `None` if the pack was never saved as it is in any version.
    saved: Option<Version>,
    state: State,
    history: History,
    /// The state before the last command, while that can be [amended](Draft::amend).
    before_last: Option<State>,
    revision: u64,
}

impl Draft {
    /// Opens a pack at its first level. `settings` are for the findings.
    pub(crate) fn new(document: Document, settings: Settings) -> Self {
        let version = Version::of(document, &settings);
        Self {
            settings,
            is_foreign: !matches!(version.base.kind, Kind::Pack(_)),
            last_preview: RefCell::default(),
            saved: Some(version.clone()),
            state: State { version, index: 0, cursor: Cell::new(0, 0) },
            history: History::default(),
            before_last: None,
            revision: 0,
        }
    }

    /// Carries out a command.
    pub(crate) fn apply(&mut self, edit: Edit) -> Result<Applied, EditError> {
        match edit {
            Edit::GoToLevel(index) => self.go_to(index)?,
            Edit::Undo => self.undo()?,
            Edit::Redo => self.redo()?,
            _ => return self.record(self.state.clone(), edit),
        }
        Ok(Applied::default())
    }

    /// Carries out a command in place of the last one. So a stroke can grow, and a moved part can be moved on without
    /// erasing what it passes over, in one step of undo.
    pub(crate) fn amend(&mut self, edit: Edit) -> Result<Applied, EditError> {
        let is_change = !matches!(edit, Edit::GoToLevel(_) | Edit::Undo | Edit::Redo);
        match self.before_last.clone().filter(|before| is_change && before.index == self.state.index) {
            Some(before) => self.record(before, edit),
            None => self.apply(edit),
        }
    }

    /// Replaces the pack with another reading of its file, as one step of undo.
    pub(crate) fn reload(&mut self, document: Document) {
        let before = self.state.clone();
        self.rebase(document);
        self.remember(&before);
        self.before_last = None;
        self.mark_saved();
    }

    /// The number of levels, which is at least 1.
    pub(crate) fn level_count(&self) -> usize {
        self.state.version.entries.len()
    }

    /// The index of the current level, from 0.
    pub(crate) fn index(&self) -> usize {
        self.state.index
    }

    /// The cell of the canvas at which drawing by keys happens.
    #[cfg(feature = "tui")]
    pub(crate) fn cursor(&self) -> Cell {
        self.state.cursor
    }

    /// The board of the current level as it is being drawn, with any floor around it.
    pub(crate) fn canvas(&self) -> Board {
        self.uncropped().board().clone()
    }

    /// Where the top left of the canvas at `index` is.
    pub(crate) fn origin(&self, index: usize) -> Point {
        match self.state.version.entries.get(index) {
            Some(&Entry::Edited { origin, .. }) => origin,
            _ => Point::default(),
        }
    }

    /// The current level, as it would be saved.
    pub(crate) fn level(&self) -> Level {
        self.level_at(self.state.index).unwrap_or_default()
    }

    pub(crate) fn level_at(&self, index: usize) -> Option<Level> {
        let level = match self.state.version.entries.get(index)? {
            Entry::Original(original) => self.base().level(*original),
            Entry::Edited { uncropped, .. } => cropped(uncropped),
        };
        Some(Level { number: index + 1, pack_author: self.metadata().author().map(Arc::from), ..level })
    }

    /// What the file says about the pack as a whole.
    pub(crate) fn metadata(&self) -> &Metadata {
        &self.state.version.metadata
    }

    /// The file that the changes are made to.
    pub(crate) fn base(&self) -> &Document {
        &self.state.version.base
    }

    pub(crate) fn is_foreign(&self) -> bool {
        self.is_foreign
    }

    /// Whether the file has text, but no level was found in it.
    pub(crate) fn has_unread_text(&self) -> bool {
        self.base().is_empty() && !self.base().is_blank()
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The current level, for a test game or a search.
    pub(crate) fn puzzle(&self) -> Result<Puzzle, EditError> {
        self.level().puzzle().map_err(EditError::Unplayable)
    }

    /// The findings of the current level, each with its cells on the canvas.
    pub(crate) fn findings(&self) -> Vec<(Finding, Vec<Cell>)> {
        let (_, corner) = canvas::cropped(self.uncropped().board());
        let on_canvas = |cell: &Cell| Cell::new(cell.row() + corner.row(), cell.column() + corner.column());
        let with_cells = |finding: Finding| {
            let cells = finding.cells().iter().map(on_canvas).collect();
            (finding, cells)
        };
        self.findings_of(self.level()).into_iter().map(with_cells).collect()
    }

    /// The findings of one of this draft's levels, taken alone. An empty canvas has none.
    pub(crate) fn findings_of(&self, level: Level) -> Vec<Finding> {
        if level.board().height() == 0 && !level.is_misread() {
            return Vec::new();
        }
        self.state.version.linter.level(self.base(), level).into_findings()
    }

    /// A number that grows with each change to the pack, undo and redo included.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    fn change(&mut self, edit: Edit) -> Result<Applied, EditError> {
        match edit {
            Edit::AtCursor(edit) => self.edit_at_cursor(edit),
            Edit::Paint(brush, stroke) => self.draw(|drawing| {
                drawing.paint(brush, &stroke);
                Ok(Applied::default())
            }),
            Edit::Clear(selection) => self.draw(|drawing| {
                drawing.clear(selection);
                Ok(Applied::default())
            }),
            Edit::MoveSelection { selection, to, copies } => self.move_selection(selection, to, copies),
            Edit::Transform(symmetry) => self.transform_level(symmetry),
            Edit::Paste(text, at) => self.paste(&text, at),
            Edit::Describe(field, text) => self.if_writable(|draft| draft.describe(field, &text)),
            Edit::DescribePack(field, text) => self.if_writable(|draft| draft.describe_pack(field, &text)),
            Edit::AddSolution(steps) => self.if_writable(|draft| draft.add_solution(&steps)),
            Edit::AddSolutions(solutions) => self.add_solutions(solutions),
            Edit::RemoveMoveList(index) => self.if_writable(|draft| draft.remove_move_list(index)),
            Edit::AddLevel => self.insert_levels(vec![Level::default()]),
            Edit::DuplicateLevel => self.duplicate_level(),
            Edit::DeleteLevel => self.if_writable(Self::delete_level),
            Edit::MoveLevel(to) => self.if_writable(|draft| draft.move_level(to)),
            Edit::Sort(keys) => self.if_writable(|draft| draft.sort(&keys)),
            Edit::Tidy(tidying) => self.tidy(&tidying),
            Edit::Fix(rule) => self.fix_level(rule),
            Edit::FixAll => self.fix_all(),
            Edit::SetText(text) => self.set_text(&text),
            Edit::GoToLevel(_) | Edit::Undo | Edit::Redo => self.apply(edit),
        }
    }

    /// Applies `edit` to `start`, as one step of undo. If it fails, the draft stays as it was.
    fn record(&mut self, start: State, edit: Edit) -> Result<Applied, EditError> {
        let current = std::mem::replace(&mut self.state, start.clone());
        self.before_last = Some(start.clone());
        let applied = if self.is_foreign { Err(Refusal::ForeignFile.into()) } else { self.change(edit) };
        if applied.is_err() {
            self.state = current;
            return applied;
        }
        // An amendment replaces the last step of undo.
        if !start.version.is(&current.version) {
            self.history.pop();
            self.revision += 1;
        }
        self.remember(&start);
        applied
    }

    fn remember(&mut self, before: &State) {
        if !self.state.version.is(&before.version) {
            self.history.push(before, &self.state);
            self.revision += 1;
        }
    }

    fn undo(&mut self) -> Result<(), EditError> {
        self.history.undo(&self.state).map(|state| self.return_to(state))
    }

    fn redo(&mut self) -> Result<(), EditError> {
        self.history.redo(&self.state).map(|state| self.return_to(state))
    }

    fn return_to(&mut self, state: State) {
        self.state = state;
        self.before_last = None;
        self.revision += 1;
    }

    fn go_to(&mut self, index: usize) -> Result<(), EditError> {
        if index >= self.level_count() {
            return Err(EditError::NoSuchLevel);
        }
        self.state.index = index;
        self.state.cursor = Cell::new(0, 0);
        Ok(())
    }

    /// Makes `document` the base, with no change to it.
    fn rebase(&mut self, document: Document) {
        self.state.version = Version::of(document, &self.settings);
        self.state.index = self.state.index.min(self.level_count() - 1);
    }

    fn uncropped(&self) -> Arc<Level> {
        match &self.state.version.entries[self.state.index] {
            Entry::Original(index) => Arc::new(self.base().level(*index)),
            Entry::Edited { uncropped, .. } => Arc::clone(uncropped),
        }
    }

    /// The levels, to be changed. The text of a file in which none was found must not be written over.
    fn entries_mut(&mut self) -> Result<&mut Vec<Entry>, EditError> {
        if self.has_unread_text() {
            return Err(EditError::NoLevelRead);
        }
        Ok(Arc::make_mut(&mut self.state.version.entries))
    }

    /// Changes the current level, and the place of its canvas.
    fn change_level(&mut self, change: impl FnOnce(&mut Level, &mut Point)) -> Result<Applied, EditError> {
        let index = self.state.index;
        let old = self.uncropped();
        let mut new = Level::clone(&old);
        let mut origin = self.origin(index);
        change(&mut new, &mut origin);
        if !new.has_same_content(&old) || origin != self.origin(index) {
            let entry = &mut self.entries_mut()?[index];
            *entry = Entry::Edited { uncropped: Arc::new(new), origin, original: entry.original() };
        }
        Ok(Applied::default())
    }
}

fn cropped(uncropped: &Level) -> Level {
    let mut level = uncropped.clone();
    level.redraw(canvas::cropped(uncropped.board()).0);
    level
}
