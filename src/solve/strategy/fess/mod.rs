//! Feature space search (FESS), by Shoham and Schaeffer, for levels with many boxes.
//!
//! Positions with equal features share a cell of the feature space. The cells take turns, so that
//! one misleading feature cannot starve the rest. In its turn a cell tries its move of least weight.
//! A move adds one to the weight of its descendants, unless an advisor nominated it or it is novel.
//! Advisors order moves and never remove them, so the search is complete.

mod features;
mod options;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use hashbrown::HashMap;

use self::features::{ADVISORS, Candidate, Features, advice};
pub(super) use self::options::{FessOptions, Packing, Preference};
use super::shared_cache::SharedCache;
use super::{Conclusion, Strategy};
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::solve::budget::{Budget, StopReason};
use crate::solve::heuristic::hotspots::{BlockCounts, Hotspots};
use crate::solve::heuristic::novelty::{Novelty, NoveltyTable};
use crate::solve::heuristic::packing_progress::PackingProgress;
use crate::solve::macro_moves::{MacroMove, MoveGenerator, moves_per_box};
use crate::solve::problem::{BoxMove, Heading, SearchProblem, State};
use crate::solve::pruning::deadlock_cache::DeadlockCache;
use crate::solve::pruning::{boxes_to_move, freezes};
use crate::solve::transposition::{Lookup, NodeId, Origin, TranspositionTable};

/// What is kept of an expanded position, beside its boxes.
#[derive(Clone, Copy, Default)]
struct Node {
    weight: u16,
    features: Features,
    distance: i32,
    /// The best features on the path here. They choose the feature cell, so a position that got worse stays in that of
    /// its parent.
    best: Features,
}

/// A position with the reach of its player.
type StateWithReach<S> = (State<S>, Bits<S>);

/// With [`FessOptions::novelty_only`], novelty starts afresh after this many packing steps.
const STEPS_PER_NOVELTY_CLASS: i16 = 3;
/// Moves of one position that are queued at first. Each further batch is as large as all before it.
const FIRST_BATCH: usize = 4;
/// How many deadlocked or known moves an advisor may nominate before it gives up.
const MAX_NOMINATIONS: usize = 4;
/// With [`FessOptions::stays_local`], boxes this close to the last move count as near it.
const LOCAL_DISTANCE: usize = 3;

pub(super) struct Fess<'a, S: Storage> {
    problem: &'a SearchProblem<S>,
    options: FessOptions,
    table: TranspositionTable<'a, S>,
    nodes: Vec<Node>,
    generator: MoveGenerator<'a, S>,
    packing: PackingProgress<S>,
    hotspots: Arc<Hotspots>,
    block_counts: BlockCounts,
    cell_costs: Vec<i32>,
    novelty: NoveltyTable,
    feature_cells: Vec<BinaryHeap<Reverse<Candidate>>>,
    feature_cell_of: HashMap<Features, usize>,
    turn: usize,
    /// Roots that have not been expanded yet.
    roots: Vec<NodeId>,
    moves: Vec<Candidate>,
    /// The length of `moves` that memory has been claimed for.
    max_moves: usize,
    /// The expanded position with the best features, and among those the least distance.
    best: Option<(Features, i32, NodeId)>,
    improvements: u64,
}

impl<'a, S: Storage> Fess<'a, S> {
    /// Searches with different seeds break ties differently.
    pub(super) fn new(
        options: FessOptions,
        seed: u64,
        cache: &mut SharedCache<'a, S>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, StopReason> {
        let problem = cache.problem;
        let mut generator = MoveGenerator::new(problem, budget)?;
        let packing = PackingProgress::new(options.plan(cache, &mut generator)?);
        let mut table = TranspositionTable::new(problem.grid());
        let novelty = NoveltyTable::new(budget)?;
        let roots = table.insert_roots(problem, options.heading, budget)?;
        budget.claim(problem.grid().size() * size_of::<i32>())?;
        Ok(Self {
            problem,
            options,
            table,
            nodes: Vec::new(),
            generator,
            packing,
            hotspots: if options.heading == Heading::Forward { cache.hotspots()? } else { Arc::default() },
            cell_costs: options.cell_costs(problem, seed),
            block_counts: BlockCounts::default(),
            novelty,
            feature_cells: Vec::new(),
            feature_cell_of: HashMap::new(),
            turn: 0,
            roots,
            moves: Vec::new(),
            max_moves: 0,
            best: None,
            improvements: 0,
        })
    }

    /// The best position so far, and the pushes between it and the root.
    pub(super) fn best(&self) -> Option<(State<S>, Vec<BoxMove>)> {
        self.best.map(|(.., id)| (self.table.state(id), self.table.path(id)))
    }

    /// The boxes whose moves have nothing to do with the last move to `id`.
    fn unrelated_boxes(&self, id: NodeId) -> Option<Bits<S>> {
        let parent = self.table.state(self.table.parent(id)?);
        let last = self.table.last_moved(id)?;
        let mut boxes = self.problem.movable_any_way(self.options.heading, &parent.boxes, &self.problem.reach(&parent));
        for cell in boxes.clone().iter() {
            if self.problem.grid().manhattan_distance(last, cell) <= LOCAL_DISTANCE {
                boxes.remove(cell);
            }
        }
        Some(boxes)
    }

    /// Fills `moves` with the moves of a position that are worth trying, and completes the position's own features.
    fn list_moves(
        &mut self,
        id: NodeId,
        boxes: &Bits<S>,
        reach: &Bits<S>,
        budget: &mut Budget<'_>,
    ) -> Result<(), StopReason> {
        let problem = self.problem;
        let heading = self.options.heading;
        let grid = self.problem.grid();
        let unrelated = if self.options.stays_local { self.unrelated_boxes(id) } else { None };
        let node = &mut self.nodes[id.index()];
        node.features.negated_packing = (-self.packing.set(boxes)) as i16;
        let packing = &self.packing;
        self.generator.set(boxes);
        self.hotspots.measure(boxes, &mut self.block_counts);
        self.moves.clear();
        budget.spend(grid.words() * (4 + packing.work()))?;
        let movable = problem.movable_any_way(heading, boxes, reach) & &boxes_to_move(problem, heading, boxes, reach);
        let max_per_box = moves_per_box(movable.len());
        for from in movable.iter() {
            let most = self.moves.len() + max_per_box.min(4 * grid.size());
            budget.claim(most.saturating_sub(self.max_moves) * size_of::<Candidate>())?;
            self.max_moves = self.max_moves.max(most);
            let is_unrelated = unrelated.as_ref().is_some_and(|boxes| boxes.contains(from));
            let add_candidate = |MacroMove { to, side, regions, barriers, .. }| {
                let blocked_pairs = self.hotspots.change(&self.block_counts, from, to);
                let distance = self.cell_costs[to] - self.cell_costs[from];
                let features = Features {
                    negated_packing: -packing.done_after(from, to) as i16,
                    regions: node.features.regions.saturating_add(regions as i16),
                    barriers: node.features.barriers.saturating_add(barriers as i16),
                    blocked_pairs: node.features.blocked_pairs.saturating_add(blocked_pairs),
                    immobility: 0,
                };
                self.moves.push(Candidate {
                    weight: node.weight.saturating_add(1 + u16::from(is_unrelated)),
                    features,
                    distance: node.distance.saturating_add(distance),
                    parent: Reverse(id),
                    from: from as u32,
                    to: to as u32,
                    player: grid.next(to, side) as u32,
                    queued: 0,
                });
                self.moves.len() < most
            };
            let work = self.generator.for_each_move(heading, from, reach, add_candidate);
            budget.spend(grid.words() + work / 2)?;
        }
        node.features.immobility = -((self.moves.len() as u64 + 1).pow(2).ilog2() as i16);
        for candidate in &mut self.moves {
            candidate.features.immobility = node.features.immobility;
        }
        Ok(())
    }

    /// The position after a move, unless it is a deadlock or has been expanded.
    fn try_move(
        &self,
        boxes: &Bits<S>,
        candidate: &Candidate,
        deadlocks: &mut DeadlockCache<'a, S>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<StateWithReach<S>>, StopReason> {
        let problem = self.problem;
        let heading = self.options.heading;
        let to = candidate.to as usize;
        budget.spend(2 * problem.grid().words())?;
        let mut next = State { boxes: boxes.with_move(candidate.from as usize, to), player: candidate.player as usize };
        if freezes(problem, heading, &next.boxes, to) {
            return Ok(None);
        }
        let reach = problem.reach(&next);
        next.player = reach.first().unwrap_or(next.player);
        let is_useful = problem.is_end(heading, &next.boxes, &reach)
            || self.table.find(&next.boxes, next.player).is_none()
                && !deadlocks.is_deadlock(heading, &next.boxes, &reach, to, budget)?;
        Ok(is_useful.then_some((next, reach)))
    }

    fn expand(
        &mut self,
        id: NodeId,
        node: Node,
        (State { boxes, .. }, reach): &StateWithReach<S>,
        cache: &mut SharedCache<'a, S>,
        budget: &mut Budget<'_>,
    ) -> Result<(), StopReason> {
        cache.shared.meetings.post(&self.table, id);
        budget.claim(size_of::<Node>())?;
        self.nodes.resize(self.nodes.len().max(id.index() + 1), node);
        self.nodes[id.index()] = node;
        self.list_moves(id, boxes, reach, budget)?;
        let feature_cell = self.project(id);
        let node = self.nodes[id.index()];
        let merit = (Features { blocked_pairs: 0, ..node.features }, node.distance, id);
        if self.best.is_none_or(|best| merit < best) {
            self.best = Some(merit);
            self.improvements += 1;
        }
        for index in self.nominate(node.features, boxes, &mut cache.deadlocks, budget)? {
            budget.claim(size_of::<Candidate>())?;
            self.feature_cells[feature_cell].push(Reverse(Candidate { weight: node.weight, ..self.moves[index] }));
        }
        self.queue_batch(feature_cell, 0, budget)
    }

    /// Projects a position onto the feature space, and returns the index of its cell there.
    fn project(&mut self, id: NodeId) -> usize {
        let node = &mut self.nodes[id.index()];
        node.best = if self.options.novelty_only {
            Features { negated_packing: node.features.negated_packing, ..Features::default() }
        } else {
            node.best.min(Features { blocked_pairs: 0, ..node.features })
        };
        let index = *self.feature_cell_of.entry(node.best).or_insert(self.feature_cells.len());
        self.feature_cells.resize_with(self.feature_cells.len().max(index + 1), BinaryHeap::new);
        index
    }

    /// The index in `moves` of each advisor's best move that leads to a new, live position.
    fn nominate(
        &self,
        now: Features,
        boxes: &Bits<S>,
        deadlocks: &mut DeadlockCache<'a, S>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<usize>, StopReason> {
        let judged = self.moves.iter().map(|next| advice(now, next.features)).enumerate();
        let mut liked: Vec<_> = judged.filter(|(_, advice)| advice.contains(&true)).collect();
        let mut nominated = Vec::new();
        for advisor in 0..ADVISORS {
            for _ in 0..MAX_NOMINATIONS {
                let own = liked.iter_mut().filter(|(_, advice)| advice[advisor]);
                let best = own.min_by_key(|(index, _)| (self.moves[*index].features, self.moves[*index].distance));
                let Some((index, advice)) = best.filter(|(index, _)| !nominated.contains(index)) else { break };
                if self.try_move(boxes, &self.moves[*index], deadlocks, budget)?.is_some() {
                    nominated.push(*index);
                    break;
                }
                *advice = [false; ADVISORS];
            }
        }
        Ok(nominated)
    }

    /// Queues the next batch of `moves`, of which the best `queued` are in the queue already.
    fn queue_batch(&mut self, feature_cell: usize, queued: usize, budget: &mut Budget<'_>) -> Result<(), StopReason> {
        let end = (queued + queued.max(FIRST_BATCH)).min(self.moves.len());
        if end < self.moves.len() {
            let (_, last_of_batch, _) = self.moves.select_nth_unstable(end - 1);
            last_of_batch.queued = end as u32;
        }
        if (1..end).contains(&queued) {
            self.moves[..end].select_nth_unstable(queued);
        }
        let batch = self.moves.get(queued..end).unwrap_or_default();
        budget.claim(size_of_val(batch))?;
        self.feature_cells[feature_cell].extend(batch.iter().copied().map(Reverse));
        Ok(())
    }

    /// The node that `candidate`, taken from `feature_cell`, leads to.
    fn child(&mut self, feature_cell: usize, candidate: &Candidate, boxes: &Bits<S>) -> Node {
        let parent = self.nodes[candidate.parent.0.index()];
        let class = if self.options.novelty_only {
            (candidate.features.negated_packing / STEPS_PER_NOVELTY_CLASS) as u64
        } else {
            feature_cell as u64
        };
        let weight = match self.novelty.record(class, boxes, candidate.to as usize) {
            novelty if self.options.novelty_only => novelty as u16,
            Novelty::None => candidate.weight,
            Novelty::NewCell | Novelty::NewPair => parent.weight,
        };
        Node { weight, features: candidate.features, distance: candidate.distance, best: parent.best }
    }

    fn expand_root(
        &mut self,
        root: NodeId,
        cache: &mut SharedCache<'a, S>,
        budget: &mut Budget<'_>,
    ) -> Result<(), StopReason> {
        let state = self.table.state(root);
        let reach = self.problem.reach(&state);
        let worst = Features { negated_packing: i16::MAX, ..Features::default() };
        self.expand(root, Node { best: worst, ..Node::default() }, &(state, reach), cache, budget)
    }

    /// Tries the moves of `feature_cell` until one leads to a position that can be expanded.
    fn take_turn(
        &mut self,
        feature_cell: usize,
        cache: &mut SharedCache<'a, S>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Conclusion>, StopReason> {
        let heading = self.options.heading;
        let is_forward = heading == Heading::Forward;
        while let Some(Reverse(candidate)) = self.feature_cells[feature_cell].pop() {
            let Reverse(parent) = candidate.parent;
            let before = self.table.state(parent);
            budget.spend(self.problem.grid().words())?;
            let deadlocks = &mut cache.deadlocks;
            if is_forward && deadlocks.matches_pattern(&before.boxes, before.player) {
                continue;
            }
            if candidate.queued > 0 {
                self.list_moves(parent, &before.boxes, &self.problem.reach(&before), budget)?;
                self.queue_batch(feature_cell, candidate.queued as usize, budget)?;
            }
            let Some((state, reach)) = self.try_move(&before.boxes, &candidate, deadlocks, budget)? else { continue };
            if self.problem.is_end(heading, &state.boxes, &reach) {
                return Ok(Some(Conclusion::Found(self.table.finished_path(parent, &state))));
            }
            let origin = Origin { parent: Some(parent), heading };
            if let Lookup::New(id) = self.table.insert(&state.boxes, state.player, origin, budget)?
                && !(is_forward && deadlocks.probe(&state.boxes, &reach, budget)?)
            {
                let node = self.child(feature_cell, &candidate, &state.boxes);
                self.expand(id, node, &(state, reach), cache, budget)?;
                break;
            }
        }
        Ok(None)
    }
}

impl<'a, S: Storage> Strategy<'a, S> for Fess<'a, S> {
    fn step(
        &mut self,
        cache: &mut SharedCache<'a, S>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Conclusion>, StopReason> {
        if let Some(root) = self.roots.pop() {
            self.expand_root(root, cache, budget)?;
            return Ok(None);
        }
        let count = self.feature_cells.len();
        let next = (1..=count)
            .map(|ahead| (self.turn + ahead) % count)
            .find(|&feature_cell| !self.feature_cells[feature_cell].is_empty());
        let Some(feature_cell) = next else { return Ok(Some(Conclusion::Exhausted)) };
        self.turn = feature_cell;
        self.take_turn(feature_cell, cache, budget)
    }

    fn improvements(&self) -> u64 {
        self.improvements
    }
}
