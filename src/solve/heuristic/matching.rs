//! The minimum matching lower bound: the least total distance at which each box gets its own target.

use super::assignment::{Assignment, INFINITE_COST, cost};
use super::distances::Distances;
use crate::analysis::bitboard::set::{Bits, Storage};

/// Up to this many boxes, trying every matching is quicker than the Hungarian method.
const FEW_BOXES: usize = 4;

/// Each way to split four targets into a first and a second pair.
const PAIRINGS: [[usize; FEW_BOXES]; 6] =
    [[0, 1, 2, 3], [0, 2, 1, 3], [0, 3, 1, 2], [1, 2, 0, 3], [1, 3, 0, 2], [2, 3, 0, 1]];

/// The bound for one position and its successors.
pub(crate) enum MatchingBound<'a> {
    Exhaustive(FewBoxes<'a>),
    Hungarian(Assignment<'a>),
}

impl<'a> MatchingBound<'a> {
    pub(crate) fn new(distances: &'a Distances) -> Self {
        if distances.has_per_target() && distances.targets() <= FEW_BOXES {
            Self::Exhaustive(FewBoxes { distances, cells: [usize::MAX; FEW_BOXES], others: Default::default() })
        } else {
            Self::Hungarian(Assignment::new(distances))
        }
    }

    /// The work of one call of [`Self::bound_after`].
    #[inline]
    pub(crate) fn work(&self) -> usize {
        match self {
            Self::Exhaustive(_) => 0,
            Self::Hungarian(assignment) => assignment.work(),
        }
    }

    #[inline]
    pub(crate) fn set<S: Storage>(&mut self, boxes: &Bits<S>) {
        match self {
            Self::Exhaustive(few) => few.set(boxes),
            Self::Hungarian(assignment) => assignment.set(boxes),
        }
    }

    /// The bound if the box on `from` were on `to`, or `None` if no perfect matching would be left.
    #[inline]
    pub(crate) fn bound_after(&mut self, from: usize, to: usize) -> Option<u32> {
        match self {
            Self::Exhaustive(few) => few.bound_after(from, to),
            Self::Hungarian(assignment) => assignment.bound_after(from, to),
        }
    }
}

/// With fewer than four boxes, dummy boxes fill dummy targets at no cost.
pub(crate) struct FewBoxes<'a> {
    distances: &'a Distances,
    cells: [usize; FEW_BOXES],
    /// For each box and each target that it may take, the least cost of matching the other boxes.
    others: [[i32; FEW_BOXES]; FEW_BOXES],
}

impl FewBoxes<'_> {
    #[inline]
    fn costs(&self, cell: usize) -> [i32; FEW_BOXES] {
        let distances = self.distances.to_targets(cell);
        std::array::from_fn(|target| distances.get(target).copied().map_or(INFINITE_COST, cost))
    }

    fn set<S: Storage>(&mut self, boxes: &Bits<S>) {
        let mut costs = [[0; FEW_BOXES]; FEW_BOXES];
        for (index, cell) in boxes.iter().take(FEW_BOXES).enumerate() {
            self.cells[index] = cell;
            costs[index] = self.costs(cell);
        }
        let mut others = [[i32::MAX; FEW_BOXES]; FEW_BOXES];
        for [a, b, c, d] in [[0, 1, 2, 3], [2, 3, 0, 1]] {
            for [s, t, u, v] in PAIRINGS {
                let second_pair = (costs[c][u] + costs[d][v]).min(costs[c][v] + costs[d][u]);
                for (own, partner) in [(a, b), (b, a)] {
                    others[own][s] = others[own][s].min(costs[partner][t] + second_pair);
                    others[own][t] = others[own][t].min(costs[partner][s] + second_pair);
                }
            }
        }
        self.others = others;
    }

    #[inline]
    fn bound_after(&self, from: usize, to: usize) -> Option<u32> {
        let own = self.cells.iter().position(|&cell| cell == from)?;
        let total = self.costs(to).iter().zip(self.others[own]).map(|(cost, others)| cost + others).min()?;
        (total < INFINITE_COST).then_some(total as u32)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::TestRunner;

    use super::*;
    use crate::board::{Board, Direction, Tile};
    use crate::solve::budget::{Budget, SearchLimits};
    use crate::solve::heuristic::distances::UNREACHABLE;
    use crate::solve::problem::{Heading, SearchProblem};

    fn by_trying_all(distances: &Distances, cells: &[usize], taken: u8) -> Option<u32> {
        let Some((&cell, others)) = cells.split_first() else { return Some(0) };
        let free = distances
            .to_targets(cell)
            .iter()
            .enumerate()
            .filter(|&(index, &distance)| taken >> index & 1 == 0 && distance != UNREACHABLE);
        free.filter_map(|(index, &distance)| {
            Some(u32::from(distance) + by_trying_all(distances, others, taken | 1 << index)?)
        })
        .min()
    }

    /// A 7 by 7 room whose walls, goals, boxes and player are on the first of `cells`.
    fn room(cells: &[usize], boxes: usize) -> Board {
        let mut board = Board::sketch(&["#########"; 9].join("|"));
        let tiles = [vec![Tile::Wall; 5], vec![Tile::Goal; boxes], vec![Tile::Box; boxes], vec![Tile::Player]].concat();
        for (tile, cell) in tiles.into_iter().chain(std::iter::repeat(Tile::Floor)).zip(cells) {
            board.row_mut(1 + cell / 7)[1 + cell % 7] = tile;
        }
        board
    }

    #[test]
    fn every_bound_is_the_cheapest_assignment() {
        let orders = Just((0..49).collect::<Vec<usize>>()).prop_shuffle();
        let outcome = TestRunner::deterministic().run(&(orders, 1..=6_usize), |(cells, count)| {
            let board = room(&cells, count);
            let problem = SearchProblem::<[u128; 1]>::of(&board, &mut Budget::new(&SearchLimits::unlimited())).unwrap();
            let grid = problem.grid();
            let distances = problem.distances(Heading::Forward);
            let indices = cells.iter().map(|cell| (1 + cell / 7) * grid.stride() + 1 + cell % 7);
            let live: Vec<_> = indices.filter(|&cell| distances.nearest[cell] != UNREACHABLE).collect();
            let mut assignment = MatchingBound::new(distances);
            for cells in live.windows(count).step_by(2) {
                let boxes = cells.iter().fold(grid.empty(), |boxes, &cell| boxes | &grid.singleton(cell));
                assignment.set(&boxes);
                let moves =
                    boxes.iter().flat_map(|from| Direction::ALL.map(|direction| (from, grid.next(from, direction))));
                for (from, to) in moves.filter(|&(_, to)| !boxes.contains(to)) {
                    let moved: Vec<_> = boxes.with_move(from, to).iter().collect();
                    prop_assert_eq!(
                        assignment.bound_after(from, to),
                        by_trying_all(distances, &moved, 0),
                        "\n{}",
                        board
                    );
                }
            }
            Ok(())
        });
        outcome.unwrap();
    }
}
