//! The pushes of a position, and the quick tests that tell a lost one. Lint and search share them.

use super::frozen::BlockedAxes;
use super::pushes::{PushMap, Stances};
use crate::analysis::bitboard::grid::Grid;
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::board::Direction;

/// What is fixed about a closed level whose boxes and goals are equal in number.
pub(crate) struct Detector<S> {
    pub(crate) grid: Grid<S>,
    pub(crate) floor: Bits<S>,
    pub(crate) goals: Bits<S>,
    /// The stances from which a lone box can reach a goal.
    pub(crate) live: Stances<S>,
    pub(crate) blocked_axes: BlockedAxes<S>,
}

impl<S: Storage> Detector<S> {
    pub(crate) fn new(map: &PushMap<'_, S>, goals: &Bits<S>) -> Self {
        let live = map.live(goals);
        Self {
            grid: map.grid.clone(),
            floor: map.open.clone(),
            goals: goals.clone(),
            blocked_axes: map.blocked_axes(&live),
            live,
        }
    }

    /// Where the player can walk from `seeds`.
    #[inline]
    pub(crate) fn reach(&self, seeds: Bits<S>, boxes: &Bits<S>) -> Bits<S> {
        self.grid.flood(seeds, &(&self.floor - boxes))
    }

    /// The reach after one box went from `from` to `to`, given the reach `before`. The player is on `player`.
    #[inline]
    pub(crate) fn reach_after(
        &self,
        before: &Bits<S>,
        boxes: &Bits<S>,
        (from, to): (usize, usize),
        player: usize,
    ) -> Bits<S> {
        let open = &self.floor - boxes;
        let mut seeds = before.clone();
        seeds.insert(from);
        // Unless the box may cut the old reach in two, the flood has little left to do.
        if seeds.contains(to) && !self.grid.is_simple_point(&seeds, to) {
            seeds = self.grid.empty();
        } else {
            seeds.remove(to);
        }
        seeds.insert(player);
        self.grid.flood(seeds, &open)
    }

    /// The boxes that can be pushed `direction` without ending on a dead square.
    #[inline(always)]
    pub(crate) fn pushable(&self, boxes: &Bits<S>, reach: &Bits<S>, direction: Direction) -> Bits<S> {
        let grid = &self.grid;
        let landing = &self.live[direction.opposite() as usize];
        grid.set_of_words(|w| {
            boxes.word(w)
                & grid.neighbours_in(reach, w, direction.opposite())
                & grid.neighbours_in(landing, w, direction)
                & !grid.neighbours_in(boxes, w, direction)
        })
    }

    /// The boxes that can never move again, if the one just put on `moved` may be among them.
    #[inline]
    pub(crate) fn frozen_with(&self, boxes: &Bits<S>, moved: usize) -> Option<Bits<S>> {
        let held = |blocked_axes: &Bits<S>, side: Direction| {
            blocked_axes.contains(moved)
                || boxes.contains(self.grid.next(moved, side))
                || boxes.contains(self.grid.next(moved, side.opposite()))
        };
        (held(&self.blocked_axes.horizontal, Direction::Left) && held(&self.blocked_axes.vertical, Direction::Up))
            .then(|| self.blocked_axes.frozen(&self.grid, boxes))
    }

    /// Whether the box just put on `moved` has frozen some box off its goal.
    #[inline]
    pub(crate) fn freezes(&self, boxes: &Bits<S>, moved: usize) -> bool {
        self.frozen_with(boxes, moved).is_some_and(|frozen| !frozen.is_subset(&self.goals))
    }
}
