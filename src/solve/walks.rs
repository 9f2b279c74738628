//! Shortest walks from the player of one position.

use super::maze::{Maze, State};
use super::meter::{Halt, Meter};
use crate::analysis::bitboard::set::Storage;
use crate::board::{Direction, Step};

pub(super) struct Walks<'a, S> {
    maze: &'a Maze<S>,
    lengths: Vec<u32>,
    visited: Vec<usize>,
    walk: Vec<Step>,
}

impl<'a, S: Storage> Walks<'a, S> {
    pub(super) fn new(maze: &'a Maze<S>, meter: &mut Meter<'_>) -> Result<Self, Halt> {
        let size = maze.grid().size();
        meter.claim(size * (size_of::<u32>() + size_of::<usize>()))?;
        Ok(Self { maze, lengths: vec![u32::MAX; size], visited: Vec::with_capacity(size), walk: Vec::new() })
    }

    /// Measures walks in `state`, up to the one to `until` if that is given.
    pub(super) fn spread(&mut self, state: &State<S>, until: Option<usize>, meter: &mut Meter<'_>) -> Result<(), Halt> {
        self.visited.drain(..).for_each(|cell| self.lengths[cell] = u32::MAX);
        self.lengths[state.player] = 0;
        self.visited.push(state.player);
        let mut done = 0;
        while let Some(&cell) = self.visited.get(done).filter(|&&cell| Some(cell) != until) {
            done += 1;
            for next in Direction::ALL.map(|way| self.maze.grid().next(cell, way)) {
                if self.lengths[next] == u32::MAX
                    && self.maze.detector.floor.contains(next)
                    && !state.boxes.contains(next)
                {
                    self.lengths[next] = self.lengths[cell] + 1;
                    self.visited.push(next);
                }
            }
        }
        meter.spend(1 + done / 4)
    }

    pub(super) fn length_to(&self, cell: usize) -> u32 {
        self.lengths[cell]
    }

    /// A shortest walk to `cell` that turns little, and ends heading `way` where it can.
    pub(super) fn to(
        &mut self,
        state: &State<S>,
        mut cell: usize,
        mut way: Direction,
        meter: &mut Meter<'_>,
    ) -> Result<Option<&[Step]>, Halt> {
        self.spread(state, Some(cell), meter)?;
        self.walk.clear();
        let grid = self.maze.grid();
        while cell != state.player {
            let leads_here = |way: &Direction| {
                self.lengths[grid.next(cell, way.opposite())].checked_add(1) == Some(self.lengths[cell])
            };
            let Some(last) = std::iter::once(way).chain(Direction::ALL).find(leads_here) else { return Ok(None) };
            (cell, way) = (grid.next(cell, last.opposite()), last);
            self.walk.push(Step::walk(way));
        }
        self.walk.reverse();
        Ok(Some(&self.walk))
    }
}
