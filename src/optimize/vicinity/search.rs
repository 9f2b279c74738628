//! The beam search along one guide.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::Pass;
use super::beam::{Beam, Candidate};
use super::board::ScratchBoard;
use super::difference::Difference;
use super::guide::{BoxStep, Guide, GuideStep};
use super::lookahead::Lookahead;
use crate::analysis::bitboard::set::Storage;
use crate::board::Direction;
use crate::optimize::floor::{FloorCell, box_key, floor_cells, player_key};
use crate::random::splitmix64;
use crate::solve::Cost;
use crate::solve::budget::{Budget, StopReason};
use crate::solve::problem::SearchProblem;

/// The parent of the candidates that follow from the guide's first position.
const ROOT: u32 = u32::MAX;

/// An expanded position.
struct Node {
    parent: u32,
    step: BoxStep,
}

/// A way to a position of the guide, which then leads on to the end.
#[derive(Clone, Copy)]
struct Join {
    node: u32,
    layer: usize,
    cost: Cost,
}

pub(super) struct VicinitySearch<'a, S> {
    guide: &'a Guide<S>,
    pass: &'a Pass,
    budget: Budget<'a>,
    floor: Vec<FloorCell>,
    /// For each cell, what a box on it adds to the excess.
    weights: Vec<i32>,
    /// For each layer, the weighted cost of the guide up to there, with the weights of its boxes.
    baselines: Vec<i64>,
    /// The boxes of the current layer.
    board: ScratchBoard<'a, S>,
    lookahead: Lookahead,
    layer: usize,
    beams: Vec<Beam>,
    /// The bytes of finished beams, which later ones can use without a claim.
    spare_bytes: usize,
    /// The hash and the cost of each position that the current layer has expanded.
    expanded: HashTable<(u64, Cost)>,
    /// The most entries that `expanded` has had.
    most_expanded: usize,
    nodes: Vec<Node>,
    best: Join,
}

impl<'a, S: Storage> VicinitySearch<'a, S> {
    pub(super) fn new(
        problem: &'a SearchProblem<S>,
        guide: &'a Guide<S>,
        pass: &'a Pass,
        mut budget: Budget<'a>,
    ) -> Result<Self, StopReason> {
        let cells = problem.grid().size();
        let layers = guide.steps.len() + 1;
        let per_layer = size_of::<Beam>() + size_of::<GuideStep>() + 48;
        budget.claim(cells * (ScratchBoard::<S>::BYTES_PER_CELL + 6) + layers * per_layer)?;
        let floor = floor_cells(problem, guide.heading, &guide.boxes, &mut budget)?;
        let weight = |(index, cell): (usize, &FloorCell)| {
            let noise = splitmix64(pass.seed ^ index as u64) % (pass.noise + 1);
            i32::from(cell.potential) * pass.potential_weight + noise as i32
        };
        let weights: Vec<i32> = floor.iter().enumerate().map(weight).collect();
        let mut baselines = vec![0];
        for step in &guide.steps {
            let cost = i64::from(step.walk + 1) * i64::from(pass.move_weight) + i64::from(pass.push_weight);
            let change = weights[usize::from(step.to)] - weights[usize::from(step.step.from)];
            baselines.push(baselines[baselines.len() - 1] + cost + i64::from(change));
        }
        Ok(Self {
            guide,
            pass,
            budget,
            floor,
            weights,
            baselines,
            board: ScratchBoard::new(problem, guide.heading, &guide.boxes),
            lookahead: Lookahead::new(cells),
            layer: 0,
            beams: (0..layers).map(|_| Beam::new(&pass.widths)).collect(),
            spare_bytes: 0,
            expanded: HashTable::new(),
            most_expanded: 0,
            nodes: Vec::new(),
            best: Join { node: ROOT, layer: 0, cost: pass.by.cost_of(guide.total_moves, guide.steps.len() as u32) },
        })
    }

    pub(super) fn run(&mut self) -> Result<(), StopReason> {
        let most_displaced = self.pass.widths.iter().rposition(|&width| width > 0).unwrap_or(0);
        for layer in 0..self.beams.len() {
            self.layer = layer;
            let looked_at = self.lookahead.set(&self.guide.steps, layer, most_displaced + 2);
            self.budget.spend(1 + looked_at / 8)?;
            if layer == 0 {
                self.expand_root()?;
            }
            while let Some(candidate) = self.beams[layer].pop() {
                self.visit(&candidate)?;
            }
            self.expanded.clear();
            self.spare_bytes += std::mem::replace(&mut self.beams[layer], Beam::new(&self.pass.widths)).bytes();
            if let Some(step) = self.guide.steps.get(layer) {
                self.board.toggle(&[step.step.from, step.to]);
            }
        }
        Ok(())
    }

    pub(super) fn work(&self) -> u64 {
        self.budget.work()
    }

    /// The cheapest way to the end that has been found so far.
    pub(super) fn best_steps(&self) -> Vec<BoxStep> {
        let node_at = |index: u32| self.nodes.get(index as usize);
        let backward = std::iter::successors(node_at(self.best.node), |node| node_at(node.parent));
        let mut steps: Vec<BoxStep> = backward.map(|node| node.step).collect();
        steps.reverse();
        steps.extend(self.guide.steps[self.best.layer..].iter().map(|step| step.step));
        steps
    }

    fn expand_root(&mut self) -> Result<(), StopReason> {
        let root = Candidate {
            excess: 0,
            moves: 0,
            pushes: 0,
            parent: ROOT,
            step: BoxStep { from: 0, direction: Direction::Up },
            player: 0,
            hash: 0,
            difference: Difference::default(),
        };
        let contacts = self.board.walk(self.guide.first_player, u16::MAX);
        self.add_successors(&root, ROOT, contacts)
    }

    fn visit(&mut self, candidate: &Candidate) -> Result<(), StopReason> {
        let with_same_boxes = self.guide.layers_by_hash.get(&candidate.hash).map(|&layer| layer as usize);
        if let Some(layer) = with_same_boxes.filter(|&layer| layer > self.layer) {
            let excess = self.excess_in(layer, candidate.excess);
            return self.add(layer, Candidate { excess, difference: Difference::default(), ..*candidate });
        }
        if !self.is_new(candidate) {
            return self.budget.spend(1);
        }
        self.board.toggle(candidate.difference.cells());
        let moved = self.board.next(candidate.step.from, candidate.step.direction);
        let expansion = if self.board.is_frozen(moved) { self.budget.spend(1) } else { self.expand(candidate) };
        self.board.toggle(candidate.difference.cells());
        expansion
    }

    /// What an `excess` in the current layer comes to in a later one.
    #[inline]
    fn excess_in(&self, layer: usize, excess: i32) -> i32 {
        const BOUND: i64 = 1 << 30;
        (i64::from(excess) + self.baselines[self.layer] - self.baselines[layer]).clamp(-BOUND, BOUND) as i32
    }

    /// Whether this layer has not expanded the position yet, or only at a higher cost.
    #[inline]
    fn is_new(&mut self, candidate: &Candidate) -> bool {
        let hash = candidate.hash ^ player_key(candidate.player.into());
        let cost = self.pass.by.cost_of(candidate.moves, candidate.pushes);
        match self.expanded.entry(hash, |&(other, _)| other == hash, |&(other, _)| other) {
            Entry::Occupied(known) if known.get().1 <= cost => return false,
            Entry::Occupied(mut known) => known.get_mut().1 = cost,
            Entry::Vacant(entry) => _ = entry.insert((hash, cost)),
        }
        true
    }

    fn expand(&mut self, candidate: &Candidate) -> Result<(), StopReason> {
        let node = self.nodes.len() as u32;
        self.budget.claim(2 * size_of::<Node>())?;
        if self.expanded.len() > self.most_expanded {
            // A table that doubles holds its old and its new entries for a moment.
            self.budget.claim(4 * size_of::<(u64, Cost)>() * (self.expanded.len() - self.most_expanded))?;
            self.most_expanded = self.expanded.len();
        }
        self.nodes.push(Node { parent: candidate.parent, step: candidate.step });
        let displaced = candidate.difference.displaced();
        self.beams[self.layer].count_expansion(displaced);
        let is_with_guide = self.guide.player_in(self.layer) == Some(candidate.player);
        let next = self.guide.steps.get(self.layer);
        let radius = next
            .filter(|_| is_with_guide && displaced > 0)
            .map_or(u32::MAX, |next| next.walk.saturating_mul(2).saturating_add(self.pass.detour));
        let contacts = self.board.walk(Some(candidate.player.into()), radius.try_into().unwrap_or(u16::MAX));
        if displaced == 0 && (is_with_guide || next.is_none()) {
            self.join(candidate, node);
        }
        self.add_successors(candidate, node, contacts)
    }

    /// Keeps the way to `candidate`, which has the boxes of its layer, unless a cheaper way is known. Taking an equally
    /// cheap one lets later passes out of a local optimum.
    fn join(&mut self, candidate: &Candidate, node: u32) {
        let guide = self.guide;
        let pushes = (guide.steps.len() - self.layer) as u32;
        let moves = match guide.last_player {
            _ if pushes > 0 => guide.total_moves - guide.moves_to(self.layer),
            None => 0,
            Some(cell) => match self.board.distance_to(cell) {
                Some(walk) => walk.into(),
                None => return,
            },
        };
        let cost = self.pass.by.cost_of(candidate.moves + moves, candidate.pushes + pushes);
        if cost <= self.best.cost {
            self.best = Join { node, layer: self.layer, cost };
        }
    }

    /// `contacts` is the number that the walk from `candidate` has found.
    #[inline]
    fn add_successors(&mut self, candidate: &Candidate, node: u32, contacts: usize) -> Result<(), StopReason> {
        self.budget.spend(2 + self.board.reached() / 24 + contacts / 4)?;
        for index in 0..contacts {
            let contact = self.board.contact(index);
            if let Some(step) = self.board.step_at(contact)
                && self.floor[usize::from(self.board.next(step.from, step.direction))].is_live(step.direction)
            {
                self.add_successor(candidate, node, step, u32::from(contact.walk) + 1)?;
            }
        }
        Ok(())
    }

    /// Puts the position after `step`, which takes `moves`, into this layer, or a later one that is nearer, or both.
    #[inline]
    fn add_successor(&mut self, before: &Candidate, node: u32, step: BoxStep, moves: u32) -> Result<(), StopReason> {
        let from = step.from;
        let to = self.board.next(from, step.direction);
        let change = self.weights[usize::from(to)] - self.weights[usize::from(from)];
        let excess =
            before.excess.saturating_add(moves as i32 * self.pass.move_weight + self.pass.push_weight + change);
        let restored = usize::from(before.difference.contains(from)) + usize::from(before.difference.contains(to));
        let displaced = before.difference.displaced() + 1 - restored;
        let stays = self.beams[self.layer].admits(displaced, excess);
        if !stays && self.lookahead.arrivals(to).next().is_none() {
            return Ok(());
        }
        let Some(difference) = before.difference.toggled(&[from, to]) else { return Ok(()) };
        let successor = Candidate {
            excess,
            moves: before.moves + moves,
            pushes: before.pushes + 1,
            parent: node,
            step,
            player: self.board.next(to, self.guide.heading.player_side(step.direction)),
            hash: before.hash ^ box_key(from.into()) ^ box_key(to.into()),
            difference,
        };
        let mut nearest = None;
        let mut jump = None;
        let mut least_displaced = displaced + 1;
        let mut least_score = i64::from(excess) + displaced as i64 * i64::from(self.pass.jump_price);
        for later in self.lookahead.arrivals(to) {
            let Some(difference) = difference.toggled(later.difference.cells()) else { continue };
            let excess = self.excess_in(later.layer, excess);
            let score = i64::from(excess) + difference.displaced() as i64 * i64::from(self.pass.jump_price);
            if difference.displaced() < least_displaced {
                least_displaced = difference.displaced();
                nearest = Some((later.layer, excess, difference));
            }
            if score < least_score {
                least_score = score;
                jump = Some((later.layer, excess, difference));
            }
        }
        let jump = jump.filter(|jump| nearest.is_none_or(|nearest| nearest.0 != jump.0));
        if nearest.is_none() && stays {
            self.add(self.layer, successor)?;
        }
        for (layer, excess, difference) in nearest.into_iter().chain(jump) {
            self.add(layer, Candidate { excess, difference, ..successor })?;
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, layer: usize, candidate: Candidate) -> Result<(), StopReason> {
        let beam = &mut self.beams[layer];
        if !beam.admits(candidate.difference.displaced(), candidate.excess) {
            return Ok(());
        }
        let grown = beam.push(candidate);
        let reused = grown.min(self.spare_bytes);
        self.spare_bytes -= reused;
        self.budget.claim(grown - reused)
    }
}
