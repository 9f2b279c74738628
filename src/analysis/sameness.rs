//! A hash that is the same for boards that play the same.
//!
//! Each cell adds `kind * ROW[row] * COLUMN[column]`. That sum splits by row, so all eight turned
//! and mirrored boards are hashed in one pass over the cells.

use super::bits::{Bits, Storage};
use super::layout::Layout;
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
    pub(super) fn of<S: Storage>(board: &Board, layout: &Layout<S>, cells: &Bits<S>) -> Option<Self> {
        let Layout { grid, floor, boxes, players, .. } = layout;
        let reach = grid.flood(players.clone(), &(floor - boxes));
        let stride = grid.stride();
        let top = cells.first()? / stride;
        let (mut start, mut height, mut left, mut right) = (top * stride, 1, usize::MAX, 0);
        for index in cells.iter() {
            while index >= start + stride {
                (start, height) = (start + stride, height + 1);
            }
            (left, right) = (left.min(index - start), right.max(index - start));
        }
        let mut hashes = [0_u64; 8];
        let mut members = cells.iter().peekable();
        for row in 0..height {
            let start = (top + row) * stride;
            let mut sums = [0_u64; 4];
            while let Some(index) = members.next_if(|&index| index < start + stride) {
                let pieces = board.tiles()[index].flags() & (Tile::BOX | Tile::GOAL);
                let kind = KIND[usize::from(pieces) | usize::from(reach.contains(index))];
                let (near, far) = (index - start - left, right - (index - start));
                for (sum, key) in sums.iter_mut().zip([COLUMN[near], ROW[near], COLUMN[far], ROW[far]]) {
                    *sum = sum.wrapping_add(kind.wrapping_mul(key));
                }
            }
            let keys = [ROW[row], COLUMN[height - 1 - row], ROW[height - 1 - row], COLUMN[row]];
            for turns in 0..4 {
                hashes[turns] = hashes[turns].wrapping_add(keys[turns].wrapping_mul(sums[turns]));
                hashes[turns + 4] = hashes[turns + 4].wrapping_add(keys[turns].wrapping_mul(sums[turns ^ 2]));
            }
        }
        let least = hashes.into_iter().min()?;
        let player = players.first().map(|index| Cell::new(index / stride - top, index % stride - left));
        let pose = |(symmetry, _): (Symmetry, u64)| {
            let player = player.map_or(Cell::new(0, 0), |player| symmetry.cell(player, right - left + 1, height));
            Pose { player: (player.row() << 8 ^ player.column()) as u16, symmetry }
        };
        let poses = || Symmetry::all().into_iter().zip(hashes).filter(|&(_, hash)| hash == least).map(pose);
        let pose = poses().min()?;
        let bit = |way: Pose| 1 << (4 * u8::from(way.symmetry.mirrored) + way.symmetry.turns);
        let (ways, exact_ways) =
            (poses().map(bit).sum(), poses().filter(|way| way.player == pose.player).map(bit).sum());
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
