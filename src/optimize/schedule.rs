//! The settings of each pass.
//!
//! Passes start narrow, widen whenever one gains little, and alternate between pushing and pulling. Their weights
//! are drawn from a fixed pseudo-random sequence, so that each looks at another part of the vicinity.

use super::Effort;
use super::vicinity::{Improved, Pass, Widths};
use crate::random::Random;
use crate::solve::budget::StopReason;
use crate::solve::problem::Heading;
use crate::solve::{Cost, Optimal};

const FIRST_WIDTH: usize = 4;
const MAX_WIDTH: usize = 1 << 20;
/// The pushes that are searched as one. A longer solution is cut into stretches, elsewhere in each pass.
const MAX_STRETCH: usize = 4096;
const MIN_STRETCH: usize = 32;
/// What a move adds to the excess of a position. The other weights are given in the same unit.
const MOVE_WEIGHT: i32 = 16;
/// See [`Pass::detour`].
const DETOUR: u32 = 4;
/// Polishing ends after two passes without gain, or after the pass that reaches this work.
const POLISH_WORK: u64 = 1_000_000;
/// The passes that may run out of memory with no gain between them.
const MAX_REFUSALS: usize = 20;

pub(super) struct Schedule {
    by: Optimal,
    effort: Effort,
    passes: u64,
    work: u64,
    /// The passes since the last gain, and those of them that ran out of memory.
    stalled: usize,
    refusals: usize,
    /// How many positions with two displaced boxes a layer expands.
    width: usize,
    stretch: usize,
}

/// See [`Pass`].
struct Weights {
    push: i32,
    potential: i32,
    noise: u64,
    jump: i32,
}

impl Weights {
    fn draw(by: Optimal, random: &mut Random) -> Self {
        match by {
            // A push that is still needed takes two or three moves, with its walk.
            Optimal::Moves => Self {
                push: 1,
                potential: random.one_of(&[34, 42, 51]),
                noise: random.one_of(&[68, 100, 170]),
                jump: 170,
            },
            // A push weighs as much as eight moves.
            Optimal::Pushes => Self {
                push: 128,
                potential: random.one_of(&[144, 180]),
                noise: random.one_of(&[144, 432, 864]),
                jump: 576,
            },
        }
    }
}

impl Schedule {
    pub(super) fn new(by: Optimal, effort: Effort, boxes: usize) -> Self {
        let width = if effort == Effort::Polish { boxes.clamp(3, 16) } else { FIRST_WIDTH };
        Self { by, effort, passes: 0, work: 0, stalled: 0, refusals: 0, width, stretch: MAX_STRETCH }
    }

    pub(super) fn stalled_passes(&self) -> usize {
        self.stalled
    }

    /// `None` if more passes would be of no use.
    pub(super) fn next_pass(&mut self, pushes: usize) -> Option<Pass> {
        let is_polished = self.effort == Effort::Polish && (self.stalled >= 2 || self.work >= POLISH_WORK);
        if is_polished || self.refusals >= MAX_REFUSALS {
            return None;
        }
        self.passes += 1;
        let mut random = Random::new(self.passes);
        let weights = Weights::draw(self.by, &mut random);
        Some(Pass {
            by: self.by,
            heading: if self.passes % 2 == 1 { Heading::Forward } else { Heading::Backward },
            widths: self.widths(random.one_of(&[1, 1, 2, 2, 3, 4])),
            move_weight: MOVE_WEIGHT,
            push_weight: weights.push,
            potential_weight: weights.potential,
            noise: weights.noise,
            jump_price: weights.jump,
            detour: DETOUR,
            first_stretch: if pushes > self.stretch { 1 + random.below(self.stretch) } else { self.stretch },
            stretch: self.stretch,
            seed: random.next(),
        })
    }

    /// Each further displaced box gets a quarter of the width, up to `most_displaced` boxes.
    fn widths(&self, most_displaced: usize) -> Widths {
        std::array::from_fn(|displaced| match displaced {
            0 => usize::MAX,
            _ if displaced > most_displaced => 0,
            _ => (4 * self.width) >> (2 * (displaced - 1)),
        })
    }

    /// `before` and `after` are the costs of the best solution around the pass that gave `improved`.
    pub(super) fn record(&mut self, before: Cost, after: Cost, improved: &Improved) {
        self.work += improved.work;
        self.stalled += 1;
        if after < before {
            self.stalled = 0;
            self.refusals = 0;
        }
        let gains_little = before.primary.saturating_sub(after.primary) <= before.primary / 200;
        if improved.stopped_by == Some(StopReason::Memory) {
            self.refusals += 1;
            self.width = self.width.div_ceil(2);
            self.stretch = (self.stretch / 2).max(MIN_STRETCH);
        } else if gains_little && self.effort != Effort::Polish {
            self.width = (self.width * 7).div_ceil(5).min(MAX_WIDTH);
        }
    }
}
