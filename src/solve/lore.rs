//! What the strategies of one thread work out once and share.

use std::rc::Rc;

use super::features::{Exits, Hotspots, Plan};
use super::hauls::Hauler;
use super::maze::Maze;
use super::meter::{Allowance, Halt, Meter};
use super::traps::Traps;
use crate::analysis::bitboard::set::Storage;

pub(super) struct Lore<'a, S> {
    pub(super) traps: Traps<'a, S>,
    maze: &'a Maze<S>,
    plans: Vec<(Exits, Rc<Plan<S>>)>,
    hotspots: Option<Rc<Hotspots>>,
    /// Holds the memory of what outlasts the strategy that asked for it.
    kept: Meter<'a>,
    allowance: &'a Allowance<'a>,
}

impl<'a, S: Storage> Lore<'a, S> {
    pub(super) fn new(maze: &'a Maze<S>, allowance: &'a Allowance<'a>) -> Self {
        let (traps, kept) = (Traps::new(maze, Meter::new(allowance)), Meter::new(allowance));
        Self { traps, maze, plans: Vec::new(), hotspots: None, kept, allowance }
    }

    pub(super) fn plan(&mut self, exits: Exits, hauler: &mut Hauler<'_, S>) -> Result<Rc<Plan<S>>, Halt> {
        if let Some((_, plan)) = self.plans.iter().find(|(known, _)| *known == exits) {
            return Ok(Rc::clone(plan));
        }
        let plan = Rc::new(Plan::make(self.maze, exits, hauler, &mut Meter::new(self.allowance))?);
        self.kept.claim(2 * plan.stages.len() * self.maze.grid().set_bytes())?;
        self.plans.push((exits, Rc::clone(&plan)));
        Ok(plan)
    }

    pub(super) fn hotspots(&mut self) -> Result<Rc<Hotspots>, Halt> {
        let hotspots = match self.hotspots.take() {
            Some(known) => known,
            None => Rc::new(Hotspots::of(self.maze, &mut self.kept)?),
        };
        Ok(Rc::clone(self.hotspots.insert(hotspots)))
    }
}
