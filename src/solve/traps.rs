//! The dearer deadlock tests, run only on a position that is about to be expanded, and remembered.
//!
//! Each such position gets a short search of the corrals that its last push touched. For a share of
//! the time, positions are also probed: all their corrals are searched, and further each time that
//! one turns up again. A corral that a probe finds sealed is cut down to the boxes that matter, and
//! rules out every position that has them.

use hashbrown::HashMap;

use super::maze::Maze;
use super::meter::{Halt, Meter};
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::analysis::deadlock::pushes::PushMap;
use crate::analysis::{Corral, Opening, Seal};

/// The pushes that are tried on one fence at first. Searching further prunes too little for its time.
const QUICK_PUSHES: usize = 30;
/// The pushes that a probe tries on a fence, for each time that probes have met it.
const PROBE_PUSHES: usize = 200;
/// Probes take one part in so many of a strategy's work.
const PROBE_SHARE: usize = 5;
/// One search of a probe takes at most one part in so many of the work so far, since it does not look at the clock.
const LONGEST_PROBE: usize = 50;

/// Some cells, and the least number of boxes that must stand on them.
type Need<S> = (Bits<S>, usize);

/// All that it depends on whether a corral is sealed. Another corral with this key may be taken for open in error.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Fence<S> {
    boxes: Bits<S>,
    inner_goals: Bits<S>,
    /// The first cell of the region that the player has with no other box.
    player: Option<usize>,
}

/// Boxes that lose if the player is within `reach`, and no other box is on one of `inner_goals` already.
struct Pattern<S> {
    boxes: Bits<S>,
    inner_goals: Bits<S>,
    reach: Bits<S>,
}

pub(super) struct Traps<'a, S> {
    maze: &'a Maze<S>,
    /// For each set of boxes frozen on goals, what the other goals need.
    needs: HashMap<Bits<S>, Vec<Need<S>>>,
    /// What is known of each fence, and how often probes have met it.
    fences: HashMap<Fence<S>, (Seal, u32)>,
    /// For each cell, some of the patterns with a box on it. Each is listed once.
    patterns: Vec<Vec<Pattern<S>>>,
    longest_search: usize,
    /// Holds the memory of all this, which outlasts any one strategy.
    kept: Meter<'a>,
}

impl<'a, S: Storage> Traps<'a, S> {
    pub(super) fn new(maze: &'a Maze<S>, kept: Meter<'a>) -> Self {
        Self { maze, needs: HashMap::new(), fences: HashMap::new(), patterns: Vec::new(), longest_search: 0, kept }
    }

    /// Whether the position has a pattern that a probe has found.
    pub(super) fn is_known_lost(&self, boxes: &Bits<S>, player: usize) -> bool {
        let fits = |pattern: &Pattern<S>| {
            pattern.boxes.is_subset(boxes) && pattern.reach.contains(player) && !pattern.inner_goals.intersects(boxes)
        };
        !self.patterns.is_empty() && boxes.iter().any(|cell| self.patterns[cell].iter().any(fits))
    }

    /// Whether the position is lost, now that a box has been pushed onto `moved`.
    pub(super) fn is_lost(
        &mut self,
        boxes: &Bits<S>,
        reach: &Bits<S>,
        moved: usize,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Halt> {
        let detector = &self.maze.detector;
        let frozen = detector.anchors.frozen(&detector.grid, boxes);
        Ok(!frozen.is_subset(&detector.goals)
            || reach.first().is_some_and(|player| self.is_known_lost(boxes, player))
            || self.starves_goals(boxes, frozen, meter)?
            || self.seals_corral(boxes, reach, moved, meter)?)
    }

    /// With the frozen boxes as walls, goals that draw on the same cells need as many boxes there.
    fn starves_goals(&mut self, boxes: &Bits<S>, frozen: Bits<S>, meter: &mut Meter<'_>) -> Result<bool, Halt> {
        const MOST_GOALS: usize = 100;
        let (grid, detector) = (self.maze.grid(), &self.maze.detector);
        if !self.needs.contains_key(&frozen) {
            let (open, goals) = (&detector.floor - &frozen, &detector.goals - &frozen);
            let map = PushMap::exact(grid, &open);
            let mut sources: Vec<Bits<S>> = Vec::new();
            for goal in goals.iter().take(MOST_GOALS) {
                meter.spend(8 * grid.words())?;
                sources.push(map.catchment(&grid.only(goal)));
            }
            let mut needs = vec![(map.catchment(&goals), goals.len())];
            for cells in &sources {
                if needs.iter().all(|(known, _)| known != cells) {
                    needs.push((cells.clone(), sources.iter().filter(|other| other.is_subset(cells)).count()));
                }
            }
            self.kept.claim((needs.capacity() + 3) * (grid.set_bytes() + 16))?;
            self.needs.insert(frozen.clone(), needs);
        }
        Ok(self.needs[&frozen].iter().any(|(cells, needed)| (cells & boxes).len() < *needed))
    }

    /// For each region of `shut` that has one of `seeds`: its corral with the nearest boxes, then with all that hang together.
    fn corrals(
        &self,
        boxes: &Bits<S>,
        reach: &Bits<S>,
        shut: &Bits<S>,
        mut seeds: Bits<S>,
    ) -> impl Iterator<Item = Corral<S>> + use<'a, S> {
        let (grid, detector) = (self.maze.grid(), &self.maze.detector);
        let (boxes, reach, shut) = (boxes.clone(), reach.clone(), shut.clone());
        let pairs = std::iter::from_fn(move || {
            let seed = seeds.first()?;
            let inside = grid.flood(grid.only(seed), &shut);
            seeds -= &inside;
            let near = grid.beside(&inside, &boxes);
            let close = Corral { fence: grid.beside(&near, &boxes) | &near, inside };
            let whole = Some(detector.whole_corral(&boxes, &reach, seed)).filter(|whole| whole.fence != close.fence);
            Some([Some(close), whole])
        });
        pairs.flatten().flatten()
    }

    fn seals_corral(
        &mut self,
        boxes: &Bits<S>,
        reach: &Bits<S>,
        moved: usize,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Halt> {
        let (grid, detector) = (self.maze.grid(), &self.maze.detector);
        let shut = &detector.floor - reach - boxes;
        // The regions that the moved box fences, alone or through the boxes next to it.
        let cluster = grid.beside(&grid.only(moved), boxes) | &grid.only(moved);
        for corral in self.corrals(boxes, reach, &shut, grid.beside(&cluster, &shut)) {
            let reach = detector.reach(reach.clone(), &corral.fence);
            let key = self.key(&corral, &reach);
            let seal = match self.fences.get(&key) {
                Some(&(seal, _)) => seal,
                None => {
                    let seal = self.search(&corral, &reach, QUICK_PUSHES, meter)?;
                    self.entry(key)?.0 = seal;
                    seal
                }
            };
            if seal == Seal::Sealed {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn key(&self, corral: &Corral<S>, reach: &Bits<S>) -> Fence<S> {
        Fence {
            boxes: corral.fence.clone(),
            inner_goals: &corral.inside & &self.maze.detector.goals,
            player: reach.first(),
        }
    }

    fn entry(&mut self, key: Fence<S>) -> Result<&mut (Seal, u32), Halt> {
        if !self.fences.contains_key(&key) {
            self.kept.claim(5 * (self.maze.grid().set_bytes() + 16))?;
        }
        Ok(self.fences.entry(key).or_insert((Seal::Unknown, 0)))
    }

    fn search(
        &mut self,
        corral: &Corral<S>,
        reach: &Bits<S>,
        pushes: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Seal, Halt> {
        let (detector, grid) = (&self.maze.detector, self.maze.grid());
        self.kept.claim(pushes.saturating_sub(self.longest_search) * 4 * grid.set_bytes())?;
        self.longest_search = self.longest_search.max(pushes);
        let mut budget = pushes * grid.words();
        let seal = detector.seal(corral, reach, Opening::Whole, &mut budget);
        meter.spend(2 * (pushes * grid.words() - budget))?;
        Ok(seal)
    }

    /// Looks deeper for a loss, unless that has had its share of the work of `meter`.
    pub(super) fn probe(&mut self, boxes: &Bits<S>, reach: &Bits<S>, meter: &mut Meter<'_>) -> Result<bool, Halt> {
        meter.on_the_side(PROBE_SHARE, |meter| {
            let (grid, detector) = (self.maze.grid(), &self.maze.detector);
            let (shut, frozen) = (&detector.floor - reach - boxes, detector.anchors.frozen(grid, boxes));
            let all =
                Corral { fence: grid.flood(shut.clone(), &(&detector.floor - reach)) & boxes, inside: shut.clone() };
            for mut corral in self.corrals(boxes, reach, &shut, shut.clone()).chain([all]) {
                meter.spend(6 * grid.words())?;
                corral.fence |= &frozen;
                if self.probe_corral(corral, reach, meter)? {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }

    fn probe_corral(&mut self, corral: Corral<S>, reach: &Bits<S>, meter: &mut Meter<'_>) -> Result<bool, Halt> {
        let own_reach = self.maze.detector.reach(reach.clone(), &corral.fence);
        let key = self.key(&corral, &own_reach);
        let most = (meter.work() / LONGEST_PROBE / self.maze.grid().words()).max(QUICK_PUSHES);
        let (seal, meetings) = self.entry(key.clone())?;
        *meetings = meetings.saturating_add(1);
        // Doubling keeps all the searches of a fence within a fixed cost for each meeting.
        if *seal == Seal::Open || !meetings.is_power_of_two() {
            return Ok(*seal == Seal::Sealed);
        }
        let pushes = (*meetings as usize).saturating_mul(PROBE_PUSHES).min(most);
        let seal = if *seal == Seal::Sealed { Seal::Sealed } else { self.search(&corral, &own_reach, pushes, meter)? };
        self.entry(key)?.0 = seal;
        if seal == Seal::Sealed {
            self.learn(corral, reach, pushes, meter)?;
        }
        Ok(seal == Seal::Sealed)
    }

    /// Keeps a sealed corral as a pattern, without the boxes that it is sealed without.
    fn learn(&mut self, corral: Corral<S>, reach: &Bits<S>, pushes: usize, meter: &mut Meter<'_>) -> Result<(), Halt> {
        let (grid, detector) = (self.maze.grid(), &self.maze.detector);
        let (other_goals, mut least) = (&detector.goals - &corral.inside, corral);
        for cell in least.fence.clone().iter() {
            meter.spend(2 * grid.words())?;
            let fence = &least.fence - &grid.only(cell);
            let reach = detector.reach(reach.clone(), &fence);
            let smaller = Corral { inside: detector.reach(&least.inside - &reach, &fence) - &other_goals, fence };
            if !smaller.inside.is_empty() && self.search(&smaller, &reach, pushes, meter)? == Seal::Sealed {
                least = smaller;
            }
        }
        let (boxes, inner_goals) = (least.fence, least.inside & &detector.goals);
        self.kept.claim(6 * grid.set_bytes() + (grid.size() - self.patterns.len()) * size_of::<Vec<Pattern<S>>>())?;
        self.patterns.resize_with(grid.size(), Vec::new);
        // Listed under a cell that seldom has a box, it is seldom looked at.
        let is_common = |cell| self.maze.start.boxes.contains(cell) || detector.goals.contains(cell);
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
    use crate::analysis::bitboard::set::Word;
    use crate::board::{Board, Direction, Tile};
    use crate::solve::Cancel;
    use crate::solve::maze::{Heading, played_part};
    use crate::solve::meter::Allowance;

    type Small = [Word; 1];

    /// Every position that moves with `heading` lead to, with its player's reach and the box that moved last.
    fn positions(maze: &Maze<Small>, heading: Heading) -> Vec<(Bits<Small>, Bits<Small>, usize)> {
        let (mut found, mut seen, mut waiting) = (Vec::new(), HashSet::new(), maze.roots(heading).to_vec());
        while let Some(state) = waiting.pop() {
            let reach = maze.reach(&state);
            for way in Direction::ALL {
                for from in maze.movable(heading, &state.boxes, &reach, way).iter() {
                    let next = maze.moved(heading, &state.boxes, from, way);
                    if seen.insert((next.boxes.clone(), maze.reach(&next))) {
                        found.push((next.boxes.clone(), maze.reach(&next), maze.grid().next(from, way)));
                        waiting.push(next);
                    }
                }
            }
        }
        found
    }

    /// What is learnt from one position is applied to all the others, so each level has one set of traps.
    #[test]
    fn no_position_that_can_be_won_is_trapped() {
        let (mut runner, cancel) = (proptest::test_runner::TestRunner::deterministic(), Cancel::default());
        let allowance = Allowance::new(None, usize::MAX, &cancel);
        let cells = Just(Vec::from_iter(0..30_usize)).prop_shuffle();
        let (mut winnable, mut patterns) = (0, 0);
        for _ in 0..100 {
            let cells = cells.new_tree(&mut runner).unwrap().current();
            let mut board = Board::sketch("########|#------#|#------#|#------#|#------#|#------#|########");
            let tiles = [[Tile::Wall; 5], [Tile::BoxOnGoal; 5]].concat().into_iter().chain([Tile::Player]);
            tiles.zip(cells).for_each(|(tile, cell)| board.row_mut(1 + cell / 6)[1 + cell % 6] = tile);
            let mut meter = Meter::new(&allowance);
            let maze = Maze::<Small>::of(&played_part(&board), &mut meter).unwrap();
            let (mut traps, won) = (Traps::new(&maze, Meter::new(&allowance)), positions(&maze, Heading::Backward));
            for (boxes, reach, moved) in positions(&maze, Heading::Forward) {
                traps.is_lost(&boxes, &reach, moved, &mut meter).unwrap();
                meter.spend(1000).unwrap();
                traps.probe(&boxes, &reach, &mut meter).unwrap();
            }
            for (boxes, reach, moved) in &won {
                let is_lost = traps.is_lost(boxes, reach, *moved, &mut meter).unwrap();
                assert!(!is_lost && !traps.probe(boxes, reach, &mut meter).unwrap(), "{boxes:?} in\n{board}");
            }
            (winnable, patterns) = (winnable + won.len(), patterns + traps.patterns.iter().flatten().count());
        }
        assert!(winnable > 10_000 && patterns > 500, "{winnable} positions, {patterns} patterns");
    }
}
