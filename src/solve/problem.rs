//! The search problem: a level's start and goal positions, and its moves in both directions.

use std::sync::OnceLock;

use super::budget::{Budget, Halt};
use super::heuristic::distances::Distances;
use crate::analysis::bitboard::Bitboards;
use crate::analysis::bitboard::grid::{Grid, with_storage};
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::analysis::deadlock::pushes::{PushMap, Stances};
use crate::analysis::{Area, Detector};
use crate::board::{Board, Cell, Direction, Tile};

/// The boxes, and a cell that the player stands on or can walk to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct State<S> {
    pub(crate) boxes: Bits<S>,
    pub(crate) player: usize,
}

/// One box moved by any number of pushes. `player` is any cell that the player can reach afterwards.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoxMove {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) player: usize,
}

/// Memory for the copies of the board, the bitboards and both distance tables, including scratch space.
const BYTES_PER_CELL: usize = 24;

/// Which way a search runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    /// Pushing from the start to the goals.
    Forward,
    /// Pulling from the goals to the start.
    Backward,
}

impl Heading {
    /// The side of the box that the player is on, before and after moving it `way`.
    #[inline]
    pub(crate) fn side(self, way: Direction) -> Direction {
        if self == Self::Forward { way.opposite() } else { way }
    }
}

pub(crate) struct SearchProblem<S> {
    pub(crate) detector: Detector<S>,
    pub(crate) start: State<S>,
    /// The pairs of box cell and player side that pushes can lead to. Pulls need no others.
    attainable: Stances<S>,
    /// The root positions for each heading. The player is normalized to the first reachable cell.
    roots: [Vec<State<S>>; 2],
    distances: [OnceLock<Distances>; 2],
}

/// Crops a closed board to its playable area and one ring of wall. Decoration and frozen boxes become wall.
pub(crate) fn playable_area(board: &Board) -> Board {
    let cells: Vec<_> = with_storage!(board, S => {
        let bitboards = Bitboards::<S>::of(board);
        Area::of(&bitboards, &bitboards.walls).cells.iter().map(|index| bitboards.grid.cell(index)).collect()
    });
    let (rows, columns) = Cell::bounds(&cells);
    let mut area = Board::floor(columns.len().max(1) + 2, rows.len().max(1) + 2);
    for row in 0..area.height() {
        area.row_mut(row).fill(Tile::Wall);
    }
    for cell in cells {
        area.row_mut(cell.row() - rows.start + 1)[cell.column() - columns.start + 1] = board.at(cell);
    }
    area
}

impl<S: Storage> SearchProblem<S> {
    /// `board` comes from [`playable_area`]. The memory is claimed from `budget`, which must outlive the problem.
    pub(crate) fn of(board: &Board, budget: &mut Budget<'_>) -> Result<Self, Halt> {
        budget.claim(BYTES_PER_CELL * board.tiles().len())?;
        budget.spend(1)?;
        let Bitboards { grid, floor, goals, boxes, players, .. } = Bitboards::<S>::of(board);
        let map = PushMap::exact(&grid, &floor);
        budget.spend(grid.words())?;
        let detector = Detector::new(&map, &goals);
        budget.spend(grid.words())?;
        let mut attainable = map.all_stances(&boxes);
        map.push_until(&mut attainable, &grid.empty());
        let start = State { boxes, player: players.first().unwrap_or(0) };
        let mut problem =
            Self { detector, start, attainable, roots: [Vec::new(), Vec::new()], distances: Default::default() };
        problem.roots = [problem.forward_roots(budget)?, problem.backward_roots(budget)?];
        Ok(problem)
    }

    /// The start position. A level that starts solved needs a push, so its roots are the positions after one.
    fn forward_roots(&self, budget: &mut Budget<'_>) -> Result<Vec<State<S>>, Halt> {
        let boxes = &self.start.boxes;
        let reach = self.reach(&self.start);
        if *boxes != self.detector.goals {
            return Ok(vec![State { boxes: boxes.clone(), player: reach.first().unwrap_or(0) }]);
        }
        let mut roots = Vec::new();
        for way in Direction::ALL {
            for from in self.movable(Heading::Forward, boxes, &reach, way).iter() {
                self.charge_root(budget)?;
                let next = self.moved(Heading::Forward, boxes, from, way);
                roots.push(State { player: self.reach(&next).first().unwrap_or(0), ..next });
            }
        }
        Ok(roots)
    }

    /// Every box on a goal, with the player in each region from which one can be pulled.
    fn backward_roots(&self, budget: &mut Budget<'_>) -> Result<Vec<State<S>>, Halt> {
        let boxes = &self.detector.goals;
        let grid = self.grid();
        let free = &self.detector.floor - boxes;
        let stands = Direction::ALL.map(|way| grid.shifted(&self.movable(Heading::Backward, boxes, &free, way), way));
        let mut left = stands.iter().fold(grid.empty(), |all, some| all | some);
        let mut roots = Vec::new();
        while let Some(player) = left.first() {
            self.charge_root(budget)?;
            let reach = self.detector.reach(grid.only(player), boxes);
            roots.push(State { boxes: boxes.clone(), player: reach.first().unwrap_or(player) });
            left -= &reach;
        }
        Ok(roots)
    }

    fn charge_root(&self, budget: &mut Budget<'_>) -> Result<(), Halt> {
        budget.spend(self.grid().words())?;
        budget.claim(self.grid().set_bytes())
    }

    pub(crate) fn grid(&self) -> &Grid<S> {
        &self.detector.grid
    }

    pub(crate) fn roots(&self, heading: Heading) -> &[State<S>] {
        &self.roots[heading as usize]
    }

    /// The cells that the boxes are to end on.
    pub(crate) fn targets(&self, heading: Heading) -> &Bits<S> {
        if heading == Heading::Forward { &self.detector.goals } else { &self.start.boxes }
    }

    pub(crate) fn distances(&self, heading: Heading) -> &Distances {
        self.distances[heading as usize].get_or_init(|| Distances::of(self, heading))
    }

    /// The cells that a box may be on after it moved `way`.
    #[inline]
    pub(crate) fn landing(&self, heading: Heading, way: Direction) -> &Bits<S> {
        &(if heading == Heading::Forward { &self.detector.live } else { &self.attainable })[heading.side(way) as usize]
    }

    #[inline]
    pub(crate) fn reach(&self, state: &State<S>) -> Bits<S> {
        self.detector.reach(self.grid().only(state.player), &state.boxes)
    }

    /// The boxes that can be moved one cell `way`.
    #[inline]
    pub(crate) fn movable(&self, heading: Heading, boxes: &Bits<S>, reach: &Bits<S>, way: Direction) -> Bits<S> {
        if heading == Heading::Forward {
            return self.detector.pushable(boxes, reach, way);
        }
        let grid = self.grid();
        let landing = self.landing(heading, way);
        let to = grid.build(|w| reach.word(w) & grid.toward(reach, w, way) & landing.word(w));
        grid.build(|w| boxes.word(w) & grid.toward(&to, w, way))
    }

    /// The position after the box on `from` moved one cell `way`, with the player next to it.
    #[inline]
    pub(crate) fn moved(&self, heading: Heading, boxes: &Bits<S>, from: usize, way: Direction) -> State<S> {
        let to = self.grid().next(from, way);
        State { boxes: boxes.with_move(from, to), player: self.grid().next(to, heading.side(way)) }
    }
}
