//! How far a position has come along the plan, and how that changes with one box's move.

use std::rc::Rc;

use super::plan::{Plan, Stage};
use crate::analysis::bitboard::set::{Bits, Storage};

pub(super) struct Gauge<S> {
    plan: Rc<Plan<S>>,
    /// The stages that lack at most one cell of their base: index, that cell, and the steps done if it is filled.
    near: Vec<(usize, Option<usize>, i32)>,
}

impl<S: Storage> Gauge<S> {
    pub(super) fn new(plan: Rc<Plan<S>>) -> Self {
        Self { plan, near: Vec::new() }
    }

    /// Sets up the position whose moves are asked about next, and returns the steps of the plan that it has done.
    pub(super) fn set(&mut self, boxes: &Bits<S>) -> i32 {
        self.near.clear();
        for (index, stage) in self.plan.stages.iter().enumerate() {
            let missing = &stage.base - boxes;
            let mut cells = missing.iter();
            if let (first, None) = (cells.next(), cells.next()) {
                self.near.push((index, first, stage.done + (&stage.adds & boxes).len() as i32));
            }
        }
        self.near.iter().filter(|(_, missing, _)| missing.is_none()).map(|&(.., steps)| steps).max().unwrap_or(0)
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
}
