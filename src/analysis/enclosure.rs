//! Where an open board needs walls: the minimum cut between the outside and the level's contents, found as a
//! maximum flow with split vertices.

use std::collections::VecDeque;

use super::bitboard::Bitboards;
use super::bitboard::set::{Bits, Storage};
use crate::board::Direction;

/// The work limit, in cells visited. Past it, the open cells on the rim are reported in place of a minimum cut.
const MAX_VISITS: usize = 30_000_000;

/// The cells that would close `area`, as far out as a smallest cut allows, in groups that touch.
pub(super) fn find<S: Storage>(bitboards: &Bitboards<S>, area: &Bits<S>, seeds: &Bits<S>) -> Vec<Vec<usize>> {
    let grid = &bitboards.grid;
    // With the player alone to protect, the cut could be any narrow passage near the player.
    let contents = (bitboards.unmatched_pieces() & area & &walled_on_three_sides(bitboards)) | seeds;
    let mut flow =
        Flow { bitboards, area, contents, cell_flow: vec![0; grid.size()], edge_flow: vec![[0; 4]; grid.size()] };
    let cut = (0..(MAX_VISITS / grid.size()).max(8)).find_map(|_| flow.augment());
    grid.diagonal_components(&cut.unwrap_or_else(|| area & &bitboards.rim))
}

/// The cells that have a wall somewhere in at least three directions, as those inside a level with one opening do.
fn walled_on_three_sides<S: Storage>(bitboards: &Bitboards<S>) -> Bits<S> {
    let grid = &bitboards.grid;
    let [a, b, c, d] = Direction::ALL.map(|direction| {
        let mut sees_wall = bitboards.walls.clone();
        grid.fixpoint(|w| {
            sees_wall
                .set_word(w, sees_wall.word(w) | grid.neighbours_in(&sees_wall, w, direction) & bitboards.floor.word(w))
        });
        sees_wall
    });
    (&a & &b & &(&c | &d)) | &(&c & &d & &(&a | &b))
}

/// A flow from the outside to the contents, in which an empty cell carries one unit.
///
/// Node `2 * cell` is the way into a cell and the next is the way out of it.
struct Flow<'a, S> {
    bitboards: &'a Bitboards<S>,
    area: &'a Bits<S>,
    contents: Bits<S>,
    cell_flow: Vec<u8>,
    /// The units that leave each cell in each direction.
    edge_flow: Vec<[u8; 4]>,
}

const UNSEEN: u32 = u32::MAX;
const OUTSIDE: u32 = u32::MAX - 1;

impl<S: Storage> Flow<'_, S> {
    /// Sends one more unit in, or returns the cut that stops it.
    fn augment(&mut self) -> Option<Bits<S>> {
        let (came_from, end) = self.search();
        let Some(end) = end else { return Some(self.cut(&came_from)) };
        self.send(end, &came_from);
        None
    }

    /// Searches breadth first for an augmenting path. Returns each node's predecessor, and the path's last node.
    fn search(&self) -> (Vec<u32>, Option<usize>) {
        let grid = &self.bitboards.grid;
        let mut came_from = vec![UNSEEN; 2 * grid.size()];
        let mut queue: VecDeque<usize> = (self.area & &self.bitboards.rim).iter().map(|cell| 2 * cell).collect();
        queue.iter().for_each(|&node| came_from[node] = OUTSIDE);
        while let Some(node) = queue.pop_front() {
            let cell = node / 2;
            let leaving = node % 2 == 1;
            // A piece on the rim cannot be walled in, so it may be the opening itself.
            if self.contents.contains(cell) && (leaving || !self.bitboards.rim.contains(cell)) {
                return (came_from, Some(node));
            }
            let mut visit = |next: usize| {
                if came_from[next] == UNSEEN {
                    came_from[next] = node as u32;
                    queue.push_back(next);
                }
            };
            if leaving == (self.cell_flow[cell] > 0) {
                visit(node ^ 1);
            }
            for direction in Direction::ALL {
                let neighbour = grid.next(cell, direction);
                if self.area.contains(neighbour)
                    && (leaving || self.edge_flow[neighbour][direction.opposite() as usize] > 0)
                {
                    visit(2 * neighbour + usize::from(!leaving));
                }
            }
        }
        (came_from, None)
    }

    /// The cells that a failed search entered but could not leave.
    fn cut(&self, came_from: &[u32]) -> Bits<S> {
        let grid = &self.bitboards.grid;
        let mut cut = grid.empty();
        let entered_only = |&cell: &usize| came_from[2 * cell] != UNSEEN && came_from[2 * cell + 1] == UNSEEN;
        let walled = |cell, side: Direction| {
            [side, side.opposite()].iter().all(|&side| self.bitboards.walls.contains(grid.next(cell, side)))
        };
        let is_doorway = |cell| walled(cell, Direction::Up) || walled(cell, Direction::Left);
        for cell in self.area.iter().filter(entered_only) {
            // A cell in front of a doorway closes it just as well, but the doorway is where the wall is missing.
            let neighbours = Direction::ALL.map(|side| grid.next(cell, side)).into_iter();
            let inner: Vec<usize> =
                neighbours.filter(|&next| self.area.contains(next) && came_from[2 * next] == UNSEEN).collect();
            cut.insert(match inner[..] {
                [door] if is_doorway(door) && !is_doorway(cell) && !self.contents.contains(door) => door,
                _ => cell,
            });
        }
        cut
    }

    fn send(&mut self, mut node: usize, came_from: &[u32]) {
        while came_from[node] != OUTSIDE {
            let before = came_from[node] as usize;
            let from = before / 2;
            let to = node / 2;
            match Direction::ALL.into_iter().find(|&direction| self.bitboards.grid.next(from, direction) == to) {
                None => self.cell_flow[to] = (node % 2) as u8,
                Some(direction) if before % 2 == 1 => self.edge_flow[from][direction as usize] += 1,
                Some(direction) => self.edge_flow[to][direction.opposite() as usize] -= 1,
            }
            node = before;
        }
    }
}
