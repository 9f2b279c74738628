//! A solution being played back.

use std::time::Duration;

use crate::board::{Direction, Puzzle, Step};
use crate::session::Game;
use crate::tui::key::Key;

/// Steps a second.
const SPEEDS: [u32; 8] = [1, 2, 4, 8, 15, 40, 150, 1000];

pub(super) struct Playback {
    pub(super) game: Game,
    pub(super) paused: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
    since_last_step: Duration,
}

impl Playback {
    pub(super) fn new(puzzle: Puzzle, steps: &[Step]) -> Self {
        let mut game = Game::new(puzzle);
        game.load(steps);
        Self { game, paused: false, speed: 2, since_last_step: Duration::ZERO }
    }

    pub(super) fn steps_per_second(&self) -> u32 {
        SPEEDS[self.speed]
    }

    pub(super) fn key(&mut self, key: Key) {
        let taken = self.game.steps().len();
        match (key, key.direction_with_wasd()) {
            (Key::Char(' '), _) => self.paused = !self.paused,
            (Key::Char('+' | '='), _) | (_, Some(Direction::Up)) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            (Key::Char('-'), _) | (_, Some(Direction::Down)) => self.speed = self.speed.saturating_sub(1),
            (Key::Char('r') | Key::Home, _) => self.game.restart(),
            (Key::End, _) => self.game.seek(usize::MAX),
            (_, Some(direction)) => {
                self.paused = true;
                self.game.seek(if direction == Direction::Right { taken + 1 } else { taken.saturating_sub(1) });
            }
            _ => {}
        }
    }

    /// Takes the steps that are due after `elapsed`. Returns whether there were any.
    pub(super) fn advance(&mut self, elapsed: Duration) -> bool {
        if self.paused || !self.game.can_redo() {
            return false;
        }
        let per_step = Duration::from_secs(1) / self.steps_per_second();
        let time = self.since_last_step + elapsed;
        let due = time.div_duration_f64(per_step) as u32;
        self.since_last_step = time.saturating_sub(per_step * due);
        if due > 0 {
            self.game.seek(self.game.steps().len() + due as usize);
        }
        due > 0
    }
}
