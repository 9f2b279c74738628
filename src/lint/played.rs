//! A move list played on its level, and the problems with it.

use std::sync::Arc;

use super::{Problem, ReplayedSteps};
use crate::board::{Case, Outcome, Puzzle, Replay, Step};
use crate::level::Level;
use crate::level::{MalformedMoves, MoveList, MovesErrorKind, run_length};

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

    fn replayed(&self) -> Option<ReplayedSteps<'_>> {
        Some(ReplayedSteps { steps: self.steps.as_ref().ok()?, replay: self.replay.as_ref()?, places: self.list })
    }

    /// The first step with the wrong case, if every step is legal.
    pub(crate) fn wrong_case(&self) -> Option<Problem> {
        self.legal().and(self.replayed())?.wrong_case()
    }

    /// Why the moves do not solve the level, if it can be played and they do not.
    pub(crate) fn failure(&self) -> Option<Problem> {
        match &self.steps {
            Ok(_) => self.replayed()?.failure(),
            Err(error) => Some(malformed(self.list, error)),
        }
    }
}

/// The stored solutions of `level` that win on `puzzle`, in file order.
pub(crate) fn winning_solutions<'a>(level: &'a Level, puzzle: &Puzzle) -> impl Iterator<Item = PlayedList<'a>> {
    level.solutions().map(|list| PlayedList::of(list, Some(puzzle), Case::Advice)).filter(PlayedList::wins)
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
