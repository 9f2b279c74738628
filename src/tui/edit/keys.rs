//! What each key does in the editor.

use std::time::Duration;

use ratatui::Frame;

use super::{Editor, Field, Mode};
use crate::board::{Cell, Direction, Symmetry, Tile};
use crate::session::{CursorEdit, Edit, Game};
use crate::tui::game::Action;
use crate::tui::help::Help;
use crate::tui::job::Job;
use crate::tui::key::Key;
use crate::tui::message::{Message, sentence};
use crate::tui::terminal::{Flow, Screen};

impl Editor {
    fn mode_key(&mut self, key: Key) -> Result<Flow, String> {
        match (&mut self.mode, key) {
            (_, Key::Control('c')) | (Mode::Drawing, Key::Char('q')) => return Ok(self.request_quit()),
            (Mode::Drawing, _) => self.drawing_key(key)?,
            (&mut Mode::Levels(chosen), _) => self.level_list_key(key, chosen)?,
            (Mode::Solutions(..), _) => self.solution_list_key(key)?,
            (Mode::ConfirmQuit, Key::Char('d')) => return Ok(Flow::Quit),
            (Mode::ConfirmQuit, Key::Char('s')) => return self.save_and_quit(),
            (Mode::Help(help), _) => {
                if !help.scroll(key) {
                    self.mode = Mode::Drawing;
                }
            }
            (_, Key::Escape) | (Mode::Testing(_), Key::Tab | Key::Char('q')) => self.mode = Mode::Drawing,
            (Mode::Prompt(field, text), Key::Enter) => {
                let text = std::mem::take(text);
                let edit = Edit::Describe(*field, text);
                self.mode = Mode::Drawing;
                self.apply(edit)?;
            }
            (Mode::Prompt(_, text), _) => type_into(text, key),
            (Mode::Testing(game), Key::Enter) if game.is_won() => {
                let steps = game.steps().to_vec();
                self.mode = Mode::Drawing;
                self.store_solution(&steps)?;
            }
            (Mode::Testing(_), Key::Char('c')) => self.appearance.toggle_coordinates(),
            (Mode::Testing(game), _) => Action::of(key).map_or(Ok(()), |action| action.apply(game))?,
            (Mode::ConfirmQuit, _) => {}
        }
        Ok(Flow::Continue)
    }

    pub(super) fn drawing_key(&mut self, key: Key) -> Result<(), String> {
        if let Some(steps) = self.found_solution.take_if(|_| key == Key::Enter) {
            return self.store_solution(&steps);
        }
        match key {
            Key::Char('n') | Key::PageDown => self.next_level()?,
            Key::Char('p') | Key::PageUp => self.previous_level()?,
            Key::Char('L') => self.mode = Mode::Levels(self.draft.index()),
            Key::Char('<') => self.move_level_up()?,
            Key::Char('>') => self.move_level_down()?,
            Key::Char('o') => self.transform(Symmetry::default().turned(1))?,
            Key::Char('O') => self.transform(Symmetry::default().turned(3))?,
            Key::Char('m') => self.transform(Symmetry::MIRROR)?,
            Key::Char('M') => self.transform(Symmetry::MIRROR.turned(2))?,
            Key::Char('V') => self.delete_solution()?,
            Key::Char('X') => self.delete_level()?,
            Key::Char('t') => self.open_prompt(Field::Title),
            Key::Char('b') => self.open_prompt(Field::Author),
            Key::Tab => self.mode = Mode::Testing(Box::new(Game::new(self.draft.puzzle().map_err(sentence)?))),
            Key::Char('v') => self.start_search()?,
            Key::Char('s') | Key::Control('s') => self.save()?,
            Key::Char('c') => self.appearance.toggle_coordinates(),
            Key::Char('T') => self.appearance.toggle_theme(),
            Key::Char('?') => self.mode = Mode::Help(Help::default()),
            Key::Escape => self.job = None,
            _ => self.edits_for(key).into_iter().try_for_each(|edit| self.apply(edit))?,
        }
        Ok(())
    }

    fn edits_for(&self, key: Key) -> Vec<Edit> {
        match key {
            Key::Char('u' | 'z') | Key::Control('z') => vec![Edit::Undo],
            Key::Char('y') | Key::Control('y' | 'r') => vec![Edit::Redo],
            Key::Char('a') => vec![Edit::AddLevel],
            Key::Char('d') => vec![Edit::DuplicateLevel],
            _ => self.cursor_edits_for(key).into_iter().map(Edit::AtCursor).collect(),
        }
    }

    fn cursor_edits_for(&self, key: Key) -> Vec<CursorEdit> {
        use CursorEdit::{Move, Place, Put};
        let cursor = self.draft.cursor();
        match key {
            Key::Char(symbol) if Tile::from_symbol(symbol) != Tile::Unknown => {
                vec![Put(Tile::from_symbol(symbol)), Move(Direction::Right)]
            }
            Key::Delete => vec![Put(Tile::Floor)],
            Key::Backspace if cursor.column() > 0 => vec![Move(Direction::Left), Put(Tile::Floor)],
            Key::Enter => vec![Place(Cell::new(cursor.row() + 1, 0))],
            Key::Home => vec![Place(Cell::new(cursor.row(), 0))],
            Key::End => vec![Place(Cell::new(cursor.row(), self.draft.canvas().width()))],
            Key::Char('r') => vec![CursorEdit::InsertRow],
            Key::Char('R') => vec![CursorEdit::DeleteRow],
            Key::Char('i') => vec![CursorEdit::InsertColumn],
            Key::Char('I') => vec![CursorEdit::DeleteColumn],
            _ => key.direction().map(Move).into_iter().collect(),
        }
    }

    fn request_quit(&mut self) -> Flow {
        self.mode = Mode::ConfirmQuit;
        if self.draft.is_changed() { Flow::Continue } else { Flow::Quit }
    }

    /// Does not quit if saving gives a warning, so that the user can read it.
    fn save_and_quit(&mut self) -> Result<Flow, String> {
        self.mode = Mode::Drawing;
        self.save()?;
        Ok(if matches!(self.message, Some(Message::Success(_))) { Flow::Quit } else { Flow::Continue })
    }
}

fn type_into(text: &mut String, key: Key) {
    match key {
        Key::Char(letter) => text.push(letter),
        Key::Backspace => {
            text.pop();
        }
        Key::Control('u') => text.clear(),
        _ => {}
    }
}

impl Screen for Editor {
    fn draw(&self, frame: &mut Frame<'_>) {
        self.draw_mode(frame);
    }

    fn key(&mut self, key: Key) -> Flow {
        let before = (self.draft.revision(), self.draft.index());
        self.message = None;
        let flow = self.mode_key(key).unwrap_or_else(|refusal| {
            self.message = Some(Message::Warning(refusal));
            Flow::Continue
        });
        if (self.draft.revision(), self.draft.index()) != before {
            self.refresh();
        }
        flow
    }

    fn paste(&mut self, text: &str) {
        match &mut self.mode {
            Mode::Prompt(_, name) => name.push_str(&text.trim().replace(char::is_control, " ")),
            Mode::Drawing => {
                let at = self.draft.origin(self.draft.index()).plus(self.draft.cursor().into());
                if let Err(refusal) = self.apply(Edit::Paste(text.to_owned(), Some(at.into()))) {
                    self.message = Some(Message::Warning(refusal));
                }
                self.refresh();
            }
            _ => {}
        }
    }

    fn tick(&mut self, _: Duration) -> bool {
        let Some(found) = Job::finished(&mut self.job) else { return false };
        self.receive(found);
        true
    }
}
