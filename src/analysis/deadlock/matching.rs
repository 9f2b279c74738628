//! Giving each box a goal of its own.

use super::pushes::{PushMap, Spread, Stances, cells_of, each_side};
use crate::analysis::bitboard::grid::Grid;
use crate::analysis::bitboard::set::{Bits, Storage};

/// Boxes that between them can reach fewer goals than there are boxes.
pub(in crate::analysis) struct HallViolation<S> {
    pub(in crate::analysis) boxes: Bits<S>,
    pub(in crate::analysis) goals: Bits<S>,
}

/// A matching that grows one box at a time, and looks no further than it must.
pub(in crate::analysis) struct Matching<'a, S> {
    grid: &'a Grid<S>,
    map: &'a PushMap<'a, S>,
    start: &'a Stances<S>,
    goals: &'a Bits<S>,
    free: Bits<S>,
    /// Goals and their boxes. A taken goal that is not listed belongs to the box that stands on it.
    owners: Vec<(usize, usize)>,
    /// Empty between two boxes. It is kept so that a box near a goal costs little on a large board.
    stances: Stances<S>,
    /// Rounds of work left. Once it is spent, every box is assumed to find a goal.
    budget: usize,
}

/// A box in the search for a free goal, with the goal it would give up and the box that wants it.
struct Claim {
    claimant: usize,
    gives_up: Option<(usize, usize)>,
}

impl<'a, S: Storage> Matching<'a, S> {
    pub(in crate::analysis) fn new(
        grid: &'a Grid<S>,
        map: &'a PushMap<'a, S>,
        start: &'a Stances<S>,
        goals: &'a Bits<S>,
        boxes: &Bits<S>,
    ) -> Self {
        let budget = 1_000_000 + 4 * grid.size();
        Self {
            grid,
            map,
            start,
            goals,
            free: goals - boxes,
            owners: Vec::new(),
            stances: each_side(|_| grid.empty()),
            budget,
        }
    }

    /// A free goal that the box on `cell` can reach or, failing that, all the goals that it can.
    #[inline]
    fn goal_for(&mut self, cell: usize) -> Result<usize, Bits<S>> {
        for (stance, _) in self.stances.iter_mut().zip(self.start).filter(|(_, start)| start.contains(cell)) {
            stance.insert(cell);
        }
        let Spread { found, touched, rounds } =
            self.map.push_from(self.grid.words_around(cell), &mut self.stances, &self.free);
        let scanned = if found.is_some() { touched.len() } else { self.grid.words() };
        self.budget = self.budget.saturating_sub(rounds + scanned);
        let goal = found.ok_or_else(|| (cells_of(&self.stances) | &self.grid.only(cell)) & self.goals);
        for stance in &mut self.stances {
            touched.clone().for_each(|w| _ = stance.set_word(w, 0));
        }
        goal
    }

    /// Finds the box at `cell` a goal, moving other boxes on to other goals if need be.
    pub(in crate::analysis) fn place(&mut self, cell: usize) -> Result<(), HallViolation<S>> {
        let mut claims = Vec::new();
        let mut claim = Claim { claimant: cell, gives_up: None };
        let mut waiting = std::collections::VecDeque::new();
        let mut seen = None;
        while self.budget > 0 {
            let goals = match self.goal_for(claim.claimant) {
                Ok(goal) => {
                    self.hand_over(goal, &claim, &claims);
                    break;
                }
                Err(goals) => goals,
            };
            let seen = seen.get_or_insert_with(|| self.grid.empty());
            for goal in (&goals - seen).iter() {
                self.budget = self.budget.saturating_sub(1 + self.owners.len() / 16);
                if self.budget == 0 {
                    return Ok(());
                }
                let owner = self.owners.iter().rfind(|(owned, _)| *owned == goal).map_or(goal, |&(_, owner)| owner);
                waiting.push_back(Claim { claimant: owner, gives_up: Some((goal, claims.len())) });
            }
            *seen |= &goals;
            claims.push(claim);
            let Some(next) = waiting.pop_front() else {
                let mut boxes = self.grid.empty();
                claims.iter().for_each(|claim| boxes.insert(claim.claimant));
                return Err(HallViolation { boxes, goals: seen.clone() });
            };
            claim = next;
        }
        Ok(())
    }

    /// Later entries of `owners` override earlier ones, so a chain of swaps only appends.
    fn hand_over(&mut self, free_goal: usize, last: &Claim, claims: &[Claim]) {
        self.free.remove(free_goal);
        self.owners.push((free_goal, last.claimant));
        let mut claim = last;
        while let Some((goal, wanted_by)) = claim.gives_up {
            claim = &claims[wanted_by];
            self.owners.push((goal, claim.claimant));
        }
    }
}
