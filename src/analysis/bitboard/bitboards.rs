//! A board taken apart into one set for each kind of thing on it.

use super::grid::Grid;
use super::set::{Bits, Storage, WORD_BITS, Word};
use crate::board::{Board, Tile};

pub(crate) struct Bitboards<S> {
    pub(crate) grid: Grid<S>,
    pub(crate) walls: Bits<S>,
    /// Every cell of the board that is no wall.
    pub(crate) floor: Bits<S>,
    /// The cells along the four edges of the board.
    pub(crate) rim: Bits<S>,
    pub(crate) goals: Bits<S>,
    pub(crate) boxes: Bits<S>,
    pub(crate) players: Bits<S>,
    pub(crate) unknown: Bits<S>,
}

impl<S: Storage> Bitboards<S> {
    pub(crate) fn of(board: &Board) -> Self {
        let grid = Grid::of(board);
        let mut planes: [Bits<S>; 5] = [grid.empty(), grid.empty(), grid.empty(), grid.empty(), grid.empty()];
        for (w, tiles) in board.tiles().chunks(WORD_BITS).enumerate() {
            for (plane, word) in planes.iter_mut().zip(split_flags(tiles)) {
                plane.set_word(w, word);
            }
        }
        let [walls, goals, boxes, players, unknown] = planes;
        let all = grid.all();
        let rim = grid.build(|w| all.word(w) & !grid.sides(&all, w).into_iter().fold(Word::MAX, |a, b| a & b));
        Self { floor: all - &walls, grid, walls, rim, goals, boxes, players, unknown }
    }

    /// The boxes that are off goal and the goals that hold no box.
    pub(crate) fn unfinished(&self) -> Bits<S> {
        self.grid.build(|w| self.boxes.word(w) ^ self.goals.word(w))
    }
}

/// One word for each tile flag, in the order of their bits.
fn split_flags(tiles: &[Tile]) -> [Word; 5] {
    let mut flags = [0_u8; WORD_BITS];
    for (flag, tile) in flags.iter_mut().zip(tiles) {
        *flag = tile.flags();
    }
    let (eights, _) = flags.as_chunks::<8>();
    let mut planes = [[0_u8; 16]; 5];
    for (index, eight) in eights.iter().enumerate().take(tiles.len().div_ceil(8)) {
        for (bit, plane) in planes.iter_mut().enumerate() {
            // The product gathers the lowest bit of eight bytes in its top byte.
            plane[index] = ((u64::from_le_bytes(*eight) >> bit & 0x0101_0101_0101_0101)
                .wrapping_mul(0x0102_0408_1020_4080)
                >> 56) as u8;
        }
    }
    planes.map(Word::from_le_bytes)
}
