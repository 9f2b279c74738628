//! From a path to steps: the fewest pushes for each box's move, and the shortest walk to each push.

use super::hauls::Hauler;
use super::maze::{Heading, Maze, Shift, State};
use super::meter::{Halt, Meter};
use super::walks::Walks;
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::board::{Direction, Step};

/// Pushes of one box, each as its cell and its way, and the player's reach after them.
type Pushes<S> = (Vec<(usize, Direction)>, Bits<S>);

/// The shifts ahead that one shift may stand for.
const LOOK_AHEAD: usize = 40;
/// The work after which the rest of a path is left as it is.
const SHORTENING_WORK: usize = 1_000_000;

pub(super) struct Router<'a, S> {
    maze: &'a Maze<S>,
    hauler: Hauler<'a, S>,
}

impl<'a, S: Storage> Router<'a, S> {
    pub(super) fn new(maze: &'a Maze<S>, meter: &mut Meter<'_>) -> Result<Self, Halt> {
        Ok(Self { maze, hauler: Hauler::new(maze, meter)? })
    }

    /// The fewest pushes that make `shift`.
    fn pushes(
        &mut self,
        (boxes, reach): (&Bits<S>, &Bits<S>),
        shift: Shift,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Pushes<S>>, Halt> {
        let (grid, mut arrived) = (self.maze.grid(), false);
        let after = self.maze.reach(&State { boxes: boxes.with_move(shift.from, shift.to), player: shift.player });
        self.hauler.set(boxes);
        let work = self.hauler.each(Heading::Forward, shift.from, reach, |haul| {
            arrived = haul.to == shift.to && after.contains(grid.next(haul.to, haul.side));
            !arrived
        });
        meter.spend(grid.words() + boxes.len() + work / 2)?;
        Ok(arrived.then(|| (self.hauler.last_pushes(), after)))
    }

    /// Makes one shift of each stretch of `path` that moves one box in the end, where that is possible.
    /// It is whole again whenever `meter` stops the work.
    pub(super) fn shorten(&mut self, path: &mut Vec<Shift>, meter: &mut Meter<'_>) -> Result<(), Halt> {
        let (mut state, until) = (self.maze.start.clone(), meter.work() + SHORTENING_WORK);
        for index in 0.. {
            if index == path.len() || meter.work() > until {
                break;
            }
            meter.spend(self.maze.grid().words())?;
            let mut reach = None;
            for (count, shift) in single_shifts(&path[index..path.len().min(index + LOOK_AHEAD)]).into_iter().rev() {
                let reach = reach.get_or_insert_with(|| self.maze.reach(&state));
                if self.pushes((&state.boxes, reach), shift, meter)?.is_some() {
                    path.splice(index..index + count, [shift]);
                    break;
                }
            }
            let Shift { from, to, player } = path[index];
            state = State { boxes: state.boxes.with_move(from, to), player };
        }
        Ok(())
    }

    /// `None` if some shift of `path` cannot be made.
    pub(super) fn steps(&mut self, path: &[Shift], meter: &mut Meter<'_>) -> Result<Option<Vec<Step>>, Halt> {
        let (grid, mut state) = (self.maze.grid(), self.maze.start.clone());
        let (mut reach, mut walks, mut steps) = (self.maze.reach(&state), Walks::new(self.maze, meter)?, Vec::new());
        for &shift in path {
            let Some((pushes, after)) = self.pushes((&state.boxes, &reach), shift, meter)? else { return Ok(None) };
            for (cell, way) in pushes {
                let Some(walk) = walks.to(&state, grid.next(cell, way.opposite()), way, meter)? else {
                    return Ok(None);
                };
                // The steps are held once more by their replay, and again as text.
                meter.claim(4 * (walk.len() + 1))?;
                steps.extend(walk.iter().copied().chain([Step::push(way)]));
                state.boxes.remove(cell);
                state.boxes.insert(grid.next(cell, way));
                state.player = cell;
            }
            reach = after;
        }
        Ok(Some(steps))
    }
}

/// The beginnings of `path`, three shifts long or more, after which just one box is elsewhere:
/// the length of each, and that box's shift.
fn single_shifts(path: &[Shift]) -> Vec<(usize, Shift)> {
    let (mut vacated, mut filled, mut singles) = (Vec::new(), Vec::new(), Vec::new());
    let change =
        |undone: &mut Vec<usize>, done: &mut Vec<usize>, cell| match undone.iter().position(|&other| other == cell) {
            Some(index) => _ = undone.swap_remove(index),
            None => done.push(cell),
        };
    for (shift, count) in path.iter().zip(1..) {
        change(&mut filled, &mut vacated, shift.from);
        change(&mut vacated, &mut filled, shift.to);
        if let ([from], [to], 3..) = (&vacated[..], &filled[..], count) {
            singles.push((count, Shift { from: *from, to: *to, player: shift.player }));
        }
    }
    singles
}
