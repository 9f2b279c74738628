//! Novelty, as in best-first width search: whether a position has a box on a new cell, or boxes on a new pair of cells.
//!
//! Preferring novel positions leads a search across plateaus of its heuristic.
//! Novelty only orders moves, so a collision in its table does no harm.

use crate::analysis::bitboard::set::{Bits, Storage};
use crate::random::splitmix64;
use crate::solve::budget::{Budget, StopReason};

const WORDS: usize = 1 << 16;

/// From the most novel to the least.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Novelty {
    /// No box has been on this cell.
    NewCell,
    /// The moved box and some other box are on a pair of cells that has not been seen.
    NewPair,
    None,
}

pub(crate) struct NoveltyTable(Vec<u64>);

impl NoveltyTable {
    pub(crate) fn new(budget: &mut Budget<'_>) -> Result<Self, StopReason> {
        budget.claim(WORDS * size_of::<u64>())?;
        Ok(Self(vec![0; WORDS]))
    }

    /// Records a position whose last move ended on `moved`, and returns its novelty within `class`.
    pub(crate) fn record<S: Storage>(&mut self, class: u64, boxes: &Bits<S>, moved: usize) -> Novelty {
        let row = (splitmix64(splitmix64(class) ^ moved as u64) as usize) % (WORDS * 64);
        let mut is_new = |cell: usize| {
            let word = &mut self.0[(row + cell) / 64 % WORDS];
            let bit = 1 << ((row + cell) % 64);
            std::mem::replace(word, *word | bit) & bit == 0
        };
        let is_new_cell = is_new(moved);
        let has_new_pair = boxes.iter().fold(false, |any, cell| is_new(cell) | any);
        if is_new_cell {
            Novelty::NewCell
        } else if has_new_pair {
            Novelty::NewPair
        } else {
            Novelty::None
        }
    }
}
