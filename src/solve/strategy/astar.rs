//! Shortest solutions, by A* with the minimum matching lower bound.
//!
//! The bound is consistent, so the first winning position taken from the open list has the least cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Conclusion;
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::board::Direction;
use crate::solve::budget::{Budget, StopReason};
use crate::solve::heuristic::matching::MatchingBound;
use crate::solve::problem::{Heading, SearchProblem, State};
use crate::solve::pruning::boxes_to_move;
use crate::solve::search::{Cost, Optimal};
use crate::solve::transposition::{Lookup, NodeId, Origin, TranspositionTable};
use crate::solve::walks::Walks;

/// What the search minimises.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Objective {
    /// Pushes, whatever the moves. That is far cheaper, since it does not matter where in its reach the player stands.
    PushesAlone,
    /// One metric, and among equals the other.
    Both(Optimal),
}

impl Objective {
    fn cost_of(self, moves: u32, pushes: u32) -> Cost {
        match self {
            Self::PushesAlone => Cost { primary: pushes, secondary: 0 },
            Self::Both(optimal) => optimal.cost_of(moves, pushes),
        }
    }
}

/// An entry of the open list. The greatest comes first: the least estimate, then the deepest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// The cost so far plus the lower bound.
    estimate: Reverse<Cost>,
    cost: Cost,
    id: NodeId,
}

pub(crate) struct AStar<'a, S: Storage> {
    problem: &'a SearchProblem<S>,
    objective: Objective,
    /// The greatest estimate that has been expanded. No path that is still to be found costs less.
    lower_bound: Cost,
    table: TranspositionTable<'a, S>,
    matching: MatchingBound<'a>,
    walks: Walks<'a, S>,
    start: NodeId,
    /// The least known cost of each position.
    costs: Vec<Cost>,
    open: BinaryHeap<Entry>,
}

impl<'a, S: Storage> AStar<'a, S> {
    pub(crate) fn new(
        problem: &'a SearchProblem<S>,
        objective: Objective,
        budget: &mut Budget<'_>,
    ) -> Result<Self, StopReason> {
        let mut table = TranspositionTable::new(problem.grid());
        let matching = MatchingBound::new(problem.distances(Heading::Forward));
        let walks = Walks::new(problem, budget)?;
        // The start is stored with the player on a wall, so that a level that starts solved can return to it.
        let origin = Origin { parent: None, heading: Heading::Forward };
        let (Lookup::New(start) | Lookup::Known(start)) = table.insert(&problem.start.boxes, 0, origin, budget)?;
        let zero = Cost::default();
        let open = BinaryHeap::from([Entry { estimate: Reverse(zero), cost: zero, id: start }]);
        Ok(Self { problem, objective, lower_bound: zero, table, matching, walks, start, costs: vec![zero], open })
    }

    pub(crate) fn lower_bound(&self) -> Cost {
        self.lower_bound
    }

    /// One step of the search for the cheapest path that costs less than `upper_bound`, which may fall between steps.
    pub(crate) fn step(
        &mut self,
        mut upper_bound: Cost,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Conclusion>, StopReason> {
        if self.objective == Objective::PushesAlone {
            upper_bound.secondary = 0;
        }
        let entry = self.open.pop().filter(|entry| entry.estimate.0 < upper_bound);
        let Some(Entry { estimate, cost, id }) = entry else { return Ok(Some(Conclusion::Exhausted)) };
        self.lower_bound = self.lower_bound.max(estimate.0);
        if cost > self.costs[id.index()] {
            return Ok(None);
        }
        let state = if id == self.start { self.problem.start.clone() } else { self.table.state(id) };
        if id != self.start && state.boxes == self.problem.detector.goals {
            return Ok(Some(Conclusion::Found(self.table.path(id))));
        }
        self.expand(id, &state, upper_bound, budget)?;
        Ok(None)
    }

    fn expand(
        &mut self,
        id: NodeId,
        state: &State<S>,
        upper_bound: Cost,
        budget: &mut Budget<'_>,
    ) -> Result<(), StopReason> {
        let problem = self.problem;
        let grid = problem.grid();
        self.matching.set(&state.boxes);
        budget.spend(4 * (grid.words() + self.matching.work()))?;
        let reach = problem.reach(state);
        let candidates = match self.objective {
            Objective::PushesAlone => boxes_to_move(problem, Heading::Forward, &state.boxes, &reach),
            // PI-corral pruning keeps the fewest pushes, but not the fewest moves.
            Objective::Both(_) => {
                self.walks.measure(state, None, budget)?;
                state.boxes.clone()
            }
        };
        for direction in Direction::ALL {
            for from in (problem.movable(Heading::Forward, &state.boxes, &reach, direction) & &candidates).iter() {
                budget.spend(grid.words() + self.matching.work())?;
                let to = grid.next(from, direction);
                let boxes = state.boxes.with_move(from, to);
                let cost = self.costs[id.index()] + self.push_cost(from, direction);
                let Some(bound) = self.matching.bound_after(from, to) else { continue };
                let estimate = cost + self.objective.cost_of(bound, bound);
                if estimate >= upper_bound || problem.detector.freezes(&boxes, to) {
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

    /// The cost of one push with the walk to it.
    fn push_cost(&self, from: usize, direction: Direction) -> Cost {
        let walk = self.walks.length_to(self.problem.grid().next(from, direction.opposite()));
        self.objective.cost_of(walk.saturating_add(1), 1)
    }

    /// The player's cell after a push. It is normalized unless walking has a cost.
    fn player_after(&self, reach: &Bits<S>, boxes: &Bits<S>, from: usize, to: usize) -> usize {
        match self.objective {
            Objective::PushesAlone => {
                self.problem.detector.reach_after(reach, boxes, (from, to), from).first().unwrap_or(from)
            }
            Objective::Both(_) => from,
        }
    }

    fn enqueue(&mut self, parent: NodeId, entry: Entry, budget: &mut Budget<'_>) -> Result<(), StopReason> {
        budget.claim(2 * size_of::<Entry>() + size_of::<Cost>())?;
        let index = entry.id.index();
        self.costs.resize(self.costs.len().max(index + 1), Cost::default());
        self.costs[index] = entry.cost;
        self.table.set_parent(entry.id, parent);
        self.open.push(entry);
        Ok(())
    }
}
