//! Boards as lists of a legend's numbers.

use crate::board::{Board, Tile};
use crate::format::{Legend, Refusal};
use crate::level::Level;

const TILES: [Tile; 7] =
    [Tile::Wall, Tile::Floor, Tile::Goal, Tile::Box, Tile::BoxOnGoal, Tile::Player, Tile::PlayerOnGoal];

/// A legend that writes only whole numbers.
pub(super) struct Numbers<'a> {
    legend: &'a Legend,
    /// A legend may leave out some tiles.
    numbers: Vec<(Tile, i64)>,
}

impl<'a> Numbers<'a> {
    pub(super) fn of(legend: &'a Legend) -> Option<Self> {
        let mut numbers = Vec::new();
        for tile in TILES {
            if let Some(symbol) = written(legend, tile) {
                numbers.push((tile, symbol.parse().ok()?));
            }
        }
        Some(Self { legend, numbers })
    }

    pub(super) fn grid(&self, level: &Level) -> Result<Vec<Vec<i64>>, Refusal> {
        let board = level.board();
        let number = |tile: &Tile| self.numbers.iter().find(|(known, _)| known == tile).map(|&(_, number)| number);
        let grid: Option<_> = (0..board.height()).map(|row| board.row(row).iter().map(number).collect()).collect();
        grid.ok_or_else(|| Refusal::NoSymbol(level.number(), self.legend.rows(board).err().unwrap_or("unknown")))
    }
}

/// The text that `legend` writes for `tile`.
fn written(legend: &Legend, tile: Tile) -> Option<String> {
    let mut cell = Board::floor(1, 1);
    cell.row_mut(0).fill(tile);
    legend.rows(&cell).ok()?.pop()
}
