//! The least total distance at which each box gets a target of its own: a lower bound on the pushes left.
//!
//! This is the Hungarian method by shortest augmenting paths. After one box has moved, a single
//! path repairs the assignment.

use super::distances::{Distances, UNREACHABLE};
use crate::analysis::bits::{Bits, Storage};

const FREE: u32 = u32::MAX;
/// Stands for a distance that cannot be covered, and exceeds any sum of real ones.
const FAR: i32 = 1 << 23;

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
    /// The sum of the distances to the nearest targets, for a level too large for more.
    nearest: u32,
}

fn cost(distance: u16) -> i32 {
    if distance == UNREACHABLE { FAR } else { i32::from(distance) }
}

impl<'a> Assignment<'a> {
    pub(super) fn new(distances: &'a Distances) -> Self {
        Self { distances, targets: Vec::new(), trial: Vec::new(), paths: Vec::new(), nearest: 0 }
    }

    /// The work of one call of [`Assignment::after`].
    pub(super) fn work(&self) -> usize {
        self.targets.len() / 8
    }

    /// Starts from `boxes`, and returns their bound unless they cannot each have a target.
    pub(super) fn set<S: Storage>(&mut self, boxes: &Bits<S>) -> Option<u32> {
        if !self.distances.has_each() {
            self.nearest =
                boxes.iter().fold(0, |sum: u32, cell| sum.saturating_add(self.distances.nearest[cell].into()));
            return Some(self.nearest);
        }
        self.trial.clear();
        self.trial.resize(boxes.len(), Target { owner: FREE, price: 0 });
        self.paths.resize(self.trial.len(), Path::default());
        boxes.iter().for_each(|cell| self.place(cell));
        self.targets.clone_from(&self.trial);
        self.total()
    }

    /// The bound if the box on `from` were on `to`.
    pub(super) fn after(&mut self, from: usize, to: usize) -> Option<u32> {
        if !self.distances.has_each() {
            return Some(
                self.nearest.saturating_add(self.distances.nearest[to].into())
                    - u32::from(self.distances.nearest[from]),
            );
        }
        self.trial.clone_from(&self.targets);
        self.trial.iter_mut().find(|target| target.owner as usize == from)?.owner = FREE;
        self.place(to);
        self.total()
    }

    fn total(&self) -> Option<u32> {
        let total: i32 = self
            .trial
            .iter()
            .enumerate()
            .map(|(index, target)| cost(self.distances.from(target.owner as usize)[index]))
            .sum();
        (total < FAR).then_some(total as u32)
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
