//! A level as the searches see it, from either end.

use std::sync::OnceLock;

use super::distances::Distances;
use super::meter::{Halt, Meter};
use crate::analysis::bitboard::Bitboards;
use crate::analysis::bitboard::grid::{Grid, with_storage};
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::analysis::deadlock::pushes::{PushMap, Stances};
use crate::analysis::{Area, Detector};
use crate::board::{Board, Direction, Tile};

/// The boxes, and a cell that the player stands on or can walk to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct State<S> {
    pub(super) boxes: Bits<S>,
    pub(super) player: usize,
}

/// One box's move, by any number of pushes, with a cell that the player can walk to afterwards.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shift {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) player: usize,
}

/// What the copies of the board, the sets and both tables of distances take, with their work space.
const BYTES_PER_CELL: usize = 24;

/// Which way a search runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    /// Pushing from the start to the goals.
    Forward,
    /// Pulling from the goals to the start.
    Backward,
}

impl Heading {
    /// The side of a box that the player is on when it moves `way`, and after.
    #[inline]
    pub(super) fn side(self, way: Direction) -> Direction {
        if self == Self::Forward { way.opposite() } else { way }
    }
}

pub(super) struct Maze<S> {
    pub(super) detector: Detector<S>,
    pub(super) start: State<S>,
    /// The stances that some box can be pushed into, and so be pulled back from.
    attainable: Stances<S>,
    /// Where the search with each heading begins. The player is on the first cell of its reach.
    roots: [Vec<State<S>>; 2],
    distances: [OnceLock<Distances>; 2],
}

/// The area of a closed board inside one ring of wall. Decoration and frozen boxes become wall.
pub(super) fn played_part(board: &Board) -> Board {
    let cells: Vec<_> = with_storage!(board, S => {
        let layout = Bitboards::<S>::of(board);
        Area::of(&layout, &layout.walls).cells.iter().map(|index| layout.grid.cell(index)).collect()
    });
    let (top, bottom) = (cells.first().map_or(0, |cell| cell.row()), cells.last().map_or(0, |cell| cell.row()));
    let columns = || cells.iter().map(|cell| cell.column());
    let (left, right) = (columns().min().unwrap_or(0), columns().max().unwrap_or(0));
    let mut part = Board::floor(right - left + 3, bottom - top + 3);
    (0..part.height()).for_each(|row| part.row_mut(row).fill(Tile::Wall));
    cells.iter().for_each(|&cell| part.row_mut(cell.row() - top + 1)[cell.column() - left + 1] = board.at(cell));
    part
}

impl<S: Storage> Maze<S> {
    /// `board` comes from [`played_part`]. `meter` holds the memory, so it must last as long as the maze.
    pub(super) fn of(board: &Board, meter: &mut Meter<'_>) -> Result<Self, Halt> {
        meter.claim(BYTES_PER_CELL * board.tiles().len())?;
        meter.spend(1)?;
        let Bitboards { grid, floor, goals, boxes, players, .. } = Bitboards::<S>::of(board);
        let map = PushMap::exact(&grid, &floor);
        meter.spend(grid.words())?;
        let detector = Detector::new(&map, &goals);
        meter.spend(grid.words())?;
        let mut attainable = map.all_stances(&boxes);
        map.push_until(&mut attainable, &grid.empty());
        let start = State { boxes, player: players.first().unwrap_or(0) };
        let mut maze =
            Self { detector, start, attainable, roots: [Vec::new(), Vec::new()], distances: Default::default() };
        maze.roots = [maze.first_positions(meter)?, maze.last_positions(meter)?];
        Ok(maze)
    }

    /// The start or, since a level that starts solved needs a push, the positions after one.
    fn first_positions(&self, meter: &mut Meter<'_>) -> Result<Vec<State<S>>, Halt> {
        let (boxes, reach) = (&self.start.boxes, self.reach(&self.start));
        if *boxes != self.detector.goals {
            return Ok(vec![State { boxes: boxes.clone(), player: reach.first().unwrap_or(0) }]);
        }
        let mut roots = Vec::new();
        for way in Direction::ALL {
            for from in self.movable(Heading::Forward, boxes, &reach, way).iter() {
                self.count_root(meter)?;
                let next = self.moved(Heading::Forward, boxes, from, way);
                roots.push(State { player: self.reach(&next).first().unwrap_or(0), ..next });
            }
        }
        Ok(roots)
    }

    /// Every box on a goal, with the player in each region from which one can be pulled.
    fn last_positions(&self, meter: &mut Meter<'_>) -> Result<Vec<State<S>>, Halt> {
        let (boxes, grid) = (&self.detector.goals, self.grid());
        let free = &self.detector.floor - boxes;
        let stands = Direction::ALL.map(|way| grid.shifted(&self.movable(Heading::Backward, boxes, &free, way), way));
        let (mut left, mut roots) = (stands.iter().fold(grid.empty(), |all, some| all | some), Vec::new());
        while let Some(player) = left.first() {
            self.count_root(meter)?;
            let reach = self.detector.reach(grid.only(player), boxes);
            roots.push(State { boxes: boxes.clone(), player: reach.first().unwrap_or(player) });
            left -= &reach;
        }
        Ok(roots)
    }

    fn count_root(&self, meter: &mut Meter<'_>) -> Result<(), Halt> {
        meter.spend(self.grid().words())?;
        meter.claim(self.grid().set_bytes())
    }

    pub(super) fn grid(&self) -> &Grid<S> {
        &self.detector.grid
    }

    pub(super) fn roots(&self, heading: Heading) -> &[State<S>] {
        &self.roots[heading as usize]
    }

    /// The cells that the boxes are to end on.
    pub(super) fn targets(&self, heading: Heading) -> &Bits<S> {
        if heading == Heading::Forward { &self.detector.goals } else { &self.start.boxes }
    }

    pub(super) fn distances(&self, heading: Heading) -> &Distances {
        self.distances[heading as usize].get_or_init(|| Distances::of(self, heading))
    }

    /// The cells that a box may be on after it moved `way`.
    #[inline]
    pub(super) fn landing(&self, heading: Heading, way: Direction) -> &Bits<S> {
        &(if heading == Heading::Forward { &self.detector.live } else { &self.attainable })[heading.side(way) as usize]
    }

    #[inline]
    pub(super) fn reach(&self, state: &State<S>) -> Bits<S> {
        self.detector.reach(self.grid().only(state.player), &state.boxes)
    }

    /// The boxes that can be moved one cell `way`.
    #[inline]
    pub(super) fn movable(&self, heading: Heading, boxes: &Bits<S>, reach: &Bits<S>, way: Direction) -> Bits<S> {
        if heading == Heading::Forward {
            return self.detector.pushable(boxes, reach, way);
        }
        let (grid, landing) = (self.grid(), self.landing(heading, way));
        let to = grid.build(|w| reach.word(w) & grid.toward(reach, w, way) & landing.word(w));
        grid.build(|w| boxes.word(w) & grid.toward(&to, w, way))
    }

    /// Whether the box just pulled onto `moved` is one of some that can never be pulled again, and not all back at the start.
    pub(super) fn pull_freezes(&self, boxes: &Bits<S>, moved: usize) -> bool {
        let mut held = boxes.clone();
        while held.contains(moved) {
            let free = &self.detector.floor - &held;
            let pullable = |way| self.movable(Heading::Backward, &held, &free, way);
            let loose = Direction::ALL.into_iter().fold(self.grid().empty(), |all, way| all | &pullable(way));
            if loose.is_empty() {
                return !held.is_subset(&self.start.boxes);
            }
            held -= &loose;
        }
        false
    }

    /// The position after the box on `from` moved one cell `way`, with the player where that leaves it.
    #[inline]
    pub(super) fn moved(&self, heading: Heading, boxes: &Bits<S>, from: usize, way: Direction) -> State<S> {
        let to = self.grid().next(from, way);
        State { boxes: boxes.with_move(from, to), player: self.grid().next(to, heading.side(way)) }
    }

    /// The boxes worth moving next.
    #[inline]
    pub(super) fn candidates(&self, heading: Heading, boxes: &Bits<S>, reach: &Bits<S>) -> Bits<S> {
        (heading == Heading::Forward)
            .then(|| self.detector.pi_corral(boxes, reach))
            .flatten()
            .unwrap_or_else(|| boxes.clone())
    }
}
