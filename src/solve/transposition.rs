//! The transposition table. Positions are stored whole, so a hash collision cannot hide one.

use hashbrown::HashTable;

use super::budget::{Budget, StopReason};
use super::problem::{BoxMove, Heading, SearchProblem, State};
use crate::analysis::bitboard::grid::Grid;
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::analysis::bitboard::storage::Word;

/// A position's index in its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
        let origin = Origin { parent: None, heading };
        for root in problem.roots(heading) {
            if heading == Heading::Forward && problem.starts_solved() {
                // No look-up finds this root, so that the search can come back to the same position.
                roots.push(self.store(&root.boxes, root.player, origin, budget)?);
            } else if let Lookup::New(id) = self.insert(&root.boxes, root.player, origin, budget)? {
                roots.push(id);
            }
        }
        Ok(roots)
    }

    pub(crate) fn parent(&self, id: NodeId) -> Option<NodeId> {
        Some(self.nodes[id.index()].parent).filter(|&parent| parent != id)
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
        let id = self.store(boxes, player, origin, budget)?;
        self.shards[shard].insert_unique(widened(short_hash), (id, short_hash), |&(_, short_hash)| widened(short_hash));
        Ok(Lookup::New(id))
    }

    #[inline]
    fn store(
        &mut self,
        boxes: &Bits<S>,
        player: usize,
        origin: Origin,
        budget: &mut Budget<'_>,
    ) -> Result<NodeId, StopReason> {
        // An entry of a table that has just doubled takes about 20 bytes.
        budget.claim(self.words_per_position * size_of::<S::Word>() + size_of::<Node>() + 20)?;
        let id = NodeId(self.nodes.len().try_into().map_err(|_| StopReason::Memory)?);
        self.boxes
            .try_reserve(self.words_per_position)
            .and(self.nodes.try_reserve(1))
            .map_err(|_| StopReason::Memory)?;
        self.boxes.extend_from_slice(&boxes.words()[..self.words_per_position]);
        self.nodes.push(Node { parent: origin.parent.unwrap_or(id), player: player as u32, heading: origin.heading });
        Ok(id)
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
        std::iter::successors(Some(id), |&id| self.parent(id)).collect()
    }

    /// The pushes between `id` and its root, in the order in which they are played.
    pub(crate) fn path(&self, id: NodeId) -> Vec<BoxMove> {
        let mut ids = self.ancestors(id);
        if self.heading(id) == Heading::Forward {
            ids.reverse();
        }
        ids.windows(2).filter_map(|pair| box_move(&self.state(pair[0]).boxes, &self.state(pair[1]))).collect()
    }

    /// The whole path through two positions of opposite headings that are one move apart.
    pub(crate) fn joined_path(&self, id: NodeId, other: NodeId) -> Vec<BoxMove> {
        let (first, last) = if self.heading(id) == Heading::Forward { (id, other) } else { (other, id) };
        let link = box_move(&self.state(first).boxes, &self.state(last));
        self.path(first).into_iter().chain(link).chain(self.path(last)).collect()
    }

    /// The whole path of a search that one move from `id` has taken to `end`.
    pub(crate) fn finished_path(&self, id: NodeId, end: &State<S>) -> Vec<BoxMove> {
        let mut path = self.path(id);
        match self.heading(id) {
            Heading::Forward => path.extend(box_move(&self.state(id).boxes, end)),
            Heading::Backward => drop(path.splice(..0, box_move(&end.boxes, &self.state(id)))),
        }
        path
    }
}

/// The move that leads from `before` to `after`, if they differ.
fn box_move<S: Storage>(before: &Bits<S>, after: &State<S>) -> Option<BoxMove> {
    Some(BoxMove { from: (before - &after.boxes).first()?, to: (&after.boxes - before).first()?, player: after.player })
}
