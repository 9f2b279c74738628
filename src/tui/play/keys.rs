//! What each key does in the game, and what passing time does.

use std::time::Duration;

use ratatui::Frame;

use super::{Command, Mode, Play, SPEEDS};
use crate::board::Direction;
use crate::tui::game::Action;
use crate::tui::help::Help;
use crate::tui::job::Job;
use crate::tui::parts::Keys;
use crate::tui::terminal::{Flow, Key, Screen};

pub(super) const HELP: Keys<'_> = &[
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
const PAGE: usize = 10;

impl Play {
    fn go(&mut self, command: Command) {
        let before = self.index;
        self.act(command);
        if self.index != before {
            self.begin(self.watches_all);
        }
    }

    fn playing_key(&mut self, key: Key) {
        let is_won = self.game.as_ref().is_ok_and(|game| game.is_won());
        match key {
            Key::Char('i') => self.act(Command::Hint),
            Key::Char('v') => self.watch(),
            Key::Control('s') => self.act(Command::Store),
            Key::Enter if is_won => self.go(Command::Next),
            Key::Escape => (self.job, self.hint, self.message) = (None, None, None),
            _ => Action::of(key).into_iter().for_each(|action| self.act(Command::Do(action))),
        }
    }

    fn picking_key(&mut self, key: Key, chosen: usize) {
        let chosen = match (key, key.walk()) {
            (Key::Enter, _) => {
                self.mode = Mode::Playing;
                if chosen != self.index {
                    self.go(Command::Open(chosen));
                }
                return;
            }
            (Key::Escape | Key::Tab | Key::Char('q'), _) => return self.mode = Mode::Playing,
            (_, Some(Direction::Up)) => chosen.saturating_sub(1),
            (_, Some(Direction::Down)) => chosen + 1,
            (Key::PageUp, _) | (_, Some(Direction::Left)) => chosen.saturating_sub(PAGE),
            (Key::PageDown, _) | (_, Some(Direction::Right)) => chosen + PAGE,
            (Key::Home, _) => 0,
            (Key::End, _) => usize::MAX,
            _ => chosen,
        };
        self.mode = Mode::Picking(chosen.min(self.shelf.len() - 1));
    }

    fn watching_key(&mut self, key: Key) {
        let Mode::Watching(show) = &mut self.mode else { return };
        let taken = show.game.taken().len();
        match (key, key.walk()) {
            (Key::Escape | Key::Char('v'), _) => {
                self.mode = Mode::Playing;
                if std::mem::take(&mut self.watches_all) {
                    self.resume();
                }
            }
            (Key::Char(' '), _) => show.paused = !show.paused,
            (Key::Char('+' | '='), _) | (_, Some(Direction::Up)) => show.speed = (show.speed + 1).min(SPEEDS.len() - 1),
            (Key::Char('-'), _) | (_, Some(Direction::Down)) => show.speed = show.speed.saturating_sub(1),
            (Key::Char('r') | Key::Home, _) => show.game.seek(0),
            (Key::End, _) => show.game.seek(usize::MAX),
            (_, Some(way)) => {
                show.paused = true;
                show.game.seek(if way == Direction::Right { taken + 1 } else { taken.saturating_sub(1) });
            }
            _ => {}
        }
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
            _ if self.help.is_some() => _ = self.help.take_if(|help| !help.scrolls(key)),
            (Mode::Playing | Mode::Watching(_), Key::Char('q')) => return Flow::Quit,
            (&Mode::Picking(chosen), _) => self.picking_key(key, chosen),
            (_, Key::Char('c')) => self.looks.coordinates ^= true,
            (_, Key::Char('t')) => self.looks.switch_theme(),
            (_, Key::Char('?')) => self.help = Some(Help::default()),
            (_, Key::Tab) => self.mode = Mode::Picking(self.index),
            (_, Key::Char('n') | Key::PageDown) => self.go(Command::Next),
            (_, Key::Char('p') | Key::PageUp) => self.go(Command::Previous),
            (Mode::Watching(_), _) => self.watching_key(key),
            (Mode::Playing, _) => self.playing_key(key),
        }
        Flow::Stay
    }

    fn tick(&mut self, elapsed: Duration) -> bool {
        let mut changed = Job::finished(&mut self.job).map(|found| self.receive(found)).is_some();
        self.unsaved = self.unsaved.map(|unsaved| unsaved + elapsed);
        if self.unsaved.is_some_and(|unsaved| unsaved >= SAVE_AFTER) {
            self.save();
            changed = true;
        }
        if let Mode::Watching(show) = &mut self.mode
            && !show.paused
            && self.help.is_none()
            && show.game.can_redo()
        {
            let per_step = Duration::from_secs(1) / SPEEDS[show.speed];
            let due = (show.owed + elapsed).div_duration_f64(per_step) as u32;
            show.owed = (show.owed + elapsed).saturating_sub(per_step * due);
            if due > 0 {
                show.game.seek(show.game.taken().len() + due as usize);
                changed = true;
            }
        }
        changed
    }
}
