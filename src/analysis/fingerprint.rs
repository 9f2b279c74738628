//! A hash that is the same for boards that play the same.
//!
//! The board is cropped, cut into blocks of 8 by 8 cells, and transformed into a canonical form, whose blocks are
//! hashed. The centre of mass of the pieces rules out most of the eight symmetries, so usually only one is hashed.

use super::bitboard::Bitboards;
use super::bitboard::block::transformed_block;
use super::bitboard::grid::Grid;
use super::bitboard::set::{Bits, Storage};
use crate::board::{Cell, Symmetry};
use crate::random::splitmix64;

/// What a board is, up to symmetry, decoration and where the player stands within walking reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fingerprint {
    pub(crate) hash: u64,
    pub(crate) orientation: Orientation,
    /// The symmetries that give the canonical form, one bit for each of [`Symmetry::all`].
    /// A symmetric board has several.
    canonical: u8,
    /// Those of them that also give the canonical cell of the player.
    same_player: u8,
}

/// What tells apart boards with the same hash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Orientation {
    /// Where the player is once `symmetry` is applied, packed into 16 bits.
    pub(crate) player: u16,
    /// Turns the board into its canonical form.
    pub(crate) symmetry: Symmetry,
}

/// What two boards must share to be duplicates. Decoration never counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) enum Sameness {
    /// Every cell in play, and the player's.
    Exact,
    /// The same, once one is turned or mirrored.
    Turned,
    /// The same, but for where the player stands within walking reach.
    #[default]
    Reach,
}

impl Fingerprint {
    /// `cells` are those that take part in the game, and `reach` is where the player can walk.
    pub(super) fn of<S: Storage>(bitboards: &Bitboards<S>, cells: &Bits<S>, reach: &Bits<S>) -> Option<Self> {
        let cropped = Cropped::of(bitboards, cells, reach)?;
        let (hash, canonical) = cropped.least_hash();
        let player = bitboards.players.first();
        let orientation =
            |symmetry| Orientation { player: player.map_or(0, |index| cropped.packed_cell(index, symmetry)), symmetry };
        let least = symmetries_in(canonical).map(orientation).min_by_key(|orientation| orientation.player)?;
        let same_player = symmetries_in(canonical)
            .filter(|&symmetry| orientation(symmetry).player == least.player)
            .map(symmetry_bit)
            .sum();
        Some(Self { hash, orientation: least, canonical, same_player })
    }

    /// A hash that is equal for boards that are the same in this sense.
    #[inline]
    pub(crate) fn key(self, sameness: Sameness) -> u64 {
        let player = u64::from(self.orientation.player);
        match sameness {
            Sameness::Exact => self.hash ^ splitmix64(player << 8 | u64::from(self.same_player)),
            Sameness::Turned => self.hash ^ splitmix64(player),
            Sameness::Reach => self.hash,
        }
    }

    /// The simplest symmetry that makes this board out of one with the same hash.
    pub(crate) fn symmetry_from(self, first: Orientation) -> Symmetry {
        let symmetries = if first.player == self.orientation.player { self.same_player } else { self.canonical };
        symmetries_in(symmetries)
            .map(|symmetry| first.symmetry.before(symmetry))
            .min_by_key(|made| (made.turns, made.mirrored))
            .unwrap_or_default()
    }
}

/// The bit of `symmetry` in a set of symmetries.
fn symmetry_bit(symmetry: Symmetry) -> u8 {
    1 << (4 * u8::from(symmetry.mirrored) + symmetry.turns)
}

fn symmetries_in(mut set: u8) -> impl Iterator<Item = Symmetry> {
    std::iter::from_fn(move || {
        let index = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(Symmetry { mirrored: index >= 4, turns: index % 4 })
    })
}

/// The cells that take part in the game, with the first and last row and column that hold any.
struct Cropped<'a, S> {
    grid: &'a Grid<S>,
    /// Three sets that between them tell each kind of cell from every other, and from a cell that takes no part.
    planes: [Bits<S>; 3],
    /// The boxes and goals.
    pieces: Bits<S>,
    top: usize,
    bottom: usize,
    left: usize,
    right: usize,
}

impl<'a, S: Storage> Cropped<'a, S> {
    fn of(bitboards: &'a Bitboards<S>, cells: &Bits<S>, reach: &Bits<S>) -> Option<Self> {
        let Bitboards { grid, boxes, goals, .. } = bitboards;
        let (rows, columns) = grid.bounds(cells)?;
        Some(Self {
            grid,
            planes: [goals & cells, (boxes | reach) & cells, cells - reach],
            pieces: (boxes | goals) & cells,
            top: *rows.start(),
            bottom: *rows.end(),
            left: *columns.start(),
            right: *columns.end(),
        })
    }

    /// How far the pieces lie below and right of the centre, in sum and in half cells.
    fn centre_of_mass(&self) -> (i64, i64) {
        self.pieces.iter().map(|index| self.grid.coordinates(index)).fold((0, 0), |(down, right), (row, column)| {
            let rows = 2 * row as i64 - (self.top + self.bottom) as i64;
            let columns = 2 * column as i64 - (self.left + self.right) as i64;
            (down + rows, right + columns)
        })
    }

    /// The least hash of the symmetries that put the pieces furthest down and right, and the set of those that give it.
    fn least_hash(&self) -> (u64, u8) {
        let (down, right) = self.centre_of_mass();
        let furthest = (down.abs().max(right.abs()), down.abs().min(right.abs()));
        let candidates =
            Symmetry::all().into_iter().filter(|symmetry| symmetry.apply_to_offset(down, right) == furthest);
        let mut least = u64::MAX;
        let mut canonical = 0;
        for symmetry in symmetries_in(candidates.map(symmetry_bit).sum()) {
            let hash = self.hash(symmetry);
            if hash < least {
                least = hash;
                canonical = 0;
            }
            if hash == least {
                canonical |= symmetry_bit(symmetry);
            }
        }
        (least, canonical)
    }

    /// The sum of the hashes of the blocks, which are laid from the corner that `symmetry` takes to the top left.
    fn hash(&self, symmetry: Symmetry) -> u64 {
        let mut hash = 0_u64;
        for down in 0..(self.bottom - self.top) / 8 + 1 {
            let top = block_start(self.top, self.bottom, down, symmetry.reverses_rows());
            for across in 0..(self.right - self.left) / 8 + 1 {
                let left = block_start(self.left, self.right, across, symmetry.reverses_columns());
                let block_index = if symmetry.transposes() { across << 16 | down } else { down << 16 | across };
                let blocks =
                    self.planes.iter().map(|plane| transformed_block(self.grid.block(plane, top, left), symmetry));
                let seed = splitmix64(!(block_index as u64));
                hash = hash.wrapping_add(blocks.fold(seed, |hash, block| splitmix64(hash ^ block)));
            }
        }
        hash
    }

    /// Where `symmetry` takes the cell at `index`, in 16 bits.
    fn packed_cell(&self, index: usize, symmetry: Symmetry) -> u16 {
        let (row, column) = self.grid.coordinates(index);
        let inside = Cell::new(row - self.top, column - self.left);
        let turned = symmetry.apply_to_cell(inside, self.right - self.left + 1, self.bottom - self.top + 1);
        (turned.row() << 8 ^ turned.column()) as u16
    }
}

/// The first row or column of block `number`, where blocks are counted from `first` or, if `reversed`, from `last`.
fn block_start(first: usize, last: usize, number: usize, reversed: bool) -> isize {
    if reversed { (last - 8 * number) as isize - 7 } else { (first + 8 * number) as isize }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Facts;
    use crate::board::Board;

    fn fingerprint(board: &Board) -> Fingerprint {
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
            let first = fingerprint(&board);
            let second = fingerprint(&symmetry.apply_to_board(&board));
            assert_eq!(first.hash, second.hash);
            assert_eq!(second.symmetry_from(first.orientation), symmetry);
        }
    }

    #[test]
    fn only_what_is_played_counts() {
        let hash = |rows| fingerprint(&Board::sketch(rows)).hash;
        assert_eq!(hash("######|#@-$.#|######"), hash("*-#######|-##-@$.##|--######"));
        assert_ne!(hash("########|#.$@$-.#|########"), hash("########|#.$-$@.#|########"));
    }
}
