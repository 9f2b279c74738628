//! The walls and goals of a level, without its boxes.

use super::request::Request;
use crate::board::{Board, Direction, Tile};
use crate::random::Random;

/// What a room is carved with, as rows and columns. Blocks give space to turn a box in, and strips join them.
const BRUSHES: [(usize, usize); 8] = [(2, 2), (2, 2), (2, 3), (3, 2), (1, 3), (3, 1), (1, 4), (4, 1)];
/// The side of a square of floor that counts as an open hall.
const HALL: usize = 3;
const STROKES_PER_CELL: usize = 12;

#[derive(Clone)]
pub(super) struct Layout {
    width: usize,
    height: usize,
    boxes: usize,
    /// Row by row. It is connected, and never on the rim.
    floor: Vec<bool>,
    goals: Vec<usize>,
}

impl Layout {
    pub(super) fn random(request: &Request, random: &mut Random) -> Self {
        let Request { width, height, boxes, .. } = *request;
        let mut layout = Self { width, height, boxes, floor: vec![false; width * height], goals: Vec::new() };
        let inside = (width - 2) * (height - 2);
        let needed = 4 * boxes + 6;
        let wanted = (inside * random.between(42, 58) / 100).max(needed + random.below(boxes + 4));
        // A room that the boxes fill cannot do without halls.
        let allows_halls = 4 * needed > 3 * inside;
        layout.carve(wanted.min(inside), allows_halls, random);
        for _ in 0..boxes {
            layout.add_goal(random);
        }
        layout
    }

    /// With one cell changed between wall and floor, or one goal elsewhere.
    pub(super) fn mutated(&self, random: &mut Random) -> Self {
        let mut changed = self.clone();
        if random.below(3) > 0 {
            for _ in 0..STROKES_PER_CELL {
                let cell = random.between(1, self.height - 2) * self.width + random.between(1, self.width - 2);
                changed.floor[cell] ^= true;
                if !self.goals.contains(&cell) && changed.is_connected() && changed.hall_cells() <= self.hall_cells() {
                    return changed;
                }
                changed.floor[cell] ^= true;
            }
        }
        if !changed.goals.is_empty() {
            changed.goals.swap_remove(random.below(self.goals.len()));
        }
        changed.add_goal(random);
        changed
    }

    /// The board with a box on each goal and no player; `None` if too few cells could take a goal.
    pub(super) fn solved_board(&self) -> Option<Board> {
        let mut board = Board::walled(self.width, self.height);
        for cell in self.floor_cells() {
            let tile = if self.goals.contains(&cell) { Tile::BoxOnGoal } else { Tile::Floor };
            board.row_mut(cell / self.width)[cell % self.width] = tile;
        }
        (self.goals.len() == self.boxes).then_some(board)
    }

    fn floor_cells(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.floor.len()).filter(|&cell| self.floor[cell])
    }

    /// `cell` is off the rim.
    fn next(&self, cell: usize, direction: Direction) -> usize {
        cell.wrapping_add_signed(direction.offset(self.width))
    }

    /// Adds strokes that touch the floor, until it has `wanted` cells or none seems to fit.
    fn carve(&mut self, wanted: usize, allows_halls: bool, random: &mut Random) {
        let mut count = 0;
        for _ in 0..STROKES_PER_CELL * self.floor.len() {
            let (rows, columns) = random.one_of(&BRUSHES);
            let rows = rows.min(self.height - 2);
            let columns = columns.min(self.width - 2);
            let corner =
                random.between(1, self.height - 1 - rows) * self.width + random.between(1, self.width - 1 - columns);
            let stroke = (0..rows * columns).map(|index| corner + index / columns * self.width + index % columns);
            let new: Vec<usize> = stroke.filter(|&cell| !self.floor[cell]).collect();
            let touches = |&cell: &usize| Direction::ALL.iter().any(|&side| self.floor[self.next(cell, side)]);
            if count > 0 && !new.iter().any(touches) {
                continue;
            }
            new.iter().for_each(|&cell| self.floor[cell] = true);
            if !allows_halls && new.iter().any(|&cell| self.is_in_hall(cell)) {
                new.iter().for_each(|&cell| self.floor[cell] = false);
                continue;
            }
            count += new.len();
            if count >= wanted {
                return;
            }
        }
    }

    fn is_hall_corner(&self, corner: usize) -> bool {
        let is_floor = |index: usize| self.floor.get(corner + index / HALL * self.width + index % HALL) == Some(&true);
        (0..HALL * HALL).all(is_floor)
    }

    fn is_in_hall(&self, cell: usize) -> bool {
        let corners = (0..HALL * HALL).filter_map(|index| cell.checked_sub(index / HALL * self.width + index % HALL));
        corners.into_iter().any(|corner| self.is_hall_corner(corner))
    }

    fn hall_cells(&self) -> usize {
        self.floor_cells().filter(|&cell| self.is_hall_corner(cell)).count()
    }

    fn is_connected(&self) -> bool {
        let mut unreached = self.floor.clone();
        let mut waiting: Vec<usize> = self.floor_cells().take(1).collect();
        while let Some(cell) = waiting.pop() {
            if std::mem::take(&mut unreached[cell]) {
                waiting.extend(Direction::ALL.map(|side| self.next(cell, side)));
            }
        }
        !unreached.contains(&true)
    }

    /// Puts a goal where a box can be pulled from. Half of them lie beside another, so that their order matters.
    fn add_goal(&mut self, random: &mut Random) {
        let can_be_pulled = |cell: usize| {
            let has_room =
                |side| self.floor[self.next(cell, side)] && self.floor[self.next(self.next(cell, side), side)];
            Direction::ALL.into_iter().any(has_room)
        };
        let free: Vec<usize> =
            self.floor_cells().filter(|cell| !self.goals.contains(cell) && can_be_pulled(*cell)).collect();
        let is_beside_goal =
            |&cell: &usize| Direction::ALL.iter().any(|&side| self.goals.contains(&self.next(cell, side)));
        let beside: Vec<usize> = free.iter().copied().filter(is_beside_goal).collect();
        let choices = if beside.is_empty() || random.below(2) == 0 { free } else { beside };
        if !choices.is_empty() {
            self.goals.push(random.one_of(&choices));
        }
    }
}
