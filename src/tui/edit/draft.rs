//! A pack as it is being edited: its changes, their history, and saving them.

use std::rc::Rc;

use super::canvas;
use crate::board::{Board, Case, Cell, Direction, Puzzle, Step, Tile};
use crate::files;
use crate::files::{Expecting, Input};
use crate::format::{Document, Refusal, Slot};
use crate::level::{Level, Metadata, MoveList};
use crate::limits::BOARD_SIDE;
use crate::lint::{Finding, Linter, Played};
use crate::tui::parts::Message;
use crate::wording::listed;

/// A level whose board is a canvas, which may have floor around it.
type Sketch = Rc<Level>;

#[derive(Clone)]
enum Entry {
    /// The level at this index of the file as it was opened.
    Original(usize),
    /// With the index of the level that it was made from, if any.
    Drawn(Sketch, Option<usize>),
}

/// All that undo brings back.
#[derive(Clone)]
struct State {
    entries: Rc<Vec<Entry>>,
    index: usize,
    cursor: Cell,
}

pub(crate) struct Draft {
    input: Input,
    /// The file as it was opened. Every save is made from it, so undo reaches past a save.
    opened: Document,
    /// What the file holds now; `None` until it exists.
    on_disk: Option<Vec<u8>>,
    saved: Rc<Vec<Entry>>,
    linter: Linter,
    state: State,
    past: Vec<State>,
    future: Vec<State>,
    revision: usize,
}

impl Draft {
    /// `opened` has no level only if the file is new or empty. `index` is one of its levels.
    pub(crate) fn new(input: Input, opened: Document, exists: bool, index: usize) -> Self {
        let entries = Rc::new(if opened.is_empty() {
            vec![Entry::Drawn(Sketch::default(), None)]
        } else {
            (0..opened.len()).map(Entry::Original).collect()
        });
        Self {
            on_disk: exists.then(|| opened.source().bytes()),
            saved: Rc::clone(&entries),
            linter: Linter::new(&opened, input.profile.settings.clone()),
            state: State { entries, index, cursor: Cell::new(0, 0) },
            past: Vec::new(),
            future: Vec::new(),
            revision: 0,
            input,
            opened,
        }
    }

    pub(super) fn name(&self) -> &str {
        &self.input.name
    }

    pub(super) fn len(&self) -> usize {
        self.state.entries.len()
    }

    pub(super) fn index(&self) -> usize {
        self.state.index
    }

    pub(super) fn cursor(&self) -> Cell {
        self.state.cursor
    }

    /// Changes whenever the level in hand may have.
    pub(super) fn revision(&self) -> usize {
        self.revision
    }

    pub(crate) fn is_changed(&self) -> bool {
        let is_same = |(old, new): (&Entry, &Entry)| match (self.slot(old), self.slot(new)) {
            (Slot::Kept(old), Slot::Kept(new)) => old == new,
            (Slot::Written(old, _), Slot::Written(new, _)) => old.has_same_content(&new),
            _ => false,
        };
        self.saved.len() != self.len() || !self.saved.iter().zip(self.state.entries.iter()).all(is_same)
    }

    /// A level that is drawn as it was keeps its text.
    fn slot(&self, entry: &Entry) -> Slot {
        match entry {
            Entry::Original(index) => Slot::Kept(*index),
            Entry::Drawn(sketch, origin) => {
                let level = finished(sketch);
                origin
                    .filter(|&index| self.opened.level(index).has_same_content(&level))
                    .map_or(Slot::Written(Box::new(level), *origin), Slot::Kept)
            }
        }
    }

    fn sketch(&self) -> Sketch {
        match &self.state.entries[self.state.index] {
            Entry::Original(index) => Rc::new(self.opened.level(*index)),
            Entry::Drawn(sketch, _) => Rc::clone(sketch),
        }
    }

    pub(super) fn canvas(&self) -> Board {
        self.sketch().board().clone()
    }

    /// The level in hand, as it would be saved.
    pub(super) fn level(&self) -> Level {
        finished(&self.sketch())
    }

    pub(super) fn puzzle(&self) -> Result<Puzzle, String> {
        self.level().puzzle().map_err(|why| format!("The level cannot be played yet: {why}."))
    }

    pub(super) fn findings(&self) -> Vec<(Finding, Vec<Cell>)> {
        let (sketch, level) = (self.sketch(), self.level());
        if level.board().height() == 0 && !level.is_misread() {
            return Vec::new();
        }
        let (_, origin) = canvas::trimmed(sketch.board());
        let on_canvas = |cell: &Cell| Cell::new(cell.row() + origin.row(), cell.column() + origin.column());
        let findings = self.linter.level(&self.opened, level).into_findings().into_iter();
        findings
            .map(|finding| (Vec::from_iter(finding.cells().iter().map(on_canvas)), finding))
            .map(|(cells, finding)| (finding, cells))
            .collect()
    }

    /// Starts a step that undo takes back.
    fn entries_mut(&mut self) -> &mut Vec<Entry> {
        self.past.push(self.state.clone());
        self.future.clear();
        self.revision += 1;
        Rc::make_mut(&mut self.state.entries)
    }

    fn change(&mut self, change: impl FnOnce(&mut Level)) {
        let (old, index) = (self.sketch(), self.state.index);
        let mut new = Level::clone(&old);
        change(&mut new);
        if !new.has_same_content(&old) {
            let origin = match self.state.entries[index] {
                Entry::Original(origin) => Some(origin),
                Entry::Drawn(_, origin) => origin,
            };
            self.entries_mut()[index] = Entry::Drawn(Rc::new(new), origin);
        }
    }

    pub(super) fn reshape(&mut self, reshape: impl FnOnce(&Board, Cell) -> Board) {
        let cursor = self.state.cursor;
        // The rows of another game mean something else, and must stay as they are.
        if !self.sketch().is_variant() {
            self.change(|level| level.redraw(reshape(level.board(), cursor)));
        }
    }

    pub(super) fn put(&mut self, tile: Tile) {
        if self.sketch().board().at(self.state.cursor) != tile {
            self.reshape(|board, cursor| canvas::with_tile(board, cursor, tile));
        }
    }

    /// Draws the rows of pasted text from the cursor on, as one step.
    pub(super) fn paste(&mut self, text: &str) -> Result<(), &'static str> {
        let board = Document::parse("", text)
            .levels()
            .next()
            .map(|level| level.board().clone())
            .filter(|board| board.height() > 0)
            .ok_or("The pasted text holds no board.")?;
        self.reshape(|canvas, at| canvas::with_board(canvas, at, &board));
        Ok(())
    }

    pub(super) fn describe(&mut self, change: impl FnOnce(&mut Metadata)) {
        self.change(|level| change(&mut level.metadata));
    }

    pub(super) fn place_cursor(&mut self, cell: Cell) {
        self.state.cursor = Cell::new(cell.row().min(BOARD_SIDE - 1), cell.column().min(BOARD_SIDE - 1));
    }

    /// Past the top or the left, the canvas grows if the board touches that edge.
    pub(super) fn move_cursor(&mut self, way: Direction) {
        if let Some(cell) = self.state.cursor.toward(way) {
            return self.place_cursor(cell);
        }
        let (board, origin) = canvas::trimmed(self.sketch().board());
        if board.height() > 0 && origin.toward(way).is_none() {
            self.reshape(if way == Direction::Up { canvas::with_row } else { canvas::with_column });
        }
    }

    pub(super) fn go_to(&mut self, index: usize) -> Option<()> {
        self.state.entries.get(index)?;
        (self.state.index, self.state.cursor, self.revision) = (index, Cell::new(0, 0), self.revision + 1);
        Some(())
    }

    /// Adds a level after this one: an empty one, or a `copy` of its board.
    pub(super) fn add_level(&mut self, copy: bool) {
        let (mut level, old, index) = (Level::default(), self.level(), self.state.index + 1);
        if copy {
            level.redraw(old.board().clone());
            (level.metadata.title, level.metadata.author) =
                (old.title().map(|title| format!("{title} (copy)")), old.metadata.author);
        }
        self.entries_mut().insert(index, Entry::Drawn(Rc::new(level), None));
        self.go_to(index);
    }

    pub(super) fn delete_level(&mut self) -> Result<(), &'static str> {
        let index = self.state.index;
        if self.len() == 1 {
            return Err("A pack needs at least one level.");
        }
        self.entries_mut().remove(index);
        self.go_to(index.min(self.len() - 1));
        Ok(())
    }

    /// Puts a solution in place of the stored ones that are played and lost.
    pub(super) fn add_solution(&mut self, steps: &[Step]) -> Result<&'static str, String> {
        if let Some(refusal) = self.opened.refuses_solutions() {
            return Err(format!("Not stored: {refusal}."));
        }
        let puzzle = self.puzzle()?;
        let new = MoveList::solution(steps);
        let mut replaced = false;
        self.change(|level| {
            replaced = level.moves.extract_if(.., |list| is_lost(list, &puzzle)).count() > 0;
            if level.solutions().all(|list| list.text() != new.text()) {
                level.moves.push(new);
            }
        });
        Ok(if replaced {
            "The solution replaces those that no longer win; u takes that back."
        } else {
            "The solution is stored with the level."
        })
    }

    pub(super) fn undo(&mut self) -> Result<(), &'static str> {
        self.future.push(std::mem::replace(&mut self.state, self.past.pop().ok_or("There is nothing to undo.")?));
        self.revision += 1;
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Result<(), &'static str> {
        self.past.push(std::mem::replace(&mut self.state, self.future.pop().ok_or("There is nothing to redo.")?));
        self.revision += 1;
        Ok(())
    }

    fn written(&self) -> Result<Document, String> {
        self.opened.with_levels(self.state.entries.iter().map(|entry| self.slot(entry)).collect()).map_err(|refusal| {
            let is_slight = |entry: &Entry| matches!(self.slot(entry), Slot::Written(level, _) if level.board().height() < 3 || level.board().cells().all(|(_, tile)| matches!(tile, Tile::Wall | Tile::Floor)));
            match refusal {
                Refusal::Changed(number, _) if self.state.entries.get(number.wrapping_sub(1)).is_some_and(is_slight) => format!("Not saved: level {number} needs three rows with something inside; draw them, or delete it with X."),
                _ => format!("Not saved: {refusal}."),
            }
        })
    }

    /// Keeps the work in a file of its own, where it cannot go into the real one. Returns what to tell the user.
    pub(crate) fn rescue(&self) -> String {
        let text = || {
            String::from_iter(self.state.entries.iter().filter_map(|entry| {
                if let Entry::Drawn(sketch, _) = entry { Some(format!("{}\n\n", sketch.board())) } else { None }
            }))
        };
        let bytes = self.written().map_or_else(|_| text().into_bytes(), |document| document.source().bytes());
        let names =
            (1..).map(|number| format!("{}.unsaved-{number}", self.input.path.clone().unwrap_or_default().display()));
        let is_free = |name: &String| {
            !files::is_special(name.as_ref()) && std::fs::read(name).ok().is_none_or(|old| old == bytes)
        };
        let name = names.into_iter().find(is_free).unwrap_or_default();
        match files::write(name.as_ref(), &bytes, Expecting::Anything) {
            Ok(()) => format!("Your version is in {name}."),
            Err(failure) => format!("Nor could {name} be written: {}.", failure.message),
        }
    }

    pub(super) fn save(&mut self) -> Result<Message, String> {
        let new = self.written()?;
        let (bytes, path) = (new.source().bytes(), self.input.path.clone().unwrap_or_default());
        files::write(&path, &bytes, self.on_disk.as_deref().map_or(Expecting::NoFile, Expecting::Bytes))
            .map_err(|failure| format!("Not saved: {}: {}. {}", self.input.name, failure.message, self.rescue()))?;
        (self.on_disk, self.saved) = (Some(bytes.clone()), Rc::clone(&self.state.entries));
        // Read with its side file, whose solution an edit may have spoilt too.
        let new = self.input.interpret(bytes).unwrap_or(new);
        let drawn = self
            .state
            .entries
            .iter()
            .zip(0..new.len())
            .filter(|(entry, _)| matches!(entry, Entry::Drawn(..)))
            .map(|(_, index)| new.level(index));
        let spoilt = drawn.filter(has_spoilt_solution);
        Ok(match &Vec::from_iter(spoilt.map(|level| level.number().to_string()))[..] {
            [] if new.len() > 1 && self.opened.len() == 1 && !self.input.side_files().is_empty() => Message::Doubtful(
                format!("Saved {}, but its side file counts only beside a file with one level.", self.input.name),
            ),
            [] => Message::Good(format!("Saved {}.", self.input.name)),
            numbers => Message::Doubtful(format!(
                "Saved {}, but a stored solution no longer wins in level {}.",
                self.input.name,
                listed(numbers)
            )),
        })
    }
}

fn is_lost(list: &MoveList, puzzle: &Puzzle) -> bool {
    Played::of(list, Some(puzzle), Case::Advice).is_lost()
}

/// On a board that cannot be played, no solution wins.
fn has_spoilt_solution(level: &Level) -> bool {
    let puzzle = level.puzzle().ok();
    level.solutions().any(|list| puzzle.as_ref().is_none_or(|puzzle| is_lost(list, puzzle)))
}

fn finished(sketch: &Level) -> Level {
    let mut level = sketch.clone();
    level.redraw(canvas::trimmed(sketch.board()).0);
    level
}
