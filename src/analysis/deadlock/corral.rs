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

/// When a corral counts as open. Searching on after the player first gets in finds more deadlocks, and
/// takes longer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OpenWhen {
    AnyCellReached,
    AllCellsReached,
}

/// What the search of a corral has shown. Only `Deadlock` is a proof.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CorralResult {
    Deadlock,
    Solvable,
    Unknown,
}

/// A position in the search of a corral, where only the boxes of the fence are left.
#[derive(Clone)]
struct FenceState<S> {
    boxes: Bits<S>,
    reach: Bits<S>,
}

/// The states that are still to be expanded. Those with the fewest unreachable cells come first.
struct OpenList<S> {
    seen: HashSet<(Option<usize>, Bits<S>)>,
    states: Vec<FenceState<S>>,
    /// Costs, each with an index in `states`.
    queue: BinaryHeap<(Reverse<usize>, usize)>,
}

impl<S: Storage> OpenList<S> {
    #[inline]
    fn new() -> Self {
        Self { seen: HashSet::new(), states: Vec::new(), queue: BinaryHeap::new() }
    }

    #[inline(always)]
    fn push_if_new(&mut self, state: FenceState<S>, corral_cells: &Bits<S>) {
        if self.seen.insert((state.reach.first(), state.boxes.clone())) {
            let cost = (corral_cells - &state.reach).len() + 2 * state.boxes.len();
            self.queue.push((Reverse(cost), self.states.len()));
            self.states.push(state);
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<FenceState<S>> {
        self.queue.pop().map(|(_, index)| self.states[index].clone())
    }
}

impl<S: Storage> Detector<S> {
    /// The corral that holds the free cell `seed`, with every box and region that is connected to it.
    pub(crate) fn whole_corral(&self, boxes: &Bits<S>, reach: &Bits<S>, seed: usize) -> Corral<S> {
        let corral_cells = self.grid.flood(self.grid.singleton(seed), &(&self.floor - reach));
        Corral { fence: &corral_cells & boxes, inside: corral_cells - boxes }
    }

    /// Whether the fence can be neither opened nor put on goals, even with all other boxes gone.
    ///
    /// The fence alone is searched, and a box that is pushed clear of the corral is taken away. Any
    /// real solution would show up in that search. It spends `work_left`, and gives up once that is gone.
    pub(crate) fn search_corral(
        &self,
        corral: &Corral<S>,
        reach: &Bits<S>,
        open_when: OpenWhen,
        work_left: &mut usize,
    ) -> CorralResult {
        let Corral { inside, fence } = corral;
        let corral_cells = inside | fence;
        let inner_goals = inside & &self.goals;
        if inner_goals.is_empty() && fence.is_subset(&self.goals) {
            return CorralResult::Solvable;
        }
        let near = self.grid.adjacent(&corral_cells, &self.floor) | &corral_cells;
        // Another box can get onto a goal inside only where the player could.
        let mut reached_inner_goal = false;
        let mut fence_on_goals = fence.is_subset(&self.goals);
        let mut open_list = OpenList::new();
        let mut state = FenceState { boxes: fence.clone(), reach: self.reach(reach.clone(), fence) };
        loop {
            let pushable = each_side(
                #[inline(always)]
                |direction| self.pushable(&state.boxes, &state.reach, direction),
            );
            for (direction, pushable) in Direction::ALL.into_iter().zip(&pushable) {
                for from in pushable.iter() {
                    let Some(left) = work_left.checked_sub(self.grid.words()) else { return CorralResult::Unknown };
                    *work_left = left;
                    let Some(next) = self.push_fence_box(&state, from, direction, &near) else { continue };
                    let on_goals = next.boxes.is_subset(&self.goals);
                    reached_inner_goal = reached_inner_goal || next.reach.intersects(&inner_goals);
                    fence_on_goals = fence_on_goals || on_goals;
                    let is_open = match open_when {
                        OpenWhen::AnyCellReached => next.reach.intersects(inside),
                        OpenWhen::AllCellsReached => (&corral_cells - &next.boxes).is_subset(&next.reach),
                    };
                    if is_open || on_goals && inner_goals.is_subset(&next.boxes) {
                        return CorralResult::Solvable;
                    }
                    open_list.push_if_new(next, &corral_cells);
                }
            }
            if reached_inner_goal && fence_on_goals {
                return CorralResult::Solvable;
            }
            let Some(best) = open_list.pop() else { return CorralResult::Deadlock };
            state = best;
        }
    }

    /// The state after a push, unless that freezes a box. A box that leaves the cells `near` the corral is taken away.
    #[inline(always)]
    fn push_fence_box(
        &self,
        state: &FenceState<S>,
        from: usize,
        direction: Direction,
        near: &Bits<S>,
    ) -> Option<FenceState<S>> {
        let to = self.grid.next(from, direction);
        let mut boxes = state.boxes.clone();
        boxes.remove(from);
        boxes.insert(to);
        if self.freezes(&boxes, to) {
            return None;
        }
        let mut reach = self.reach_after(&state.reach, &boxes, (from, to), from);
        if !near.contains(to) {
            boxes.remove(to);
            reach = self.reach(reach, &boxes);
        }
        Some(FenceState { boxes, reach })
    }

    /// The fence of the PI-corral with the fewest pushes, if there is one.
    ///
    /// In a PI-corral, the first push of any fence box can only go inwards (I), and the player can make all such
    /// pushes now (P). If some box of the fence must move, only these pushes need be searched, and no push is wasted.
    pub(crate) fn pi_corral(&self, boxes: &Bits<S>, reach: &Bits<S>) -> Option<Bits<S>> {
        let grid = &self.grid;
        let unreachable = &self.floor - reach - boxes;
        if unreachable.is_empty() {
            return None;
        }
        // No fence has a box that can be pushed within the player's reach.
        let pushed_within_reach = |direction: Direction| {
            let landings = reach & &self.live[direction.opposite() as usize];
            grid.shifted(reach, direction) & &grid.shifted(&landings, direction.opposite())
        };
        let [up, right, down, left] = each_side(pushed_within_reach);
        let loose = (up | &right | &down | &left) & boxes;
        // A corral that takes in one of these regions is no PI-corral, or no better than that region's own.
        let mut decided = grid.flood(grid.adjacent(&loose, &unreachable), &unreachable);
        let mut untried = &unreachable - &decided;
        let mut best = None::<(usize, Bits<S>)>;
        while let Some(seed) = untried.first() {
            let region = grid.flood(grid.singleton(seed), &unreachable);
            untried -= &region;
            let mut inside = region.clone();
            let mut fence = grid.adjacent(&inside, boxes);
            let mut must_move = true;
            while let Some((pushes, blockers)) = self.first_pushes(&fence, &inside, reach) {
                if blockers.is_empty() {
                    must_move = !fence.is_subset(&self.goals) || inside.intersects(&self.goals);
                    if must_move && best.as_ref().is_none_or(|&(fewest, _)| pushes < fewest) {
                        best = Some((pushes, fence));
                    }
                    break;
                }
                if blockers.intersects(&decided) || blockers.intersects(&loose) {
                    break;
                }
                inside = grid.flood(&blockers & &unreachable | &inside, &unreachable);
                fence = grid.adjacent(&inside, boxes) | &fence | &(blockers & boxes);
            }
            // A fence that need not move may still be part of a larger one that must.
            if must_move {
                decided |= &region;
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
        let mut blockers = grid.empty();
        for direction in Direction::ALL {
            let movable = self.pushable(fence, &outside, direction);
            if movable.is_empty() {
                continue;
            }
            let ready = grid.set_of_words(|w| movable.word(w) & grid.neighbours_in(reach, w, direction.opposite()));
            let player_cells = grid.shifted(&(&movable - &ready), direction.opposite());
            let landings = grid.shifted(&ready, direction);
            if landings.intersects(reach) {
                return None;
            }
            pushes += ready.len();
            blockers = blockers | &player_cells | &(landings - inside);
        }
        Some((pushes, blockers))
    }
}
