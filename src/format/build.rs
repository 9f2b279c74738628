//! Boards that a program builds. They go through the reader, so they are cropped and limited as those of a file are.

use std::str::FromStr;

use super::text;
use crate::board::{Board, Cell, Tile};
use crate::level::FaultKind;
use crate::limits::{BOARD_SIDE, FILE_BYTES};
use crate::wording::shown;

/// Why some rows make no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct InvalidBoard(Cause);

impl InvalidBoard {
    /// The cell whose character is not known, if that is the reason.
    pub fn cell(&self) -> Option<Cell> {
        if let Cause::Character { cell, .. } = self.0 { Some(cell) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("{} at {cell} is no cell", shown(*found))]
    Character { found: char, cell: Cell },
    #[error("a board has at most 1,024 rows and columns")]
    TooLarge,
    #[error("the run-length form is broken")]
    RunLength,
    #[error("there is nothing but floor")]
    Empty,
}

/// Reads the rows of one board in XSB, plain or run-length encoded. Floor around the board is dropped.
/// Every line is a row, even a blank one; [`Document`](crate::Document) reads text with several boards.
///
/// ```
/// let board: sokotool::Board = "5#|#@$.#|5#".parse()?;
/// assert_eq!(board.rows(), ["#####", "#@$.#", "#####"]);
/// assert!("#####\n#@x.#\n#####".parse::<sokotool::Board>().is_err());
/// # Ok::<(), sokotool::InvalidBoard>(())
/// ```
impl FromStr for Board {
    type Err = InvalidBoard;

    fn from_str(rows: &str) -> Result<Self, InvalidBoard> {
        if rows.len() as u64 > FILE_BYTES {
            return Err(InvalidBoard(Cause::TooLarge));
        }
        let parsed = text::board(rows);
        let cause = parsed.faults.iter().find_map(|fault| match fault.kind {
            FaultKind::InvalidCharacter { found, cell } => Some(Cause::Character { found, cell }),
            FaultKind::Limit(_) => Some(Cause::TooLarge),
            FaultKind::Malformed { .. } => Some(Cause::RunLength),
            _ => None,
        });
        match cause {
            Some(cause) => Err(InvalidBoard(cause)),
            None if parsed.board.height() == 0 => Err(InvalidBoard(Cause::Empty)),
            None => Ok(parsed.board),
        }
    }
}

impl Board {
    /// Builds a board from rows of tiles, which may differ in length. Floor around the board is dropped.
    ///
    /// ```
    /// use sokotool::{Board, Tile};
    ///
    /// let wall = [Tile::Wall; 5];
    /// let board = Board::from_tiles(&[wall, [Tile::Wall, Tile::Player, Tile::Box, Tile::Goal, Tile::Wall], wall])?;
    /// assert_eq!(board.to_string(), "#####\n#@$.#\n#####");
    /// # Ok::<(), sokotool::InvalidBoard>(())
    /// ```
    pub fn from_tiles(rows: &[impl AsRef<[Tile]>]) -> Result<Self, InvalidBoard> {
        if rows.len() > BOARD_SIDE || rows.iter().any(|row| row.as_ref().len() > BOARD_SIDE) {
            return Err(InvalidBoard(Cause::TooLarge));
        }
        let line = |tiles: &[Tile]| tiles.iter().map(|tile| tile.symbol()).chain(['\n']).collect::<String>();
        rows.iter().map(|row| line(row.as_ref())).collect::<String>().parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_that_make_no_board_say_why() {
        let message = |rows: &str| rows.parse::<Board>().unwrap_err().to_string();
        assert_eq!(message("#####\n#@x.#\n#####"), "`x` at row 2, column 3 is no cell");
        assert_eq!(message("5#|#@2($.#|5#"), "the run-length form is broken");
        assert!(message(&"#".repeat(BOARD_SIDE + 1)).contains("at most"));
        for empty in ["", "\n", "  \n--"] {
            assert_eq!(message(empty), "there is nothing but floor");
        }
        assert!(Board::from_tiles(&[[Tile::Wall, Tile::Unknown]]).is_err());
    }

    #[test]
    fn floor_around_tiles_is_dropped_and_floor_between_them_is_kept() {
        let rows = [vec![], vec![Tile::Floor, Tile::Wall], vec![], vec![Tile::Floor, Tile::Floor, Tile::Box]];
        assert_eq!(Board::from_tiles(&rows).unwrap().rows(), ["#", "", " $"]);
    }
}
