//! Turns a path of box moves into steps: the fewest pushes for each move, and the shortest walk to each push.

use super::budget::{Budget, StopReason};
use super::macro_moves::MoveGenerator;
use super::problem::{BoxMove, Heading, SearchProblem, State};
use super::walks::Walks;
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::board::{Direction, Step};

/// The cell of a box, and the direction in which it goes.
pub(crate) type Push = (usize, Direction);
/// Pushes of one box, and the player's reach after them.
type Pushes<S> = (Vec<Push>, Bits<S>);

/// The most box moves that shortening merges into one.
const LOOK_AHEAD: usize = 40;
/// The work after which the rest of a path is left as it is.
const SHORTENING_WORK: u64 = 1_000_000;

pub(crate) struct PathBuilder<'a, S> {
    problem: &'a SearchProblem<S>,
    generator: MoveGenerator<'a, S>,
}

impl<'a, S: Storage> PathBuilder<'a, S> {
    pub(crate) fn new(problem: &'a SearchProblem<S>, budget: &mut Budget<'_>) -> Result<Self, StopReason> {
        Ok(Self { problem, generator: MoveGenerator::new(problem, budget)? })
    }

    /// The fewest pushes that make `box_move`.
    fn pushes(
        &mut self,
        boxes: &Bits<S>,
        reach: &Bits<S>,
        box_move: BoxMove,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Pushes<S>>, StopReason> {
        let grid = self.problem.grid();
        let mut arrived = false;
        let after =
            self.problem.reach(&State { boxes: boxes.with_move(box_move.from, box_move.to), player: box_move.player });
        self.generator.set(boxes);
        let work = self.generator.for_each_move(Heading::Forward, box_move.from, reach, |macro_move| {
            arrived = macro_move.to == box_move.to && after.contains(grid.next(macro_move.to, macro_move.side));
            !arrived
        });
        budget.spend(grid.words() + boxes.len() + work / 2)?;
        Ok(arrived.then(|| (self.generator.last_pushes(), after)))
    }

    /// Replaces each run of moves whose net effect is to move one box by a single move, where that move is legal.
    pub(crate) async fn shorten(&mut self, path: &mut Vec<BoxMove>, budget: &mut Budget<'_>) -> Result<(), StopReason> {
        let mut state = self.problem.start.clone();
        let until = budget.work() + SHORTENING_WORK;
        for index in 0.. {
            if index == path.len() || budget.work() > until {
                break;
            }
            budget.limits().pause_if_due().await;
            budget.spend(self.problem.grid().words())?;
            let mut reach = None;
            let ahead = &path[index..path.len().min(index + LOOK_AHEAD)];
            for (count, box_move) in shortcuts(ahead).into_iter().rev() {
                let reach = reach.get_or_insert_with(|| self.problem.reach(&state));
                if self.pushes(&state.boxes, reach, box_move, budget)?.is_some() {
                    path.splice(index..index + count, [box_move]);
                    break;
                }
            }
            let BoxMove { from, to, player } = path[index];
            state = State { boxes: state.boxes.with_move(from, to), player };
        }
        Ok(())
    }

    /// `None` if some move of `path` cannot be made.
    pub(crate) fn single_pushes(
        &mut self,
        path: &[BoxMove],
        budget: &mut Budget<'_>,
    ) -> Result<Option<Vec<Push>>, StopReason> {
        let mut boxes = self.problem.start.boxes.clone();
        let mut reach = self.problem.reach(&self.problem.start);
        let mut all = Vec::with_capacity(path.len());
        for &box_move in path {
            let Some((pushes, after)) = self.pushes(&boxes, &reach, box_move, budget)? else { return Ok(None) };
            budget.claim(size_of_val(&pushes[..]))?;
            all.extend(pushes);
            boxes.remove(box_move.from);
            boxes.insert(box_move.to);
            reach = after;
        }
        Ok(Some(all))
    }

    /// `None` if some move of `path` cannot be made.
    pub(crate) fn steps(&mut self, path: &[BoxMove], budget: &mut Budget<'_>) -> Result<Option<Vec<Step>>, StopReason> {
        let Some(pushes) = self.single_pushes(path, budget)? else { return Ok(None) };
        let grid = self.problem.grid();
        let mut state = self.problem.start.clone();
        let mut walks = Walks::new(self.problem, budget)?;
        let mut steps = Vec::new();
        for (cell, direction) in pushes {
            let Some(walk) = walks.to(&state, grid.next(cell, direction.opposite()), direction, budget)? else {
                return Ok(None);
            };
            // This also covers the copies in the replay and in the LURD text.
            budget.claim(4 * (walk.len() + 1))?;
            steps.extend(walk.iter().copied().chain([Step::push(direction)]));
            state.boxes.remove(cell);
            state.boxes.insert(grid.next(cell, direction));
            state.player = cell;
        }
        Ok(Some(steps))
    }
}

/// The prefixes of `path`, of three moves or more, whose net effect is to move one box: each length, with that move.
fn shortcuts(path: &[BoxMove]) -> Vec<(usize, BoxMove)> {
    let mut vacated = Vec::new();
    let mut filled = Vec::new();
    let mut shortcuts = Vec::new();
    for (box_move, count) in path.iter().zip(1..) {
        cancel_or_add(box_move.from, &mut filled, &mut vacated);
        cancel_or_add(box_move.to, &mut vacated, &mut filled);
        if let ([from], [to], 3..) = (&vacated[..], &filled[..], count) {
            shortcuts.push((count, BoxMove { from: *from, to: *to, player: box_move.player }));
        }
    }
    shortcuts
}

/// Adds `cell` to `changes`, unless it cancels an entry of `opposite`.
fn cancel_or_add(cell: usize, opposite: &mut Vec<usize>, changes: &mut Vec<usize>) {
    if let Some(index) = opposite.iter().position(|&other| other == cell) {
        opposite.swap_remove(index);
    } else {
        changes.push(cell);
    }
}
