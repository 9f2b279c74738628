//! What each key does in the game, and what passing time does.

use std::time::Duration;

use ratatui::Frame;

use super::{Command, Mode, Play};
use crate::tui::chrome::KeyHints;
use crate::tui::game::Action;
use crate::tui::help::Help;
use crate::tui::job::Job;
use crate::tui::key::Key;
use crate::tui::picker::{Pick, Picker};
use crate::tui::terminal::{Flow, Screen};

pub(super) const HELP: KeyHints = &[
    ("arrows, wasd, hjkl", "move"),
    ("u, z, Backspace", "undo"),
    ("y", "redo"),
    ("r", "restart; redo brings the moves back"),
    ("i", "hint: the next push, or how far to undo"),
    ("v", "watch a solution; Esc goes back to playing"),
    ("n, p", "next and previous level"),
    ("Tab", "choose a level"),
    ("Ctrl-S", "after a win, store the solution in the pack"),
    ("c", "coordinates on or off"),
    ("t", "the other theme"),
    ("?", "this help"),
    ("q, Ctrl-C", "quit; the position is kept"),
];

/// How long a position may go unsaved.
const SAVE_AFTER: Duration = Duration::from_secs(2);

impl Play {
    fn change_level(&mut self, command: Command) {
        let before = self.index;
        self.execute(command);
        if self.index != before {
            self.begin(self.watches_every_level);
        }
    }

    fn playing_key(&mut self, key: Key) {
        let is_won = self.game.as_ref().is_ok_and(|game| game.is_won());
        match key {
            Key::Char('i') => self.execute(Command::Hint),
            Key::Char('v') => self.watch(),
            Key::Control('s') => self.execute(Command::Store),
            Key::Enter if is_won => self.change_level(Command::Next),
            Key::Escape => self.dismiss(),
            _ => {
                if let Some(action) = Action::of(key) {
                    self.execute(Command::Do(action));
                }
            }
        }
    }

    fn picking_key(&mut self, key: Key, chosen: usize) {
        match self.picker(chosen).key(key) {
            Pick::MoveTo(index) => self.mode = Mode::Picking(index),
            Pick::Cancel => self.mode = Mode::Playing,
            Pick::Confirm => {
                self.mode = Mode::Playing;
                if chosen != self.index {
                    self.change_level(Command::Open(chosen));
                }
            }
        }
    }

    pub(super) fn picker(&self, chosen: usize) -> Picker {
        Picker { chosen, count: self.playlist.len() }
    }

    fn watching_key(&mut self, key: Key) {
        if matches!(key, Key::Escape | Key::Char('v')) {
            self.mode = Mode::Playing;
            if std::mem::take(&mut self.watches_every_level) {
                self.resume();
            }
        } else if let Mode::Watching(playback) = &mut self.mode {
            playback.key(key);
        }
    }

    /// Returns whether it saved.
    fn autosave(&mut self, elapsed: Duration) -> bool {
        self.unsaved_for = self.unsaved_for.map(|time| time + elapsed);
        let is_due = self.unsaved_for.is_some_and(|time| time >= SAVE_AFTER);
        if is_due {
            self.save();
        }
        is_due
    }
}

impl Screen for Play {
    fn draw(&self, frame: &mut Frame<'_>) {
        self.draw_mode(frame);
    }

    fn key(&mut self, key: Key) -> Flow {
        let key = key.lowercase();
        match (&self.mode, key) {
            (_, Key::Control('c')) => return Flow::Quit,
            _ if self.help.is_some() => {
                self.help.take_if(|help| !help.scroll(key));
            }
            (Mode::Playing | Mode::Watching(_), Key::Char('q')) => return Flow::Quit,
            (&Mode::Picking(chosen), _) => self.picking_key(key, chosen),
            (_, Key::Char('c')) => self.appearance.toggle_coordinates(),
            (_, Key::Char('t')) => self.appearance.toggle_theme(),
            (_, Key::Char('?')) => self.help = Some(Help::default()),
            (_, Key::Tab) => self.mode = Mode::Picking(self.index),
            (_, Key::Char('n') | Key::PageDown) => self.change_level(Command::Next),
            (_, Key::Char('p') | Key::PageUp) => self.change_level(Command::Previous),
            (Mode::Watching(_), _) => self.watching_key(key),
            (Mode::Playing, _) => self.playing_key(key),
        }
        Flow::Continue
    }

    fn tick(&mut self, elapsed: Duration) -> bool {
        let mut changed = false;
        if let Some(found) = Job::finished(&mut self.job) {
            self.receive(found);
            changed = true;
        }
        changed |= self.autosave(elapsed);
        if let Mode::Watching(playback) = &mut self.mode
            && self.help.is_none()
        {
            changed |= playback.advance(elapsed);
        }
        changed
    }
}
