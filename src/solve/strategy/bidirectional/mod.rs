//! Bidirectional greedy best-first search: single pushes from the start and pulls from the goal, until they meet.
//!
//! Positions are ranked by the minimum matching lower bound. Without [`Weights`] the search needs
//! no set-up and runs only the cheapest deadlock tests, which suits small levels.
//!
//! With them, expansion is partial: moves near the last one come first, and the rest are put off as soon as one leads
//! to a better position. So easy progress costs little, however many boxes there are.

mod ranking;

use hashbrown::HashMap;

use self::ranking::Ranking;
pub(super) use self::ranking::{NoveltyAmong, Weights};
use super::open_list::{OpenList, Place};
use super::shared_cache::SharedCache;
use super::{Conclusion, Strategy};
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::board::Direction;
use crate::solve::budget::{Budget, StopReason};
use crate::solve::heuristic::matching::MatchingBound;
use crate::solve::problem::{BoxMove, Heading, SearchProblem};
use crate::solve::pruning::deadlock_cache::DeadlockCache;
use crate::solve::pruning::{boxes_to_move, freezes};
use crate::solve::transposition::{Lookup, NodeId, Origin, TranspositionTable};

/// The work after which an expansion puts off the rest of its moves in any case. Only a huge level takes that much.
const MAX_EXPANSION_WORK: u64 = 1 << 14;

/// One direction of the search.
struct Frontier<'a> {
    matching: MatchingBound<'a>,
    open: OpenList,
    expanded: usize,
}

impl Frontier<'_> {
    /// An estimate of the effort in this direction, by which the two are balanced.
    fn effort(&self) -> usize {
        self.open.len() * 4 + self.expanded
    }
}

/// A push or a pull. The least is tried first.
#[derive(Clone, Copy)]
struct Move {
    /// The distance from the box that moved last.
    distance: u32,
    from: u32,
    direction: Direction,
}

/// What a move leads to.
enum Successor {
    Queued { rank: usize },
    KnownOrLost,
    Meeting(Vec<BoxMove>),
}

pub(super) struct Bidirectional<'a, S: Storage> {
    problem: &'a SearchProblem<S>,
    table: TranspositionTable<'a, S>,
    /// Indexed by [`Heading`].
    frontiers: [Frontier<'a>; 2],
    ranking: Option<Ranking<'a, S>>,
    /// For each position that is partly expanded, how many of its moves have been tried.
    tried: HashMap<NodeId, u32>,
    moves: Vec<Move>,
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
                open.push(Place::default(), root, budget)?;
            }
            Ok(Frontier { matching: MatchingBound::new(problem.distances(heading)), open, expanded: 0 })
        };
        let frontiers = [frontier(Heading::Forward)?, frontier(Heading::Backward)?];
        let ranking = weights.map(|weights| Ranking::new(problem, weights, budget)).transpose()?;
        budget.claim(4 * problem.start.boxes.len() * size_of::<Move>())?;
        Ok(Self { problem, table, frontiers, ranking, tried: HashMap::new(), moves: Vec::with_capacity(16) })
    }

    /// Prefers the smaller frontier, which is likely to finish sooner.
    fn next_heading(&self) -> Heading {
        let [forward, backward] = &self.frontiers;
        let only_pushes = self.ranking.as_ref().is_some_and(|ranking| ranking.weights.only_pushes);
        if !only_pushes && backward.effort() < forward.effort() { Heading::Backward } else { Heading::Forward }
    }

    /// Runs the expensive deadlock tests.
    fn is_deadlock(
        &self,
        id: NodeId,
        (boxes, reach): (&Bits<S>, &Bits<S>),
        deadlocks: &mut DeadlockCache<'a, S>,
        budget: &mut Budget<'_>,
    ) -> Result<bool, StopReason> {
        let Some(moved) = self.table.last_moved(id) else { return Ok(false) };
        let heading = self.table.heading(id);
        Ok(deadlocks.is_deadlock(heading, boxes, reach, moved, budget)?
            || heading == Heading::Forward && deadlocks.probe(boxes, reach, budget)?)
    }

    /// Fills `moves`, in the order in which to try them.
    fn list_moves(&mut self, id: NodeId, boxes: &Bits<S>, reach: &Bits<S>) {
        let problem = self.problem;
        let heading = self.table.heading(id);
        let candidates = boxes_to_move(problem, heading, boxes, reach);
        self.moves.clear();
        for direction in Direction::ALL {
            for from in (problem.movable(heading, boxes, reach, direction) & &candidates).iter() {
                self.moves.push(Move { distance: 0, from: from as u32, direction });
            }
        }
        if self.ranking.is_some()
            && let Some(last) = self.table.last_moved(id)
        {
            for next in &mut self.moves {
                next.distance = problem.grid().manhattan_distance(last, next.from as usize) as u32;
            }
            self.moves.sort_by_key(|next| next.distance);
        }
    }

    /// Queues successors of a position that was taken from `place`, after the first `tried`.
    fn expand(
        &mut self,
        id: NodeId,
        place: Place,
        tried: usize,
        position: (&Bits<S>, &Bits<S>),
        budget: &mut Budget<'_>,
    ) -> Result<Option<Conclusion>, StopReason> {
        let (boxes, reach) = position;
        let heading = self.table.heading(id);
        self.frontiers[heading as usize].matching.set(boxes);
        self.list_moves(id, boxes, reach);
        let until = budget.work() + MAX_EXPANSION_WORK;
        let mut worst_rank = place.rank;
        for index in tried..self.moves.len() {
            let rank = match self.try_move(id, position, self.moves[index], budget)? {
                Successor::Queued { rank } => rank,
                Successor::KnownOrLost => continue,
                Successor::Meeting(path) => return Ok(Some(Conclusion::Found(path))),
            };
            worst_rank = worst_rank.max(rank);
            let is_better = self.ranking.is_some() && rank < place.rank;
            if (is_better || budget.work() > until) && index + 1 < self.moves.len() {
                budget.spend(self.moves.len() / 16)?;
                budget.claim(2 * size_of::<(NodeId, u32)>())?;
                self.tried.insert(id, index as u32 + 1);
                let rank = if is_better { place.rank } else { worst_rank + 1 };
                self.frontiers[heading as usize].open.push(Place { rank, ..place }, id, budget)?;
                break;
            }
        }
        Ok(None)
    }

    #[inline]
    fn try_move(
        &mut self,
        id: NodeId,
        (boxes, reach): (&Bits<S>, &Bits<S>),
        Move { from, direction, .. }: Move,
        budget: &mut Budget<'_>,
    ) -> Result<Successor, StopReason> {
        let problem = self.problem;
        let heading = self.table.heading(id);
        let frontier = &mut self.frontiers[heading as usize];
        budget.spend(problem.grid().words() + frontier.matching.work())?;
        let from = from as usize;
        let to = problem.grid().next(from, direction);
        let next = problem.moved(heading, boxes, from, direction);
        let tests_freezing = heading == Heading::Forward || self.ranking.is_some();
        if tests_freezing && freezes(problem, heading, &next.boxes, to) {
            return Ok(Successor::KnownOrLost);
        }
        let next_reach = problem.detector.reach_after(reach, &next.boxes, (from, to), next.player);
        if problem.is_end(heading, &next.boxes, &next_reach) {
            return Ok(Successor::Meeting(self.table.finished_path(id, &next)));
        }
        let player = next_reach.first().unwrap_or(next.player);
        let child = match self.table.insert(&next.boxes, player, Origin { parent: Some(id), heading }, budget)? {
            Lookup::Known(other) if self.table.heading(other) != heading => {
                return Ok(Successor::Meeting(self.table.joined_path(id, other)));
            }
            Lookup::Known(_) => return Ok(Successor::KnownOrLost),
            Lookup::New(child) => child,
        };
        let Some(bound) = frontier.matching.bound_after(from, to) else { return Ok(Successor::KnownOrLost) };
        let place = match &mut self.ranking {
            Some(ranking) => ranking.place(heading, bound, (&next.boxes, &next_reach), to, budget)?,
            None => Place { class: 0, rank: bound as usize },
        };
        frontier.open.push(place, child, budget)?;
        Ok(Successor::Queued { rank: place.rank })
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
        let Some((place, id)) = frontier.open.pop() else { return Ok(Some(Conclusion::Exhausted)) };
        frontier.expanded += 1;
        budget.spend(2 * self.problem.grid().words() + 4 * frontier.matching.work())?;
        let state = self.table.state(id);
        let reach = self.problem.reach(&state);
        let tried = if self.tried.is_empty() { None } else { self.tried.remove(&id) };
        if self.ranking.is_some() && tried.is_none() {
            if self.is_deadlock(id, (&state.boxes, &reach), &mut cache.deadlocks, budget)? {
                return Ok(None);
            }
            cache.shared.meetings.post(&self.table, id);
        }
        self.expand(id, place, tried.unwrap_or(0) as usize, (&state.boxes, &reach), budget)
    }

    fn improvements(&self) -> u64 {
        self.ranking.as_ref().map_or(0, |ranking| ranking.improvements)
    }
}
