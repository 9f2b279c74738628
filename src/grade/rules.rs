//! The points in which environments differ, and which steps of an answer count under them.

use std::num::NonZeroUsize;

use super::notation::Action;
use crate::board::{Case, Direction, Puzzle, Step};

/// By default every step is played, a blocked one is illegal, and the last position is judged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rules {
    /// Only LURD has a case.
    pub(crate) case: Case,
    /// A blocked step does nothing.
    pub(crate) skip_blocked: bool,
    pub(crate) stop_at_win: bool,
    /// Later steps are not played. Waits and blocked steps count.
    pub(crate) max_steps: Option<NonZeroUsize>,
}

/// What the rules made of an answer's steps.
#[derive(Default)]
pub(super) struct Tally {
    /// For each step that was reached, whether it was a wait or skipped. Empty if the rules select nothing.
    pub(super) left_out: Vec<bool>,
    pub(super) blocked: usize,
    /// The steps after the one that ended the play.
    pub(super) unplayed: usize,
    /// Play ended at a step that never pushes, with a box in this direction.
    pub(super) walk_into_box: Option<Direction>,
}

impl Rules {
    pub(super) fn plays_every_step(self) -> bool {
        !self.skip_blocked && !self.stop_at_win && self.max_steps.is_none()
    }

    /// The steps to replay. If one is illegal it is the last, so that the replay finds it too.
    pub(super) fn select(self, puzzle: &Puzzle, actions: impl ExactSizeIterator<Item = Action>) -> (Vec<Step>, Tally) {
        let given = actions.len();
        let mut position = puzzle.start();
        let mut steps = Vec::new();
        let mut tally = Tally::default();
        for action in actions.take(self.max_steps.map_or(usize::MAX, NonZeroUsize::get)) {
            let direction = match action {
                Action::Go(direction) | Action::Walk(direction) => direction,
                Action::Letter(step) => step.direction(),
                Action::Wait => {
                    tally.left_out.push(true);
                    continue;
                }
            };
            let walks_into_box = matches!(action, Action::Walk(_)) && position.faces_box(direction);
            let pushed = if walks_into_box { None } else { position.step(direction).ok() };
            let is_skipped = pushed.is_none() && self.skip_blocked;
            tally.left_out.push(is_skipped);
            if is_skipped {
                tally.blocked += 1;
                continue;
            }
            if walks_into_box {
                tally.walk_into_box = Some(direction);
                break;
            }
            let step = match action {
                Action::Letter(step) => step,
                _ => Step::walk(direction).with_push(pushed == Some(true)),
            };
            steps.push(step);
            let is_legal = pushed.is_some_and(|pushed| self.case == Case::Advice || pushed == step.is_push());
            if !is_legal || self.stop_at_win && position.is_won() {
                break;
            }
        }
        tally.unplayed = given - tally.left_out.len();
        (steps, tally)
    }
}
