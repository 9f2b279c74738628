//! A move list played on its level, and the problems with it.

use std::sync::Arc;

use super::{Problem, SnippetKind};
use crate::board::{Case, Illegal, Outcome, Puzzle, Replay, Step};
use crate::level::Level;
use crate::level::{MalformedMoves, MoveList, MovesErrorKind, run_length};
use crate::wording::{counted, grouped};

pub(crate) struct PlayedList<'a> {
    pub(crate) list: &'a MoveList,
    pub(crate) steps: Result<Arc<Vec<Step>>, MalformedMoves>,
    /// `None` if the moves are malformed or the level cannot be played.
    pub(crate) replay: Option<Replay>,
}

impl<'a> PlayedList<'a> {
    pub(crate) fn of(list: &'a MoveList, puzzle: Option<&Puzzle>, case: Case) -> Self {
        let steps = list.steps().map(Arc::new);
        let replay = puzzle.zip(steps.as_ref().ok()).map(|(puzzle, steps)| puzzle.replay_shared(steps, case));
        Self { list, steps, replay }
    }

    pub(crate) fn wins(&self) -> bool {
        self.replay.as_ref().is_some_and(|replay| replay.outcome() == Outcome::Solved)
    }

    /// Whether this is a solution that was played and did not win. Only such a list may be removed
    /// from a file: one that is empty, malformed or past a limit was never shown to be wrong.
    pub(crate) fn failed_to_win(&self) -> bool {
        let was_played = self.replay.is_some() && self.steps.as_ref().is_ok_and(|steps| !steps.is_empty());
        self.list.is_solution() && was_played && !self.wins()
    }

    /// The steps as given and their replay, if every one of them was legal.
    pub(crate) fn legal(&self) -> Option<(&[Step], &Replay)> {
        let replay = self.replay.as_ref().filter(|replay| !matches!(replay.outcome(), Outcome::Illegal(_)))?;
        Some((self.steps.as_ref().ok()?, replay))
    }

    /// The step after which the level is won, if the list wins but goes on after that.
    pub(crate) fn early_win(&self) -> Option<usize> {
        let (steps, replay) = self.legal().filter(|_| self.wins())?;
        replay.solved_at().filter(|&step| step < steps.len())
    }

    /// The indices of the steps with the wrong case. A list that is in one case throughout has none.
    pub(crate) fn wrong_case_steps(&self) -> impl Iterator<Item = usize> + '_ {
        let played = self.replay.as_ref().zip(self.steps.as_ref().ok());
        let mixed = played.filter(|(replay, steps)| {
            replay.wrong_case_steps(steps).next().is_some()
                && steps.windows(2).any(|pair| pair[0].is_push() != pair[1].is_push())
        });
        mixed.into_iter().flat_map(|(replay, steps)| replay.wrong_case_steps(steps))
    }

    /// The first step with the wrong case, if every step is legal.
    pub(crate) fn wrong_case(&self) -> Option<Problem> {
        let (steps, _) = self.legal()?;
        let first = self.wrong_case_steps().next()?;
        let others = match self.wrong_case_steps().count() - 1 {
            0 => String::new(),
            others => format!(" ({} too)", counted(others, "later step")),
        };
        let problem = Problem::new(
            self.list.span_of_step(first),
            format!("step {} {}{others}", grouped(first + 1), case_mismatch(steps[first])),
        );
        Some(
            problem
                .label(format!("write `{}`", steps[first].with_push(!steps[first].is_push()).letter()))
                .help(CASE_HELP),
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
        let index = replay.steps().len();
        let position = replay.end();
        let player = position.player();
        let way = step.direction();
        let pushes = player.toward(way).is_some_and(|ahead| position.at(ahead).has_box());
        let what = match reason {
            Illegal::Wall => format!("walks {way} into a wall"),
            Illegal::BoxIntoWall => format!("pushes a box {way} into a wall"),
            Illegal::BoxIntoBox => format!("pushes a box {way} into another box"),
            Illegal::OffBoard if pushes => format!("pushes a box {way} off the board"),
            Illegal::OffBoard => format!("walks {way} off the board"),
            Illegal::Case => case_mismatch(step).to_owned(),
        };
        let help = match (reason, self.wrong_case_steps().next()) {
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
        let snippet_kind =
            SnippetKind::Position { position: position.clone(), focus: player, caption, marks: vec![(player, label)] };
        let problem = Problem::new(self.list.span_of_step(index), format!("step {} {what}", grouped(index + 1)));
        Problem {
            snippet_kind,
            cells: vec![player],
            ..problem.label(format!("step {}", grouped(index + 1))).help(help)
        }
    }

    fn unsolved(&self, replay: &Replay) -> Problem {
        let position = replay.end();
        let length = replay.steps().len();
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
        let cells = position.boxes_off_goal(LISTED_BOXES.max(length));
        let snippet_kind = SnippetKind::Position {
            position: position.clone(),
            focus: cells.first().copied().unwrap_or(position.player()),
            caption: "the board at the end".to_owned(),
            marks: Problem::default().with_marks(&cells, "not on a goal").marks,
        };
        let label = if length == 0 { String::new() } else { format!("step {}, the last", grouped(length)) };
        Problem { snippet_kind, cells, needs_valid_board: true, ..Problem::new(span, message).label(label).help(help) }
    }
}

/// The stored solutions of `level` that win on `puzzle`, in file order.
pub(crate) fn winning_solutions<'a>(level: &'a Level, puzzle: &Puzzle) -> impl Iterator<Item = PlayedList<'a>> {
    level.solutions().map(|list| PlayedList::of(list, Some(puzzle), Case::Advice)).filter(PlayedList::wins)
}

/// A finding lists at most this many boxes off goal, or as many as the list has steps if that is more. Listing all of
/// them for each of many short lists would be quadratic.
const LISTED_BOXES: usize = 100;

const CASE_HELP: &str = "lower case walks and upper case pushes";

fn case_mismatch(step: Step) -> &'static str {
    if step.is_push() { "is written as a push but moves no box" } else { "pushes a box but is written as a walk" }
}

/// Whether `text` would be a move list if the letters were w, a, s and d.
fn is_wasd(text: &str) -> bool {
    let is_known = |character: char| "wasdWASD()".contains(character) || character.is_ascii_digit();
    text.chars().all(is_known) && run_length::measure(text, u64::MAX).is_ok()
}

pub(crate) fn malformed(list: &MoveList, error: &MalformedMoves) -> Problem {
    let help = match error.cause {
        MovesErrorKind::Letter(_) if is_wasd(list.text()) => {
            "LURD is not WASD: the letters are l for left, u for up, r for right and d for down"
        }
        MovesErrorKind::Letter(_) => "moves are the letters l, u, r and d, in upper case for a push",
        MovesErrorKind::RunLength(_) => {
            "a count from 1 up repeats the letter or bracketed group after it, as in `3r2(uL)`"
        }
        MovesErrorKind::Limit(_) => "no real solution comes near this limit: look for a count that is wrong",
    };
    Problem::new(error.span, error.to_string()).help(help)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Cell};

    fn solution(text: &str) -> MoveList {
        let mut list = MoveList::new(text);
        list.must_win = true;
        list
    }

    #[test]
    fn only_a_solution_that_was_played_can_be_lost() {
        let puzzle = Puzzle::new(Board::sketch("######|#@-$.#|######")).unwrap();
        let failed_to_win = |list: &MoveList| PlayedList::of(list, Some(&puzzle), Case::Advice).failed_to_win();
        for text in ["r", "l", "rRR"] {
            assert!(failed_to_win(&solution(text)), "{text}");
        }
        for text in ["rR", "", "*", "see page 12", "2(rl", "50000001(rl)rR", "[r]L"] {
            assert!(!failed_to_win(&solution(text)), "{text}");
        }
        assert!(!failed_to_win(&MoveList::new("l")), "a saved game");
        assert!(!PlayedList::of(&solution("l"), None, Case::Advice).failed_to_win(), "a board that cannot be played");
    }

    #[test]
    fn only_wasd_is_called_wasd() {
        let help = |text| PlayedList::of(&MoveList::new(text), None, Case::Advice).failure().unwrap().help.unwrap();
        for text in ["wasd", "ddsaw", "3d2s", "W, A, S", "2(wd)s"] {
            assert!(help(text).contains("WASD"), "{text}");
        }
        for text in ["Right, Right, Down", "east west", "rrs", "NSEW", "A4", "see page 12"] {
            assert!(!help(text).contains("WASD"), "{text}");
        }
    }

    #[test]
    fn a_short_list_names_only_the_first_of_very_many_boxes() {
        let puzzle = Puzzle::new(Board::sketch(&format!("@-{}", "$".repeat(150)))).unwrap();
        let cells = |text| PlayedList::of(&solution(text), Some(&puzzle), Case::Advice).failure().unwrap().cells;
        let boxes: Vec<Cell> = (2..152).map(|column| Cell::new(0, column)).collect();
        assert_eq!(cells("r"), boxes[..100]);
        assert_eq!(cells("75(rl)"), boxes);
    }
}
