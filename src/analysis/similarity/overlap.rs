//! One shape laid over another, and how much of them agrees.

use super::shape::{Corner, INSIDE, MARGIN, PIECES, Shape};
use crate::board::{Board, Cell, Symmetry, Tile};

/// Takes the cells of a new shape to those of a known one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Alignment {
    /// Applied first.
    transposes: bool,
    reverses_rows: bool,
    reverses_columns: bool,
    down: i16,
    right: i16,
}

impl Alignment {
    /// Lays the window at `new` on that at `known`. With `transposes`, `new` is in the transposed shape.
    pub(super) fn of(new: Corner, known: Corner, transposes: bool) -> Self {
        let reverses_rows = new.extends_up != known.extends_up;
        let reverses_columns = new.extends_left != known.extends_left;
        let shift = |new: u16, known: u16, reverses| (i32::from(known) - signed(new.into(), reverses)) as i16;
        Self {
            transposes,
            reverses_rows,
            reverses_columns,
            down: shift(new.row, known.row, reverses_rows),
            right: shift(new.column, known.column, reverses_columns),
        }
    }

    #[inline]
    fn apply(self, row: i32, column: i32) -> (i32, i32) {
        let (row, column) = if self.transposes { (column, row) } else { (row, column) };
        let row = signed(row, self.reverses_rows) + i32::from(self.down);
        (row, signed(column, self.reverses_columns) + i32::from(self.right))
    }

    fn invert(self, row: i32, column: i32) -> (i32, i32) {
        let row = signed(row - i32::from(self.down), self.reverses_rows);
        let column = signed(column - i32::from(self.right), self.reverses_columns);
        if self.transposes { (column, row) } else { (row, column) }
    }

    /// What was done to the known shape to make the new one.
    pub(super) fn symmetry(self) -> Symmetry {
        let own = (self.transposes, self.reverses_rows, self.reverses_columns);
        let agrees = |other: &Symmetry| (other.transposes(), other.reverses_rows(), other.reverses_columns()) == own;
        Symmetry::all().into_iter().find(agrees).unwrap_or_default()
    }
}

#[inline]
fn signed(value: i32, is_negated: bool) -> i32 {
    if is_negated { -value } else { value }
}

/// A new shape, ready to be laid over many known ones.
pub(super) struct Overlap<'a> {
    shape: &'a Shape,
    pieces: Vec<(u16, u16, u8)>,
    floor: Vec<(u16, u16, u8)>,
}

impl<'a> Overlap<'a> {
    /// A full score. The floor makes up two thirds of it, and the boxes and goals one.
    pub(super) const WHOLE: u32 = 3 * Self::THIRD;
    const THIRD: u32 = 1_000_000;

    pub(super) fn of(shape: &'a Shape) -> Self {
        Self { shape, pieces: shape.cells_with(PIECES).collect(), floor: shape.cells_with(INSIDE).collect() }
    }

    /// The score, if it is at least `least`.
    #[inline]
    pub(super) fn score(&self, known: &Shape, alignment: Alignment, least: u32) -> Option<u32> {
        let shared = |cells: &[(u16, u16, u8)], wanted: u8| -> u32 {
            let in_cell = |&(row, column, cell): &(u16, u16, u8)| {
                let (row, column) = alignment.apply(row.into(), column.into());
                (cell & known.at(row, column) & wanted).count_ones()
            };
            cells.iter().map(in_cell).sum()
        };
        let floor = |shared| 2 * Self::jaccard(shared, self.shape.floor, known.floor);
        let pieces = |shared| Self::jaccard(shared, self.shape.pieces, known.pieces);
        let best_floor = floor(self.shape.floor.min(known.floor));
        if best_floor + pieces(self.shape.pieces.min(known.pieces)) < least {
            return None;
        }
        let of_pieces =
            Some(pieces(shared(&self.pieces, PIECES))).filter(|of_pieces| best_floor + of_pieces >= least)?;
        Some(floor(shared(&self.floor, INSIDE)) + of_pieces).filter(|&score| score >= least)
    }

    /// What two sets share, as a part of what either has.
    #[inline]
    fn jaccard(shared: u32, first: u32, second: u32) -> u32 {
        (u64::from(shared) * u64::from(Self::THIRD) / u64::from(first + second - shared)) as u32
    }
}

/// Two shapes as boards of one size, the known one turned and shifted to fit the new one.
#[derive(Clone, Debug)]
pub(crate) struct SideBySide {
    pub(crate) new: Board,
    pub(crate) known: Board,
    /// Where they differ, but for the player.
    pub(crate) differences: Vec<Cell>,
    /// The row and column on the new shape's own board of their top left cell.
    origin: (i32, i32),
}

impl SideBySide {
    pub(super) fn of(new: &Shape, known: &Shape, alignment: Alignment) -> Self {
        let new_at = |row, column| new.at(row, column);
        let known_at = |row, column| {
            let (row, column) = alignment.apply(row, column);
            known.at(row, column)
        };
        let (top, left, bottom, right) = bounds(new, known, alignment);
        let mut both = Self {
            new: Board::floor((right - left + 1) as usize, (bottom - top + 1) as usize),
            known: Board::floor((right - left + 1) as usize, (bottom - top + 1) as usize),
            differences: Vec::new(),
            origin: (top + i32::from(new.origin.0) - MARGIN as i32, left + i32::from(new.origin.1) - MARGIN as i32),
        };
        for (index, row) in (top..=bottom).enumerate() {
            for (place, column) in (left..=right).enumerate() {
                both.new.row_mut(index)[place] = tile(new_at, row, column);
                both.known.row_mut(index)[place] = tile(known_at, row, column);
                if (new_at(row, column) ^ known_at(row, column)) & (INSIDE | PIECES) != 0 {
                    both.differences.push(Cell::new(index, place));
                }
            }
        }
        both
    }

    /// Those of the differences that lie on `board`, which the new shape was made of.
    pub(crate) fn differences_on(&self, board: &Board) -> Vec<Cell> {
        let on_board = |cell: &Cell| {
            let row = cell.row().checked_add_signed(self.origin.0 as isize)?;
            let column = cell.column().checked_add_signed(self.origin.1 as isize)?;
            board.tile(row, column).map(|_| Cell::new(row, column))
        };
        self.differences.iter().filter_map(on_board).collect()
    }
}

/// The top, left, bottom and right of both shapes with one ring of wall, in the coordinates of the new one.
fn bounds(new: &Shape, known: &Shape, alignment: Alignment) -> (i32, i32, i32, i32) {
    const RING: i32 = MARGIN as i32 - 1;
    let corners =
        |shape: &Shape| [(RING, RING), (i32::from(shape.height) - 1 - RING, i32::from(shape.width) - 1 - RING)];
    let all = corners(new).into_iter().chain(corners(known).map(|(row, column)| alignment.invert(row, column)));
    all.fold((i32::MAX, i32::MAX, i32::MIN, i32::MIN), |(top, left, bottom, right), (row, column)| {
        (top.min(row), left.min(column), bottom.max(row), right.max(column))
    })
}

/// The tile of a cell, with a wall wherever the inside touches it.
fn tile(at: impl Fn(i32, i32) -> u8, row: i32, column: i32) -> Tile {
    if at(row, column) != 0 {
        return Tile::from_flags(at(row, column) & !INSIDE);
    }
    let touches_inside = (row - 1..=row + 1).any(|row| (column - 1..=column + 1).any(|column| at(row, column) != 0));
    if touches_inside { Tile::Wall } else { Tile::Floor }
}
