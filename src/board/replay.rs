//! Playing a whole move list.

use std::sync::{Arc, OnceLock};

use super::position::Push;
use super::{Illegal, Metrics, Position, Puzzle, SparsePosition, Step};

/// How much the case of a move's letter counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Case {
    /// The board decides what is a push. Many real solutions are in one case throughout.
    #[default]
    Advice,
    /// A push in lower case, or a walk in upper case, is illegal.
    Strict,
}

/// How a replay ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The final position has every box on a goal, after at least one push.
    Solved,
    /// Every step was legal, but the final position is no win.
    Unsolved,
    /// The step after [`Replay::steps`] cannot be taken.
    Illegal(Illegal),
}

/// What happened when a move list was played.
#[derive(Clone, Debug)]
pub struct Replay {
    outcome: Outcome,
    steps: Arc<Vec<Step>>,
    solved_at: Option<usize>,
    metrics: Metrics,
    end: SparsePosition,
    /// Made from `end` when it is asked for, since it is as large as the board.
    position: OnceLock<Position>,
}

impl Puzzle {
    /// Plays `steps` from the start, up to the first illegal one.
    pub fn replay(&self, steps: &[Step], case: Case) -> Replay {
        self.replay_shared(&Arc::new(steps.to_vec()), case)
    }

    /// Like [`Puzzle::replay`], without a copy of a list that is legal and in the right case.
    pub(crate) fn replay_shared(&self, steps: &Arc<Vec<Step>>, case: Case) -> Replay {
        let replay = self.play(steps);
        let refused = if case == Case::Strict { replay.wrong_case_steps(steps).next() } else { None };
        match refused {
            Some(wrong) => {
                Replay { outcome: Outcome::Illegal(Illegal::Case), ..self.replay(&steps[..wrong], Case::Advice) }
            }
            None => replay,
        }
    }

    fn play(&self, given: &Arc<Vec<Step>>) -> Replay {
        let mut corrected = None::<Vec<Step>>;
        let mut solved_at = None;
        let mut box_changes = 0;
        let mut last_pushed = usize::MAX;
        let on_push = |Push { index, box_move: (from, to), wins }| {
            box_changes += usize::from(from != last_pushed);
            last_pushed = to;
            if wins {
                solved_at.get_or_insert(index + 1);
            }
        };
        let (end, stopped) = SparsePosition::after(self, given, on_push, |index| {
            let step = &mut corrected.get_or_insert_with(|| given.to_vec())[index];
            *step = step.with_push(!step.is_push());
        });
        let mut steps = corrected.map_or_else(|| Arc::clone(given), Arc::new);
        let outcome = match stopped {
            Err((index, illegal)) => {
                steps = Arc::new(steps[..index].to_vec());
                Outcome::Illegal(illegal)
            }
            Ok(()) if end.is_won() => Outcome::Solved,
            Ok(()) => Outcome::Unsolved,
        };
        Replay { outcome, metrics: Metrics::of(&steps, box_changes), steps, solved_at, end, position: OnceLock::new() }
    }
}

impl Replay {
    /// How the replay ended.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The steps that were taken, with their case corrected.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The number, from 1, of the step after which the level was first won.
    pub fn solved_at(&self) -> Option<usize> {
        self.solved_at
    }

    /// The measures of the steps that were taken.
    pub fn metrics(&self) -> Metrics {
        self.metrics
    }

    /// The position after the last step that was taken.
    pub fn position(&self) -> &Position {
        self.position.get_or_init(|| self.end.position())
    }

    /// [`Replay::position`], at a cost that does not grow with the board.
    pub(crate) fn end(&self) -> &SparsePosition {
        &self.end
    }

    /// The indices at which `given`, the list that was played, has the wrong case.
    pub(crate) fn wrong_case_steps<'a>(&'a self, given: &'a [Step]) -> impl Iterator<Item = usize> + 'a {
        let suspect = if std::ptr::eq(given, self.steps()) { &[] } else { self.steps() };
        suspect.iter().zip(given).enumerate().filter(|(_, (taken, given))| taken != given).map(|(index, _)| index)
    }
}
