//! A rectangle of tiles, valid as a level or not.

use std::fmt;
use std::ops::Range;

use wide::u8x16;

use super::{Direction, Tile};
use crate::limits::BOARD_SIDE;

/// A place on a board. Rows and columns count from 0, at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    row: u16,
    column: u16,
}

impl Cell {
    /// The cell at a row and column counted from 0. A number past 65,535, which is on no board, is taken as 65,535.
    #[inline]
    pub const fn new(row: usize, column: usize) -> Self {
        const fn saturated(coordinate: usize) -> u16 {
            if coordinate > u16::MAX as usize { u16::MAX } else { coordinate as u16 }
        }
        Self { row: saturated(row), column: saturated(column) }
    }

    /// The row, from 0.
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The column, from 0.
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// The rows and the columns of the smallest rectangle that holds `cells`.
    pub(crate) fn bounds(cells: &[Self]) -> (Range<usize>, Range<usize>) {
        let along = |coordinate: fn(Self) -> usize| {
            let values = cells.iter().copied().map(coordinate);
            values.clone().min().unwrap_or(0)..values.max().map_or(0, |last| last + 1)
        };
        (along(Self::row), along(Self::column))
    }

    /// The neighbour, unless it would lie above or left of the board.
    pub(crate) fn toward(self, direction: Direction) -> Option<Self> {
        let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][direction as usize];
        Some(Self { row: self.row.checked_add_signed(down)?, column: self.column.checked_add_signed(right)? })
    }
}

/// Counts from 1, as people do.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row() + 1, self.column() + 1)
    }
}

/// The tiles of a level, without the indent that its rows share.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Board {
    width: usize,
    height: usize,
    /// Row after row, each followed by one spare floor tile so that bit shifts do not wrap.
    tiles: Vec<Tile>,
}

impl Board {
    pub(crate) fn floor(width: usize, height: usize) -> Self {
        Self { width, height, tiles: vec![Tile::Floor; (width + 1) * height] }
    }

    pub(crate) fn walled(width: usize, height: usize) -> Self {
        let mut board = Self::floor(width, height);
        (0..height).for_each(|row| board.row_mut(row).fill(Tile::Wall));
        board
    }

    /// `tiles` are laid out as [`Board::tiles`] are.
    pub(crate) fn of_tiles(width: usize, tiles: Vec<Tile>) -> Self {
        Self { width, height: tiles.len() / (width + 1), tiles }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The tile at a row and column counted from 0, if that is on the board.
    pub fn tile(&self, row: usize, column: usize) -> Option<Tile> {
        (row < self.height && column < self.width).then(|| self.tiles[row * self.stride() + column])
    }

    pub(crate) fn at(&self, cell: Cell) -> Tile {
        self.tile(cell.row(), cell.column()).unwrap_or(Tile::Floor)
    }

    /// The tile next to `cell`; the board is surrounded by floor.
    pub(crate) fn beside(&self, cell: Cell, direction: Direction) -> Tile {
        cell.toward(direction).map_or(Tile::Floor, |neighbour| self.at(neighbour))
    }

    pub(crate) fn stride(&self) -> usize {
        self.width + 1
    }

    /// Every tile, [`Board::stride`] to a row.
    pub(crate) fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub(crate) fn row(&self, row: usize) -> &[Tile] {
        &self.tiles[row * self.stride()..][..self.width]
    }

    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [Tile] {
        let start = row * self.stride();
        &mut self.tiles[start..][..self.width]
    }

    /// Every cell with its tile, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Tile)> + '_ {
        (0..self.height).flat_map(move |row| {
            self.row(row).iter().enumerate().map(move |(column, &tile)| (Cell::new(row, column), tile))
        })
    }

    pub(crate) fn cells_where(&self, wanted: impl Fn(Tile) -> bool) -> Vec<Cell> {
        self.cells().filter(|&(_, tile)| wanted(tile)).map(|(cell, _)| cell).collect()
    }

    pub(crate) fn count(&self, wanted: impl Fn(Tile) -> bool) -> usize {
        // Sums that fit a byte are added many at a time.
        let in_chunk = |chunk: &[Tile]| chunk.iter().fold(0_u8, |sum, &tile| sum.wrapping_add(u8::from(wanted(tile))));
        self.tiles.chunks(128).map(|chunk| usize::from(in_chunk(chunk))).sum()
    }

    /// For each of `wanted`, the number of tiles that have all of its flags, of which it has at least one.
    #[inline]
    pub(crate) fn count_flags<const N: usize>(&self, wanted: [u8; N]) -> [usize; N] {
        let mut counts = [0; N];
        // Each lane counts in one byte.
        for part in self.tiles.chunks(16 * usize::from(u8::MAX)) {
            let mut lanes = [u8x16::splat(0); N];
            let mut add = |tiles: &[Tile; 16]| {
                let flags = u8x16::from_array(std::array::from_fn(|lane| tiles[lane].flags()));
                for (count, &wanted) in lanes.iter_mut().zip(&wanted) {
                    // A lane that is equal holds -1.
                    *count -= (flags & u8x16::splat(wanted)).simd_eq(u8x16::splat(wanted));
                }
            };
            let (chunks, rest) = part.as_chunks();
            chunks.iter().for_each(&mut add);
            let mut last = [Tile::Floor; 16];
            last[..rest.len()].copy_from_slice(rest);
            add(&last);
            for (count, lanes) in counts.iter_mut().zip(&lanes) {
                *count += lanes.as_array().iter().map(|&lane| u32::from(lane)).sum::<u32>() as usize;
            }
        }
        counts
    }

    /// The rows in XSB, with spaces for floor and none at the end.
    pub fn rows(&self) -> Vec<String> {
        let text = |row| {
            let tiles = self.row(row);
            let end = tiles.iter().rposition(|&tile| tile != Tile::Floor).map_or(0, |last| last + 1);
            tiles[..end].iter().map(|tile| tile.symbol()).collect()
        };
        (0..self.height).map(text).collect()
    }

    /// Sixteen hex digits that identify these rows and will never change: the 64-bit FNV-1a hash
    /// of [`Board::rows`], each followed by a line feed.
    pub fn id(&self) -> String {
        Self::id_of(&self.rows())
    }

    pub(crate) fn id_of(rows: &[String]) -> String {
        let bytes = rows.iter().flat_map(|row| row.bytes().chain([b'\n']));
        let hash =
            bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        format!("{hash:016x}")
    }

    /// The same board with `margin` cells of floor on every side.
    pub(crate) fn surrounded(&self, margin: usize) -> Self {
        let mut larger = Self::floor(self.width + 2 * margin, self.height + 2 * margin);
        for row in 0..self.height {
            larger.row_mut(row + margin)[margin..][..self.width].copy_from_slice(self.row(row));
        }
        larger
    }

    /// The same board without the rows and columns of floor around it.
    pub(crate) fn cropped(&self) -> Self {
        let (rows, columns) = Cell::bounds(&self.cells_where(|tile| tile != Tile::Floor));
        let mut cropped = Self::floor(columns.len(), rows.len());
        for (index, row) in rows.enumerate() {
            cropped.row_mut(index).copy_from_slice(&self.row(row)[columns.clone()]);
        }
        cropped
    }

    /// A board with just these rows of XSB symbols, and any floor around them. `None` past the size limit.
    pub(crate) fn of_rows(rows: &[impl AsRef<str>]) -> Option<Self> {
        let width = rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0);
        let mut board = (width.max(rows.len()) <= BOARD_SIDE).then(|| Self::floor(width, rows.len()))?;
        for (row, text) in rows.iter().enumerate() {
            for (tile, symbol) in board.row_mut(row).iter_mut().zip(text.as_ref().chars()) {
                *tile = Tile::from_symbol(symbol);
            }
        }
        Some(board)
    }

    /// A board from rows joined by `|`, with `-` for floor.
    #[cfg(test)]
    pub(crate) fn sketch(rows: &str) -> Self {
        Self::of_rows(&rows.split('|').collect::<Vec<_>>()).unwrap_or_default()
    }
}

/// The rows, one a line.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rows().join("\n"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({:?})", self.rows().join("|"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_id_never_changes() {
        assert_eq!(Board::sketch("#####|#@$.#|#####").id(), "8b4b1afd0534a3cd");
    }
}
