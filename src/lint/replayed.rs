//! What went wrong in a replay, in words that point at the text of its steps.

use super::{Problem, SnippetKind};
use crate::board::{Direction, Illegal, Outcome, Replay, Step};
use crate::level::MoveList;
use crate::source::Span;
use crate::wording::{counted, grouped};

/// Where the steps of a replay were written. An index counts the steps that were replayed, from 0.
pub(crate) trait StepPlaces {
    /// The number by which the writer knows the step.
    fn number_of_step(&self, index: usize) -> usize;
    fn place_of_step(&self, index: usize) -> Span;
    /// The place of all the steps.
    fn place(&self) -> Span;
}

impl StepPlaces for MoveList {
    fn number_of_step(&self, index: usize) -> usize {
        index + 1
    }

    fn place_of_step(&self, index: usize) -> Span {
        self.span_of_step(index)
    }

    fn place(&self) -> Span {
        self.span()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ReplayedSteps<'a> {
    /// In the case in which they were given.
    pub(crate) steps: &'a [Step],
    pub(crate) replay: &'a Replay,
    pub(crate) places: &'a dyn StepPlaces,
}

impl ReplayedSteps<'_> {
    fn number(self, index: usize) -> String {
        grouped(self.places.number_of_step(index))
    }

    /// The indices of the steps with the wrong case. A list that is in one case throughout has none.
    fn wrong_case_steps(self) -> impl Iterator<Item = usize> {
        let Self { steps, replay, .. } = self;
        let is_mixed = replay.wrong_case_steps(steps).next().is_some()
            && steps.windows(2).any(|pair| pair[0].is_push() != pair[1].is_push());
        is_mixed.then(|| replay.wrong_case_steps(steps)).into_iter().flatten()
    }

    /// The first step with the wrong case.
    pub(crate) fn wrong_case(self) -> Option<Problem> {
        let first = self.wrong_case_steps().next()?;
        let others = match self.wrong_case_steps().count() - 1 {
            0 => String::new(),
            others => format!(" ({} too)", counted(others, "later step")),
        };
        let step = self.steps[first];
        let message = format!("step {} {}{others}", self.number(first), case_mismatch(step));
        let label = format!("write `{}`", step.with_push(!step.is_push()).letter());
        Some(Problem::new(self.places.place_of_step(first), message).label(label).help(CASE_HELP))
    }

    /// Why the steps do not solve the level.
    pub(crate) fn failure(self) -> Option<Problem> {
        match self.replay.outcome() {
            Outcome::Solved => None,
            Outcome::Unsolved => Some(self.unsolved()),
            Outcome::Illegal(reason) => Some(self.illegal(*self.steps.get(self.replay.steps().len())?, reason)),
        }
    }

    fn illegal(self, step: Step, reason: Illegal) -> Problem {
        let position = self.replay.end();
        let way = step.direction();
        let pushes = position.player().toward(way).is_some_and(|ahead| position.at(ahead).has_box());
        let what = match reason {
            Illegal::Wall => format!("walks {way} into a wall"),
            Illegal::BoxIntoWall => format!("pushes a box {way} into a wall"),
            Illegal::BoxIntoBox => format!("pushes a box {way} into another box"),
            Illegal::OffBoard if pushes => format!("pushes a box {way} off the board"),
            Illegal::OffBoard => format!("walks {way} off the board"),
            Illegal::Case => return self.at_next_step(case_mismatch(step), "the player".to_owned()).help(CASE_HELP),
        };
        let help = match self.wrong_case_steps().next() {
            Some(first) => format!(
                "the moves may go astray at step {}, the first whose case does not fit the board",
                self.number(first)
            ),
            None => "check that these moves are for this board, and that no step before this one is missing".to_owned(),
        };
        self.blocked(way, &what).help(help)
    }

    /// The step after the last one taken cannot go `way`. `what` says what it does, as in "walks up into a wall".
    pub(crate) fn blocked(self, way: Direction, what: &str) -> Problem {
        self.at_next_step(what, format!("the player cannot go {way}"))
    }

    fn at_next_step(self, what: &str, player_label: String) -> Problem {
        let index = self.replay.steps().len();
        let number = self.number(index);
        let position = self.replay.end();
        let player = position.player();
        let snippet_kind = SnippetKind::Position {
            position: position.clone(),
            focus: player,
            caption: format!("the board before step {number}"),
            marks: vec![(player, player_label)],
        };
        let problem = Problem::new(self.places.place_of_step(index), format!("step {number} {what}"));
        Problem { snippet_kind, cells: vec![player], ..problem.label(format!("step {number}")) }
    }

    fn unsolved(self) -> Problem {
        let replay = self.replay;
        let position = replay.end();
        let length = replay.steps().len();
        let off_goal = position.boxes() - position.boxes_on_goals();
        let state = format!("{} of {} on a goal", grouped(position.boxes_on_goals()), counted(position.boxes(), "box"));
        let (message, help) = match replay.solved_at() {
            Some(at) => (
                format!("the level is won at step {}, but the moves go on and end with {state}", self.number(at - 1)),
                format!("end the moves after step {}", self.number(at - 1)),
            ),
            None if length == 0 => {
                ("there are no moves".to_owned(), "give the moves as the letters l, u, r and d".to_owned())
            }
            None if off_goal == 0 => {
                ("the moves push no box".to_owned(), "a level that starts solved needs at least one push".to_owned())
            }
            None => (
                format!("the moves end with {state}"),
                "add the moves that are missing; a list may be cut short when it is copied".to_owned(),
            ),
        };
        let span = length.checked_sub(1).map_or(self.places.place(), |last| self.places.place_of_step(last));
        let cells = position.boxes_off_goal(LISTED_BOXES.max(length));
        let snippet_kind = SnippetKind::Position {
            position: position.clone(),
            focus: cells.first().copied().unwrap_or(position.player()),
            caption: "the board at the end".to_owned(),
            marks: Problem::default().with_marks(&cells, "not on a goal").marks,
        };
        let label = if length == 0 { String::new() } else { format!("step {}, the last", self.number(length - 1)) };
        Problem { snippet_kind, cells, needs_valid_board: true, ..Problem::new(span, message).label(label).help(help) }
    }
}

/// A finding lists at most this many boxes off goal, or as many as the list has steps if that is more. Listing all of
/// them for each of many short lists would be quadratic.
const LISTED_BOXES: usize = 100;

const CASE_HELP: &str = "lower case walks and upper case pushes";

fn case_mismatch(step: Step) -> &'static str {
    if step.is_push() { "is written as a push but moves no box" } else { "pushes a box but is written as a walk" }
}
