//! Whether a position shows anything new: a box on a cell, or on two cells at once, as never before.
//!
//! Preferring such positions leads a search across a plateau, where its measures tell it nothing.
//! It only orders moves, so a collision in its table does no harm.

use super::meter::{Halt, Meter};
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::analysis::fingerprint::scramble;

const WORDS: usize = 1 << 16;

/// From the most new to the least.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Surprise {
    /// No box has been on this cell.
    NewCell,
    /// No box has been on it while another was where one is now.
    NewPair,
    None,
}

pub(super) struct Novelty(Vec<u64>);

impl Novelty {
    pub(super) fn new(meter: &mut Meter<'_>) -> Result<Self, Halt> {
        meter.claim(WORDS * size_of::<u64>())?;
        Ok(Self(vec![0; WORDS]))
    }

    /// What is new, among the positions of one `class`, about a box on `moved`. It is then remembered.
    pub(super) fn of<S: Storage>(&mut self, class: u64, boxes: &Bits<S>, moved: usize) -> Surprise {
        let row = (scramble(scramble(class) ^ moved as u64) as usize) % (WORDS * 64);
        let mut is_new = |cell: usize| {
            let (word, bit) = (&mut self.0[(row + cell) / 64 % WORDS], 1 << ((row + cell) % 64));
            std::mem::replace(word, *word | bit) & bit == 0
        };
        let alone = is_new(moved);
        let paired = boxes.iter().fold(false, |any, cell| is_new(cell) | any);
        if alone {
            Surprise::NewCell
        } else if paired {
            Surprise::NewPair
        } else {
            Surprise::None
        }
    }
}
