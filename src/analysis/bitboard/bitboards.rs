//! A board taken apart into one set for each kind of thing on it.

use wide::u8x16;

use super::grid::{FIRST_COLUMN, Grid};
use super::set::Bits;
use super::storage::{Inner8x8, Storage, Word};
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
        for (index, tiles) in board.tiles().chunks(64).enumerate() {
            let mut flags = [0; 64];
            copy_flags(&mut flags, tiles);
            let w = index / S::Word::LIMBS;
            for (plane, limb) in planes.iter_mut().zip(split_flags(&flags)) {
                plane.set_word(w, plane.word(w) | S::Word::from(limb) << (64 * (index % S::Word::LIMBS)));
            }
        }
        let [walls, goals, boxes, players, unknown] = planes;
        let all = grid.all();
        let rim = grid.set_of_words(|w| {
            let [up, right, down, left] = grid.sides(&all, w);
            all.word(w) & !(up & right & down & left)
        });
        Self { floor: all - &walls, grid, walls, rim, goals, boxes, players, unknown }
    }

    /// The boxes that are off goal and the goals that hold no box.
    pub(crate) fn unmatched_pieces(&self) -> Bits<S> {
        self.grid.set_of_words(|w| self.boxes.word(w) ^ self.goals.word(w))
    }
}

impl Bitboards<Inner8x8> {
    /// The inside of `board`, if it is small enough and has a solid outer wall. The rest of the grid is wall.
    #[inline]
    pub(crate) fn inner(board: &Board) -> Option<Self> {
        let columns = board.width().checked_sub(2).filter(|columns| (1..=8).contains(columns))?;
        let rows = board.height().checked_sub(2).filter(|rows| (1..=8).contains(rows))?;
        let is_wall = |tiles: &[Tile]| tiles.iter().all(|&tile| tile == Tile::Wall);
        if !is_wall(board.row(0)) || !is_wall(board.row(rows + 1)) {
            return None;
        }
        let mut flags = [0; 64];
        for (row, flags) in (1..rows + 1).zip(flags.as_chunks_mut::<8>().0) {
            let [Tile::Wall, .., Tile::Wall] = board.row(row) else { return None };
            // Eight tiles are copied at once. Those past the end of the row are masked below.
            copy_flags(flags, board.tiles()[row * board.stride() + 1..].first_chunk::<8>()?);
        }
        let inside = (FIRST_COLUMN * ((1 << columns) - 1)) >> (8 * (8 - rows));
        let grid = Grid::INNER;
        let set = |word: u64| grid.set_of_words(|_| word & inside);
        let [walls, goals, boxes, players, unknown] = split_flags(&flags);
        Some(Self {
            walls: grid.set_of_words(|_| walls | !inside),
            floor: set(!walls),
            rim: grid.empty(),
            goals: set(goals),
            boxes: set(boxes),
            players: set(players),
            unknown: set(unknown),
            grid,
        })
    }
}

#[inline(always)]
fn copy_flags(flags: &mut [u8], tiles: &[Tile]) {
    for (flag, tile) in flags.iter_mut().zip(tiles) {
        *flag = tile.flags();
    }
}

/// The bits of 64 tiles for each tile flag.
#[inline(always)]
fn split_flags(flags: &[u8; 64]) -> [u64; 5] {
    let (chunks, _) = flags.as_chunks::<16>();
    let plane = |flag: u8| {
        let flag = u8x16::splat(flag);
        let has_flag =
            |chunk: &[u8; 16]| u64::from((u8x16::from_array(*chunk) & flag).simd_eq(flag).to_bitmask() as u16);
        chunks.iter().rfold(0, |word, chunk| word << 16 | has_flag(chunk))
    };
    [plane(Tile::WALL), plane(Tile::GOAL), plane(Tile::BOX), plane(Tile::PLAYER), plane(Tile::UNKNOWN)]
}
