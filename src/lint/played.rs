//! A move list played on its level, and what there is to say about that.

use std::sync::Arc;

use super::{Problem, Scene};
use crate::board::{Case, Cell, Illegal, Outcome, Position, Puzzle, Replay, Step, Tile};
use crate::format::{Malformation, MalformedMoves, MoveList};
use crate::render::Excerpt;
use crate::wording::{counted, grouped};

pub(crate) struct Played<'a> {
    pub(crate) list: &'a MoveList,
    pub(crate) steps: Result<Arc<Vec<Step>>, MalformedMoves>,
    /// `None` if the moves are malformed or the level cannot be played.
    pub(crate) replay: Option<Replay>,
}

impl<'a> Played<'a> {
    pub(crate) fn of(list: &'a MoveList, puzzle: Option<&Puzzle>, case: Case) -> Self {
        let steps = list.steps().map(Arc::new);
        let replay = puzzle.zip(steps.as_ref().ok()).map(|(puzzle, steps)| puzzle.replay_shared(steps, case));
        Self { list, steps, replay }
    }

    pub(crate) fn wins(&self) -> bool {
        self.replay.as_ref().is_some_and(|replay| replay.outcome() == Outcome::Solved)
    }

    /// The steps as given and their replay, if every one of them was legal.
    pub(crate) fn legal(&self) -> Option<(&[Step], &Replay)> {
        let replay = self.replay.as_ref().filter(|replay| !matches!(replay.outcome(), Outcome::Illegal(_)))?;
        Some((self.steps.as_ref().ok()?, replay))
    }

    /// The indices of the steps with the wrong case. A list in one case throughout marks nothing.
    pub(crate) fn wrong_marks(&self) -> impl Iterator<Item = usize> + '_ {
        let played = self.replay.as_ref().zip(self.steps.as_ref().ok());
        let mixed = played.filter(|(replay, steps)| {
            replay.wrong_marks(steps).next().is_some()
                && steps.windows(2).any(|pair| pair[0].is_push() != pair[1].is_push())
        });
        mixed.into_iter().flat_map(|(replay, steps)| replay.wrong_marks(steps))
    }

    /// The first wrong mark of a legal list.
    pub(crate) fn wrong_case(&self) -> Option<Problem> {
        let ((steps, _), first) = self.legal().zip(self.wrong_marks().next())?;
        let others = match self.wrong_marks().count() - 1 {
            0 => String::new(),
            others => format!(" ({} too)", counted(others, "later step")),
        };
        let problem = Problem::new(
            self.list.span_of_step(first),
            format!("step {} {}{others}", grouped(first + 1), miscast(steps[first])),
        );
        Some(
            problem.label(format!("write `{}`", steps[first].marked(!steps[first].is_push()).letter())).help(CASE_HELP),
        )
    }

    /// Why the moves do not solve the level, if it can be played and they do not.
    pub(crate) fn failure(&self) -> Option<Problem> {
        let steps = match &self.steps {
            Ok(steps) => steps,
            Err(error) => return Some(malformed(self.list, error)),
        };
        let replay = self.replay.as_ref()?;
        match replay.outcome() {
            Outcome::Solved => None,
            Outcome::Unsolved => Some(self.unsolved(replay)),
            Outcome::Illegal(reason) => Some(self.illegal(replay, *steps.get(replay.steps().len())?, reason)),
        }
    }

    fn illegal(&self, replay: &Replay, step: Step, reason: Illegal) -> Problem {
        let (index, position, way) = (replay.steps().len(), replay.position(), step.direction());
        let board = position.board();
        let pushes = board.beside(position.player(), way).has_box();
        let what = match reason {
            Illegal::Wall => format!("walks {way} into a wall"),
            Illegal::BoxIntoWall => format!("pushes a box {way} into a wall"),
            Illegal::BoxIntoBox => format!("pushes a box {way} into another box"),
            Illegal::OffBoard if pushes => format!("pushes a box {way} off the board"),
            Illegal::OffBoard => format!("walks {way} off the board"),
            Illegal::Case => miscast(step).to_owned(),
        };
        let help = match (reason, self.wrong_marks().next()) {
            (Illegal::Case, _) => CASE_HELP.to_owned(),
            (_, Some(first)) => format!(
                "the moves may go astray at step {}, the first whose case does not fit the board",
                grouped(first + 1)
            ),
            _ => "check that these moves are for this board, and that no step before this one is missing".to_owned(),
        };
        let label =
            if reason == Illegal::Case { "the player".to_owned() } else { format!("the player cannot go {way}") };
        let caption = format!("the board before step {}", grouped(index + 1));
        let scene = Scene::Position {
            board: Excerpt::around(&board, position.player()),
            caption,
            marks: vec![(position.player(), label)],
        };
        let problem = Problem::new(self.list.span_of_step(index), format!("step {} {what}", grouped(index + 1)));
        Problem {
            scene,
            cells: vec![position.player()],
            ..problem.label(format!("step {}", grouped(index + 1))).help(help)
        }
    }

    fn unsolved(&self, replay: &Replay) -> Problem {
        let (position, length) = (replay.position(), replay.steps().len());
        let off_goal = position.boxes() - position.boxes_on_goals();
        let state = format!("{} of {} on a goal", grouped(position.boxes_on_goals()), counted(position.boxes(), "box"));
        let (message, help) = match replay.solved_at() {
            Some(at) => (
                format!("the level is won at step {}, but the moves go on and end with {state}", grouped(at)),
                format!("end the moves after step {}", grouped(at)),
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
        let span = length.checked_sub(1).map_or(self.list.span(), |last| self.list.span_of_step(last));
        let (scene, cells) = boxes_left(position);
        let label = if length == 0 { String::new() } else { format!("step {}, the last", grouped(length)) };
        Problem { scene, cells, needs_sound_board: true, ..Problem::new(span, message).label(label).help(help) }
    }
}

const CASE_HELP: &str = "lower case walks and upper case pushes";

fn miscast(step: Step) -> &'static str {
    if step.is_push() { "is written as a push but moves no box" } else { "pushes a box but is written as a walk" }
}

fn boxes_left(position: &Position) -> (Scene, Vec<Cell>) {
    let board = position.board();
    let cells = board.cells_where(|tile| tile == Tile::Box);
    let marks = Problem::default().marking(&cells, "not on a goal").marks;
    let board = Excerpt::around(&board, cells.first().copied().unwrap_or(position.player()));
    (Scene::Position { board, caption: "the board at the end".to_owned(), marks }, cells)
}

pub(crate) fn malformed(list: &MoveList, error: &MalformedMoves) -> Problem {
    let wasd = || list.text().contains(|letter: char| "wasWAS".contains(letter));
    let help = match error.cause {
        Malformation::Letter(_) if wasd() => {
            "LURD is not WASD: the letters are l for left, u for up, r for right and d for down"
        }
        Malformation::Letter(_) => "moves are the letters l, u, r and d, in upper case for a push",
        Malformation::Runs(_) => "a count from 1 up repeats the letter or bracketed group after it, as in `3r2(uL)`",
        Malformation::Limit(_) => "no real solution comes near this limit: look for a count that is wrong",
    };
    Problem::new(error.span, error.to_string()).help(help)
}
