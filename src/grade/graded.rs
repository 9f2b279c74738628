//! An answer that has been played. Its steps keep the numbers that they have in the answer, where waits and blocked
//! steps count.

use std::sync::Arc;

use super::answer::Steps;
use super::notation::{Action, Notation};
use super::rules::Tally;
use super::{Answer, Rules};
use crate::board::{Board, Illegal, Outcome, Puzzle, Replay, Step};
use crate::lint::{Problem, ReplayedSteps, StepPlaces};
use crate::source::Span;
use crate::wording::{counted, grouped};

/// The largest board on which deadlocks are looked for. The tests cost what the board does, and a file may hold
/// thousands of short lists for one board.
const DEADLOCK_TEST_CELLS: usize = 256 * 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Solved,
    Unsolved,
    Illegal(Illegal),
    /// A step that never pushes has met a box, which is illegal too.
    WalkIntoBox,
}

pub(crate) struct Graded<'a> {
    answer: &'a Answer<'a>,
    puzzle: Puzzle,
    rules: Rules,
    /// The steps that the rules let through, in the case in which they were given.
    steps: Arc<Vec<Step>>,
    tally: Tally,
    replay: Replay,
}

impl<'a> Graded<'a> {
    /// The error says why the answer is malformed.
    pub(crate) fn of(answer: &'a Answer<'a>, puzzle: &Puzzle, rules: Rules) -> Result<Self, Box<Problem>> {
        let (steps, tally) = match answer.steps()? {
            Steps::Lurd(steps) if rules.plays_every_step() => (steps, Tally::default()),
            Steps::Lurd(steps) => rules.select(puzzle, steps.into_iter().map(Action::Letter)),
            Steps::Actions(actions) => rules.select(puzzle, actions.into_iter()),
        };
        let steps = Arc::new(steps);
        let replay = puzzle.replay_shared(&steps, rules.case);
        Ok(Self { answer, puzzle: puzzle.clone(), rules, steps, tally, replay })
    }

    /// The replay of the steps that were taken. It knows nothing of the others, so its step numbers may differ.
    pub(crate) fn replay(&self) -> &Replay {
        &self.replay
    }

    pub(crate) fn ending(&self) -> Ending {
        match self.replay.outcome() {
            _ if self.tally.walk_into_box.is_some() => Ending::WalkIntoBox,
            Outcome::Solved => Ending::Solved,
            Outcome::Unsolved => Ending::Unsolved,
            Outcome::Illegal(reason) => Ending::Illegal(reason),
        }
    }

    fn is_legal(&self) -> bool {
        matches!(self.ending(), Ending::Solved | Ending::Unsolved)
    }

    pub(crate) fn blocked_steps(&self) -> usize {
        self.tally.blocked
    }

    /// The number of the illegal step.
    pub(crate) fn failed_step(&self) -> Option<usize> {
        (!self.is_legal()).then(|| self.number_of_step(self.replay.steps().len()))
    }

    /// The number of the step after which the level was first won.
    pub(crate) fn solved_at(&self) -> Option<usize> {
        self.replay.solved_at().map(|count| self.number_of_step(count - 1))
    }

    pub(crate) fn last_board(&self) -> Board {
        self.replay.position().board()
    }

    /// Whether a deadlock proves that the last position cannot be won. `None` if the board is too large to test.
    pub(crate) fn is_lost(&self) -> Option<bool> {
        if self.replay.outcome() == Outcome::Solved {
            return Some(false);
        }
        let board = self.puzzle.board();
        (board.width() * board.height() <= DEADLOCK_TEST_CELLS).then(|| self.last_board().deadlock().is_some())
    }

    /// The number of each step that was not left out.
    fn numbers(&self) -> impl Iterator<Item = usize> + '_ {
        (1..).filter(|number| self.tally.left_out.get(number - 1) != Some(&true))
    }

    /// Each push with its step number, and the board after it.
    pub(crate) fn frames(&self) -> impl Iterator<Item = (usize, Step, Board)> + '_ {
        // Without a push there is no frame, and no need to copy the board.
        let mut position = (self.replay.metrics().pushes > 0).then(|| self.puzzle.start());
        self.replay.steps().iter().zip(self.numbers()).filter_map(move |(&step, number)| {
            let position = position.as_mut()?;
            position.step(step.direction()).ok()?.then(|| (number, step, position.board()))
        })
    }

    fn replayed(&self) -> ReplayedSteps<'_> {
        ReplayedSteps { steps: &self.steps, replay: &self.replay, places: self }
    }

    /// Why the answer does not solve the level.
    pub(crate) fn failure(&self) -> Option<Problem> {
        if let Some(direction) = self.tally.walk_into_box {
            let problem = self.replayed().blocked(direction, &format!("walks {direction} into a box"));
            return Some(problem.help(self.answer.notation().description()));
        }
        let problem = self.replayed().failure()?;
        Some(if self.ending() == Ending::Unsolved { self.reword_unsolved(problem) } else { problem })
    }

    /// The usual words are for LURD of which every step was taken.
    fn reword_unsolved(&self, mut problem: Problem) -> Problem {
        let taken = self.steps.len();
        let notation = self.answer.notation();
        if taken == 0 && !self.tally.left_out.is_empty() {
            problem.message = "no step that was played moves the player".to_owned();
            problem.help = None;
        } else if taken == 0 && notation != Notation::Lurd {
            problem = problem.help(notation.description());
        } else if taken > 0 && (self.tally.unplayed > 0 || self.tally.left_out.last() == Some(&true)) {
            problem = problem.label(format!("step {}, the last taken", grouped(self.number_of_step(taken - 1))));
        }
        if self.tally.unplayed > 0 && self.solved_at().is_none() {
            problem =
                problem.help(format!("the level must be won within {}", counted(self.tally.left_out.len(), "step")));
        }
        problem
    }

    pub(crate) fn warnings(&self) -> Vec<String> {
        if !self.is_legal() {
            return Vec::new();
        }
        let mut warnings = Vec::from_iter(self.replayed().wrong_case().map(|problem| problem.message));
        let is_won = self.ending() == Ending::Solved;
        let goes_on = is_won && self.replay.solved_at() < Some(self.steps.len());
        if let Some(step) = self.solved_at().filter(|_| goes_on) {
            warnings.push(format!("the level is already won at step {}", grouped(step)));
        }
        if self.tally.unplayed > 0 {
            let cause = if is_won && self.rules.stop_at_win { "win" } else { "limit" };
            let last = grouped(self.tally.left_out.len());
            warnings
                .push(format!("the {cause} at step {last} leaves {} unplayed", counted(self.tally.unplayed, "step")));
        }
        warnings
    }
}

impl StepPlaces for Graded<'_> {
    fn number_of_step(&self, index: usize) -> usize {
        if self.tally.left_out.is_empty() { index + 1 } else { self.numbers().nth(index).unwrap_or(index + 1) }
    }

    fn place_of_step(&self, index: usize) -> Span {
        self.answer.span_of_step(self.number_of_step(index) - 1)
    }

    fn place(&self) -> Span {
        self.answer.span()
    }
}
