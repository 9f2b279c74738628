//! A hash that is the same for boards that play the same.
//!
//! Each cell adds `kind * ROW[row] * COLUMN[column]`. That sum splits by row, so all eight turned
//! and mirrored boards are hashed in one pass over the cells.

use super::bitboard::Bitboards;
use super::bitboard::set::{Bits, Storage};
use crate::board::{Board, Cell, Symmetry, Tile};
use crate::limits::BOARD_SIDE;

/// What a board is, up to symmetry, decoration and where the player stands within walking reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fingerprint {
    pub(crate) hash: u64,
    pub(crate) pose: Pose,
    /// A symmetric board has several ways to its hashed form, one bit for each of [`Symmetry::all`].
    ways: u8,
    /// Those that also take the player to where `pose` says.
    exact_ways: u8,
}

/// What tells apart boards with the same hash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pose {
    /// Where the player is once `symmetry` is applied, folded into 16 bits.
    pub(crate) player: u16,
    /// Turns the board into the form that was hashed.
    pub(crate) symmetry: Symmetry,
}

/// The finisher of the SplitMix64 generator.
pub(crate) const fn scramble(seed: u64) -> u64 {
    let mixed = (seed ^ seed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

const fn odd_keys<const N: usize>(series: u64) -> [u64; N] {
    let (mut keys, mut index) = ([0; N], 0);
    while index < N {
        keys[index] = scramble((series << 32 | index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)) | 1;
        index += 1;
    }
    keys
}

static ROW: [u64; BOARD_SIDE] = odd_keys(1);
static COLUMN: [u64; BOARD_SIDE] = odd_keys(2);
static KIND: [u64; 8] = odd_keys(3);

impl Fingerprint {
    /// `cells` are those that take part in the game.
    pub(super) fn of<S: Storage>(board: &Board, bitboards: &Bitboards<S>, cells: &Bits<S>) -> Option<Self> {
        let Bitboards { grid, floor, boxes, players, .. } = bitboards;
        let reach = grid.flood(players.clone(), &(floor - boxes));
        let stride = grid.stride();
        let top = cells.first()? / stride;
        let height = cells.last()? / stride + 1 - top;
        // A row's cells, 64 columns at a time.
        let part = |row: usize, offset: usize| {
            cells.window((top + row) * stride + offset) & u64::MAX >> 64_usize.saturating_sub(stride - offset)
        };
        let (mut left, mut right) = (usize::MAX, 0);
        for offset in (0..stride).step_by(64) {
            let columns = (0..height).fold(0, |columns, row| columns | part(row, offset));
            if columns != 0 {
                (left, right) =
                    (left.min(offset + columns.trailing_zeros() as usize), offset + columns.ilog2() as usize);
            }
        }
        let mut hashes = [0_u64; 8];
        for row in 0..height {
            let (mut sums, mut offset) = ([0_u64; 4], 0);
            while offset < stride {
                let (mut members, start) = (part(row, offset), (top + row) * stride + offset);
                let (reached, tiles) = (reach.window(start), &board.tiles()[start..]);
                while members != 0 {
                    let bit = members.trailing_zeros() as usize;
                    members &= members - 1;
                    let kind = KIND
                        [usize::from(tiles[bit].flags() & (Tile::BOX | Tile::GOAL)) | (reached >> bit & 1) as usize];
                    let (near, far) = ((offset + bit - left) % BOARD_SIDE, (right - offset - bit) % BOARD_SIDE);
                    for (sum, key) in sums.iter_mut().zip(&[COLUMN[near], ROW[near], COLUMN[far], ROW[far]]) {
                        *sum = sum.wrapping_add(kind.wrapping_mul(*key));
                    }
                }
                offset += 64;
            }
            let keys = [ROW[row], COLUMN[height - 1 - row], ROW[height - 1 - row], COLUMN[row]];
            for turns in 0..4 {
                hashes[turns] = hashes[turns].wrapping_add(keys[turns].wrapping_mul(sums[turns]));
                hashes[turns + 4] = hashes[turns + 4].wrapping_add(keys[turns].wrapping_mul(sums[turns ^ 2]));
            }
        }
        let least = hashes.into_iter().min()?;
        let player = players.first().map(|index| Cell::new(index / stride - top, index % stride - left));
        let (mut pose, mut ways, mut exact_ways) = (None::<Pose>, 0, 0);
        for way in (0..8).filter(|&way| hashes[usize::from(way)] == least) {
            let symmetry = Symmetry { mirrored: way >= 4, turns: way % 4 };
            let cell = player.map_or(Cell::new(0, 0), |player| symmetry.cell(player, right - left + 1, height));
            let player = (cell.row() << 8 ^ cell.column()) as u16;
            if pose.is_none_or(|best| player < best.player) {
                (pose, exact_ways) = (Some(Pose { player, symmetry }), 0);
            }
            ways |= 1 << way;
            exact_ways |= u8::from(pose?.player == player) << way;
        }
        let pose = pose?;
        Some(Self { hash: scramble(least), pose, ways, exact_ways })
    }

    /// The simplest symmetry that makes this board out of one with the same hash.
    pub(crate) fn made_from(self, first: Pose) -> Symmetry {
        let ways = if first.player == self.pose.player { self.exact_ways } else { self.ways };
        let ways = Symmetry::all().into_iter().enumerate().filter(|&(bit, _)| ways >> bit & 1 != 0);
        ways.map(|(_, way)| first.symmetry.before(way))
            .min_by_key(|made| (made.turns, made.mirrored))
            .unwrap_or_default()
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
        let board = Board::sketch("######|#@-$.#|#--###|####");
        for symmetry in Symmetry::all() {
            let (first, second) = (print(&board), print(&symmetry.board(&board)));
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
