//! Shortest solutions, by A* with the minimum matching lower bound.
//!
//! The bound is consistent, so the first winning position taken from the open list has the least cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Conclusion;
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::board::Direction;
use crate::solve::budget::{Budget, SearchLimits, StopReason};
use crate::solve::heuristic::assignment::Assignment;
use crate::solve::problem::{Heading, SearchProblem, State};
use crate::solve::pruning::boxes_to_move;
use crate::solve::search::Optimal;
use crate::solve::transposition::{Lookup, NodeId, Origin, TranspositionTable};
use crate::solve::walks::Walks;

/// Looks for the cheapest path that costs less than `upper_bound`.
pub(crate) async fn search<S: Storage>(
    problem: &SearchProblem<S>,
    optimal: Optimal,
    upper_bound: usize,
    limits: &SearchLimits,
) -> Result<Conclusion, StopReason> {
    let mut budget = Budget::new(limits);
    let mut search = AStar::new(problem, optimal, upper_bound, &mut budget)?;
    loop {
        limits.pause_if_due().await;
        if let Some(conclusion) = search.step(&mut budget)? {
            return Ok(conclusion);
        }
    }
}

/// An entry of the open list. The greatest comes first: the least estimate, then the deepest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// The cost so far plus the lower bound.
    estimate: Reverse<u32>,
    cost: u32,
    id: NodeId,
}

struct AStar<'a, S: Storage> {
    problem: &'a SearchProblem<S>,
    optimal: Optimal,
    upper_bound: usize,
    table: TranspositionTable<'a, S>,
    assignment: Assignment<'a>,
    walks: Walks<'a, S>,
    start: NodeId,
    /// The least known cost of each position.
    costs: Vec<u32>,
    open: BinaryHeap<Entry>,
}

impl<'a, S: Storage> AStar<'a, S> {
    fn new(
        problem: &'a SearchProblem<S>,
        optimal: Optimal,
        upper_bound: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Self, StopReason> {
        let mut table = TranspositionTable::new(problem.grid());
        let assignment = Assignment::new(problem.distances(Heading::Forward));
        let walks = Walks::new(problem, budget)?;
        // The start is stored with the player on a wall, so that a level that starts solved can return to it.
        let origin = Origin { parent: None, heading: Heading::Forward };
        let (Lookup::New(start) | Lookup::Known(start)) = table.insert(&problem.start.boxes, 0, origin, budget)?;
        let open = BinaryHeap::from([Entry { estimate: Reverse(0), cost: 0, id: start }]);
        Ok(Self { problem, optimal, upper_bound, table, assignment, walks, start, costs: vec![0], open })
    }

    fn step(&mut self, budget: &mut Budget<'_>) -> Result<Option<Conclusion>, StopReason> {
        let Some(Entry { cost, id, .. }) = self.open.pop() else { return Ok(Some(Conclusion::Exhausted)) };
        if cost > self.costs[id.index()] {
            return Ok(None);
        }
        let state = if id == self.start { self.problem.start.clone() } else { self.table.state(id) };
        if id != self.start && state.boxes == self.problem.detector.goals {
            let path = self.table.path(self.problem, self.table.ancestors(id).into_iter().rev());
            return Ok(Some(Conclusion::Found(path)));
        }
        self.expand(id, &state, budget)?;
        Ok(None)
    }

    fn expand(&mut self, id: NodeId, state: &State<S>, budget: &mut Budget<'_>) -> Result<(), StopReason> {
        let problem = self.problem;
        let grid = problem.grid();
        self.assignment.set(&state.boxes);
        budget.spend(4 * (grid.words() + self.assignment.work()))?;
        let reach = problem.reach(state);
        let candidates = match self.optimal {
            Optimal::Pushes => boxes_to_move(problem, Heading::Forward, &state.boxes, &reach),
            // PI-corral pruning keeps the fewest pushes, but not the fewest moves.
            Optimal::Moves => {
                self.walks.measure(state, None, budget)?;
                state.boxes.clone()
            }
        };
        for direction in Direction::ALL {
            for from in (problem.movable(Heading::Forward, &state.boxes, &reach, direction) & &candidates).iter() {
                budget.spend(grid.words() + self.assignment.work())?;
                let to = grid.next(from, direction);
                let boxes = state.boxes.with_move(from, to);
                let cost = self.costs[id.index()] + self.push_cost(from, direction);
                let Some(bound) = self.assignment.bound_after(from, to) else { continue };
                let estimate = cost.saturating_add(bound);
                if estimate as usize >= self.upper_bound || problem.detector.freezes(&boxes, to) {
                    continue;
                }
                let player = self.player_after(&reach, &boxes, from, to);
                let origin = Origin { parent: Some(id), heading: Heading::Forward };
                let child = match self.table.insert(&boxes, player, origin, budget)? {
                    Lookup::Known(child) if self.costs[child.index()] <= cost => continue,
                    Lookup::Known(child) | Lookup::New(child) => child,
                };
                self.enqueue(id, Entry { estimate: Reverse(estimate), cost, id: child }, budget)?;
            }
        }
        Ok(())
    }

    /// The cost of one push, which for moves includes the walk to it.
    fn push_cost(&self, from: usize, direction: Direction) -> u32 {
        match self.optimal {
            Optimal::Pushes => 1,
            Optimal::Moves => 1 + self.walks.length_to(self.problem.grid().next(from, direction.opposite())),
        }
    }

    /// The player's cell after a push. It is normalized unless walking has a cost.
    fn player_after(&self, reach: &Bits<S>, boxes: &Bits<S>, from: usize, to: usize) -> usize {
        match self.optimal {
            Optimal::Pushes => {
                self.problem.detector.reach_after(reach, boxes, (from, to), from).first().unwrap_or(from)
            }
            Optimal::Moves => from,
        }
    }

    fn enqueue(&mut self, parent: NodeId, entry: Entry, budget: &mut Budget<'_>) -> Result<(), StopReason> {
        budget.claim(size_of::<Entry>() + size_of::<u32>())?;
        let index = entry.id.index();
        self.costs.resize(self.costs.len().max(index + 1), 0);
        self.costs[index] = entry.cost;
        self.table.set_parent(entry.id, parent);
        self.open.push(entry);
        Ok(())
    }
}
