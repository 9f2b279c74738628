//! Bipartite matching of boxes to goals, by augmenting paths.

use std::collections::VecDeque;

use num_traits::{ConstOne, ConstZero};
use smallvec::SmallVec;

use super::pushes::{PushMap, PushSearch, Stances, cells_of, each_side};
use crate::analysis::bitboard::grid::Grid;
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::analysis::bitboard::storage::Word;

/// Boxes that between them can reach fewer goals than there are boxes.
pub(in crate::analysis) struct HallSets<S> {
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
    owners: SmallVec<[(usize, usize); 8]>,
    /// Scratch space, cleared after each box. It is reused so that a box near a goal costs little on a large board.
    stances: Stances<S>,
    /// Rounds of work left. Once it is spent, every box is assumed to find a goal.
    work_left: usize,
}

/// A box in the search for a free goal, with the goal it would give up and the box that wants it.
struct PathNode {
    box_cell: usize,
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
        let work_left = 1_000_000 + 4 * grid.size();
        Self {
            grid,
            map,
            start,
            goals,
            free: goals - boxes,
            owners: SmallVec::new(),
            stances: each_side(|_| grid.empty()),
            work_left,
        }
    }

    /// A free goal that the box on `cell` can reach or, failing that, all the goals that it can.
    #[inline(always)]
    fn goal_for(&mut self, cell: usize) -> Result<usize, Bits<S>> {
        let w = cell / S::Word::BITS;
        for (stance, start) in self.stances.iter_mut().zip(self.start) {
            stance.set_word(w, start.word(w) & S::Word::ONE << (cell % S::Word::BITS));
        }
        let PushSearch { found, touched, rounds } =
            self.map.push_from(self.grid.words_around(cell), &mut self.stances, &self.free);
        let scanned = if found.is_some() { touched.len() } else { self.grid.words() };
        self.work_left = self.work_left.saturating_sub(rounds + scanned);
        let goal = found.ok_or_else(|| (cells_of(&self.stances) | &self.grid.singleton(cell)) & self.goals);
        for stance in &mut self.stances {
            touched.clone().for_each(|w| _ = stance.set_word(w, S::Word::ZERO));
        }
        goal
    }

    /// Finds the box at `cell` a goal: the nearest free one or, failing that, one that other boxes can make way for.
    #[inline]
    pub(in crate::analysis) fn match_box(&mut self, cell: usize) -> Result<(), HallSets<S>> {
        if self.work_left == 0 {
            return Ok(());
        }
        let node = PathNode { box_cell: cell, gives_up: None };
        match self.goal_for(cell) {
            Ok(goal) => self.augment(goal, &node, &[]),
            Err(goals) => self.search_augmenting_path(node, goals)?,
        }
        Ok(())
    }

    /// Searches breadth first for an augmenting path from `node`, whose box reaches only the taken `goals`.
    #[cold]
    fn search_augmenting_path(&mut self, mut node: PathNode, mut goals: Bits<S>) -> Result<(), HallSets<S>> {
        let mut nodes = Vec::new();
        let mut waiting = VecDeque::new();
        let mut seen = self.grid.empty();
        loop {
            for goal in (&goals - &seen).iter() {
                self.work_left = self.work_left.saturating_sub(1 + self.owners.len() / 16);
                if self.work_left == 0 {
                    return Ok(());
                }
                let owner = self.owners.iter().rfind(|(owned, _)| *owned == goal).map_or(goal, |&(_, owner)| owner);
                waiting.push_back(PathNode { box_cell: owner, gives_up: Some((goal, nodes.len())) });
            }
            seen |= &goals;
            nodes.push(node);
            let Some(next) = waiting.pop_front() else {
                let mut boxes = self.grid.empty();
                nodes.iter().for_each(|node| boxes.insert(node.box_cell));
                return Err(HallSets { boxes, goals: seen });
            };
            node = next;
            if self.work_left == 0 {
                return Ok(());
            }
            match self.goal_for(node.box_cell) {
                Ok(goal) => {
                    self.augment(goal, &node, &nodes);
                    return Ok(());
                }
                Err(taken) => goals = taken,
            }
        }
    }

    /// Later entries of `owners` override earlier ones, so a chain of swaps only appends.
    #[inline]
    fn augment(&mut self, free_goal: usize, last: &PathNode, nodes: &[PathNode]) {
        self.free.remove(free_goal);
        self.owners.push((free_goal, last.box_cell));
        let mut node = last;
        while let Some((goal, wanted_by)) = node.gives_up {
            node = &nodes[wanted_by];
            self.owners.push((goal, node.box_cell));
        }
    }
}
