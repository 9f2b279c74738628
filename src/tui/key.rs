//! The keys that screens respond to.

use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};

use crate::board::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Char(char),
    Control(char),
    Arrow(Direction),
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    PageUp,
    PageDown,
    Home,
    End,
}

impl Key {
    /// The direction of an arrow key or one of `hjkl`.
    pub(super) fn direction(self) -> Option<Direction> {
        match self {
            Self::Arrow(direction) => Some(direction),
            Self::Char(letter) => "kljh".find(letter).map(|index| Direction::ALL[index]),
            _ => None,
        }
    }

    pub(super) fn direction_with_wasd(self) -> Option<Direction> {
        match self {
            Self::Char(letter) => wasd(letter).or(self.direction()),
            _ => self.direction(),
        }
    }

    pub(super) fn lowercase(self) -> Self {
        if let Self::Char(letter) = self { Self::Char(letter.to_ascii_lowercase()) } else { self }
    }

    pub(super) fn of(event: &Event) -> Option<Self> {
        let key = event.as_key_event().filter(|key| key.kind != KeyEventKind::Release)?;
        Some(match key.code {
            // AltGr, which some layouts need for `#` and `@`, comes as Control and Alt.
            KeyCode::Char(letter)
                if key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT) =>
            {
                Self::Control(letter)
            }
            KeyCode::Char(letter) => Self::Char(letter),
            KeyCode::Up => Self::Arrow(Direction::Up),
            KeyCode::Right => Self::Arrow(Direction::Right),
            KeyCode::Down => Self::Arrow(Direction::Down),
            KeyCode::Left => Self::Arrow(Direction::Left),
            KeyCode::Enter => Self::Enter,
            KeyCode::Esc => Self::Escape,
            KeyCode::Tab => Self::Tab,
            KeyCode::Backspace => Self::Backspace,
            KeyCode::Delete => Self::Delete,
            KeyCode::PageUp => Self::PageUp,
            KeyCode::PageDown => Self::PageDown,
            KeyCode::Home => Self::Home,
            KeyCode::End => Self::End,
            _ => return None,
        })
    }
}

pub(super) fn wasd(letter: char) -> Option<Direction> {
    "wdsa".find(letter).map(|index| Direction::ALL[index])
}
