//! The keys and messages of a game, which playing and the editor's test mode share.

use super::key::Key;
use super::message::{Message, sentence};
use crate::board::{Direction, Step};
use crate::session::{Game, Hint, count_pushes};
use crate::wording::{counted, grouped};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Move(Direction),
    Undo,
    Redo,
    Restart,
}

impl Action {
    pub(super) fn of(key: Key) -> Option<Self> {
        match key.lowercase() {
            Key::Char('u' | 'z') | Key::Backspace | Key::Control('z') => Some(Self::Undo),
            Key::Char('y') | Key::Control('y' | 'r') => Some(Self::Redo),
            Key::Char('r') => Some(Self::Restart),
            key => key.direction_with_wasd().map(Self::Move),
        }
    }

    pub(super) fn apply(self, game: &mut Game) -> Result<(), String> {
        match self {
            Self::Move(direction) => game.step(direction).map_err(sentence)?,
            Self::Undo => game.undo().map_err(sentence)?,
            Self::Redo => game.redo().map_err(sentence)?,
            Self::Restart => game.restart(),
        }
        Ok(())
    }
}

/// `12 moves, 3 pushes`
pub(super) fn counts(steps: &[Step]) -> String {
    format!("{}, {}", counted(steps.len(), "move"), counted(count_pushes(steps), "push"))
}

pub(super) fn status(game: &Game) -> String {
    let on_goals = grouped(game.position().boxes_on_goals());
    format!("{}, {on_goals} of {} on goals", counts(game.steps()), counted(game.position().boxes(), "box"))
}

pub(super) fn deadlock_message(game: &Game) -> Option<Message> {
    let text = match game.deadlock()? {
        [] => "Deadlock: a goal is shut off for good.",
        [_] => "Deadlock: the marked box can never reach a goal.",
        _ => "Deadlock: the marked boxes can never all reach goals.",
    };
    Some(Message::Error(text.to_owned()))
}

pub(super) fn hint_text(hint: &Hint) -> String {
    match *hint {
        Hint::Push { from, direction, .. } => format!("Hint: push the box at {from} {direction}."),
        Hint::Lost { steps_back: Some(steps_back), is_proved: true } => {
            format!("This position is lost. {} would save it.", counted(steps_back, "undo"))
        }
        Hint::Lost { steps_back: Some(steps_back), .. } => {
            format!("This position is lost. It takes at least {} to save it.", counted(steps_back, "undo"))
        }
        Hint::Lost { steps_back: None, .. } => "This level cannot be won, even from its start.".to_owned(),
        Hint::Unknown(why) => format!("No hint was found: {why}."),
    }
}
