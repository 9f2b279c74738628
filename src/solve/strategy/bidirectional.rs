//! Bidirectional greedy best-first search: single pushes from the start and pulls from the goal, until they meet.
//!
//! Positions are ranked by the minimum matching lower bound. Without [`Weights`] the search needs
//! no set-up and runs only the cheapest deadlock tests, which suits small levels.

use super::open_list::OpenList;
use super::shared_cache::SharedCache;
use super::{Conclusion, Strategy};
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::board::Direction;
use crate::solve::budget::{Budget, StopReason};
use crate::solve::heuristic::assignment::Assignment;
use crate::solve::heuristic::novelty::NoveltyTable;
use crate::solve::problem::{Heading, SearchProblem};
use crate::solve::pruning::deadlock_cache::DeadlockCache;
use crate::solve::pruning::{boxes_to_move, pull_freezes};
use crate::solve::transposition::{Lookup, NodeId, Origin, TranspositionTable};

/// The penalties, in pushes, that are added to a position's lower bound to give its rank.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    /// For each region that the player cannot reach.
    pub(super) regions: usize,
    /// For each box that is not on a target.
    pub(super) misplaced: usize,
    /// For each point of [`immobility`], which is about a third fewer legal moves.
    pub(super) mobility: usize,
    /// For each grade of [`Novelty`](crate::solve::heuristic::novelty::Novelty) below the highest.
    pub(super) novelty: usize,
    /// Positions with equally many regions and misplaced boxes form a class, and the classes take turns.
    pub(super) has_classes: bool,
    /// Never expands the start, for levels that are easy only backward.
    pub(super) only_pulls: bool,
}

impl Weights {
    /// The class of a position, and its penalty apart from novelty.
    fn evaluate<S: Storage>(
        &self,
        problem: &SearchProblem<S>,
        heading: Heading,
        boxes: &Bits<S>,
        reach: &Bits<S>,
    ) -> (u32, usize) {
        let regions = problem.grid().euler_characteristic(&(&problem.detector.floor - reach - boxes));
        let misplaced = (boxes - problem.targets(heading)).len();
        let immobility = if self.mobility == 0 { 0 } else { immobility(problem, heading, boxes, reach) };
        let class = if self.has_classes { (misplaced << 10 | regions.min(1023)) as u32 } else { 0 };
        (class, self.regions * regions + self.misplaced * misplaced + self.mobility * immobility)
    }
}

/// Falls with the logarithm of the number of legal moves, and is 0 from 127 moves up.
fn immobility<S: Storage>(problem: &SearchProblem<S>, heading: Heading, boxes: &Bits<S>, reach: &Bits<S>) -> usize {
    const WITHOUT_MOVES: u32 = 14;
    let moves: u64 =
        Direction::ALL.iter().map(|&direction| problem.movable(heading, boxes, reach, direction).len() as u64).sum();
    WITHOUT_MOVES.saturating_sub((1 + moves).pow(2).ilog2()) as usize
}

/// One direction of the search.
struct Frontier<'a> {
    assignment: Assignment<'a>,
    open: OpenList,
    expanded: usize,
}

impl Frontier<'_> {
    /// An estimate of the effort in this direction, by which the two are balanced.
    fn effort(&self) -> usize {
        self.open.len() * 4 + self.expanded
    }
}

pub(super) struct Bidirectional<'a, S: Storage> {
    problem: &'a SearchProblem<S>,
    table: TranspositionTable<'a, S>,
    /// Indexed by [`Heading`].
    frontiers: [Frontier<'a>; 2],
    ranking: Option<(Weights, NoveltyTable)>,
}

impl<'a, S: Storage> Bidirectional<'a, S> {
    pub(super) fn new(
        problem: &'a SearchProblem<S>,
        weights: Option<Weights>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, StopReason> {
        let mut table = TranspositionTable::new(problem.grid());
        let mut frontier = |heading| -> Result<Frontier<'a>, StopReason> {
            let mut open = OpenList::default();
            for root in table.insert_roots(problem, heading, budget)? {
                open.push(0, 0, root, budget)?;
            }
            Ok(Frontier { assignment: Assignment::new(problem.distances(heading)), open, expanded: 0 })
        };
        let frontiers = [frontier(Heading::Forward)?, frontier(Heading::Backward)?];
        let ranking = match weights {
            Some(weights) => Some((weights, NoveltyTable::new(budget)?)),
            None => None,
        };
        Ok(Self { problem, table, frontiers, ranking })
    }

    /// Prefers the smaller frontier, which is likely to finish sooner.
    fn next_heading(&self) -> Heading {
        let [forward, backward] = &self.frontiers;
        let only_pulls = self.ranking.as_ref().is_some_and(|(weights, _)| weights.only_pulls);
        if only_pulls || backward.effort() < forward.effort() { Heading::Backward } else { Heading::Forward }
    }

    /// Runs the expensive deadlock tests on a position that pushes have led to.
    fn is_deadlock(
        &self,
        id: NodeId,
        boxes: &Bits<S>,
        reach: &Bits<S>,
        deadlocks: &mut DeadlockCache<'a, S>,
        budget: &mut Budget<'_>,
    ) -> Result<bool, StopReason> {
        let Some(moved) = self.table.last_moved(id) else { return Ok(false) };
        Ok(deadlocks.is_deadlock(boxes, reach, moved, budget)? || deadlocks.probe(boxes, reach, budget)?)
    }

    #[inline]
    fn freezes(&self, heading: Heading, boxes: &Bits<S>, moved: usize) -> bool {
        match heading {
            Heading::Forward => self.problem.detector.freezes(boxes, moved),
            Heading::Backward => self.ranking.is_some() && pull_freezes(self.problem, boxes, moved),
        }
    }

    /// The class and the rank of a new position, whose last move ended on `moved`.
    #[inline]
    fn rank(&mut self, heading: Heading, bound: u32, boxes: &Bits<S>, reach: &Bits<S>, moved: usize) -> (u32, usize) {
        let Some((weights, seen)) = &mut self.ranking else { return (0, bound as usize) };
        let (class, penalty) = weights.evaluate(self.problem, heading, boxes, reach);
        let novelty = seen.record(u64::from(class) << 32 | u64::from(bound) << 1 | heading as u64, boxes, moved);
        (class, bound as usize + penalty + weights.novelty * novelty as usize)
    }

    /// Queues the successors of a position, unless one of them is known from the other direction.
    fn expand(
        &mut self,
        id: NodeId,
        boxes: &Bits<S>,
        reach: &Bits<S>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Conclusion>, StopReason> {
        let problem = self.problem;
        let heading = self.table.heading(id);
        let frontier = heading as usize;
        self.frontiers[frontier].assignment.set(boxes);
        let work_per_move = problem.grid().words() + self.frontiers[frontier].assignment.work();
        let candidates = boxes_to_move(problem, heading, boxes, reach);
        for direction in Direction::ALL {
            for from in (problem.movable(heading, boxes, reach, direction) & &candidates).iter() {
                budget.spend(work_per_move)?;
                let next = problem.moved(heading, boxes, from, direction);
                let to = problem.grid().next(from, direction);
                if self.freezes(heading, &next.boxes, to) {
                    continue;
                }
                let next_reach = problem.detector.reach_after(reach, &next.boxes, (from, to), next.player);
                let player = next_reach.first().unwrap_or(next.player);
                let origin = Origin { parent: Some(id), heading };
                let child = match self.table.insert(&next.boxes, player, origin, budget)? {
                    Lookup::Known(other) if self.table.heading(other) != heading => {
                        return Ok(Some(Conclusion::Found(self.table.joined_path(problem, id, other))));
                    }
                    Lookup::Known(_) => continue,
                    Lookup::New(child) => child,
                };
                let Some(bound) = self.frontiers[frontier].assignment.bound_after(from, to) else { continue };
                let (class, rank) = self.rank(heading, bound, &next.boxes, &next_reach, to);
                self.frontiers[frontier].open.push(class, rank, child, budget)?;
            }
        }
        Ok(None)
    }
}

impl<'a, S: Storage> Strategy<'a, S> for Bidirectional<'a, S> {
    fn step(
        &mut self,
        cache: &mut SharedCache<'a, S>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Conclusion>, StopReason> {
        let heading = self.next_heading();
        let frontier = &mut self.frontiers[heading as usize];
        let Some(id) = frontier.open.pop() else { return Ok(Some(Conclusion::Exhausted)) };
        frontier.expanded += 1;
        budget.spend(2 * self.problem.grid().words() + 4 * frontier.assignment.work())?;
        let state = self.table.state(id);
        let reach = self.problem.reach(&state);
        let tests_deadlocks = self.ranking.is_some() && heading == Heading::Forward;
        if tests_deadlocks && self.is_deadlock(id, &state.boxes, &reach, &mut cache.deadlocks, budget)? {
            return Ok(None);
        }
        self.expand(id, &state.boxes, &reach, budget)
    }
}
