//! The later layers to which a position of the current layer may be nearer.

use super::difference::{Difference, MAX_DISPLACED};
use super::guide::GuideStep;

/// How many layers are looked at.
const HORIZON: usize = 400;
const NONE: u16 = u16::MAX;

pub(super) struct LaterLayer {
    pub(super) layer: usize,
    /// From the boxes of the current layer.
    pub(super) difference: Difference,
    /// The index of the previous one whose last step ends on the same cell.
    previous: u16,
}

pub(super) struct Lookahead {
    layers: Vec<LaterLayer>,
    /// For each cell, the index of the last of `layers` whose last step ends on it.
    last_arrivals: Vec<u16>,
}

impl Lookahead {
    pub(super) fn new(cells: usize) -> Self {
        Self { layers: Vec::new(), last_arrivals: vec![NONE; cells] }
    }

    /// Finds the layers after `layer` that differ from it in at most `most` boxes. Returns the number looked at.
    pub(super) fn set(&mut self, steps: &[GuideStep], layer: usize, most: usize) -> usize {
        for later in self.layers.drain(..) {
            self.last_arrivals[usize::from(steps[later.layer - 1].to)] = NONE;
        }
        let mut difference = Difference::default();
        let mut looked_at = 0;
        for (index, step) in steps.iter().enumerate().skip(layer).take(HORIZON) {
            let Some(next) = difference.toggled(&[step.step.from, step.to]) else { break };
            difference = next;
            looked_at += 1;
            if difference.displaced() <= most.min(MAX_DISPLACED) {
                let previous =
                    std::mem::replace(&mut self.last_arrivals[usize::from(step.to)], self.layers.len() as u16);
                self.layers.push(LaterLayer { layer: index + 1, difference, previous });
            }
        }
        looked_at
    }

    /// The layers in which a box has just arrived on `cell`, the latest first.
    #[inline]
    pub(super) fn arrivals(&self, cell: u16) -> impl Iterator<Item = &LaterLayer> {
        let at = |index: u16| self.layers.get(usize::from(index));
        std::iter::successors(at(self.last_arrivals[usize::from(cell)]), move |later| at(later.previous))
    }
}
