//! Macro moves: one box taken to any cell that it can get to.
//!
//! Walls and boxes that touch, even at a corner, form groups. A box cuts the floor in two exactly
//! where it touches one group on two sides, so the eight cells around it tell which of its sides
//! the player can walk between, and how many regions there are, without a flood.

use std::sync::LazyLock;

use super::maze::{Heading, Maze};
use super::meter::{Halt, Meter};
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::board::Direction;

/// One box's move, with what it does to the floor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Haul {
    pub(super) to: usize,
    /// The side of the box that the player ends on.
    pub(super) side: Direction,
    /// The change in the number of separate regions of floor.
    pub(super) regions: i32,
    /// The change in the number of links that boxes make between separate walls, each of which bars a way round.
    pub(super) barriers: i32,
    pub(super) length: u32,
}

/// How many moves each of so many boxes is given, so that a huge room does not swamp a search.
/// The shortest come first, so every single push is among them and no position is out of reach.
pub(super) fn share_of_moves(boxes: usize) -> usize {
    const MOST_MOVES: usize = 1 << 14;
    (MOST_MOVES / boxes.max(1)).max(Direction::ALL.len())
}

/// The stretches of obstacles around a cell, for one pattern of its eight neighbours.
#[derive(Clone, Copy, Default)]
struct Ring {
    stretches: u8,
    /// A neighbour in each stretch, clockwise.
    places: [u8; 4],
    /// The free sides that follow each stretch, a bit for each direction.
    sides: [u8; 4],
}

static RINGS: LazyLock<[Ring; 256]> = LazyLock::new(|| std::array::from_fn(|blocked| ring_of(blocked as u8)));

fn ring_of(blocked: u8) -> Ring {
    let is_blocked = |place: usize| blocked >> (place % 8) & 1 != 0;
    // A free corner between two blocked sides is no way through.
    let is_closed =
        |place: usize| is_blocked(place) || place % 2 == 1 && is_blocked(place + 7) && is_blocked(place + 1);
    let Some(first) = (0..8).find(|&place| is_closed(place) && !is_closed(place + 7)) else {
        return Ring {
            stretches: u8::from(blocked != 0),
            places: [0; 4],
            sides: [if blocked == 0 { 0b1111 } else { 0 }, 0, 0, 0],
        };
    };
    let mut ring = Ring::default();
    for place in first..first + 8 {
        if is_closed(place) && !is_closed(place + 7) {
            ring.places[usize::from(ring.stretches)] = (place % 8) as u8;
            ring.stretches += 1;
        } else if !is_closed(place) && place % 2 == 0 {
            ring.sides[usize::from(ring.stretches) - 1] |= 1 << (place % 8 / 2);
        }
    }
    ring
}

/// What a box on one cell does to the floor around it.
struct Effect {
    /// The sides that the player can walk to from the one asked about.
    sides: u8,
    regions: i32,
    barriers: i32,
}

/// A cell that the box has got to, with the sides of it that the player can walk to.
#[derive(Clone, Copy)]
struct Stop {
    cell: u32,
    sides: u8,
    /// The way of the last move, and the place in the queue of the stop before it.
    way: Direction,
    previous: u32,
    length: u32,
}

const FREE: u32 = u32::MAX;

pub(super) struct Hauler<'a, S> {
    maze: &'a Maze<S>,
    rings: &'static [Ring; 256],
    offsets: [isize; 8],
    /// For each cell, the wall group or the box on it. Boxes are numbered after the wall groups.
    labels: Vec<u32>,
    /// For each cell, a bit for each neighbour that is blocked.
    blocked: Vec<u8>,
    /// For each cell, a bit for each way in which a box may land on it: forward, then backward.
    landings: Vec<u8>,
    walls: u32,
    boxes: Vec<usize>,
    /// Pairs of labels that touch.
    contacts: Vec<(u32, u32)>,
    /// For each label, the least label of its group.
    groups: Vec<u32>,
    /// The box that `groups` leaves out, if they have been worked out.
    grouped_without: Option<u32>,
    seen: Vec<u8>,
    queue: Vec<Stop>,
}

impl<'a, S: Storage> Hauler<'a, S> {
    pub(super) fn new(maze: &'a Maze<S>, meter: &mut Meter<'_>) -> Result<Self, Halt> {
        let (grid, floor) = (maze.grid(), &maze.detector.floor);
        meter.claim(grid.size() * (8 + size_of::<Stop>()))?;
        meter.spend(grid.size() / 8)?;
        let (mut labels, mut blocked, mut landings) =
            (vec![FREE; grid.size()], vec![0; grid.size()], vec![0; grid.size()]);
        let walls = grid.diagonal_components(&(grid.all() - floor));
        walls.iter().zip(0..).for_each(|(group, label)| group.iter().for_each(|&cell| labels[cell] = label));
        for cell in floor.iter() {
            blocked[cell] = grid
                .ring()
                .iter()
                .enumerate()
                .map(|(place, &offset)| u8::from(!floor.contains(cell.wrapping_add_signed(offset))) << place)
                .sum();
            for heading in [Heading::Forward, Heading::Backward] {
                landings[cell] |= Direction::ALL
                    .map(|way| u8::from(maze.landing(heading, way).contains(cell)) << (4 * heading as u8 + way as u8))
                    .iter()
                    .sum::<u8>();
            }
        }
        Ok(Self {
            maze,
            rings: &RINGS,
            offsets: grid.ring(),
            labels,
            blocked,
            landings,
            walls: walls.len() as u32,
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
        for (place, &offset) in self.offsets.iter().enumerate() {
            self.blocked[cell.wrapping_add_signed(offset)] ^= 1 << ((place + 4) % 8);
        }
    }

    /// Sets up the position whose moves are asked for next.
    pub(super) fn set(&mut self, boxes: &Bits<S>) {
        while let Some(cell) = self.boxes.pop() {
            self.toggle(cell, FREE);
        }
        self.contacts.clear();
        for (cell, label) in boxes.iter().zip(self.walls..) {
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

    fn group_without(&mut self, left_out: u32) {
        if self.grouped_without.replace(left_out) == Some(left_out) {
            return;
        }
        self.groups.clear();
        self.groups.extend(0..self.walls + self.boxes.len() as u32);
        for &(a, b) in self.contacts.iter().filter(|&&(a, b)| a != left_out && b != left_out) {
            let [a, b] = [a, b].map(|mut label| {
                while self.groups[label as usize] != label {
                    label = self.groups[label as usize];
                }
                label
            });
            self.groups[a.max(b) as usize] = a.min(b);
        }
        for label in 0..self.groups.len() {
            self.groups[label] = self.groups[self.groups[label] as usize];
        }
    }

    #[inline]
    fn effect(&self, cell: usize, side: Direction) -> Effect {
        let ring = &self.rings[usize::from(self.blocked[cell])];
        let count = usize::from(ring.stretches);
        if count <= 1 {
            return Effect { sides: ring.sides[0], regions: 0, barriers: 0 };
        }
        let group = |stretch: usize| {
            self.groups[self.labels[cell.wrapping_add_signed(self.offsets[usize::from(ring.places[stretch])])] as usize]
        };
        let groups: [u32; 4] = std::array::from_fn(|stretch| if stretch < count { group(stretch) } else { FREE });
        let own = ring.sides.iter().position(|sides| sides >> side as u8 & 1 != 0).unwrap_or(0);
        let (mut sides, mut regions, mut walled) = (0, 0, 0);
        for other in 0..count {
            let (low, high) = (own.min(other), own.max(other));
            let is_cut = groups[low + 1..=high]
                .iter()
                .any(|group| groups[..=low].contains(group) || groups[high + 1..].contains(group));
            sides |= if is_cut { 0 } else { ring.sides[other] };
            let repeats = groups[..other].contains(&groups[other]);
            regions += i32::from(repeats);
            walled += i32::from(!repeats && groups[other] < self.walls);
        }
        Effect { sides, regions, barriers: (walled - 1).max(0) }
    }

    /// Gives `take` every move of the box on `from`, shortest first, until it returns false.
    /// Returns the number of stops made, as a measure of its work.
    #[inline]
    pub(super) fn each(
        &mut self,
        heading: Heading,
        from: usize,
        reach: &Bits<S>,
        mut take: impl FnMut(Haul) -> bool,
    ) -> usize {
        let (grid, label) = (self.maze.grid(), self.labels[from]);
        // A box that touches one stretch joins no groups, so they are the same without it.
        self.group_without(if self.rings[usize::from(self.blocked[from])].stretches > 1 { label } else { FREE });
        self.toggle(from, FREE);
        let lifted = self.effect(from, Direction::Up);
        let sides =
            Direction::ALL.map(|side| u8::from(reach.contains(grid.next(from, side))) << side as u8).iter().sum();
        self.seen[from] = sides;
        self.queue.clear();
        self.queue.push(Stop { cell: from as u32, sides, way: Direction::Up, previous: 0, length: 0 });
        let mut done = 0;
        'search: while let Some(&Stop { cell, sides, length, .. }) = self.queue.get(done) {
            let (cell, previous) = (cell as usize, done as u32);
            done += 1;
            for way in Direction::ALL {
                let (side, to) = (heading.side(way), grid.next(cell, way));
                let lands = self.landings[to] >> (4 * heading as u8 + way as u8) & 1 != 0;
                if sides >> side as u8 & 1 == 0
                    || !lands
                    || self.seen[to] >> side as u8 & 1 != 0
                    || self.labels[to] != FREE
                    || self.labels[grid.next(to, side)] != FREE
                {
                    continue;
                }
                let Effect { sides, regions, barriers } = self.effect(to, side);
                self.seen[to] |= sides;
                self.queue.push(Stop { cell: to as u32, sides, way, previous, length: length + 1 });
                let haul = Haul {
                    to,
                    side,
                    regions: regions - lifted.regions,
                    barriers: barriers - lifted.barriers,
                    length: length + 1,
                };
                if to != from && !take(haul) {
                    break 'search;
                }
            }
        }
        self.toggle(from, label);
        self.queue.iter().for_each(|stop| self.seen[stop.cell as usize] = 0);
        self.queue.len()
    }

    /// The single moves of the haul at which [`Hauler::each`] was stopped, each as the box's cell and its way.
    pub(super) fn last_pushes(&self) -> Vec<(usize, Direction)> {
        let before = |stop: &Stop| &self.queue[stop.previous as usize];
        let stops = std::iter::successors(self.queue.last(), |stop| Some(before(stop)));
        let mut pushes =
            Vec::from_iter(stops.take_while(|stop| stop.length > 0).map(|stop| (before(stop).cell as usize, stop.way)));
        pushes.reverse();
        pushes
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::analysis::bitboard::set::Word;
    use crate::board::{Board, Tile};
    use crate::solve::meter::Allowance;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_change_in_regions_is_what_floods_count(cells in prop::collection::vec(0..12_usize, 64)) {
            let mut board = Board::sketch(&["##########"; 10].join("|"));
            for (index, kind) in cells.into_iter().enumerate() {
                let tile = [Tile::Wall, Tile::Box, Tile::Box, Tile::Goal, Tile::Goal].get(kind).copied().unwrap_or(Tile::Floor);
                board.row_mut(1 + index / 8)[1 + index % 8] = if index == 27 { Tile::Player } else { tile };
            }
            let cancel = crate::Cancel::default();
            let allowance = Allowance::new(None, usize::MAX, &cancel);
            let mut meter = Meter::new(&allowance);
            let maze = Maze::<[Word; 1]>::of(&board, &mut meter).unwrap();
            let regions = |boxes: &Bits<_>| maze.grid().components(&(&maze.detector.floor - boxes)).len() as i32;
            let (boxes, reach, mut hauler) = (&maze.start.boxes, maze.reach(&maze.start), Hauler::new(&maze, &mut meter).unwrap());
            hauler.set(boxes);
            for (heading, from) in boxes.iter().flat_map(|from| [(Heading::Forward, from), (Heading::Backward, from)]) {
                hauler.each(heading, from, &reach, |haul| {
                    assert_eq!(haul.regions, regions(&boxes.with_move(from, haul.to)) - regions(boxes), "{haul:?} in\n{board}");
                    true
                });
            }
        }
    }
}
