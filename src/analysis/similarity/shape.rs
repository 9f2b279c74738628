//! The inside of a board, and the windows by which it is recognised.

use crate::analysis::bitboard::Bitboards;
use crate::analysis::bitboard::grid::with_storage;
use crate::analysis::bitboard::set::Storage;
use crate::analysis::facts::Area;
use crate::board::{Board, Tile};

/// Marks a cell that is inside. The other bits of a cell are its [`Tile::flags`].
pub(super) const INSIDE: u8 = Tile::WALL;
pub(super) const PIECES: u8 = Tile::BOX | Tile::GOAL;
/// The empty cells around a shape, so that no window leaves it.
pub(super) const MARGIN: usize = WINDOW - 1;
/// The side of a window.
const WINDOW: usize = 4;

/// The floor within the walls of a board, with what stands on it.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    cells: Box<[u8]>,
    pub(super) width: u16,
    pub(super) height: u16,
    /// The row and column on the board of the first cell inside the margin.
    pub(super) origin: (u16, u16),
    pub(super) floor: u32,
    /// The boxes plus the goals.
    pub(super) pieces: u32,
}

/// The square of cells that has a box or a goal in one corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Corner {
    pub(super) row: u16,
    pub(super) column: u16,
    pub(super) extends_up: bool,
    pub(super) extends_left: bool,
}

impl Shape {
    /// `None` for a board with unreadable cells, or without a box or goal inside.
    pub(crate) fn of(board: &Board) -> Option<Self> {
        match Bitboards::inner(board) {
            Some(bitboards) => Self::of_bitboards(board, &bitboards),
            None => with_storage!(board, S => Self::of_bitboards(board, &Bitboards::<S>::of(board))),
        }
    }

    fn of_bitboards<S: Storage>(board: &Board, bitboards: &Bitboards<S>) -> Option<Self> {
        let grid = &bitboards.grid;
        // One more wall can freeze a box, so boxes bound the inside only where the walls do not.
        let mut inside = grid.flood(bitboards.unmatched_pieces() | &bitboards.players, &bitboards.floor);
        if inside.intersects(&bitboards.rim) || !bitboards.unknown.is_empty() {
            inside = Area::of(bitboards, &bitboards.walls).in_play(bitboards)?;
        }
        let (rows, columns) = grid.bounds(&inside)?;
        let (first_row, first_column) = grid.coordinates(inside.first()?);
        let first = grid.cell(inside.first()?);
        // The coordinates of a grid may be offset from those of its board.
        let top = first.row() - (first_row - rows.start());
        let left = first.column() - (first_column - columns.start());
        let width = columns.count() + 2 * MARGIN;
        let height = rows.count() + 2 * MARGIN;
        let mut cells = vec![0; width * height].into_boxed_slice();
        for cell in inside.iter().map(|index| grid.cell(index)) {
            cells[(cell.row() - top + MARGIN) * width + cell.column() - left + MARGIN] =
                board.at(cell).flags() | INSIDE;
        }
        let pieces = (&bitboards.boxes & &inside).len() + (&bitboards.goals & &inside).len();
        (pieces > 0).then_some(Self {
            cells,
            width: width as u16,
            height: height as u16,
            origin: (top as u16, left as u16),
            floor: inside.len() as u32,
            pieces: pieces as u32,
        })
    }

    /// 0 for a cell that is not inside.
    #[inline]
    pub(super) fn at(&self, row: i32, column: i32) -> u8 {
        let is_within = (0..i32::from(self.height)).contains(&row) && (0..i32::from(self.width)).contains(&column);
        if is_within { self.cells[row as usize * usize::from(self.width) + column as usize] } else { 0 }
    }

    /// The row, column and content of each cell that has one of the bits of `wanted`.
    pub(super) fn cells_with(&self, wanted: u8) -> impl Iterator<Item = (u16, u16, u8)> + '_ {
        let rows = self.cells.chunks(self.width.into()).zip(0..);
        let cells = rows.flat_map(|(cells, row)| cells.iter().zip(0..).map(move |(&cell, column)| (row, column, cell)));
        cells.filter(move |&(.., cell)| cell & wanted != 0)
    }

    /// The content of a window, read from its corner outwards, so that it is the same in a mirror image.
    #[inline]
    pub(super) fn window(&self, corner: Corner) -> u64 {
        const COMPARED: u32 = u32::from_le_bytes([INSIDE | PIECES; WINDOW]);
        let left = usize::from(corner.column) - if corner.extends_left { MARGIN } else { 0 };
        let line = |distance: usize| {
            let row = usize::from(corner.row);
            let row = if corner.extends_up { row - distance } else { row + distance };
            let bytes = self.cells[row * usize::from(self.width) + left..].first_chunk().copied().unwrap_or_default();
            let line = if corner.extends_left { u32::from_be_bytes(bytes) } else { u32::from_le_bytes(bytes) };
            u64::from(line & COMPARED)
        };
        line(0) | line(1) << 4 | line(2) << 32 | line(3) << 36
    }

    /// The same shape with rows for columns.
    pub(super) fn transposed(&self) -> Self {
        let column = |column: u16| (0..self.height).map(move |row| self.at(row.into(), column.into()));
        let cells = (0..self.width).flat_map(column).collect();
        Self { cells, width: self.height, height: self.width, origin: (self.origin.1, self.origin.0), ..*self }
    }
}

impl Corner {
    /// The four windows that meet in a cell.
    pub(super) fn around(row: u16, column: u16) -> [Self; 4] {
        std::array::from_fn(|index| Self { row, column, extends_up: index & 1 != 0, extends_left: index & 2 != 0 })
    }
}
