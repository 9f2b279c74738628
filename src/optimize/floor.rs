//! What the optimizer looks up about each cell.

use crate::analysis::bitboard::set::{Bits, Storage};
use crate::board::Direction;
use crate::random::splitmix64;
use crate::solve::budget::{Budget, StopReason};
use crate::solve::heuristic::assignment::Assignment;
use crate::solve::problem::{Heading, SearchProblem};

/// The Zobrist key of a box on `cell`. A position's hash is the exclusive or of the keys of its boxes and its player.
#[inline]
pub(super) const fn box_key(cell: usize) -> u64 {
    splitmix64(2 * cell as u64 + 1)
}

#[inline]
pub(super) const fn player_key(cell: usize) -> u64 {
    splitmix64(2 * cell as u64 + 2)
}

#[derive(Clone, Copy)]
pub(super) struct FloorCell {
    /// An estimate of the pushes that a box here still needs, up to a constant.
    pub(super) potential: i16,
    /// A bit for each direction in which a box may move onto the cell without being lost.
    live: u8,
}

impl FloorCell {
    #[inline]
    pub(super) fn is_live(self, direction: Direction) -> bool {
        self.live >> direction as u8 & 1 != 0
    }
}

/// The cells for a search in `heading`, with the potentials that suit `boxes`.
pub(super) fn floor_cells<S: Storage>(
    problem: &SearchProblem<S>,
    heading: Heading,
    boxes: &Bits<S>,
    budget: &mut Budget<'_>,
) -> Result<Vec<FloorCell>, StopReason> {
    let size = problem.grid().size();
    budget.claim(size * size_of::<FloorCell>())?;
    let mut assignment = Assignment::new(problem.distances(heading));
    assignment.set(boxes);
    budget.spend(size / 16 * (1 + assignment.work()) + assignment.work().pow(2) * 16)?;
    let mut cells = vec![FloorCell { potential: 0, live: 0 }; size];
    for index in problem.detector.floor.iter() {
        let Some(potential) = assignment.potential(index) else { continue };
        let live_bit = |direction| u8::from(problem.live_cells(heading, direction).contains(index)) << direction as u8;
        cells[index].potential = potential.clamp(0, i16::MAX.into()) as i16;
        cells[index].live = Direction::ALL.map(live_bit).iter().sum();
    }
    Ok(cells)
}
