//! The deadlock cache: expensive deadlock tests, run only on positions about to be expanded, and their results.
//!
//! Each pushed position gets a short search of the corrals next to its last push. A share of the work
//! also goes to probes, which search all corrals of a position, and deeper each time one recurs.
//! A corral deadlock that a probe finds is minimized and stored as a deadlock pattern.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::hall::HallConditions;
use super::pulls;
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::analysis::{Corral, CorralResult, OpenWhen};
use crate::solve::budget::{Budget, StopReason};
use crate::solve::problem::{Heading, SearchProblem};

/// The pushes that the first search of a corral tries. Searching further prunes too little for its time.
const QUICK_PUSHES: usize = 30;
/// The pushes that a probe tries on a corral, for each time that probes have visited it.
const PROBE_PUSHES: usize = 200;
/// Probes may take a fifth of a strategy's work.
const PROBE_WORK_DIVISOR: u64 = 5;
/// One corral search may take a fiftieth of the work so far, since it cannot be interrupted.
const CORRAL_WORK_DIVISOR: u64 = 50;

/// The cache key of a corral. Two corrals can share one, which may miss a deadlock but never invents one.
#[derive(Clone, PartialEq, Eq, Hash)]
struct CorralKey<S> {
    boxes: Bits<S>,
    inner_goals: Bits<S>,
    /// The player's normalized cell, with only the fence boxes on the board.
    player: Option<usize>,
}

/// A deadlock pattern. It matches if the player is within `reach` and no box is on `inner_goals`.
struct Pattern<S> {
    boxes: Bits<S>,
    inner_goals: Bits<S>,
    reach: Bits<S>,
}

pub(crate) struct DeadlockCache<'a, S> {
    problem: &'a SearchProblem<S>,
    /// For each heading and each set of boxes frozen on its targets, the conditions for filling the other targets.
    hall_conditions: [HashMap<Bits<S>, HallConditions<S>>; 2],
    /// The result for each corral, and how often probes have visited it.
    results: HashMap<CorralKey<S>, (CorralResult, u32)>,
    /// The patterns, each indexed by the cell of one of its boxes.
    patterns: Vec<Vec<Pattern<S>>>,
    /// The most pushes of any corral search so far, for which memory has been claimed.
    longest_search: usize,
    /// Accounts for the cache's memory, which outlives any one strategy.
    memory: Budget<'a>,
}

impl<'a, S: Storage> DeadlockCache<'a, S> {
    pub(crate) fn new(problem: &'a SearchProblem<S>, memory: Budget<'a>) -> Self {
        Self {
            problem,
            hall_conditions: Default::default(),
            results: HashMap::new(),
            patterns: Vec::new(),
            longest_search: 0,
            memory,
        }
    }

    /// Whether the position matches a learned deadlock pattern.
    pub(crate) fn matches_pattern(&self, boxes: &Bits<S>, player: usize) -> bool {
        let matches = |pattern: &Pattern<S>| {
            pattern.boxes.is_subset(boxes) && pattern.reach.contains(player) && !pattern.inner_goals.intersects(boxes)
        };
        !self.patterns.is_empty() && boxes.iter().any(|cell| self.patterns[cell].iter().any(matches))
    }

    /// Whether the position is a deadlock, now that a box has been moved onto `moved`.
    pub(crate) fn is_deadlock(
        &mut self,
        heading: Heading,
        boxes: &Bits<S>,
        reach: &Bits<S>,
        moved: usize,
        budget: &mut Budget<'_>,
    ) -> Result<bool, StopReason> {
        let problem = self.problem;
        if heading == Heading::Backward {
            let frozen = pulls::frozen(problem, &(boxes & &problem.start.boxes));
            return self.has_hall_violation(heading, boxes, frozen, budget);
        }
        let frozen = problem.detector.blocked_axes.frozen(problem.grid(), boxes);
        Ok(!frozen.is_subset(&problem.detector.goals)
            || reach.first().is_some_and(|player| self.matches_pattern(boxes, player))
            || self.has_hall_violation(heading, boxes, frozen, budget)?
            || self.has_corral_deadlock(boxes, reach, moved, budget)?)
    }

    fn has_hall_violation(
        &mut self,
        heading: Heading,
        boxes: &Bits<S>,
        frozen: Bits<S>,
        budget: &mut Budget<'_>,
    ) -> Result<bool, StopReason> {
        let conditions = match self.hall_conditions[heading as usize].entry(frozen) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let conditions = HallConditions::of(self.problem, heading, place.key(), budget)?;
                self.memory.claim((conditions.capacity() + 3) * (self.problem.grid().bytes_per_set() + 16))?;
                place.insert(conditions)
            }
        };
        Ok(conditions.are_violated_by(boxes))
    }

    /// Two corrals for each region of `unreachable` that holds one of `seeds`: one fenced by the
    /// nearby boxes, and one that includes all connected boxes and regions.
    fn corrals(
        &self,
        boxes: &Bits<S>,
        reach: &Bits<S>,
        unreachable: &Bits<S>,
        mut seeds: Bits<S>,
    ) -> impl Iterator<Item = Corral<S>> + use<'a, S> {
        let grid = self.problem.grid();
        let detector = &self.problem.detector;
        let boxes = boxes.clone();
        let reach = reach.clone();
        let unreachable = unreachable.clone();
        let pairs = std::iter::from_fn(move || {
            let seed = seeds.first()?;
            let inside = grid.flood(grid.singleton(seed), &unreachable);
            seeds -= &inside;
            let near = grid.adjacent(&inside, &boxes);
            let local = Corral { fence: grid.adjacent(&near, &boxes) | &near, inside };
            let whole = Some(detector.whole_corral(&boxes, &reach, seed)).filter(|whole| whole.fence != local.fence);
            Some([Some(local), whole])
        });
        pairs.flatten().flatten()
    }

    /// Whether a short search proves a deadlock in a corral next to the box on `moved`.
    fn has_corral_deadlock(
        &mut self,
        boxes: &Bits<S>,
        reach: &Bits<S>,
        moved: usize,
        budget: &mut Budget<'_>,
    ) -> Result<bool, StopReason> {
        let grid = self.problem.grid();
        let detector = &self.problem.detector;
        let unreachable = &detector.floor - reach - boxes;
        // The regions that the moved box fences, alone or through the boxes next to it.
        let cluster = grid.adjacent(&grid.singleton(moved), boxes) | &grid.singleton(moved);
        for corral in self.corrals(boxes, reach, &unreachable, grid.adjacent(&cluster, &unreachable)) {
            let reach = detector.reach(reach.clone(), &corral.fence);
            let key = self.key(&corral, &reach);
            let result = match self.results.get(&key) {
                Some(&(result, _)) => result,
                None => {
                    let result = self.search(&corral, &reach, QUICK_PUSHES, budget)?;
                    self.entry(key)?.0 = result;
                    result
                }
            };
            if result == CorralResult::Deadlock {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn key(&self, corral: &Corral<S>, reach: &Bits<S>) -> CorralKey<S> {
        CorralKey {
            boxes: corral.fence.clone(),
            inner_goals: &corral.inside & &self.problem.detector.goals,
            player: reach.first(),
        }
    }

    fn entry(&mut self, key: CorralKey<S>) -> Result<&mut (CorralResult, u32), StopReason> {
        if !self.results.contains_key(&key) {
            self.memory.claim(5 * (self.problem.grid().bytes_per_set() + 16))?;
        }
        Ok(self.results.entry(key).or_insert((CorralResult::Unknown, 0)))
    }

    fn search(
        &mut self,
        corral: &Corral<S>,
        reach: &Bits<S>,
        pushes: usize,
        budget: &mut Budget<'_>,
    ) -> Result<CorralResult, StopReason> {
        let detector = &self.problem.detector;
        let grid = self.problem.grid();
        self.memory.claim(pushes.saturating_sub(self.longest_search) * 4 * grid.bytes_per_set())?;
        self.longest_search = self.longest_search.max(pushes);
        let mut work_left = pushes * grid.words();
        let result = detector.search_corral(corral, reach, OpenWhen::AllCellsReached, &mut work_left);
        budget.spend(2 * (pushes * grid.words() - work_left))?;
        Ok(result)
    }

    /// Searches every corral for a deadlock, unless probes have used up their share of `budget`.
    pub(crate) fn probe(
        &mut self,
        boxes: &Bits<S>,
        reach: &Bits<S>,
        budget: &mut Budget<'_>,
    ) -> Result<bool, StopReason> {
        budget.run_optional(PROBE_WORK_DIVISOR, |budget| {
            let grid = self.problem.grid();
            let detector = &self.problem.detector;
            let unreachable = &detector.floor - reach - boxes;
            let frozen = detector.blocked_axes.frozen(grid, boxes);
            let all = Corral {
                fence: grid.flood(unreachable.clone(), &(&detector.floor - reach)) & boxes,
                inside: unreachable.clone(),
            };
            for mut corral in self.corrals(boxes, reach, &unreachable, unreachable.clone()).chain([all]) {
                budget.spend(6 * grid.words())?;
                corral.fence |= &frozen;
                if self.probe_corral(corral, reach, budget)? {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }

    fn probe_corral(
        &mut self,
        corral: Corral<S>,
        reach: &Bits<S>,
        budget: &mut Budget<'_>,
    ) -> Result<bool, StopReason> {
        let own_reach = self.problem.detector.reach(reach.clone(), &corral.fence);
        let key = self.key(&corral, &own_reach);
        let most_work = usize::try_from(budget.work() / CORRAL_WORK_DIVISOR).unwrap_or(usize::MAX);
        let most = (most_work / self.problem.grid().words()).max(QUICK_PUSHES);
        let (result, visits) = self.entry(key.clone())?;
        *visits = visits.saturating_add(1);
        // Searching only when the count doubles keeps the amortized cost of a visit constant.
        if *result == CorralResult::Solvable || !visits.is_power_of_two() {
            return Ok(*result == CorralResult::Deadlock);
        }
        let pushes = (*visits as usize).saturating_mul(PROBE_PUSHES).min(most);
        let result = if *result == CorralResult::Deadlock {
            CorralResult::Deadlock
        } else {
            self.search(&corral, &own_reach, pushes, budget)?
        };
        self.entry(key)?.0 = result;
        if result == CorralResult::Deadlock {
            let minimal = self.minimize(corral, reach, pushes, budget)?;
            self.learn(minimal, reach)?;
        }
        Ok(result == CorralResult::Deadlock)
    }

    /// Drops each box that the deadlock of `corral` does not need.
    fn minimize(
        &mut self,
        corral: Corral<S>,
        reach: &Bits<S>,
        pushes: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Corral<S>, StopReason> {
        let grid = self.problem.grid();
        let detector = &self.problem.detector;
        let other_goals = &detector.goals - &corral.inside;
        let mut smallest = corral;
        for cell in smallest.fence.clone().iter() {
            budget.spend(2 * grid.words())?;
            let fence = &smallest.fence - &grid.singleton(cell);
            let reach = detector.reach(reach.clone(), &fence);
            let smaller = Corral { inside: detector.reach(&smallest.inside - &reach, &fence) - &other_goals, fence };
            if !smaller.inside.is_empty() && self.search(&smaller, &reach, pushes, budget)? == CorralResult::Deadlock {
                smallest = smaller;
            }
        }
        Ok(smallest)
    }

    /// Stores a deadlocked corral as a pattern.
    fn learn(&mut self, corral: Corral<S>, reach: &Bits<S>) -> Result<(), StopReason> {
        let grid = self.problem.grid();
        let detector = &self.problem.detector;
        let boxes = corral.fence;
        let inner_goals = corral.inside & &detector.goals;
        self.memory
            .claim(6 * grid.bytes_per_set() + (grid.size() - self.patterns.len()) * size_of::<Vec<Pattern<S>>>())?;
        self.patterns.resize_with(grid.size(), Vec::new);
        // Indexing by a cell that seldom has a box keeps look-ups cheap.
        let is_common = |cell| self.problem.start.boxes.contains(cell) || detector.goals.contains(cell);
        if let Some(cell) = boxes.iter().min_by_key(|&cell| (is_common(cell), self.patterns[cell].len())) {
            self.patterns[cell].push(Pattern { reach: detector.reach(reach.clone(), &boxes), boxes, inner_goals });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;
    use proptest::strategy::ValueTree;

    use super::*;
    use crate::analysis::playable_area;
    use crate::board::{Board, Direction, Tile};
    use crate::solve::budget::SearchLimits;

    type Small = [u128; 1];

    /// Every position that moves with `heading` lead to, with its player's reach and the box that moved last.
    fn positions(problem: &SearchProblem<Small>, heading: Heading) -> Vec<(Bits<Small>, Bits<Small>, usize)> {
        let mut found = Vec::new();
        let mut seen = HashSet::new();
        let mut waiting: Vec<_> = problem.roots(heading).collect();
        while let Some(state) = waiting.pop() {
            let reach = problem.reach(&state);
            for direction in Direction::ALL {
                for from in problem.movable(heading, &state.boxes, &reach, direction).iter() {
                    let next = problem.moved(heading, &state.boxes, from, direction);
                    if seen.insert((next.boxes.clone(), problem.reach(&next))) {
                        found.push((next.boxes.clone(), problem.reach(&next), problem.grid().next(from, direction)));
                        waiting.push(next);
                    }
                }
            }
        }
        found
    }

    /// Each level has one cache, so that what is learned from one position is applied to all the others.
    #[test]
    fn no_position_that_can_be_won_or_reached_is_called_a_deadlock() {
        let mut runner = proptest::test_runner::TestRunner::deterministic();
        let limits = SearchLimits::unlimited();
        let cells = Just((0..30).collect::<Vec<usize>>()).prop_shuffle();
        let mut winnable = 0;
        let mut patterns = 0;
        for _ in 0..100 {
            let cells = cells.new_tree(&mut runner).unwrap().current();
            let mut board = Board::sketch("########|#------#|#------#|#------#|#------#|#------#|########");
            let tiles = [[Tile::Wall; 5], [Tile::BoxOnGoal; 5]].concat().into_iter().chain([Tile::Player]);
            for (tile, cell) in tiles.zip(cells) {
                board.row_mut(1 + cell / 6)[1 + cell % 6] = tile;
            }
            let mut budget = Budget::new(&limits);
            let problem = SearchProblem::<Small>::of(&playable_area(&board), &mut budget).unwrap();
            let mut deadlocks = DeadlockCache::new(&problem, Budget::new(&limits));
            let won = positions(&problem, Heading::Backward);
            for (boxes, reach, moved) in positions(&problem, Heading::Forward) {
                let is_cut = deadlocks.is_deadlock(Heading::Backward, &boxes, &reach, moved, &mut budget).unwrap();
                assert!(!is_cut, "{boxes:?} can be reached in\n{board}");
                deadlocks.is_deadlock(Heading::Forward, &boxes, &reach, moved, &mut budget).unwrap();
                budget.spend(1000).unwrap();
                deadlocks.probe(&boxes, &reach, &mut budget).unwrap();
            }
            for (boxes, reach, moved) in &won {
                let is_deadlock = deadlocks.is_deadlock(Heading::Forward, boxes, reach, *moved, &mut budget).unwrap();
                assert!(!is_deadlock && !deadlocks.probe(boxes, reach, &mut budget).unwrap(), "{boxes:?} in\n{board}");
            }
            winnable += won.len();
            patterns += deadlocks.patterns.iter().flatten().count();
        }
        assert!(winnable > 10_000 && patterns > 500, "{winnable} positions, {patterns} patterns");
    }
}
