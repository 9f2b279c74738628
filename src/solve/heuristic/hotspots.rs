//! Hotspots: cells on which a box keeps another box from reaching any goal.

use crate::analysis::bitboard::set::{Bits, Storage};
use crate::analysis::deadlock::pushes::PushMap;
use crate::solve::budget::{Budget, StopReason};
use crate::solve::problem::SearchProblem;

/// On a larger board the table would cost more than it saves.
const MAX_CELLS: usize = 1500;

/// By default, no cell is one.
#[derive(Default)]
pub(crate) struct Hotspots {
    /// For each pair of cells, how many of the two would block the other. Empty for a large board.
    pairs: Vec<u8>,
    size: usize,
}

/// For each cell, how often a box there would block, or be blocked by, the boxes of one position.
#[derive(Default)]
pub(crate) struct BlockCounts(Vec<u8>);

impl Hotspots {
    pub(crate) fn of<S: Storage>(problem: &SearchProblem<S>, budget: &mut Budget<'_>) -> Result<Self, StopReason> {
        let grid = problem.grid();
        let floor = &problem.detector.floor;
        let goals = &problem.detector.goals;
        let size = if grid.size() <= MAX_CELLS { grid.size() } else { 0 };
        budget.claim(size * size)?;
        let mut pairs = vec![0; size * size];
        if size > 0 {
            let live_off_goal = PushMap::exact(grid, floor).cells_reaching(goals) - goals;
            for blocker in live_off_goal.iter() {
                budget.spend(16 * grid.words())?;
                let open = floor - &grid.singleton(blocker);
                for blocked in ((&live_off_goal & &open) - &PushMap::exact(grid, &open).cells_reaching(goals)).iter() {
                    pairs[blocked * size + blocker] += 1;
                    pairs[blocker * size + blocked] += 1;
                }
            }
        }
        Ok(Self { pairs, size })
    }

    /// Fills `block_counts` for the position with `boxes`.
    pub(crate) fn measure<S: Storage>(&self, boxes: &Bits<S>, BlockCounts(block_counts): &mut BlockCounts) {
        block_counts.clear();
        block_counts.resize(self.size, 0);
        for cell in boxes.iter().take_while(|_| self.size > 0) {
            let row = &self.pairs[cell * self.size..][..self.size];
            for (sum, &count) in block_counts.iter_mut().zip(row) {
                *sum = sum.saturating_add(count);
            }
        }
    }

    /// The change in the number of blocked pairs when a box moves.
    #[inline]
    pub(crate) fn change(&self, BlockCounts(block_counts): &BlockCounts, from: usize, to: usize) -> i16 {
        if self.size == 0 {
            return 0;
        }
        i16::from(block_counts[to]) - i16::from(block_counts[from]) - i16::from(self.pairs[from * self.size + to])
    }
}
