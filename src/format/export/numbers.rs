//! Boards as lists of a legend's numbers.

use crate::board::Tile;
use crate::format::{Legend, Refusal};
use crate::level::Level;

const TILES: [Tile; 7] =
    [Tile::Wall, Tile::Floor, Tile::Goal, Tile::Box, Tile::BoxOnGoal, Tile::Player, Tile::PlayerOnGoal];

/// A legend that writes only whole numbers.
pub(super) struct Numbers<'a> {
    legend: &'a Legend,
}

impl<'a> Numbers<'a> {
    pub(super) fn of(legend: &'a Legend) -> Option<Self> {
        let mut written = TILES.into_iter().filter(|&tile| legend.written(tile).is_some());
        written.all(|tile| legend.number(tile).is_some()).then_some(Self { legend })
    }

    pub(super) fn grid(&self, level: &Level) -> Result<Vec<Vec<i64>>, Refusal> {
        let board = level.board();
        let number = |&tile: &Tile| self.legend.number(tile);
        let grid: Option<_> = (0..board.height()).map(|row| board.row(row).iter().map(number).collect()).collect();
        grid.ok_or_else(|| Refusal::NoSymbol(level.number(), self.legend.rows(board).err().unwrap_or("unknown")))
    }
}
