//! The transposition table. Positions are stored whole, so a hash collision cannot hide one.

use hashbrown::HashTable;

use super::budget::{Budget, StopReason};
use super::problem::{BoxMove, Heading, SearchProblem, State};
use crate::analysis::bitboard::grid::Grid;
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::analysis::bitboard::storage::Word;

/// A position's index in its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NodeId(u32);

impl NodeId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Origin {
    /// `None` for a root.
    pub(crate) parent: Option<NodeId>,
    pub(crate) heading: Heading,
}

struct Node {
    /// A root is its own parent.
    parent: NodeId,
    player: u32,
    heading: Heading,
}

pub(crate) enum Lookup {
    New(NodeId),
    Known(NodeId),
}

/// The hash table is sharded, since growing one shard at a time keeps pauses short and peak memory low.
const SHARDS: usize = 16;

pub(crate) struct TranspositionTable<'a, S: Storage> {
    grid: &'a Grid<S>,
    /// The words stored for each position. Unused words at the end of a bitboard are left out.
    words_per_position: usize,
    boxes: Vec<S::Word>,
    nodes: Vec<Node>,
    /// Ids with the upper half of their hash.
    shards: [HashTable<(NodeId, u32)>; SHARDS],
}

/// Spreads a 32-bit hash over the 64 bits that `HashTable` expects.
fn widened(short_hash: u32) -> u64 {
    u64::from(short_hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl<'a, S: Storage> TranspositionTable<'a, S> {
    pub(crate) fn new(grid: &'a Grid<S>) -> Self {
        Self {
            grid,
            words_per_position: grid.size().div_ceil(S::Word::BITS),
            boxes: Vec::new(),
            nodes: Vec::new(),
            shards: Default::default(),
        }
    }

    fn key(boxes: &Bits<S>, player: usize) -> (usize, u32) {
        let hash = boxes.hash(player);
        (hash as usize % SHARDS, (hash >> 32) as u32)
    }

    /// Inserts the root positions for `heading`, and returns those that are new.
    pub(crate) fn insert_roots(
        &mut self,
        problem: &SearchProblem<S>,
        heading: Heading,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<NodeId>, StopReason> {
        let mut roots = Vec::new();
        for root in problem.roots(heading) {
            if let Lookup::New(id) = self.insert(&root.boxes, root.player, Origin { parent: None, heading }, budget)? {
                roots.push(id);
            }
        }
        Ok(roots)
    }

    /// The cell of the box that moved last on the way to `id`, unless that is a root.
    pub(crate) fn last_moved(&self, id: NodeId) -> Option<usize> {
        (self.state(id).boxes - &self.state(self.nodes[id.index()].parent).boxes).first()
    }

    pub(crate) fn find(&self, boxes: &Bits<S>, player: usize) -> Option<NodeId> {
        self.find_at(Self::key(boxes, player), boxes, player)
    }

    #[inline]
    fn find_at(&self, (shard, short_hash): (usize, u32), boxes: &Bits<S>, player: usize) -> Option<NodeId> {
        let is_equal = |&(id, other): &(NodeId, u32)| {
            other == short_hash
                && self.nodes[id.index()].player as usize == player
                && self.words(id).iter().zip(boxes.words()).all(|(a, b)| a == b)
        };
        self.shards[shard].find(widened(short_hash), is_equal).map(|&(id, _)| id)
    }

    /// Looks a position up, and inserts it if it is new.
    #[inline]
    pub(crate) fn insert(
        &mut self,
        boxes: &Bits<S>,
        player: usize,
        origin: Origin,
        budget: &mut Budget<'_>,
    ) -> Result<Lookup, StopReason> {
        let (shard, short_hash) = Self::key(boxes, player);
        if let Some(id) = self.find_at((shard, short_hash), boxes, player) {
            return Ok(Lookup::Known(id));
        }
        // An entry of a table that has just doubled takes about 20 bytes.
        budget.claim(self.words_per_position * size_of::<S::Word>() + size_of::<Node>() + 20)?;
        let id = NodeId(self.nodes.len().try_into().map_err(|_| StopReason::Memory)?);
        self.boxes
            .try_reserve(self.words_per_position)
            .and(self.nodes.try_reserve(1))
            .map_err(|_| StopReason::Memory)?;
        self.boxes.extend_from_slice(&boxes.words()[..self.words_per_position]);
        self.nodes.push(Node { parent: origin.parent.unwrap_or(id), player: player as u32, heading: origin.heading });
        self.shards[shard].insert_unique(widened(short_hash), (id, short_hash), |&(_, short_hash)| widened(short_hash));
        Ok(Lookup::New(id))
    }

    fn words(&self, id: NodeId) -> &[S::Word] {
        &self.boxes[id.index() * self.words_per_position..][..self.words_per_position]
    }

    #[inline]
    pub(crate) fn state(&self, id: NodeId) -> State<S> {
        let words = self.words(id);
        State {
            boxes: self.grid.set_of_words(|w| words.get(w).copied().unwrap_or_default()),
            player: self.nodes[id.index()].player as usize,
        }
    }

    pub(crate) fn heading(&self, id: NodeId) -> Heading {
        self.nodes[id.index()].heading
    }

    pub(crate) fn set_parent(&mut self, id: NodeId, parent: NodeId) {
        self.nodes[id.index()].parent = parent;
    }

    /// `id` and the positions before it, back to its root.
    pub(crate) fn ancestors(&self, id: NodeId) -> Vec<NodeId> {
        let parent = |&id: &NodeId| Some(self.nodes[id.index()].parent).filter(|&parent| parent != id);
        std::iter::successors(Some(id), parent).collect()
    }

    /// The box moves that lead from the start through `ids`. The first of those may be the start itself.
    pub(crate) fn path(&self, problem: &SearchProblem<S>, ids: impl Iterator<Item = NodeId>) -> Vec<BoxMove> {
        let mut before = problem.start.boxes.clone();
        let box_move = |State { boxes, player }| {
            let cells = (&before - &boxes).first().zip((&boxes - &before).first());
            before = boxes;
            cells.map(|(from, to)| BoxMove { from, to, player })
        };
        ids.map(|id| self.state(id)).filter_map(box_move).collect()
    }

    /// The path from start to goal through two positions of opposite headings that are one move apart.
    pub(crate) fn joined_path(&self, problem: &SearchProblem<S>, a: NodeId, b: NodeId) -> Vec<BoxMove> {
        let (first, last) = if self.heading(a) == Heading::Forward { (a, b) } else { (b, a) };
        self.path(problem, self.ancestors(first).into_iter().rev().chain(self.ancestors(last)))
    }
}
