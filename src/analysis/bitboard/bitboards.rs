//! A board taken apart into one set for each kind of thing on it.

use wide::u8x16;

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
    let (chunks, _) = flags.as_chunks::<16>();
    let plane = |flag: u8| {
        let flag = u8x16::splat(flag);
        let has_flag =
            |chunk: &[u8; 16]| Word::from((u8x16::from_array(*chunk) & flag).simd_eq(flag).to_bitmask() as u16);
        chunks.iter().rfold(0, |word, chunk| word << 16 | has_flag(chunk))
    };
    [plane(Tile::WALL), plane(Tile::GOAL), plane(Tile::BOX), plane(Tile::PLAYER), plane(Tile::UNKNOWN)]
}
