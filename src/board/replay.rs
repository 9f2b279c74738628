//! Playing a whole move list.

use super::position::Push;
use super::{Illegal, Metrics, Position, Puzzle, Step};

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
    steps: Vec<Step>,
    solved_at: Option<usize>,
    metrics: Metrics,
    position: Position,
}

impl Puzzle {
    /// Plays `steps` from the start, up to the first illegal one.
    pub fn replay(&self, steps: &[Step], case: Case) -> Replay {
        let replay = self.play(steps);
        let refused = if case == Case::Strict { replay.wrong_marks(steps).next() } else { None };
        match refused {
            Some(wrong) => Replay { outcome: Outcome::Illegal(Illegal::Case), ..self.play(&steps[..wrong]) },
            None => replay,
        }
    }

    fn play(&self, given: &[Step]) -> Replay {
        let mut position = self.start();
        let mut steps: Vec<Step> = given.iter().map(|step| step.marked(false)).collect();
        let (mut solved_at, mut box_changes, mut last_pushed) = (None, 0, usize::MAX);
        let stopped = position.follow(&mut steps, |Push { index, squares: (from, to), wins }| {
            box_changes += usize::from(from != last_pushed);
            last_pushed = to;
            if wins {
                solved_at.get_or_insert(index + 1);
            }
        });
        let outcome = match stopped {
            Err((index, illegal)) => {
                steps.truncate(index);
                Outcome::Illegal(illegal)
            }
            Ok(()) if position.is_won() => Outcome::Solved,
            Ok(()) => Outcome::Unsolved,
        };
        Replay { outcome, metrics: Metrics::of(&steps, box_changes), steps, solved_at, position }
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
        &self.position
    }

    /// The indices at which `given`, the list that was played, has the wrong case.
    pub(crate) fn wrong_marks<'a>(&'a self, given: &'a [Step]) -> impl Iterator<Item = usize> + 'a {
        let suspect = if given.iter().zip(&self.steps).fold(true, |same, (a, b)| same & (a == b)) {
            &[]
        } else {
            &self.steps[..]
        };
        suspect.iter().zip(given).enumerate().filter(|(_, (taken, given))| taken != given).map(|(index, _)| index)
    }
}
