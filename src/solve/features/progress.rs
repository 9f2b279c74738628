//! How far a position has come along the plan, and how that changes with one box's move.

use std::rc::Rc;

use super::plan::{Plan, Stage};
use crate::analysis::bits::{Bits, Storage};
use crate::analysis::pushes::PushMap;
use crate::solve::maze::Maze;
use crate::solve::meter::{Halt, Meter};

pub(super) struct Gauge<S> {
    plan: Rc<Plan<S>>,
    /// For some stages: the cells from which a box is still of use once the base is in place, and how many boxes must be there.
    supplies: Vec<(Bits<S>, i32)>,
    /// For each cell, a bit for each of `supplies` that has it.
    supplied: Vec<u64>,
    /// The stages that lack at most one cell of their base: index, that cell, and the steps done if it is filled.
    near: Vec<(usize, Option<usize>, i32)>,
    /// The most boxes that any of `supplies` lacks, those that lack so many, and those that lack one fewer.
    shortfall: (i32, u64, u64),
}

impl<S: Storage> Gauge<S> {
    pub(super) fn new(plan: Rc<Plan<S>>) -> Self {
        Self { plan, supplies: Vec::new(), supplied: Vec::new(), near: Vec::new(), shortfall: (0, 0, 0) }
    }

    /// Without this, no position has a shortfall.
    pub(super) fn find_supplies(&mut self, maze: &Maze<S>, meter: &mut Meter<'_>) -> Result<(), Halt> {
        let (grid, stages, boxes) = (maze.grid(), &self.plan.stages, maze.start.boxes.len() as i32);
        meter.claim(grid.size() * size_of::<u64>())?;
        let (mut supplies, mut supplied, mut later) = (Vec::new(), vec![0; grid.size()], grid.empty());
        for (index, stage) in stages.iter().enumerate().skip(1).rev() {
            later |= &stage.adds;
            if index.is_multiple_of(stages.len().div_ceil(64)) {
                meter.spend(16 * grid.words())?;
                let open = &maze.hazards.floor - &stage.base;
                let cells = PushMap::exact(grid, &open).catchment(&(&stage.adds & &open)) | &(&later & &open);
                cells.iter().for_each(|cell| supplied[cell] |= 1 << supplies.len());
                supplies.push((cells, boxes - stage.base.len() as i32));
            }
        }
        (self.supplies, self.supplied) = (supplies, supplied);
        Ok(())
    }

    /// Sets up the position whose moves are asked about next. Returns its steps done and its shortfall.
    pub(super) fn set(&mut self, boxes: &Bits<S>) -> (i32, i32) {
        self.near.clear();
        let (mut done, mut current) = (0, 0);
        for (index, stage) in self.plan.stages.iter().enumerate() {
            let missing = &stage.base - boxes;
            let mut cells = missing.iter();
            if let (first, None) = (cells.next(), cells.next()) {
                let steps = stage.done + (&stage.adds & boxes).len() as i32;
                self.near.push((index, first, steps));
                if first.is_none() && steps >= done {
                    (done, current) = (steps, stage.base.len() as i32);
                }
            }
        }
        let total = boxes.len() as i32;
        let (mut most, mut top, mut next) = (0, 0, 0);
        for (bit, (cells, needed)) in
            self.supplies.iter().enumerate().filter(|(_, (_, needed))| *needed <= total - current)
        {
            match needed - (cells & boxes).len() as i32 - most {
                2.. => (most, top, next) = (needed - (cells & boxes).len() as i32, 1 << bit, 0),
                1 => (most, top, next) = (most + 1, 1 << bit, top),
                0 => top |= 1 << bit,
                -1 => next |= 1 << bit,
                _ => {}
            }
        }
        self.shortfall = (most, top, next);
        (done, most)
    }

    /// The work of one call of [`Gauge::set`], for each word of a set.
    pub(super) fn work(&self) -> usize {
        self.plan.stages.len() / 8
    }

    /// The steps of the plan that are done after a box moves.
    #[inline]
    pub(super) fn done_after(&self, from: usize, to: usize) -> i32 {
        let steps = |&(index, missing, steps): &(usize, Option<usize>, i32)| {
            let Stage { base, adds, .. } = &self.plan.stages[index];
            let holds = missing.is_none_or(|cell| cell == to) && !base.contains(from);
            if holds { steps + i32::from(adds.contains(to)) - i32::from(adds.contains(from)) } else { 0 }
        };
        self.near.iter().map(steps).max().unwrap_or(0)
    }

    /// The boxes that the plan would shut out, after a box moves.
    #[inline]
    pub(super) fn shortfall_after(&self, from: usize, to: usize) -> i32 {
        if self.supplies.is_empty() {
            return 0;
        }
        let (most, top, next) = self.shortfall;
        let (lost, gained) = (self.supplied[from] & !self.supplied[to], self.supplied[to] & !self.supplied[from]);
        match () {
            () if top & lost != 0 => most + 1,
            () if top & !gained != 0 || next & lost != 0 => most,
            () => (most - 1).max(0),
        }
    }
}
