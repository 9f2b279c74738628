//! Packing progress: the steps of the packing plan that a position has done, updated for each move.

use std::sync::Arc;

use super::packing_plan::{PackingPlan, Stage};
use crate::analysis::bitboard::set::{Bits, Storage};

pub(crate) struct PackingProgress<S> {
    plan: Arc<PackingPlan<S>>,
    candidates: Vec<CandidateStage>,
}

/// A stage for which at most one `filled` cell lacks a box, so that one move may reach it.
struct CandidateStage {
    index: usize,
    /// The `filled` cell that has no box.
    missing: Option<usize>,
    /// The steps that are done once that cell has one.
    steps: i32,
}

impl<S: Storage> PackingProgress<S> {
    pub(crate) fn new(plan: Arc<PackingPlan<S>>) -> Self {
        Self { plan, candidates: Vec::new() }
    }

    /// Sets the current position, and returns the steps of the plan that it has done.
    pub(crate) fn set(&mut self, boxes: &Bits<S>) -> i32 {
        self.candidates.clear();
        for (index, stage) in self.plan.stages.iter().enumerate() {
            let missing = &stage.filled - boxes;
            let mut cells = missing.iter();
            let first = cells.next();
            if cells.next().is_none() {
                let steps = stage.steps_before + (&stage.to_fill & boxes).len() as i32;
                self.candidates.push(CandidateStage { index, missing: first, steps });
            }
        }
        self.candidates.iter().filter(|stage| stage.missing.is_none()).map(|stage| stage.steps).max().unwrap_or(0)
    }

    /// The work of one call of [`Self::set`], for each word of a set.
    pub(crate) fn work(&self) -> usize {
        self.plan.stages.len() / 8
    }

    /// The steps of the plan that are done after a box moves.
    #[inline]
    pub(crate) fn done_after(&self, from: usize, to: usize) -> i32 {
        let steps = |&CandidateStage { index, missing, steps }: &CandidateStage| {
            let Stage { filled, to_fill, .. } = &self.plan.stages[index];
            let is_reached = missing.is_none_or(|cell| cell == to) && !filled.contains(from);
            if is_reached { steps + i32::from(to_fill.contains(to)) - i32::from(to_fill.contains(from)) } else { 0 }
        };
        self.candidates.iter().map(steps).max().unwrap_or(0)
    }
}
