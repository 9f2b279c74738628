//! Corrals: regions that boxes fence off from the player.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashSet;

use super::detector::Detector;
use super::pushes::each_side;
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::board::Direction;

/// Free cells that the player cannot reach, with the boxes that are taken to fence them.
pub(crate) struct Corral<S> {
    pub(crate) inside: Bits<S>,
    pub(crate) fence: Bits<S>,
}

/// When a corral counts as open. To look on past a first gap finds more deadlocks, and takes longer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Opening {
    Any,
    Whole,
}

/// What the search of a corral has shown. Only `Sealed` is a proof.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Seal {
    Sealed,
    Open,
    Unknown,
}

impl<S: Storage> Detector<S> {
    /// The corral that holds the free cell `seed`, with every box and region that hangs together with it.
    pub(crate) fn whole_corral(&self, boxes: &Bits<S>, reach: &Bits<S>, seed: usize) -> Corral<S> {
        let zone = self.grid.flood(self.grid.singleton(seed), &(&self.floor - reach));
        Corral { fence: &zone & boxes, inside: zone - boxes }
    }

    /// Whether the fence can be neither opened nor put on goals, even with all other boxes gone.
    ///
    /// The fence alone is searched, and a box that is pushed clear of the corral is taken away. Any
    /// real solution would show up in that search. It spends `budget`, and gives up once that is gone.
    pub(crate) fn seal(&self, corral: &Corral<S>, reach: &Bits<S>, opening: Opening, budget: &mut usize) -> Seal {
        let Corral { inside, fence } = corral;
        let grid = &self.grid;
        let zone = inside | fence;
        let inner_goals = inside & &self.goals;
        if inner_goals.is_empty() && fence.is_subset(&self.goals) {
            return Seal::Open;
        }
        let near = grid.adjacent(&zone, &self.floor) | &zone;
        // Another box can get onto a goal inside only where the player could.
        let mut breached = false;
        let mut parked = false;
        let mut seen = HashSet::new();
        let mut positions = Vec::new();
        let mut waiting = BinaryHeap::new();
        let mut boxes = fence.clone();
        let mut reach = self.reach(reach.clone(), fence);
        loop {
            let pushable = each_side(
                #[inline(always)]
                |way| self.pushable(&boxes, &reach, way),
            );
            for (way, pushable) in Direction::ALL.into_iter().zip(&pushable) {
                for from in pushable.iter() {
                    let Some(left) = budget.checked_sub(grid.words()) else { return Seal::Unknown };
                    *budget = left;
                    let mut next = boxes.clone();
                    let to = grid.next(from, way);
                    next.remove(from);
                    next.insert(to);
                    if self.freezes(&next, to) {
                        continue;
                    }
                    let mut next_reach = self.reach_after(&reach, &next, (from, to), from);
                    if !near.contains(to) {
                        next.remove(to);
                        next_reach = self.reach(next_reach, &next);
                    }
                    let on_goals = next.is_subset(&self.goals);
                    breached = breached || next_reach.intersects(&inner_goals);
                    parked = parked || on_goals;
                    let is_open = if opening == Opening::Any {
                        next_reach.intersects(inside)
                    } else {
                        (&zone - &next).is_subset(&next_reach)
                    };
                    if is_open || on_goals && inner_goals.is_subset(&next) {
                        return Seal::Open;
                    }
                    if seen.insert((next_reach.first(), next.clone())) {
                        // The position that leaves least shut off is the likeliest way out.
                        waiting.push((Reverse((&zone - &next_reach).len() + 2 * next.len()), positions.len()));
                        positions.push((next, next_reach));
                    }
                }
            }
            if breached && (parked || fence.is_subset(&self.goals)) {
                return Seal::Open;
            }
            let Some((_, best)) = waiting.pop() else { return Seal::Sealed };
            (boxes, reach) = positions[best].clone();
        }
    }

    /// The boxes of which one may as well be pushed next, if that is fewer than all.
    ///
    /// Where some box of a fence must move, its first push can only go into the corral, and the
    /// player can make all such pushes now, making one first spoils no solution and costs no push.
    pub(crate) fn pi_corral(&self, boxes: &Bits<S>, reach: &Bits<S>) -> Option<Bits<S>> {
        let grid = &self.grid;
        let shut = &self.floor - reach - boxes;
        let mut untried = shut.clone();
        let mut best = None::<(usize, Bits<S>)>;
        while let Some(seed) = untried.first() {
            let mut inside = grid.flood(grid.singleton(seed), &shut);
            untried -= &inside;
            let mut fence = grid.adjacent(&inside, boxes);
            while let Some((pushes, hindrances)) = self.first_pushes(&fence, &inside, reach) {
                if hindrances.is_empty() {
                    let must_move = !fence.is_subset(&self.goals) || inside.intersects(&self.goals);
                    if must_move && best.as_ref().is_none_or(|&(fewest, _)| pushes < fewest) {
                        best = Some((pushes, fence));
                    }
                    break;
                }
                inside = grid.flood(&hindrances & &shut | &inside, &shut);
                fence = grid.adjacent(&inside, boxes) | &fence | &(hindrances & boxes);
            }
        }
        best.map(|(_, fence)| fence)
    }

    /// Counts the pushes that could be the first of any fence box, and finds the cells beyond the
    /// corral that keep some of them from being made now. `None` if one can be made and leads out.
    fn first_pushes(&self, fence: &Bits<S>, inside: &Bits<S>, reach: &Bits<S>) -> Option<(usize, Bits<S>)> {
        let grid = &self.grid;
        let outside = &self.floor - inside - fence;
        let mut pushes = 0;
        let mut hindrances = grid.empty();
        for way in Direction::ALL {
            let movable = self.pushable(fence, &outside, way);
            if movable.is_empty() {
                continue;
            }
            let ready = grid.set_of_words(|w| movable.word(w) & grid.neighbours_in(reach, w, way.opposite()));
            let stands = grid.shifted(&(&movable - &ready), way.opposite());
            let landings = grid.shifted(&ready, way);
            if landings.intersects(reach) {
                return None;
            }
            pushes += ready.len();
            hindrances = hindrances | &stands | &(landings - inside);
        }
        Some((pushes, hindrances))
    }
}
