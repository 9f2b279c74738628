//! Macro moves: one box pushed or pulled to any cell that it can reach.
//!
//! Walls and boxes that touch, even diagonally, form groups. A box splits the floor exactly when it
//! touches the same group on two sides. Its eight neighbours therefore tell which of its sides are
//! connected, and how the number of regions changes, without a flood fill.

use std::sync::LazyLock;

use super::budget::{Budget, StopReason};
use super::problem::{Heading, SearchProblem};
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::board::Direction;

/// A move of one box, with its effect on the connectivity of the floor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MacroMove {
    pub(crate) to: usize,
    /// The side of the box that the player ends on.
    pub(crate) side: Direction,
    /// The change in the number of separate regions of floor.
    pub(crate) regions: i32,
    /// The change in the number of barriers: chains of boxes that join two separate walls and so block a loop.
    pub(crate) barriers: i32,
    pub(crate) length: u32,
}

/// The most macro moves to list for each of `boxes` boxes, so that a huge room does not swamp a search.
/// The shortest come first, so every single push is listed and the search stays complete.
pub(crate) fn moves_per_box(boxes: usize) -> usize {
    const MAX_MOVES: usize = 1 << 14;
    (MAX_MOVES / boxes.max(1)).max(Direction::ALL.len())
}

/// The arcs of adjacent obstacles around a cell, for one pattern of its eight neighbours.
#[derive(Clone, Copy, Default)]
struct Neighbourhood {
    arcs: u8,
    /// The first neighbour of each arc, counted clockwise from the top.
    first_neighbours: [u8; 4],
    /// The free sides that follow each arc, a bit for each direction.
    sides: [u8; 4],
}

static NEIGHBOURHOODS: LazyLock<[Neighbourhood; 256]> =
    LazyLock::new(|| std::array::from_fn(|blocked| neighbourhood_of(blocked as u8)));

fn neighbourhood_of(blocked: u8) -> Neighbourhood {
    let is_blocked = |neighbour: usize| blocked >> (neighbour % 8) & 1 != 0;
    // A free corner between two blocked sides is no way through.
    let is_closed = |neighbour: usize| {
        is_blocked(neighbour) || neighbour % 2 == 1 && is_blocked(neighbour + 7) && is_blocked(neighbour + 1)
    };
    let Some(first) = (0..8).find(|&neighbour| is_closed(neighbour) && !is_closed(neighbour + 7)) else {
        return Neighbourhood {
            arcs: u8::from(blocked != 0),
            first_neighbours: [0; 4],
            sides: [if blocked == 0 { 0b1111 } else { 0 }, 0, 0, 0],
        };
    };
    let mut ring = Neighbourhood::default();
    for neighbour in first..first + 8 {
        if is_closed(neighbour) && !is_closed(neighbour + 7) {
            ring.first_neighbours[usize::from(ring.arcs)] = (neighbour % 8) as u8;
            ring.arcs += 1;
        } else if !is_closed(neighbour) && neighbour % 2 == 0 {
            ring.sides[usize::from(ring.arcs) - 1] |= 1 << (neighbour % 8 / 2);
        }
    }
    ring
}

/// How a box on one cell changes the connectivity of the floor.
struct Connectivity {
    /// The sides that the player can walk to from the given side.
    sides: u8,
    regions: i32,
    barriers: i32,
}

/// A node of the breadth-first search: a cell that the box has reached, and which of its sides the player can reach.
#[derive(Clone, Copy)]
struct Visit {
    cell: u32,
    sides: u8,
    /// The direction of the last push or pull.
    direction: Direction,
    /// The index of the parent in the queue.
    previous: u32,
    length: u32,
}

/// The label of a cell without a wall or a box.
const FREE: u32 = u32::MAX;

pub(crate) struct MoveGenerator<'a, S> {
    problem: &'a SearchProblem<S>,
    neighbourhoods: &'static [Neighbourhood; 256],
    /// From a cell to its eight neighbours, clockwise from the top.
    offsets: [isize; 8],
    /// For each cell, the wall group or the box on it. Boxes are numbered after the wall groups.
    labels: Vec<u32>,
    /// For each cell, a bit for each neighbour that is blocked.
    blocked: Vec<u8>,
    /// The [`live_mask`] of each cell.
    live_masks: Vec<u8>,
    /// The number of groups of walls.
    wall_groups: u32,
    boxes: Vec<usize>,
    /// Pairs of labels that touch.
    contacts: Vec<(u32, u32)>,
    /// For each label, the least label of its group.
    groups: Vec<u32>,
    /// The box that `groups` leaves out, or `None` if `groups` is out of date.
    grouped_without: Option<u32>,
    /// For each cell, the sides from which the current box has been visited there.
    seen: Vec<u8>,
    queue: Vec<Visit>,
}

/// `sides` has a bit for each direction.
#[inline]
fn has_side(sides: u8, side: Direction) -> bool {
    sides >> side as u8 & 1 != 0
}

/// A bit for each of the eight neighbours of `cell` that is a wall.
fn wall_mask<S: Storage>(problem: &SearchProblem<S>, cell: usize) -> u8 {
    let is_wall = |offset| !problem.detector.floor.contains(cell.wrapping_add_signed(offset));
    let offsets = problem.grid().ring();
    offsets.into_iter().enumerate().map(|(neighbour, offset)| u8::from(is_wall(offset)) << neighbour).sum()
}

/// The [`live_bit`] of each move after which `cell` is not a dead square.
fn live_mask<S: Storage>(problem: &SearchProblem<S>, cell: usize) -> u8 {
    let mut mask = 0;
    for heading in [Heading::Forward, Heading::Backward] {
        for direction in Direction::ALL {
            if problem.live_cells(heading, direction).contains(cell) {
                mask |= live_bit(heading, direction);
            }
        }
    }
    mask
}

#[inline]
fn live_bit(heading: Heading, direction: Direction) -> u8 {
    1 << (4 * heading as u8 + direction as u8)
}

impl<'a, S: Storage> MoveGenerator<'a, S> {
    pub(crate) fn new(problem: &'a SearchProblem<S>, budget: &mut Budget<'_>) -> Result<Self, StopReason> {
        let grid = problem.grid();
        let floor = &problem.detector.floor;
        budget.claim(grid.size() * (8 + size_of::<Visit>()))?;
        budget.spend(grid.size() / 8)?;
        let mut labels = vec![FREE; grid.size()];
        let mut blocked = vec![0; grid.size()];
        let mut live_masks = vec![0; grid.size()];
        let wall_groups = grid.diagonal_components(&(grid.all() - floor));
        for (group, label) in wall_groups.iter().zip(0..) {
            for &cell in group {
                labels[cell] = label;
            }
        }
        for cell in floor.iter() {
            blocked[cell] = wall_mask(problem, cell);
            live_masks[cell] = live_mask(problem, cell);
        }
        Ok(Self {
            problem,
            neighbourhoods: &NEIGHBOURHOODS,
            offsets: grid.ring(),
            labels,
            blocked,
            live_masks,
            wall_groups: wall_groups.len() as u32,
            boxes: Vec::new(),
            contacts: Vec::new(),
            groups: Vec::new(),
            grouped_without: None,
            seen: vec![0; grid.size()],
            queue: Vec::with_capacity(grid.size()),
        })
    }

    /// Puts a box on a free cell, or with [`FREE`] takes it off.
    #[inline]
    fn toggle(&mut self, cell: usize, label: u32) {
        self.labels[cell] = label;
        for (neighbour, &offset) in self.offsets.iter().enumerate() {
            self.blocked[cell.wrapping_add_signed(offset)] ^= 1 << ((neighbour + 4) % 8);
        }
    }

    /// Sets the position to generate moves for.
    pub(crate) fn set(&mut self, boxes: &Bits<S>) {
        while let Some(cell) = self.boxes.pop() {
            self.toggle(cell, FREE);
        }
        self.contacts.clear();
        for (cell, label) in boxes.iter().zip(self.wall_groups..) {
            let mut last = FREE;
            for offset in self.offsets {
                let other = self.labels[cell.wrapping_add_signed(offset)];
                if other != FREE && std::mem::replace(&mut last, other) != other {
                    self.contacts.push((other, label));
                }
            }
            self.toggle(cell, label);
            self.boxes.push(cell);
        }
        self.grouped_without = None;
    }

    /// The "find" of union-find.
    #[inline]
    fn root(&self, mut label: u32) -> u32 {
        while self.groups[label as usize] != label {
            label = self.groups[label as usize];
        }
        label
    }

    /// Joins the labels that touch into groups, as if the box `left_out` were not there.
    fn group_without(&mut self, left_out: u32) {
        if self.grouped_without.replace(left_out) == Some(left_out) {
            return;
        }
        self.groups.clear();
        self.groups.extend(0..self.wall_groups + self.boxes.len() as u32);
        for &(a, b) in self.contacts.iter().filter(|&&(a, b)| a != left_out && b != left_out) {
            let a = self.root(a);
            let b = self.root(b);
            self.groups[a.max(b) as usize] = a.min(b);
        }
        for label in 0..self.groups.len() {
            self.groups[label] = self.groups[self.groups[label] as usize];
        }
    }

    #[inline]
    fn connectivity(&self, cell: usize, side: Direction) -> Connectivity {
        let ring = &self.neighbourhoods[usize::from(self.blocked[cell])];
        let count = usize::from(ring.arcs);
        if count <= 1 {
            return Connectivity { sides: ring.sides[0], regions: 0, barriers: 0 };
        }
        let group = |arc: usize| {
            let neighbour = cell.wrapping_add_signed(self.offsets[usize::from(ring.first_neighbours[arc])]);
            self.groups[self.labels[neighbour] as usize]
        };
        let groups: [u32; 4] = std::array::from_fn(|arc| if arc < count { group(arc) } else { FREE });
        let own = ring.sides.iter().position(|&sides| has_side(sides, side)).unwrap_or(0);
        let mut sides = 0;
        let mut regions = 0;
        let mut wall_groups = 0;
        for other in 0..count {
            let low = own.min(other);
            let high = own.max(other);
            // Two sides are cut off from each other if one group touches the cell on both ways between them.
            let is_cut = groups[low + 1..=high]
                .iter()
                .any(|group| groups[..=low].contains(group) || groups[high + 1..].contains(group));
            sides |= if is_cut { 0 } else { ring.sides[other] };
            let repeats = groups[..other].contains(&groups[other]);
            regions += i32::from(repeats);
            wall_groups += i32::from(!repeats && groups[other] < self.wall_groups);
        }
        Connectivity { sides, regions, barriers: (wall_groups - 1).max(0) }
    }

    /// Calls `take` with each macro move of the box on `from`, shortest first, until it returns false.
    /// Returns the number of nodes visited, as a measure of work.
    #[inline]
    pub(crate) fn for_each_move(
        &mut self,
        heading: Heading,
        from: usize,
        reach: &Bits<S>,
        mut take: impl FnMut(MacroMove) -> bool,
    ) -> usize {
        let grid = self.problem.grid();
        let label = self.labels[from];
        // A box that touches only one arc joins no groups, so they are the same without it.
        self.group_without(if self.neighbourhoods[usize::from(self.blocked[from])].arcs > 1 { label } else { FREE });
        self.toggle(from, FREE);
        let at_origin = self.connectivity(from, Direction::Up);
        let sides =
            Direction::ALL.map(|side| u8::from(reach.contains(grid.next(from, side))) << side as u8).iter().sum();
        self.seen[from] = sides;
        self.queue.clear();
        self.queue.push(Visit { cell: from as u32, sides, direction: Direction::Up, previous: 0, length: 0 });
        let mut done = 0;
        'search: while let Some(&Visit { cell, sides, length, .. }) = self.queue.get(done) {
            let cell = cell as usize;
            let previous = done as u32;
            done += 1;
            for direction in Direction::ALL {
                let side = heading.player_side(direction);
                let to = grid.next(cell, direction);
                let is_live = self.live_masks[to] & live_bit(heading, direction) != 0;
                if !has_side(sides, side)
                    || !is_live
                    || has_side(self.seen[to], side)
                    || self.labels[to] != FREE
                    || self.labels[grid.next(to, side)] != FREE
                {
                    continue;
                }
                let Connectivity { sides, regions, barriers } = self.connectivity(to, side);
                self.seen[to] |= sides;
                self.queue.push(Visit { cell: to as u32, sides, direction, previous, length: length + 1 });
                let macro_move = MacroMove {
                    to,
                    side,
                    regions: regions - at_origin.regions,
                    barriers: barriers - at_origin.barriers,
                    length: length + 1,
                };
                if to != from && !take(macro_move) {
                    break 'search;
                }
            }
        }
        self.toggle(from, label);
        for visit in &self.queue {
            self.seen[visit.cell as usize] = 0;
        }
        self.queue.len()
    }

    /// The pushes of the move at which [`Self::for_each_move`] stopped, each as the box's cell and a direction.
    pub(crate) fn last_pushes(&self) -> Vec<(usize, Direction)> {
        let before = |visit: &Visit| &self.queue[visit.previous as usize];
        let visits = std::iter::successors(self.queue.last(), |visit| Some(before(visit)));
        let mut pushes: Vec<_> = visits
            .take_while(|visit| visit.length > 0)
            .map(|visit| (before(visit).cell as usize, visit.direction))
            .collect();
        pushes.reverse();
        pushes
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::TestRunner;

    use super::*;
    use crate::board::{Board, Tile};
    use crate::solve::budget::SearchLimits;

    /// An 8 by 8 room, with a tile for each number.
    fn room(kinds: &[usize]) -> Board {
        const TILES: [Tile; 5] = [Tile::Wall, Tile::Box, Tile::Box, Tile::Goal, Tile::Goal];
        let mut board = Board::sketch(&["##########"; 10].join("|"));
        for (index, &kind) in kinds.iter().enumerate() {
            board.row_mut(1 + index / 8)[1 + index % 8] = TILES.get(kind).copied().unwrap_or(Tile::Floor);
        }
        board.row_mut(4)[4] = Tile::Player;
        board
    }

    #[test]
    fn the_change_in_regions_is_what_flood_fills_count() {
        let rooms = prop::collection::vec(0..12_usize, 64);
        let outcome = TestRunner::deterministic().run(&rooms, |kinds| {
            let board = room(&kinds);
            let limits = SearchLimits::unlimited();
            let mut budget = Budget::new(&limits);
            let problem = SearchProblem::<[u128; 1]>::of(&board, &mut budget).unwrap();
            let regions = |boxes: &Bits<_>| problem.grid().components(&(&problem.detector.floor - boxes)).len() as i32;
            let boxes = &problem.start.boxes;
            let reach = problem.reach(&problem.start);
            let mut generator = MoveGenerator::new(&problem, &mut budget).unwrap();
            generator.set(boxes);
            for (heading, from) in boxes.iter().flat_map(|from| [(Heading::Forward, from), (Heading::Backward, from)]) {
                generator.for_each_move(heading, from, &reach, |macro_move| {
                    let expected = regions(&boxes.with_move(from, macro_move.to)) - regions(boxes);
                    assert_eq!(macro_move.regions, expected, "{macro_move:?} in\n{board}");
                    true
                });
            }
            Ok(())
        });
        outcome.unwrap();
    }
}
