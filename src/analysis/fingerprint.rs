//! A hash that is the same for boards that play the same.
//!
//! The board is cropped and turned into a canonical form, in which each cell adds `KIND * ROW * COLUMN` to the hash.
//! The centre of mass of the pieces rules out most of the eight symmetries, so usually only one is hashed.

use super::bitboard::Bitboards;
use super::bitboard::grid::Grid;
use super::bitboard::set::{Bits, Storage};
use crate::board::{Board, Cell, Symmetry, Tile};
use crate::limits::BOARD_SIDE;

/// What a board is, up to symmetry, decoration and where the player stands within walking reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fingerprint {
    pub(crate) hash: u64,
    pub(crate) pose: Pose,
    /// The symmetries that give the canonical form, one bit for each of [`Symmetry::all`].
    /// A symmetric board has several.
    canonical: u8,
    /// Those that also take the player to where `pose` says.
    exact: u8,
}

/// What tells apart boards with the same hash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pose {
    /// Where the player is once `symmetry` is applied, folded into 16 bits.
    pub(crate) player: u16,
    /// Turns the board into its canonical form.
    pub(crate) symmetry: Symmetry,
}

/// The finisher of the SplitMix64 generator.
pub(crate) const fn scramble(seed: u64) -> u64 {
    let mixed = (seed ^ seed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

const fn odd_keys<const N: usize>(series: u64) -> [u64; N] {
    let mut keys = [0; N];
    let mut index = 0;
    while index < N {
        keys[index] = scramble((series << 32 | index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)) | 1;
        index += 1;
    }
    keys
}

/// A power of two, so that a remainder by it costs less than a bounds check.
const KEYS: usize = BOARD_SIDE.next_power_of_two();

static ROW: [u64; KEYS] = odd_keys(1);
static COLUMN: [u64; KEYS] = odd_keys(2);
static KIND: [u64; 8] = odd_keys(3);

impl Fingerprint {
    /// `cells` are those that take part in the game.
    pub(super) fn of<S: Storage>(board: &Board, bitboards: &Bitboards<S>, cells: &Bits<S>) -> Option<Self> {
        let cropped = Cropped::of(board, bitboards, cells)?;
        let (hash, canonical) = cropped.least_hash();
        let player = bitboards.players.first().map(|index| bitboards.grid.cell(index));
        let pose = |symmetry| Pose { player: player.map_or(0, |cell| cropped.folded(cell, symmetry)), symmetry };
        let least = members(canonical).map(pose).min()?;
        let exact = members(canonical).filter(|&symmetry| pose(symmetry).player == least.player).map(bit).sum();
        Some(Self { hash: scramble(hash), pose: least, canonical, exact })
    }

    /// The simplest symmetry that makes this board out of one with the same hash.
    pub(crate) fn made_from(self, first: Pose) -> Symmetry {
        let symmetries = if first.player == self.pose.player { self.exact } else { self.canonical };
        members(symmetries)
            .map(|symmetry| first.symmetry.before(symmetry))
            .min_by_key(|made| (made.turns, made.mirrored))
            .unwrap_or_default()
    }
}

/// The bit of `symmetry` in a set of them.
fn bit(symmetry: Symmetry) -> u8 {
    1 << (4 * u8::from(symmetry.mirrored) + symmetry.turns)
}

fn members(mut set: u8) -> impl Iterator<Item = Symmetry> {
    std::iter::from_fn(move || {
        let index = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(Symmetry { mirrored: index >= 4, turns: index % 4 })
    })
}

/// The cells that take part in the game, with the first and last row and column that hold any.
struct Cropped<'a, S> {
    grid: &'a Grid<S>,
    tiles: &'a [Tile],
    cells: &'a Bits<S>,
    /// The boxes and goals among `cells`.
    pieces: Bits<S>,
    reach: Bits<S>,
    top: usize,
    bottom: usize,
    left: usize,
    right: usize,
}

impl<'a, S: Storage> Cropped<'a, S> {
    fn of(board: &'a Board, bitboards: &'a Bitboards<S>, cells: &'a Bits<S>) -> Option<Self> {
        let Bitboards { grid, floor, boxes, goals, players, .. } = bitboards;
        let mut cropped = Self {
            grid,
            tiles: board.tiles(),
            cells,
            pieces: (boxes | goals) & cells,
            reach: grid.flood(players.clone(), &(floor - boxes)),
            top: grid.cell(cells.first()?).row(),
            bottom: grid.cell(cells.last()?).row(),
            left: usize::MAX,
            right: 0,
        };
        for offset in (0..grid.stride()).step_by(64) {
            let rows = cropped.top..cropped.bottom + 1;
            let columns = rows.fold(0, |columns, row| columns | cropped.row_part(row, offset));
            if columns != 0 {
                cropped.left = cropped.left.min(offset + columns.trailing_zeros() as usize);
                cropped.right = offset + columns.ilog2() as usize;
            }
        }
        Some(cropped)
    }

    /// The cells of `row` in the 64 columns from `offset` on.
    #[inline]
    fn row_part(&self, row: usize, offset: usize) -> u64 {
        let stride = self.grid.stride();
        self.cells.window(row * stride + offset) & u64::MAX >> 64_usize.saturating_sub(stride - offset)
    }

    /// How far the pieces lie below and right of the centre, in sum and in half cells.
    fn moment(&self) -> (i64, i64) {
        self.pieces.iter().map(|index| self.grid.cell(index)).fold((0, 0), |(down, right), cell| {
            let rows = 2 * cell.row() as i64 - (self.top + self.bottom) as i64;
            let columns = 2 * cell.column() as i64 - (self.left + self.right) as i64;
            (down + rows, right + columns)
        })
    }

    /// The least hash of the symmetries that put the pieces furthest down and right, and the set of those that give it.
    fn least_hash(&self) -> (u64, u8) {
        let (down, right) = self.moment();
        let furthest = (down.abs().max(right.abs()), down.abs().min(right.abs()));
        let candidates = Symmetry::all().into_iter().filter(|symmetry| symmetry.offset(down, right) == furthest);
        let mut least = u64::MAX;
        let mut canonical = 0;
        for symmetry in members(candidates.map(bit).sum()) {
            let hash = self.hash(symmetry);
            if hash < least {
                least = hash;
                canonical = 0;
            }
            if hash == least {
                canonical |= bit(symmetry);
            }
        }
        (least, canonical)
    }

    fn hash(&self, symmetry: Symmetry) -> u64 {
        let first_row = if symmetry.reverses_rows() { self.bottom } else { self.top };
        let first_column = if symmetry.reverses_columns() { self.right } else { self.left };
        let row_keys = if symmetry.transposes() { &COLUMN } else { &ROW };
        let column_keys = if symmetry.transposes() { &ROW } else { &COLUMN };
        let mut hash = 0_u64;
        for offset in (0..self.grid.stride()).step_by(64) {
            for row in self.top..self.bottom + 1 {
                let sum = self.row_sum(row, offset, |column| column_keys[column.abs_diff(first_column) % KEYS]);
                hash = hash.wrapping_add(sum.wrapping_mul(row_keys[row.abs_diff(first_row) % KEYS]));
            }
        }
        hash
    }

    /// The sum of `KIND * key` over a [`Cropped::row_part`].
    #[inline]
    fn row_sum(&self, row: usize, offset: usize, key: impl Fn(usize) -> u64) -> u64 {
        let start = row * self.grid.stride() + offset;
        let tiles = &self.tiles[start..];
        let reached = self.reach.window(start);
        let mut cells = self.row_part(row, offset);
        let mut sum = 0_u64;
        while cells != 0 {
            let at = cells.trailing_zeros() as usize;
            cells &= cells - 1;
            let kind = usize::from(tiles[at].flags() & (Tile::BOX | Tile::GOAL)) | (reached >> at & 1) as usize;
            sum = sum.wrapping_add(KIND[kind].wrapping_mul(key(offset + at)));
        }
        sum
    }

    /// Where `symmetry` takes `cell`, in 16 bits.
    fn folded(&self, cell: Cell, symmetry: Symmetry) -> u16 {
        let inside = Cell::new(cell.row() - self.top, cell.column() - self.left);
        let turned = symmetry.cell(inside, self.right - self.left + 1, self.bottom - self.top + 1);
        (turned.row() << 8 ^ turned.column()) as u16
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Facts;

    fn print(board: &Board) -> Fingerprint {
        Facts::of(board).fingerprint.unwrap()
    }

    #[test]
    fn every_symmetry_is_recognised() {
        // The pieces lie off every axis, on one axis, on a diagonal, and around the centre.
        let boards = [
            "######|#@-$.#|#--###|####",
            "######|#@---#|#-$.-#|#---##|#----#|######",
            "######|#-@--#|#-$--#|#--$-#|#---.#|######",
            "#######|#@----#|#.$-$.#|#----##|#######",
            "######|#@---#|#--$.#|#---##|######",
        ];
        for (rows, symmetry) in boards.into_iter().flat_map(|rows| Symmetry::all().map(|symmetry| (rows, symmetry))) {
            let board = Board::sketch(rows);
            let first = print(&board);
            let second = print(&symmetry.board(&board));
            assert_eq!(first.hash, second.hash);
            assert_eq!(second.made_from(first.pose), symmetry);
        }
    }

    #[test]
    fn only_what_is_played_counts() {
        let hash = |rows| print(&Board::sketch(rows)).hash;
        assert_eq!(hash("######|#@-$.#|######"), hash("*-#######|-##-@$.##|--######"));
        assert_ne!(hash("########|#.$@$-.#|########"), hash("########|#.$-$@.#|########"));
    }
}
