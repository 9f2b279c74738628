//! Breadth-first search of pulls from the won position. The depth of a position is its fewest pushes.
//!
//! A layer that grows too wide is cut to a beam. Deeper positions can still be won, but perhaps in fewer pushes.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use hashbrown::HashTable;

use crate::analysis::bitboard::Bitboards;
use crate::analysis::bitboard::grid::{Grid, with_storage};
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::board::path_finding::shortest_walk;
use crate::board::{Board, Direction, Puzzle, Step, Tile};
use crate::random::{Random, splitmix64};

/// The widest whole layer and the width of the beam, times the boxes and the words of a bitboard.
const WHOLE_LAYER: usize = 24_000;
const BEAM: usize = 1_200;
const MIN_BEAM: usize = 4;
/// The most positions, times the words of a bitboard.
const MAX_POSITIONS: usize = 600_000;

/// A board that can be won, with a solution.
pub(super) struct Start {
    pub(super) board: Board,
    pub(super) steps: Vec<Step>,
    /// No solution has fewer pushes.
    pub(super) is_optimal: bool,
}

/// The best start whose depth is in `pushes`, or else the greatest depth. `solved` has its boxes on the goals.
pub(super) fn best_start(
    solved: &Board,
    pushes: RangeInclusive<usize>,
    random: &mut Random,
    work: &mut u64,
) -> Result<Start, usize> {
    match Bitboards::inner(solved) {
        Some(bitboards) => Pulls::new(bitboards).best_start(solved, pushes, random, work),
        None => {
            with_storage!(solved, S => Pulls::new(Bitboards::<S>::of(solved)).best_start(solved, pushes, random, work))
        }
    }
}

struct Node<S> {
    boxes: Bits<S>,
    reach: Bits<S>,
    depth: u16,
    /// The sum of the pulls that take a lone box from the nearest goal to each box.
    distance: u16,
}

struct Pulls<S> {
    grid: Grid<S>,
    floor: Bits<S>,
    goals: Bits<S>,
    /// The pulls from the nearest goal to each cell.
    distances: Vec<u16>,
    /// In the order of their depth.
    nodes: Vec<Node<S>>,
    /// Indices of `nodes`, by the hash of their boxes.
    table: HashTable<u32>,
    /// Down to here, no position is missing.
    whole_depth: usize,
}

impl<S: Storage> Pulls<S> {
    fn new(Bitboards { grid, floor, goals, .. }: Bitboards<S>) -> Self {
        let mut pulls = Self {
            distances: vec![0; grid.size()],
            grid,
            floor,
            goals,
            nodes: Vec::with_capacity(2048),
            table: HashTable::with_capacity(2048),
            whole_depth: usize::MAX,
        };
        pulls.measure_distances();
        pulls
    }

    fn measure_distances(&mut self) {
        let mut reached = self.goals.clone();
        for distance in 1.. {
            let pulled = |side| self.grid.shifted(&self.pullable(&reached, &self.floor, side), side);
            let new = Direction::ALL.into_iter().fold(self.grid.empty(), |new, side| new | &pulled(side)) - &reached;
            if new.is_empty() {
                return;
            }
            new.iter().for_each(|cell| self.distances[cell] = distance);
            reached |= &new;
        }
    }

    #[inline(always)]
    fn pullable(&self, boxes: &Bits<S>, reach: &Bits<S>, side: Direction) -> Bits<S> {
        let grid = &self.grid;
        let stances = grid.set_of_words(|w| reach.word(w) & grid.neighbours_in(reach, w, side));
        grid.set_of_words(|w| boxes.word(w) & grid.neighbours_in(&stances, w, side))
    }

    #[inline(always)]
    fn next(&self, cell: usize, direction: Direction) -> usize {
        cell.wrapping_add_signed(direction.offset(self.grid.stride()))
    }

    #[inline]
    fn find(&self, boxes: &Bits<S>, player: usize) -> Option<&Node<S>> {
        let node = |&index: &u32| &self.nodes[index as usize];
        self.table
            .find(boxes.hash(0), |index| node(index).boxes == *boxes && node(index).reach.contains(player))
            .map(node)
    }

    /// Adds the position, unless it is known.
    #[inline(always)]
    fn visit(&mut self, boxes: Bits<S>, player: usize, depth: u16, distance: u16) {
        if self.find(&boxes, player).is_none() {
            let reach = self.grid.flood(self.grid.singleton(player), &(&self.floor - &boxes));
            self.insert(Node { boxes, reach, depth, distance });
        }
    }

    #[inline(always)]
    fn insert(&mut self, node: Node<S>) {
        let nodes = &self.nodes;
        self.table.insert_unique(node.boxes.hash(0), nodes.len() as u32, |&index| nodes[index as usize].boxes.hash(0));
        self.nodes.push(node);
    }

    /// Keeps only the `width` most remote of the nodes from `first` on.
    fn cut_to_beam(&mut self, first: usize, width: usize, seed: u64) {
        let mut layer = self.nodes.split_off(first);
        for (node, index) in layer.iter().zip(first as u32..) {
            if let Ok(entry) = self.table.find_entry(node.boxes.hash(0), |&other| other == index) {
                entry.remove();
            }
        }
        layer.sort_by_cached_key(|node| Reverse(self.remoteness(node, seed)));
        layer.into_iter().take(width).for_each(|node| self.insert(node));
    }

    /// Returns the number of pulls.
    #[inline]
    fn expand(&mut self, index: usize) -> usize {
        let Node { ref boxes, ref reach, depth, distance } = self.nodes[index];
        let boxes = boxes.clone();
        let reach = reach.clone();
        let mut count = 0;
        for side in Direction::ALL {
            for from in self.pullable(&boxes, &reach, side).iter() {
                let to = self.next(from, side);
                let distance = distance + self.distances[to] - self.distances[from];
                self.visit(boxes.with_move(from, to), self.next(to, side), depth + 1, distance);
                count += 1;
            }
        }
        count
    }

    /// Returns the work.
    fn search(&mut self, max_depth: usize, seed: u64) -> usize {
        for player in (&self.floor - &self.goals).iter() {
            self.visit(self.goals.clone(), player, 0, 0);
        }
        let words = self.grid.words();
        let scale = words * self.goals.len();
        let mut work = 0;
        let mut first = 0;
        for depth in 0..max_depth {
            let width = self.nodes.len() - first;
            if width == 0 || first * words > MAX_POSITIONS {
                break;
            }
            if width * scale > WHOLE_LAYER || self.whole_depth < depth {
                self.whole_depth = self.whole_depth.min(depth);
                self.cut_to_beam(first, BEAM.div_ceil(scale).max(MIN_BEAM), seed);
            }
            let layer = first..self.nodes.len();
            first = layer.end;
            let pulls: usize = layer.map(|index| self.expand(index)).sum();
            work += (pulls / 8 + (self.nodes.len() - first) / 2) * words;
        }
        work
    }

    /// The beam keeps boxes that are off the goals and far from them, since those take many pushes whatever is done.
    fn remoteness(&self, node: &Node<S>, seed: u64) -> usize {
        let off_goals = (&node.boxes - &self.goals).len();
        4 * usize::from(node.distance) + 8 * off_goals + node.reach.len() / 4 + self.noise(node, seed) % 8
    }

    /// How much the boxes get in each other's way: the pushes beyond their distances. Every box should have to move.
    fn tangle(&self, node: &Node<S>, seed: u64) -> usize {
        let off_goals = (&node.boxes - &self.goals).len();
        2 * usize::from(node.depth - node.distance) + 12 * off_goals + self.noise(node, seed) % 4
    }

    fn noise(&self, node: &Node<S>, seed: u64) -> usize {
        usize::from(splitmix64(node.boxes.hash(0) ^ seed) as u8)
    }

    fn best_start(
        mut self,
        solved: &Board,
        pushes: RangeInclusive<usize>,
        random: &mut Random,
        work: &mut u64,
    ) -> Result<Start, usize> {
        let seed = random.next();
        *work += self.search(*pushes.end(), seed) as u64;
        let deep_enough = &self.nodes[self.nodes.partition_point(|node| usize::from(node.depth) < *pushes.start())..];
        let unsolved = || deep_enough.iter().filter(|node| node.boxes != self.goals);
        let proved = unsolved().take_while(|node| usize::from(node.depth) <= self.whole_depth);
        let best = proved.max_by_key(|node| self.tangle(node, seed));
        let best = best.or_else(|| unsolved().max_by_key(|node| self.remoteness(node, seed)));
        let too_few = self.nodes.last().map_or(0, |deepest| usize::from(deepest.depth).min(pushes.start() - 1));
        let node = best.ok_or(too_few)?;
        let player = node.reach.iter().nth(random.below(node.reach.len())).ok_or(too_few)?;
        let board = self.board(solved, &node.boxes, player);
        let steps = self.solution(&board, node, player).ok_or(too_few)?;
        Ok(Start { board, steps, is_optimal: usize::from(node.depth) <= self.whole_depth })
    }

    fn board(&self, solved: &Board, boxes: &Bits<S>, player: usize) -> Board {
        let mut board = solved.clone();
        for index in self.floor.iter() {
            let flag = |is_there: bool, flag: u8| if is_there { flag } else { 0 };
            let pieces = flag(boxes.contains(index), Tile::BOX) | flag(index == player, Tile::PLAYER);
            let cell = self.grid.cell(index);
            board.row_mut(cell.row())[cell.column()] =
                Tile::from_flags(pieces | flag(self.goals.contains(index), Tile::GOAL));
        }
        board
    }

    /// The steps from `node` to the win. Of the pushes that lead there, it takes the nearest each time.
    fn solution<'a>(&'a self, board: &Board, mut node: &'a Node<S>, mut player: usize) -> Option<Vec<Step>> {
        let mut position = Puzzle::new(board.clone()).ok()?.start();
        let mut steps = Vec::new();
        while node.depth > 0 {
            let (stance, direction, next) = self.nearest_push(node, player)?;
            let walk = if stance == player {
                Vec::new()
            } else {
                shortest_walk(&position.board(), position.player(), self.grid.cell(stance))?
            };
            for direction in walk.into_iter().chain([direction]) {
                steps.push(Step::walk(direction).with_push(position.step(direction).ok()?));
            }
            player = self.next(stance, direction);
            node = next;
        }
        Some(steps)
    }

    /// The player's cell before that push, its direction, and the position after it.
    fn nearest_push(&self, node: &Node<S>, player: usize) -> Option<(usize, Direction, &Node<S>)> {
        let free = &self.floor - &node.boxes;
        let mut ring = self.grid.singleton(player);
        let mut unvisited = &node.reach - &ring;
        while !ring.is_empty() {
            for direction in Direction::ALL {
                let pushable =
                    self.grid.shifted(&ring, direction) & &node.boxes & &self.grid.shifted(&free, direction.opposite());
                for from in pushable.iter() {
                    let after = self.find(&node.boxes.with_move(from, self.next(from, direction)), from);
                    if let Some(after) = after.filter(|after| after.depth + 1 == node.depth) {
                        return Some((self.next(from, direction.opposite()), direction, after));
                    }
                }
            }
            ring = self.grid.adjacent(&ring, &unvisited);
            unvisited -= &ring;
        }
        None
    }
}
