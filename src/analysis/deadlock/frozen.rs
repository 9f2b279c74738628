//! Boxes that can never move.

use crate::analysis::bitboard::grid::Grid;
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::board::Direction;

/// For each axis, the cells from which a box cannot be pushed along it even when it is alone.
pub(crate) struct BlockedAxes<S> {
    pub(crate) horizontal: Bits<S>,
    pub(crate) vertical: Bits<S>,
}

impl<S: Storage> BlockedAxes<S> {
    /// A wall on either side stops both pushes along an axis.
    pub(crate) fn of_walls(grid: &Grid<S>, walls: &Bits<S>) -> Self {
        let axis = |side: Direction| {
            grid.set_of_words(|w| grid.walls_in(walls, w, side) | grid.walls_in(walls, w, side.opposite()))
        };
        Self { horizontal: axis(Direction::Left), vertical: axis(Direction::Up) }
    }

    pub(crate) fn corners(&self) -> Bits<S> {
        &self.horizontal & &self.vertical
    }

    /// The largest set of `boxes` in which each is blocked on both axes, by its cell or by another of the set.
    #[inline]
    pub(crate) fn frozen(&self, grid: &Grid<S>, boxes: &Bits<S>) -> Bits<S> {
        let mut frozen = boxes.clone();
        grid.fixpoint(|w| {
            let [up, right, down, left] = grid.sides(&frozen, w);
            let blocked_on_both = (self.horizontal.word(w) | left | right) & (self.vertical.word(w) | up | down);
            frozen.set_word(w, frozen.word(w) & blocked_on_both)
        });
        frozen
    }
}

/// The `frozen` boxes that touch `area`, and those that are connected to them.
pub(in crate::analysis) fn bordering<S: Storage>(grid: &Grid<S>, area: &Bits<S>, frozen: &Bits<S>) -> Bits<S> {
    if frozen.is_empty() { grid.empty() } else { grid.flood(grid.adjacent(area, frozen), frozen) }
}
