//! The positions that a search has met. Each is stored whole, so no two are ever mistaken for one.

use hashbrown::HashTable;

use super::maze::{Heading, Maze, Shift, State};
use super::meter::{Halt, Meter};
use crate::analysis::bitboard::grid::Grid;
use crate::analysis::bitboard::set::{Bits, Storage, WORD_BITS, Word};

/// A position's place in its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Id(u32);

impl Id {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
pub(super) struct Origin {
    /// `None` for a root.
    pub(super) parent: Option<Id>,
    pub(super) heading: Heading,
}

struct Node {
    /// A root is its own parent.
    parent: Id,
    player: u32,
    heading: Heading,
}

pub(super) enum Met {
    New(Id),
    Known(Id),
}

/// Growing one part at a time keeps pauses short and the peak of memory low.
const PARTS: usize = 16;

pub(super) struct Table<'a, S> {
    grid: &'a Grid<S>,
    /// The words that a set needs, which may be fewer than it has.
    width: usize,
    boxes: Vec<Word>,
    nodes: Vec<Node>,
    /// Ids with the upper half of their hash.
    parts: [HashTable<(Id, u32)>; PARTS],
}

/// Spreads half a hash over the bits that the table looks at.
fn widened(half: u32) -> u64 {
    u64::from(half).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl<'a, S: Storage> Table<'a, S> {
    pub(super) fn new(grid: &'a Grid<S>) -> Self {
        Self {
            grid,
            width: grid.size().div_ceil(WORD_BITS),
            boxes: Vec::new(),
            nodes: Vec::new(),
            parts: Default::default(),
        }
    }

    fn key(boxes: &Bits<S>, player: usize) -> (usize, u32) {
        let hash = boxes.hash(player);
        (hash as usize % PARTS, (hash >> 32) as u32)
    }

    /// Enters the roots of `heading`.
    pub(super) fn plant(&mut self, maze: &Maze<S>, heading: Heading, meter: &mut Meter<'_>) -> Result<Vec<Id>, Halt> {
        let mut roots = Vec::new();
        for root in maze.roots(heading) {
            if let Met::New(id) = self.meet(&root.boxes, root.player, Origin { parent: None, heading }, meter)? {
                roots.push(id);
            }
        }
        Ok(roots)
    }

    /// The cell of the box that moved last on the way to `id`, unless that is a root.
    pub(super) fn last_moved(&self, id: Id) -> Option<usize> {
        (self.state(id).boxes - &self.state(self.nodes[id.index()].parent).boxes).first()
    }

    pub(super) fn find(&self, boxes: &Bits<S>, player: usize) -> Option<Id> {
        self.find_at(Self::key(boxes, player), boxes, player)
    }

    #[inline]
    fn find_at(&self, (part, half): (usize, u32), boxes: &Bits<S>, player: usize) -> Option<Id> {
        let is_it = |&(id, other): &(Id, u32)| {
            other == half
                && self.nodes[id.index()].player as usize == player
                && self.words(id).iter().zip(boxes.words()).all(|(a, b)| a == b)
        };
        self.parts[part].find(widened(half), is_it).map(|&(id, _)| id)
    }

    #[inline]
    pub(super) fn meet(
        &mut self,
        boxes: &Bits<S>,
        player: usize,
        origin: Origin,
        meter: &mut Meter<'_>,
    ) -> Result<Met, Halt> {
        let (part, half) = Self::key(boxes, player);
        if let Some(id) = self.find_at((part, half), boxes, player) {
            return Ok(Met::Known(id));
        }
        // An entry of a table that has just doubled takes about 20 bytes.
        meter.claim(self.width * size_of::<Word>() + size_of::<Node>() + 20)?;
        let id = Id(self.nodes.len().try_into().map_err(|_| Halt::Memory)?);
        self.boxes.try_reserve(self.width).and(self.nodes.try_reserve(1)).map_err(|_| Halt::Memory)?;
        self.boxes.extend_from_slice(&boxes.words()[..self.width]);
        self.nodes.push(Node { parent: origin.parent.unwrap_or(id), player: player as u32, heading: origin.heading });
        self.parts[part].insert_unique(widened(half), (id, half), |&(_, half)| widened(half));
        Ok(Met::New(id))
    }

    fn words(&self, id: Id) -> &[Word] {
        &self.boxes[id.index() * self.width..][..self.width]
    }

    #[inline]
    pub(super) fn state(&self, id: Id) -> State<S> {
        let words = self.words(id);
        State {
            boxes: self.grid.build(|w| words.get(w).copied().unwrap_or(0)),
            player: self.nodes[id.index()].player as usize,
        }
    }

    pub(super) fn heading(&self, id: Id) -> Heading {
        self.nodes[id.index()].heading
    }

    pub(super) fn set_parent(&mut self, id: Id, parent: Id) {
        self.nodes[id.index()].parent = parent;
    }

    /// `id` and the positions before it, back to its root.
    pub(super) fn trail(&self, id: Id) -> Vec<Id> {
        let parent = |&id: &Id| Some(self.nodes[id.index()].parent).filter(|&parent| parent != id);
        std::iter::successors(Some(id), parent).collect()
    }

    /// The shifts that lead from the start through `ids`. The first of those may be the start itself.
    pub(super) fn path(&self, maze: &Maze<S>, ids: impl Iterator<Item = Id>) -> Vec<Shift> {
        let mut before = maze.start.boxes.clone();
        let shift = |State { boxes, player }| {
            let cells = (&before - &boxes).first().zip((&boxes - &before).first());
            before = boxes;
            cells.map(|(from, to)| Shift { from, to, player })
        };
        ids.map(|id| self.state(id)).filter_map(shift).collect()
    }

    /// The way from start to end through two positions of opposite headings that are one move apart.
    pub(super) fn joined(&self, maze: &Maze<S>, a: Id, b: Id) -> Vec<Shift> {
        let (first, last) = if self.heading(a) == Heading::Forward { (a, b) } else { (b, a) };
        self.path(maze, self.trail(first).into_iter().rev().chain(self.trail(last)))
    }
}
