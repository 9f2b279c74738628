//! The board on which a search tries positions, and the boxes that the player can walk to on it.

use super::guide::BoxStep;
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::board::Direction;
use crate::solve::problem::{Heading, SearchProblem};
use crate::solve::pruning::pulls::pull_freezes;

const FREE: u8 = 0;
const BOX: u8 = 1;
const WALL: u8 = 2;
/// Free, and reached by the current walk.
const REACHED: u8 = 4;

/// A box that the player can walk up to.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    cell: u16,
    /// From the player to the box.
    direction: Direction,
    pub(super) walk: u16,
}

pub(super) struct ScratchBoard<'a, S> {
    problem: &'a SearchProblem<S>,
    heading: Heading,
    boxes: Bits<S>,
    cells: Vec<u8>,
    offsets: [u16; 4],
    /// The cells of the last walk, each with its distance.
    queue: Vec<(u16, u16)>,
    reached: usize,
    contacts: Vec<Contact>,
}

impl<'a, S: Storage> ScratchBoard<'a, S> {
    pub(super) const BYTES_PER_CELL: usize = 1 + 4 + 4 * size_of::<Contact>();

    pub(super) fn new(problem: &'a SearchProblem<S>, heading: Heading, boxes: &Bits<S>) -> Self {
        let grid = problem.grid();
        let mut cells = vec![WALL; grid.size()];
        for cell in problem.detector.floor.iter() {
            cells[cell] = if boxes.contains(cell) { BOX } else { FREE };
        }
        Self {
            problem,
            heading,
            boxes: boxes.clone(),
            cells,
            offsets: Direction::ALL.map(|direction| direction.offset(grid.stride()) as u16),
            queue: vec![(0, 0); grid.size() + 1],
            reached: 0,
            contacts: vec![Contact { cell: 0, direction: Direction::Up, walk: 0 }; 4 * boxes.len() + 1],
        }
    }

    #[inline]
    pub(super) fn next(&self, cell: u16, direction: Direction) -> u16 {
        cell.wrapping_add(self.offsets[direction as usize])
    }

    /// Takes the box off each of `cells` that has one, and puts one on each of the others.
    #[inline]
    pub(super) fn toggle(&mut self, cells: &[u16]) {
        for cell in cells.iter().map(|&cell| usize::from(cell)) {
            self.cells[cell] ^= BOX;
            self.boxes.toggle(cell);
        }
    }

    /// Whether the box that has just moved to `cell` is in a freeze deadlock.
    #[inline]
    pub(super) fn is_frozen(&self, cell: u16) -> bool {
        if self.heading == Heading::Forward {
            return self.problem.detector.freezes(&self.boxes, cell.into());
        }
        let can_be_pulled = |direction| {
            let to = self.next(cell, direction);
            self.is_free(to) && self.is_free(self.next(to, direction))
        };
        !Direction::ALL.into_iter().any(can_be_pulled) && pull_freezes(self.problem, &self.boxes, cell.into())
    }

    #[inline]
    fn is_free(&self, cell: u16) -> bool {
        self.cells[usize::from(cell)] & (BOX | WALL) == 0
    }

    /// A breadth-first search from `player`, or from everywhere, to the distance `radius`. Returns the number of
    /// contacts. It has no branch on the content of a cell, since that could not be predicted.
    #[inline]
    pub(super) fn walk(&mut self, player: Option<usize>, radius: u16) -> usize {
        let cells = &mut self.cells[..];
        let queue = &mut self.queue[..];
        let contacts = &mut self.contacts[..];
        let mut end = 0;
        for start in player.map_or(0..cells.len(), |player| player..player + 1) {
            if cells[start] == FREE {
                cells[start] = REACHED;
                queue[end] = (start as u16, 0);
                end += 1;
            }
        }
        let mut found = 0;
        let mut done = 0;
        while done < end && queue[done].1 <= radius {
            let (cell, walk) = queue[done];
            done += 1;
            for (direction, offset) in Direction::ALL.into_iter().zip(self.offsets) {
                let next = cell.wrapping_add(offset);
                let content = cells[usize::from(next)];
                cells[usize::from(next)] = content | (u8::from(content == FREE) * REACHED);
                queue[end] = (next, walk + 1);
                end += usize::from(content == FREE);
                contacts[found] = Contact { cell: next, direction, walk };
                found += usize::from(content == BOX);
            }
        }
        for &(cell, _) in &queue[..end] {
            cells[usize::from(cell)] = FREE;
        }
        self.reached = end;
        found
    }

    /// The number of cells that the last walk reached.
    pub(super) fn reached(&self) -> usize {
        self.reached
    }

    pub(super) fn distance_to(&self, wanted: usize) -> Option<u16> {
        self.queue[..self.reached].iter().find(|&&(cell, _)| usize::from(cell) == wanted).map(|&(_, walk)| walk)
    }

    #[inline]
    pub(super) fn contact(&self, index: usize) -> Contact {
        self.contacts[index]
    }

    /// The push or pull at `contact`, if there is room for it.
    #[inline]
    pub(super) fn step_at(&self, contact: Contact) -> Option<BoxStep> {
        let direction = self.heading.player_side(contact.direction.opposite());
        let to = self.next(contact.cell, direction);
        let needed = if self.heading == Heading::Forward { to } else { self.next(to, direction) };
        self.is_free(needed).then_some(BoxStep { from: contact.cell, direction })
    }
}
