//! The dearer deadlock tests, run only on a position that is about to be expanded, and remembered.

use hashbrown::HashMap;

use super::maze::Maze;
use super::meter::{Halt, Meter};
use crate::analysis::bits::{Bits, Storage};
use crate::analysis::pushes::{PushMap, cells_of};
use crate::analysis::{Corral, Opening};

/// The pushes that are tried on one fence. Searching further prunes too little for its time.
const CORRAL_PUSHES: usize = 30;

/// Some cells, and the least number of boxes that must stand on them.
type Need<S> = (Bits<S>, usize);

pub(super) struct Traps<'a, S> {
    maze: &'a Maze<S>,
    /// For each set of boxes frozen on goals, what the other goals need.
    needs: HashMap<Bits<S>, Vec<Need<S>>>,
    /// Whether a fence is sealed, with the player in the region that begins at some cell.
    fences: HashMap<(Bits<S>, Option<usize>), bool>,
}

impl<'a, S: Storage> Traps<'a, S> {
    pub(super) fn new(maze: &'a Maze<S>) -> Self {
        Self { maze, needs: HashMap::new(), fences: HashMap::new() }
    }

    /// Whether the position is lost, now that a box has been pushed onto `moved`.
    pub(super) fn is_lost(
        &mut self,
        boxes: &Bits<S>,
        reach: &Bits<S>,
        moved: usize,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Halt> {
        let hazards = &self.maze.hazards;
        let frozen = hazards.anchors.frozen(&hazards.grid, boxes);
        Ok(!frozen.is_within(&hazards.goals)
            || self.starves_goals(boxes, frozen, meter)?
            || self.seals_corral(boxes, reach, moved, meter)?)
    }

    /// With the frozen boxes as walls, goals that draw on the same cells need as many boxes there.
    fn starves_goals(&mut self, boxes: &Bits<S>, frozen: Bits<S>, meter: &mut Meter<'_>) -> Result<bool, Halt> {
        const MOST_GOALS: usize = 100;
        let (grid, hazards) = (self.maze.grid(), &self.maze.hazards);
        if !self.needs.contains_key(&frozen) {
            let (open, goals) = (&hazards.floor - &frozen, &hazards.goals - &frozen);
            let map = PushMap::exact(grid, &open);
            let mut sources: Vec<Bits<S>> = Vec::new();
            for goal in goals.iter().take(MOST_GOALS) {
                meter.spend(8 * grid.words())?;
                sources.push(cells_of(&map.live(&grid.only(goal))) | &grid.only(goal));
            }
            let mut needs = vec![(cells_of(&map.live(&goals)) | &goals, goals.len())];
            for cells in &sources {
                if needs.iter().all(|(known, _)| known != cells) {
                    needs.push((cells.clone(), sources.iter().filter(|other| other.is_within(cells)).count()));
                }
            }
            meter.claim((needs.len() + 3) * (grid.set_bytes() + 16))?;
            self.needs.insert(frozen.clone(), needs);
        }
        Ok(self.needs[&frozen].iter().any(|(cells, needed)| (cells & boxes).len() < *needed))
    }

    fn seals_corral(
        &mut self,
        boxes: &Bits<S>,
        reach: &Bits<S>,
        moved: usize,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Halt> {
        let (grid, hazards) = (self.maze.grid(), &self.maze.hazards);
        let shut = &hazards.floor - reach - boxes;
        if shut.is_empty() {
            return Ok(false);
        }
        // The regions that the moved box fences, alone or through the boxes next to it.
        let cluster = grid.beside(&grid.only(moved), boxes) | &grid.only(moved);
        let mut seeds = grid.beside(&cluster, &shut);
        while let Some(seed) = seeds.first() {
            let inside = grid.flood(grid.only(seed), &shut);
            seeds -= &inside;
            let near = grid.beside(&inside, boxes);
            let close = Corral { fence: grid.beside(&near, boxes) | &near, inside };
            let whole = hazards.whole_corral(boxes, reach, seed);
            if self.is_sealed(&close, reach, meter)?
                || whole.fence != close.fence && self.is_sealed(&whole, reach, meter)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_sealed(&mut self, corral: &Corral<S>, reach: &Bits<S>, meter: &mut Meter<'_>) -> Result<bool, Halt> {
        let (hazards, words) = (&self.maze.hazards, self.maze.grid().words());
        let reach = hazards.reach(reach.clone(), &corral.fence);
        let key = (corral.fence.clone(), reach.first());
        if let Some(&known) = self.fences.get(&key) {
            return Ok(known);
        }
        let mut budget = CORRAL_PUSHES * words;
        let sealed = hazards.is_sealed(corral, &reach, Opening::Whole, &mut budget);
        meter.spend(2 * (CORRAL_PUSHES * words - budget))?;
        meter.claim(3 * (hazards.grid.set_bytes() + 32))?;
        self.fences.insert(key, sealed);
        Ok(sealed)
    }
}
