//! The ways in which moves are written, and the actions that they stand for.

use crate::board::Direction::{Down, Left, Right, Up};
use crate::board::{Direction, Step};
use crate::limits::Limit;
use crate::source::Span;
use crate::wording::{shortened, shown};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Notation {
    #[default]
    Lurd,
    Wasd,
    /// Direction words, their first letters, and arrows.
    Words,
    Gym,
    Jumanji,
    Envpool,
}

/// Each with its name and a description.
pub(crate) const NOTATIONS: &[(Notation, &str, &str)] = &[
    (Notation::Lurd, "lurd", "The letters l, u, r and d, with run-length form"),
    (Notation::Wasd, "wasd", "w up, a left, s down, d right"),
    (Notation::Words, "words", "Direction words, their first letters and arrows, in any kind of list"),
    (Notation::Gym, "gym", "0 waits; 1 to 4 go up, down, left, right; 5 to 8 do so and never push"),
    (Notation::Jumanji, "jumanji", "0 to 3: up, right, down, left"),
    (Notation::Envpool, "envpool", "0 to 3: up, down, left, right"),
];

/// One step of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Wait,
    /// Walks, or pushes the box that is in the way.
    Go(Direction),
    /// Never pushes: a box blocks it.
    Walk(Direction),
    /// Like `Go`, with a case that claims a walk or a push.
    Letter(Step),
}

impl Notation {
    /// The action of each number from 0, for a notation of numbers.
    pub(super) fn numbered_actions(self) -> Option<&'static [Action]> {
        use Action::{Go, Wait, Walk};
        match self {
            Self::Lurd | Self::Wasd | Self::Words => None,
            Self::Gym => {
                Some(&[Wait, Go(Up), Go(Down), Go(Left), Go(Right), Walk(Up), Walk(Down), Walk(Left), Walk(Right)])
            }
            Self::Jumanji => Some(&[Go(Up), Go(Right), Go(Down), Go(Left)]),
            Self::Envpool => Some(&[Go(Up), Go(Down), Go(Left), Go(Right)]),
        }
    }

    pub(crate) fn is_numeric(self) -> bool {
        self.numbered_actions().is_some()
    }

    /// What a move is, for the help of a message.
    pub(super) fn description(self) -> &'static str {
        match self {
            Self::Lurd => "moves are the letters l, u, r and d, in upper case for a push",
            Self::Wasd => "moves are the letters w for up, a for left, s for down and d for right",
            Self::Words => "moves are up, down, left and right, their first letters or arrows, with no other text",
            Self::Gym => "0 waits, 1 to 4 go up, down, left and right, and 5 to 8 go the same ways without pushing",
            Self::Jumanji => "the actions are 0 for up, 1 for right, 2 for down and 3 for left",
            Self::Envpool => "the actions are 0 for up, 1 for down, 2 for left and 3 for right",
        }
    }
}

/// Why a text gives no actions, and the place that shows it.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Unreadable {
    pub(super) cause: Cause,
    pub(super) span: Span,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("{0} is not a move")]
    NotAMove(String),
    #[error("an arrow among other kinds of moves may be a move or a separator")]
    AmbiguousArrow,
    #[error("the moves are spelled in two ways, and may be meant once or twice")]
    Restated,
    #[error("the move in brackets may be a remark or a further move")]
    AmbiguousBrackets,
    #[error("this number follows a full stop or a bracket; an action is a whole number")]
    AfterTheEnd,
    #[error(transparent)]
    Limit(Limit),
}

impl Unreadable {
    pub(super) fn not_a_move(text: &str, span: Span) -> Self {
        let part = &text[span.range()];
        let name = match part.chars().next() {
            Some(only) if only.len_utf8() == part.len() => shown(only),
            _ => format!("`{}`", shortened(part, 30)),
        };
        Self { cause: Cause::NotAMove(name), span }
    }
}

/// Takes each action of a text with its place, and may refuse it.
pub(super) type Sink<'a> = &'a mut dyn FnMut(Action, Span) -> Result<(), Unreadable>;
