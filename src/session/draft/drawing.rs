//! Drawing with a pointer, on a plane without edges. A board is the smallest rectangle around what is drawn.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::EditError;
use crate::board::{Board, Cell, Symmetry, Tile};
use crate::limits::BOARD_SIDE;

/// A place on the plane. It stays the same when the board grows up or to the left, which a [`Cell`] does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Point {
    pub(crate) row: i32,
    pub(crate) column: i32,
}

impl Point {
    pub(crate) fn plus(self, other: Self) -> Self {
        Self { row: self.row.saturating_add(other.row), column: self.column.saturating_add(other.column) }
    }

    /// The cell with these coordinates, if a board can have one.
    pub(crate) fn cell(self) -> Option<Cell> {
        let coordinate = |value: i32| usize::try_from(value).ok().filter(|&value| value < BOARD_SIDE);
        Some(Cell::new(coordinate(self.row)?, coordinate(self.column)?))
    }

    pub(super) fn minus(self, other: Self) -> Self {
        Self { row: self.row.saturating_sub(other.row), column: self.column.saturating_sub(other.column) }
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self { row: cell.row() as i32, column: cell.column() as i32 }
    }
}

/// A rectangle of the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Selection {
    /// The top left.
    pub(crate) corner: Point,
    pub(crate) width: u16,
    pub(crate) height: u16,
}

impl Selection {
    pub(super) fn of(board: &Board, corner: Point) -> Self {
        Self { corner, width: board.width() as u16, height: board.height() as u16 }
    }

    fn contains(self, point: Point) -> bool {
        let Point { row, column } = point.minus(self.corner);
        (0..i32::from(self.height)).contains(&row) && (0..i32::from(self.width)).contains(&column)
    }

    /// The rectangle after `symmetry` is applied around its centre.
    pub(super) fn transformed(self, symmetry: Symmetry) -> Self {
        if !symmetry.transposes() {
            return self;
        }
        let shift = (i32::from(self.height) - i32::from(self.width)) / 2;
        Self { corner: self.corner.plus(Point { row: shift, column: -shift }), width: self.height, height: self.width }
    }
}

/// What a stroke paints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Brush {
    Wall,
    Box,
    Goal,
    Player,
    Eraser,
}

impl Brush {
    fn flag(self) -> u8 {
        match self {
            Self::Wall => Tile::WALL,
            Self::Box => Tile::BOX,
            Self::Goal => Tile::GOAL,
            Self::Player => Tile::PLAYER,
            Self::Eraser => 0,
        }
    }

    /// A goal shares its cell with a box or the player. Anything else is painted over.
    fn over(self, tile: Tile) -> Tile {
        let kept = match self {
            Self::Wall | Self::Eraser => 0,
            Self::Box | Self::Player => Tile::GOAL,
            Self::Goal => Tile::BOX | Tile::PLAYER,
        };
        Tile::from_flags(tile.flags() & kept | self.flag())
    }
}

/// Every tile that is not floor.
pub(super) struct Drawing(BTreeMap<Point, Tile>);

impl Drawing {
    /// `board`, with its top left at `origin`.
    pub(super) fn of(board: &Board, origin: Point) -> Self {
        let filled = board.cells().filter(|&(_, tile)| tile != Tile::Floor);
        Self(filled.map(|(cell, tile)| (origin.plus(cell.into()), tile)).collect())
    }

    /// The board, and where its top left is.
    pub(super) fn to_board(&self) -> Result<(Board, Point), EditError> {
        let rows = self.0.keys().map(|point| point.row);
        let columns = self.0.keys().map(|point| point.column);
        let (Some(top), Some(left)) = (rows.clone().min(), columns.clone().min()) else {
            return Ok((Board::default(), Point::default()));
        };
        let origin = Point { row: top, column: left };
        let last = Point { row: rows.max().unwrap_or(top), column: columns.max().unwrap_or(left) };
        let last = last.minus(origin).cell().ok_or(EditError::TooLarge)?;
        let size = Selection { corner: origin, width: last.column() as u16 + 1, height: last.row() as u16 + 1 };
        Ok((self.part(size)?, origin))
    }

    /// What `selection` holds, with the floor around it.
    pub(super) fn part(&self, selection: Selection) -> Result<Board, EditError> {
        if usize::from(selection.width.max(selection.height)) > BOARD_SIDE {
            return Err(EditError::TooLarge);
        }
        let mut board = Board::floor(selection.width.into(), selection.height.into());
        for (point, &tile) in self.0.iter().filter(|&(&point, _)| selection.contains(point)) {
            if let Some(cell) = point.minus(selection.corner).cell() {
                board.row_mut(cell.row())[cell.column()] = tile;
            }
        }
        Ok(board)
    }

    /// Paints along `stroke`. One that begins on the brush's own kind of thing removes that thing instead. The player
    /// is moved to the end of the stroke.
    pub(super) fn paint(&mut self, brush: Brush, stroke: &[Point]) {
        let Some((&first, &last)) = stroke.first().zip(stroke.last()) else { return };
        let removes = self.at(first).flags() & brush.flag() != 0;
        if brush == Brush::Player && (stroke.len() > 1 || !removes) {
            self.remove_players();
            return self.set(last, brush.over(self.at(last)));
        }
        for &point in stroke {
            let tile = self.at(point);
            self.set(point, if removes { Tile::from_flags(tile.flags() & !brush.flag()) } else { brush.over(tile) });
        }
    }

    pub(super) fn clear(&mut self, selection: Selection) {
        self.0.retain(|&point, _| !selection.contains(point));
    }

    /// Removes the players if `board`, which is about to be added, has one.
    pub(super) fn make_way_for(&mut self, board: &Board) {
        if board.count(Tile::has_player) > 0 {
            self.remove_players();
        }
    }

    /// Draws `board` over whatever is under it, with its top left at `corner`.
    pub(super) fn stamp(&mut self, board: &Board, corner: Point) {
        self.clear(Selection::of(board, corner));
        self.0.append(&mut Self::of(board, corner).0);
    }

    fn remove_players(&mut self) {
        self.0.values_mut().for_each(|tile| *tile = Tile::from_flags(tile.flags() & !Tile::PLAYER));
        self.0.retain(|_, tile| *tile != Tile::Floor);
    }

    fn at(&self, point: Point) -> Tile {
        self.0.get(&point).copied().unwrap_or(Tile::Floor)
    }

    fn set(&mut self, point: Point, tile: Tile) {
        if tile == Tile::Floor {
            self.0.remove(&point);
        } else {
            self.0.insert(point, tile);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn painted(rows: &str, brush: Brush, stroke: &[(i32, i32)]) -> Result<(Board, Point), EditError> {
        let mut drawing = Drawing::of(&Board::sketch(rows), Point::default());
        let stroke: Vec<Point> = stroke.iter().map(|&(row, column)| Point { row, column }).collect();
        drawing.paint(brush, &stroke);
        drawing.to_board()
    }

    #[test]
    fn a_goal_shares_its_cell_and_a_second_stroke_removes() {
        let board = |rows, brush, stroke| painted(rows, brush, stroke).unwrap().0;
        assert_eq!(board("#@$-#", Brush::Goal, &[(0, 1), (0, 2), (0, 3)]), Board::sketch("#+*.#"));
        assert_eq!(board("#+*$#", Brush::Box, &[(0, 2), (0, 3), (0, 1)]), Board::sketch("#+.-#"));
        assert_eq!(board("#+-.#", Brush::Player, &[(0, 1), (0, 2), (0, 3)]), Board::sketch("#.-+#"));
        assert_eq!(board("#@#", Brush::Player, &[]), Board::sketch("#@#"));
    }

    #[test]
    fn the_board_grows_up_and_left_until_the_limit() {
        let (board, origin) = painted("@", Brush::Wall, &[(-1, -2)]).unwrap();
        assert_eq!(board, Board::sketch("#|--@"));
        assert_eq!(origin, Point { row: -1, column: -2 });
        assert!(painted("@", Brush::Wall, &[(0, -1023)]).is_ok());
        for far in [(0, -1024), (i32::MAX, 0), (i32::MIN, i32::MIN)] {
            assert!(matches!(painted("@", Brush::Wall, &[far]), Err(EditError::TooLarge)));
        }
    }
}
