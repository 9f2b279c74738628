//! One form for all the boards that play the same.
//!
//! Users store its id, so neither the form nor the cells that count as in play may ever change.

use super::bitboard::Bitboards;
use super::bitboard::grid::with_storage;
use super::facts::Area;
use crate::board::{Board, Cell, Symmetry, Tile};

/// A board in its canonical orientation, without decoration.
pub(crate) struct Canonical {
    /// The rectangle around the cells in play. Every other cell is a wall, and a player stands on each cell in reach.
    board: Board,
    /// Turns the original board into this orientation.
    pub(crate) symmetry: Symmetry,
}

impl Canonical {
    /// `None` for a board with unreadable cells or nothing on it.
    pub(crate) fn of(board: &Board) -> Option<Self> {
        let in_play = cells_in_play(board)?;
        let turned = Symmetry::all().map(|symmetry| Self { board: symmetry.apply_to_board(&in_play), symmetry });
        turned.into_iter().min_by(|a, b| a.order().cmp(b.order()))
    }

    /// The narrower board comes first, and then the one with the earlier symbols.
    fn order(&self) -> impl Iterator<Item = usize> + '_ {
        std::iter::once(self.board.width()).chain(self.board.tiles().iter().map(|tile| tile.symbol() as usize))
    }

    pub(crate) fn id(&self) -> String {
        self.board.id()
    }
}

fn cells_in_play(board: &Board) -> Option<Board> {
    let (cells, is_in_reach): (Vec<Cell>, Vec<bool>) = with_storage!(board, S => {
        let bitboards = Bitboards::<S>::of(board);
        let area = Area::of(&bitboards, &bitboards.walls);
        let in_play = area.in_play(&bitboards)?;
        in_play.iter().map(|index| (bitboards.grid.cell(index), area.reach.contains(index))).unzip()
    });
    let (rows, columns) = Cell::bounds(&cells);
    let mut cropped = Board::walled(columns.len(), rows.len());
    for (&cell, is_in_reach) in cells.iter().zip(is_in_reach) {
        let player = if is_in_reach { Tile::PLAYER } else { 0 };
        let tile = Tile::from_flags(board.at(cell).flags() | player);
        cropped.row_mut(cell.row() - rows.start)[cell.column() - columns.start] = tile;
    }
    (!cells.is_empty()).then_some(cropped)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn id(rows: &str) -> Option<String> {
        Canonical::of(&Board::sketch(rows)).map(|canonical| canonical.id())
    }

    #[test]
    fn the_id_is_that_of_the_canonical_rows() {
        assert_eq!(id("#######|#-@$-.#|#######"), Some(Board::id_of(&[".", "", "$", "@", "@"].map(String::from))));
        assert_eq!(id("#######|#-@$-.#|#######").unwrap(), "04803155319e5d0f");
        assert_eq!(id("#####|#@$?#|#####"), None);
    }

    #[test]
    fn only_what_plays_the_same_has_the_same_id() {
        let original = id("######|#@-$.#|#--###|####");
        assert_eq!(id("--####|###-@#|#.$--#|######|###*##"), original);
        assert_ne!(id("######|#--$+#|#--###|####"), original);
        assert_ne!(id("######|#@-$.#|#-####|####"), original);
    }
}
