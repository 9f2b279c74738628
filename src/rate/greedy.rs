//! Greedy best-first search, which stands in for a player who tries whatever looks closest to a win.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::analysis::bitboard::set::Storage;
use crate::board::Direction;
use crate::random::splitmix64;
use crate::solve::budget::{Budget, SearchLimits, StopReason};
use crate::solve::heuristic::matching::MatchingBound;
use crate::solve::problem::{Heading, SearchProblem};
use crate::solve::transposition::{Lookup, NodeId, Origin, TranspositionTable};

/// What a search counts as if it gives up.
const MAX_POSITIONS: u64 = 1 << 15;
const MAX_WORK: u64 = 400_000;

/// The geometric mean of the positions that three searches expand, each with other tie-breaks.
pub(super) fn positions<S: Storage>(
    problem: &SearchProblem<S>,
    heading: Heading,
    limits: &SearchLimits,
) -> Result<u64, StopReason> {
    let mut product = 1;
    for seed in 0..3 {
        product *= match Greedy::new(problem, heading, seed).run(&mut Budget::new(limits)) {
            Ok(positions) => positions,
            Err(StopReason::Memory) => MAX_POSITIONS,
            Err(reason) => return Err(reason),
        };
    }
    Ok((1..=MAX_POSITIONS).take_while(|root| root.pow(3) <= product).last().unwrap_or(1))
}

struct Greedy<'a, S: Storage> {
    problem: &'a SearchProblem<S>,
    heading: Heading,
    seed: u64,
    table: TranspositionTable<'a, S>,
    matching: MatchingBound<'a>,
    /// By the minimum matching lower bound, and then by chance.
    open: BinaryHeap<Reverse<(u32, u64, NodeId)>>,
}

impl<'a, S: Storage> Greedy<'a, S> {
    fn new(problem: &'a SearchProblem<S>, heading: Heading, seed: u64) -> Self {
        let table = TranspositionTable::new(problem.grid());
        let matching = MatchingBound::new(problem.distances(heading));
        Self { problem, heading, seed, table, matching, open: BinaryHeap::new() }
    }

    fn run(mut self, budget: &mut Budget<'_>) -> Result<u64, StopReason> {
        let roots = self.table.insert_roots(self.problem, self.heading, budget)?;
        self.open.extend(roots.into_iter().map(|id| Reverse((0, 0, id))));
        for positions in 1..MAX_POSITIONS {
            let Some(Reverse((.., id))) = self.open.pop().filter(|_| budget.work() < MAX_WORK) else { break };
            if self.expand(id, budget)? {
                return Ok(positions);
            }
        }
        Ok(MAX_POSITIONS)
    }

    /// Returns whether a successor ends the search.
    fn expand(&mut self, id: NodeId, budget: &mut Budget<'_>) -> Result<bool, StopReason> {
        let Self { problem, heading, .. } = *self;
        let grid = problem.grid();
        let state = self.table.state(id);
        let reach = problem.reach(&state);
        self.matching.set(&state.boxes);
        budget.spend(grid.words() + 4 * self.matching.work())?;
        for direction in Direction::ALL {
            for from in problem.movable(heading, &state.boxes, &reach, direction).iter() {
                budget.spend(grid.words() + self.matching.work())?;
                let to = grid.next(from, direction);
                let next = problem.moved(heading, &state.boxes, from, direction);
                let reach = problem.reach(&next);
                if problem.is_end(heading, &next.boxes, &reach) {
                    return Ok(true);
                }
                if heading == Heading::Forward && problem.detector.freezes(&next.boxes, to) {
                    continue;
                }
                let Some(bound) = self.matching.bound_after(from, to) else { continue };
                let player = reach.first().unwrap_or(next.player);
                let origin = Origin { parent: Some(id), heading };
                if let Lookup::New(child) = self.table.insert(&next.boxes, player, origin, budget)? {
                    self.open.push(Reverse((bound, splitmix64(next.boxes.hash(player) ^ self.seed), child)));
                }
            }
        }
        Ok(false)
    }
}
