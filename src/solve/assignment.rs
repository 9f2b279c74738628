//! The least total distance at which each box gets a target of its own: a lower bound on the pushes left.
//!
//! This is the Hungarian method by shortest augmenting paths. After one box has moved, a single
//! path repairs the assignment, and mostly its length is known without a search.

use super::distances::{Distances, UNREACHABLE};
use crate::analysis::bitboard::set::{Bits, Storage};

const FREE: u32 = u32::MAX;
/// Stands for a distance that cannot be covered, and exceeds any sum of real ones.
const FAR: i32 = 1 << 23;
/// With so few boxes, a search takes no longer than doing without one.
const FEW: usize = 4;

#[derive(Clone, Copy)]
struct Target {
    /// The cell of its box.
    owner: u32,
    price: i32,
}

#[derive(Clone, Copy, Default)]
struct Path {
    length: i32,
    previous: u32,
    settled: bool,
}

pub(super) struct Assignment<'a> {
    distances: &'a Distances,
    targets: Vec<Target>,
    trial: Vec<Target>,
    paths: Vec<Path>,
    /// The cost of `targets` or, for a level too large for that, the sum of the distances to the nearest ones.
    total: i64,
    /// For each target, the targets that its box could take at no loss. Empty until it is asked for.
    ties: Vec<Targets>,
}

/// A bit for each target.
type Targets = u128;

fn cost(distance: u16) -> i32 {
    if distance == UNREACHABLE { FAR } else { i32::from(distance) }
}

impl<'a> Assignment<'a> {
    pub(super) fn new(distances: &'a Distances) -> Self {
        Self { distances, targets: Vec::new(), trial: Vec::new(), paths: Vec::new(), total: 0, ties: Vec::new() }
    }

    /// The work of one call of [`Assignment::after`].
    pub(super) fn work(&self) -> usize {
        self.targets.len() / 8
    }

    /// Starts from `boxes`. Those that were there the last time keep their targets, for a start.
    pub(super) fn set<S: Storage>(&mut self, boxes: &Bits<S>) {
        if !self.distances.has_each() {
            self.total = boxes.iter().map(|cell| i64::from(self.distances.nearest[cell])).sum();
            return;
        }
        let mut unplaced = boxes.clone();
        // Prices only ever fall, so now and then they begin again.
        if self.targets.is_empty() || self.targets.iter().any(|target| target.price < -FAR / 4) {
            self.targets = vec![Target { owner: FREE, price: 0 }; boxes.len()];
            self.paths.resize(self.targets.len(), Path::default());
        }
        self.trial.clone_from(&self.targets);
        for target in self.trial.iter_mut().filter(|target| target.owner != FREE) {
            match unplaced.contains(target.owner as usize) {
                true => unplaced.remove(target.owner as usize),
                false => target.owner = FREE,
            }
        }
        unplaced.iter().for_each(|cell| self.place(cell));
        self.targets.clone_from(&self.trial);
        self.total = self.trial_total();
        self.ties.clear();
        self.ties.resize(self.targets.len(), 0);
    }

    /// The bound if the box on `from` were on `to`, unless the boxes could then not each have a target.
    pub(super) fn after(&mut self, from: usize, to: usize) -> Option<u32> {
        if !self.distances.has_each() {
            let change = i64::from(self.distances.nearest[to]) - i64::from(self.distances.nearest[from]);
            return Some((self.total + change).try_into().unwrap_or(u32::MAX / 2));
        }
        let own = self.targets.iter().position(|target| target.owner as usize == from)?;
        let total = match (self.targets.len() > FEW).then(|| self.evident_change(own, from, to)).flatten() {
            Some(change) => self.total + i64::from(change),
            None => {
                self.trial.clone_from(&self.targets);
                self.trial[own].owner = FREE;
                self.place(to);
                self.trial_total()
            }
        };
        (total < FAR.into()).then_some(total as u32)
    }

    /// The change lies between what the prices promise and what keeping the target `own` costs.
    fn evident_change(&mut self, own: usize, from: usize, to: usize) -> Option<i32> {
        let net = |cell: usize| cost(self.distances.from(cell)[own]) - self.targets[own].price;
        let (before, kept, (least, mut reached)) = (net(from), net(to), self.cheapest(to));
        let mut waiting = reached;
        while waiting != 0 && reached >> own & 1 == 0 {
            let taken = waiting.trailing_zeros() as usize;
            if self.ties[taken] == 0 {
                self.ties[taken] = self.cheapest(self.targets[taken].owner as usize).1;
            }
            waiting = waiting & (waiting - 1) | self.ties[taken] & !reached;
            reached |= self.ties[taken];
        }
        if reached >> own & 1 != 0 {
            return Some(least - before);
        }
        // On a grid, the costs of all ways to assign the same boxes differ by even numbers.
        (kept - least <= 2 && self.total + i64::from(kept - before) < FAR.into()).then_some(kept - before)
    }

    /// The least that a target costs a box on `cell` at these prices, and the targets that cost so much.
    #[inline]
    fn cheapest(&self, cell: usize) -> (i32, Targets) {
        let nets = || {
            self.distances.from(cell).iter().zip(&self.targets).map(|(&distance, target)| cost(distance) - target.price)
        };
        let least = nets().min().unwrap_or(0);
        (least, nets().rfold(0, |ties, net| ties << 1 | Targets::from(net == least)))
    }

    fn trial_total(&self) -> i64 {
        let own =
            |(index, target): (usize, &Target)| i64::from(cost(self.distances.from(target.owner as usize)[index]));
        self.trial.iter().enumerate().map(own).sum()
    }

    fn place(&mut self, cell: usize) {
        let (targets, paths) = (&mut self.trial[..], &mut self.paths[..]);
        paths.fill(Path { length: i32::MAX, previous: FREE, settled: false });
        let (mut row, mut via, mut offset) = (self.distances.from(cell), FREE, 0);
        let (mut end, length) = loop {
            let mut nearest = (i32::MAX, true, 0);
            for (index, ((path, target), &distance)) in
                paths.iter_mut().zip(&*targets).zip(row).enumerate().filter(|(_, ((path, _), _))| !path.settled)
            {
                let length = offset + cost(distance) - target.price;
                if length < path.length {
                    (path.length, path.previous) = (length, via);
                }
                nearest = nearest.min((path.length, target.owner != FREE, index));
            }
            let (length, is_taken, index) = nearest;
            if !is_taken {
                break (index, length);
            }
            paths[index].settled = true;
            (row, via) = (self.distances.from(targets[index].owner as usize), index as u32);
            offset = length - (cost(row[index]) - targets[index].price);
        };
        targets
            .iter_mut()
            .zip(&*paths)
            .filter(|(_, path)| path.settled)
            .for_each(|(target, path)| target.price += path.length - length);
        while paths[end].previous != FREE {
            targets[end].owner = targets[paths[end].previous as usize].owner;
            end = paths[end].previous as usize;
        }
        targets[end].owner = cell as u32;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::analysis::bitboard::set::Word;
    use crate::board::{Board, Direction, Tile};
    use crate::solve::maze::{Heading, Maze};
    use crate::solve::meter::{Allowance, Meter};

    fn by_trying_all(distances: &Distances, cells: &[usize], taken: Targets) -> Option<u32> {
        let Some((&cell, others)) = cells.split_first() else { return Some(0) };
        let free = distances
            .from(cell)
            .iter()
            .enumerate()
            .filter(|&(index, &far)| taken >> index & 1 == 0 && far != UNREACHABLE);
        free.filter_map(|(index, &far)| Some(u32::from(far) + by_trying_all(distances, others, taken | 1 << index)?))
            .min()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_bound_is_the_cheapest_assignment(cells in Just(Vec::from_iter(0..49_usize)).prop_shuffle()) {
            let mut board = Board::sketch(&["#########"; 9].join("|"));
            let tiles = [[Tile::Wall; 5], [Tile::Goal; 5], [Tile::Box; 5]].concat().into_iter().chain([Tile::Player]);
            tiles.chain(std::iter::repeat(Tile::Floor)).zip(&cells).for_each(|(tile, cell)| board.row_mut(1 + cell / 7)[1 + cell % 7] = tile);
            let cancel = crate::Cancel::default();
            let maze = Maze::<[Word; 1]>::of(&board, &mut Meter::new(&Allowance::new(None, usize::MAX, &cancel))).unwrap();
            let (grid, distances) = (maze.grid(), maze.distances(Heading::Forward));
            let live = Vec::from_iter(cells.iter().map(|cell| (1 + cell / 7) * grid.stride() + 1 + cell % 7).filter(|&cell| distances.nearest[cell] != UNREACHABLE));
            let mut assignment = Assignment::new(distances);
            for cells in live.windows(5).step_by(2) {
                let boxes = cells.iter().fold(grid.empty(), |boxes, &cell| boxes | &grid.only(cell));
                assignment.set(&boxes);
                for (from, to) in boxes.iter().flat_map(|from| Direction::ALL.map(|way| (from, grid.next(from, way)))).filter(|&(_, to)| !boxes.contains(to)) {
                    let moved = Vec::from_iter(boxes.with_move(from, to).iter());
                    prop_assert_eq!(assignment.after(from, to), by_trying_all(distances, &moved, 0), "\n{}", board);
                }
            }
        }
    }
}
