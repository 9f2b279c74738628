//! Packing progress: the steps of the packing plan that a position has done, updated for each move.

use std::sync::Arc;

use super::packing_plan::{PackingPlan, Stage};
use crate::analysis::bitboard::set::{Bits, Storage};

pub(crate) struct PackingProgress<S> {
    plan: Arc<PackingPlan<S>>,
    near: Vec<NearStage>,
}

/// A stage whose base lacks at most one box, so that it can count after one move.
struct NearStage {
    index: usize,
    /// The cell of the base that has no box.
    missing: Option<usize>,
    /// The steps that are done once the base is complete.
    steps: i32,
}

impl<S: Storage> PackingProgress<S> {
    pub(crate) fn new(plan: Arc<PackingPlan<S>>) -> Self {
        Self { plan, near: Vec::new() }
    }

    /// Sets the current position, and returns the steps of the plan that it has done.
    pub(crate) fn set(&mut self, boxes: &Bits<S>) -> i32 {
        self.near.clear();
        for (index, stage) in self.plan.stages.iter().enumerate() {
            let missing = &stage.base - boxes;
            let mut cells = missing.iter();
            let first = cells.next();
            if cells.next().is_none() {
                let steps = stage.done + (&stage.adds & boxes).len() as i32;
                self.near.push(NearStage { index, missing: first, steps });
            }
        }
        self.near.iter().filter(|stage| stage.missing.is_none()).map(|stage| stage.steps).max().unwrap_or(0)
    }

    /// The work of one call of [`Self::set`], for each word of a set.
    pub(crate) fn work(&self) -> usize {
        self.plan.stages.len() / 8
    }

    /// The steps of the plan that are done after a box moves.
    #[inline]
    pub(crate) fn done_after(&self, from: usize, to: usize) -> i32 {
        let steps = |&NearStage { index, missing, steps }: &NearStage| {
            let Stage { base, adds, .. } = &self.plan.stages[index];
            let holds = missing.is_none_or(|cell| cell == to) && !base.contains(from);
            if holds { steps + i32::from(adds.contains(to)) - i32::from(adds.contains(from)) } else { 0 }
        };
        self.near.iter().map(steps).max().unwrap_or(0)
    }
}
