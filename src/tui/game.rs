//! One level being played: its moves, what can be undone and redone, and what is stuck.

use super::terminal::Key;
use crate::analysis::Facts;
use crate::board::{Case, Cell, Direction, Illegal, Position, Puzzle, Step};
use crate::render::View;
use crate::wording::{counted, grouped};

/// What a player can do to a game.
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
            key => key.walk().map(Self::Move),
        }
    }
}

pub(super) fn pushes_in(steps: &[Step]) -> usize {
    steps.iter().filter(|step| step.is_push()).count()
}

#[derive(Clone)]
pub(super) struct Game {
    pub(super) puzzle: Puzzle,
    /// The steps taken, then those that can be redone.
    steps: Vec<Step>,
    taken: usize,
    position: Position,
    pub(super) view: View,
    /// The boxes that are part of a deadlock.
    pub(super) stuck: Vec<Cell>,
    pub(super) is_lost: bool,
}

impl Game {
    pub(super) fn new(puzzle: Puzzle) -> Self {
        let (position, view) = (puzzle.start(), View::of(puzzle.board()));
        let mut game = Self { puzzle, steps: Vec::new(), taken: 0, position, view, stuck: Vec::new(), is_lost: false };
        game.refresh(true);
        game
    }

    /// A game at its start, in which the legal part of `steps` can be redone.
    pub(super) fn with_steps(puzzle: Puzzle, steps: &[Step]) -> Self {
        Self { steps: puzzle.replay(steps, Case::Advice).steps().to_vec(), ..Self::new(puzzle) }
    }

    fn refresh(&mut self, boxes_moved: bool) {
        self.view.board = self.position.board();
        if boxes_moved {
            let stuck = Facts::of(&self.view.board).deadlocks;
            // A goal that is shut off is no loss where there are goals to spare.
            self.is_lost = !self.is_won()
                && (stuck.boxes().next().is_some()
                    || stuck.is_lost() && self.position.boxes() >= self.view.board.count(|tile| tile.has_goal()));
            self.stuck = if self.is_lost { stuck.boxes().collect() } else { Vec::new() };
        }
    }

    /// Does `action`, or says why not.
    pub(super) fn act(&mut self, action: Action) -> Result<(), String> {
        let taken = match action {
            Action::Move(way) => return self.step(way),
            Action::Undo => self.taken.checked_sub(1).ok_or("There is nothing to undo.")?,
            Action::Redo => self.can_redo().then_some(self.taken + 1).ok_or("There is nothing to redo.")?,
            Action::Restart => 0,
        };
        self.seek(taken);
        Ok(())
    }

    fn step(&mut self, way: Direction) -> Result<(), String> {
        if self.is_won() {
            return Err("The level is solved.".to_owned());
        }
        let pushed = self.position.step(way).map_err(|illegal| match illegal {
            Illegal::BoxIntoWall => format!("The box cannot go {way}: a wall is behind it."),
            Illegal::BoxIntoBox => format!("The box cannot go {way}: another box is behind it."),
            Illegal::OffBoard => format!("You cannot go {way}: the board ends there."),
            Illegal::Wall | Illegal::Case => format!("You cannot go {way}: there is a wall."),
        })?;
        let step = Step::walk(way).marked(pushed);
        if self.steps.get(self.taken) != Some(&step) {
            self.steps.truncate(self.taken);
            self.steps.push(step);
        }
        self.taken += 1;
        self.refresh(pushed);
        Ok(())
    }

    /// Goes back or forward to the position after `taken` steps, as far as there are any.
    pub(super) fn seek(&mut self, taken: usize) {
        let taken = taken.min(self.steps.len());
        let boxes_moved = self.steps[taken.min(self.taken)..taken.max(self.taken)].iter().any(|step| step.is_push());
        if taken < self.taken {
            (self.position, self.taken) = (self.puzzle.start(), 0);
        }
        self.taken += self.steps[self.taken..taken]
            .iter()
            .take_while(|step| self.position.step(step.direction()).is_ok())
            .count();
        self.refresh(boxes_moved);
    }

    pub(super) fn can_redo(&self) -> bool {
        self.taken < self.steps.len()
    }

    pub(super) fn taken(&self) -> &[Step] {
        &self.steps[..self.taken]
    }

    pub(super) fn player(&self) -> Cell {
        self.position.player()
    }

    pub(super) fn is_won(&self) -> bool {
        self.position.is_won()
    }

    /// `12 moves, 3 pushes`
    pub(super) fn counts(steps: &[Step]) -> String {
        format!("{}, {}", counted(steps.len(), "move"), counted(pushes_in(steps), "push"))
    }

    pub(super) fn status(&self) -> String {
        format!(
            "{}, {} of {} on goals",
            Self::counts(self.taken()),
            grouped(self.position.boxes_on_goals()),
            counted(self.position.boxes(), "box")
        )
    }

    /// What to say of a position that cannot be won.
    pub(super) fn loss(&self) -> Option<&'static str> {
        self.is_lost.then_some(match self.stuck.len() {
            0 => "Deadlock: a goal is shut off for good.",
            1 => "Deadlock: the marked box can never reach a goal.",
            _ => "Deadlock: the marked boxes can never all reach goals.",
        })
    }
}
