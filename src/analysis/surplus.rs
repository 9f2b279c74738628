//! The walls and the floor that a level does not need.

use super::bitboard::Bitboards;
use super::bitboard::grid::with_storage;
use super::bitboard::set::{Bits, Storage};
use super::facts::Area;
use crate::board::{Board, Cell};

#[derive(Debug, Default)]
pub(crate) struct Surplus {
    /// The walls that touch no cell in play, even at a corner, and would leave floor that is joined to the outside.
    pub(crate) outer_walls: Vec<Cell>,
    /// The other walls that touch none: they would leave sealed floor.
    pub(crate) inner_walls: Vec<Cell>,
    /// Empty floor that is neither in play nor joined to the outside.
    pub(crate) sealed_floor: Vec<Cell>,
}

impl Surplus {
    /// Empty unless the board is closed, with one player, and every lone box and goal in its area. On any
    /// other, it is not known what was meant to be in play.
    pub(crate) fn of(board: &Board) -> Self {
        with_storage!(board, S => Self::of_bitboards(&Bitboards::<S>::of(board))).unwrap_or_default()
    }

    fn of_bitboards<S: Storage>(bitboards: &Bitboards<S>) -> Option<Self> {
        let Bitboards { grid, walls, floor, rim, players, boxes, .. } = bitboards;
        let area = Area::of(bitboards, walls);
        let in_play = area.in_play(bitboards)?;
        if players.len() != 1 || area.cells.intersects(rim) || !bitboards.unmatched_pieces().is_subset(&area.cells) {
            return None;
        }
        let touching =
            grid.set_of_words(|w| grid.surroundings(&in_play, w).into_iter().fold(in_play.word(w), |a, b| a | b));
        let joined_to_outside = |open: &Bits<S>| grid.flood(open & rim, open);
        let redundant = walls - &touching;
        let unused_floor = floor - &in_play;
        let outside_when_bare = joined_to_outside(&(&unused_floor | &redundant));
        let cells = |set: Bits<S>| set.iter().map(|index| grid.cell(index)).collect();
        Some(Self {
            outer_walls: cells(&redundant & &outside_when_bare),
            inner_walls: cells(redundant - &outside_when_bare),
            sealed_floor: cells(&unused_floor - &joined_to_outside(&unused_floor) - boxes),
        })
    }
}
