//! Blocks of 8 by 8 cells, which are cut out of a set and mirrored or turned with a few instructions.
//!
//! A block is a `u64` with a row in each byte, and its first cell in the lowest bit.

use std::ops::RangeInclusive;

use super::grid::{FIRST_COLUMN, Grid};
use super::set::{Bits, Storage};
use crate::board::Symmetry;

impl<S: Storage> Grid<S> {
    /// The block of `set` whose first cell is at `top` and `left`. It may reach up to 7 cells over any edge.
    #[inline]
    pub(in crate::analysis) fn block(&self, set: &Bits<S>, top: isize, left: isize) -> u64 {
        let columns_off_left = left.min(0).unsigned_abs();
        let first_column = left.max(0).unsigned_abs();
        let columns = (self.stride() - first_column).min(8 - columns_off_left);
        let mask = (1 << columns) - 1;
        let rows_off_top = top.min(0).unsigned_abs();
        let first = top.max(0).unsigned_abs() * self.stride() + first_column;
        let rows = if S::IS_8X8 {
            set.window(first) & (mask * FIRST_COLUMN)
        } else {
            (0..8).fold(0, |rows, row| rows | (set.window(first + row * self.stride()) & mask) << (8 * row))
        };
        rows << (8 * rows_off_top + columns_off_left)
    }

    /// The rows and the columns of the smallest rectangle that holds `set`.
    #[inline]
    pub(in crate::analysis) fn bounds(&self, set: &Bits<S>) -> Option<(RangeInclusive<usize>, RangeInclusive<usize>)> {
        let rows = self.coordinates(set.first()?).0..=self.coordinates(set.last()?).0;
        let mut left = usize::MAX;
        let mut right = 0;
        for offset in (0..self.stride()).step_by(64) {
            let in_row = u64::MAX >> 64_usize.saturating_sub(self.stride() - offset);
            let columns = if S::IS_8X8 {
                [32, 16, 8].into_iter().fold(set.window(0), |rows, half| rows | rows >> half)
            } else {
                rows.clone().fold(0, |columns, row| columns | set.window(row * self.stride() + offset))
            };
            if columns & in_row != 0 {
                left = left.min(offset + (columns & in_row).trailing_zeros() as usize);
                right = offset + (columns & in_row).ilog2() as usize;
            }
        }
        Some((rows, left..=right))
    }
}

/// `block`, mirrored and turned.
#[inline]
pub(in crate::analysis) fn transformed_block(block: u64, symmetry: Symmetry) -> u64 {
    let block = if symmetry.reverses_columns() { block.reverse_bits().swap_bytes() } else { block };
    let block = if symmetry.reverses_rows() { block.swap_bytes() } else { block };
    if symmetry.transposes() { transposed(block) } else { block }
}

/// Swaps the upper right and the lower left quarter of each square of 2, then 4, then 8 cells a side.
fn transposed(block: u64) -> u64 {
    let upper_right_quarters = [(0x00AA_00AA_00AA_00AA, 7), (0x0000_CCCC_0000_CCCC, 14), (0x0000_0000_F0F0_F0F0, 28)];
    upper_right_quarters.into_iter().fold(block, |block, (quarters, distance)| {
        let differences = (block ^ block >> distance) & quarters;
        block ^ differences ^ differences << distance
    })
}

#[test]
fn a_transformed_block_has_each_cell_where_the_symmetry_takes_it() {
    for symmetry in Symmetry::all() {
        for index in 0..64 {
            let cell = symmetry.apply_to_cell(crate::board::Cell::new(index / 8, index % 8), 8, 8);
            assert_eq!(transformed_block(1 << index, symmetry), 1 << (8 * cell.row() + cell.column()));
        }
    }
}
