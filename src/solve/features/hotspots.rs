//! Boxes that stand in each other's way: with one of them as a wall, the other could reach no goal.

use crate::analysis::bitboard::set::{Bits, Storage};
use crate::analysis::deadlock::pushes::PushMap;
use crate::solve::maze::Maze;
use crate::solve::meter::{Halt, Meter};

/// On a larger board the table would cost more than it saves.
const MOST_CELLS: usize = 1500;

pub(in crate::solve) struct Hotspots {
    /// For each pair of cells, how many of the two would block the other. Empty for a large board.
    pairs: Vec<u8>,
    size: usize,
}

/// For each cell, the blockings that a box there would have with the boxes of one position.
#[derive(Default)]
pub(super) struct Heat(Vec<u8>);

impl Hotspots {
    pub(in crate::solve) fn of<S: Storage>(maze: &Maze<S>, meter: &mut Meter<'_>) -> Result<Self, Halt> {
        let (grid, floor, goals) = (maze.grid(), &maze.detector.floor, &maze.detector.goals);
        let size = if grid.size() <= MOST_CELLS { grid.size() } else { 0 };
        meter.claim(size * size)?;
        let mut pairs = vec![0; size * size];
        if size > 0 {
            let loose = PushMap::exact(grid, floor).catchment(goals) - goals;
            for blocker in loose.iter() {
                meter.spend(16 * grid.words())?;
                let open = floor - &grid.only(blocker);
                for blocked in ((&loose & &open) - &PushMap::exact(grid, &open).catchment(goals)).iter() {
                    pairs[blocked * size + blocker] += 1;
                    pairs[blocker * size + blocked] += 1;
                }
            }
        }
        Ok(Self { pairs, size })
    }

    /// Sets `heat` up for the position whose moves are asked about next.
    pub(super) fn measure<S: Storage>(&self, boxes: &Bits<S>, Heat(heat): &mut Heat) {
        heat.clear();
        heat.resize(self.size, 0);
        for cell in boxes.iter().take_while(|_| self.size > 0) {
            let row = &self.pairs[cell * self.size..][..self.size];
            heat.iter_mut().zip(row).for_each(|(sum, &count)| *sum = sum.saturating_add(count));
        }
    }

    /// The change in the number of blockings when a box moves.
    #[inline]
    pub(super) fn change(&self, Heat(heat): &Heat, from: usize, to: usize) -> i16 {
        if self.size == 0 {
            return 0;
        }
        i16::from(heat[to]) - i16::from(heat[from]) - i16::from(self.pairs[from * self.size + to])
    }
}
