//! The search problem: a level's start and goal positions, and its moves in both directions.

use std::sync::OnceLock;

use super::budget::{Budget, StopReason};
use super::heuristic::distances::Distances;
use crate::analysis::Detector;
use crate::analysis::bitboard::Bitboards;
use crate::analysis::bitboard::grid::Grid;
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::analysis::deadlock::pushes::{PushMap, Stances};
use crate::board::{Board, Direction};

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
    /// The side of the box that the player is on, before and after moving it in `direction`.
    #[inline]
    pub(crate) fn player_side(self, direction: Direction) -> Direction {
        if self == Self::Forward { direction.opposite() } else { direction }
    }
}

pub(crate) struct SearchProblem<S> {
    pub(crate) detector: Detector<S>,
    pub(crate) start: State<S>,
    /// The stances that pushes can reach from the start. For a backward search, all others are dead.
    reachable_stances: Stances<S>,
    /// The root positions for each heading. The player is normalized to the first reachable cell.
    roots: [Vec<State<S>>; 2],
    distances: [OnceLock<Distances>; 2],
}

impl<S: Storage> SearchProblem<S> {
    /// `board` comes from [`playable_area`](crate::analysis::playable_area). The memory is claimed from `budget`, which must outlive the problem.
    pub(crate) fn of(board: &Board, budget: &mut Budget<'_>) -> Result<Self, StopReason> {
        budget.claim(BYTES_PER_CELL * board.tiles().len())?;
        budget.spend(1)?;
        let Bitboards { grid, floor, goals, boxes, players, .. } = Bitboards::<S>::of(board);
        let map = PushMap::exact(&grid, &floor);
        budget.spend(grid.words())?;
        let detector = Detector::new(&map, &goals);
        budget.spend(grid.words())?;
        let mut reachable_stances = map.all_stances(&boxes);
        map.push_until(&mut reachable_stances, &grid.empty());
        let start = State { boxes, player: players.first().unwrap_or(0) };
        let mut problem =
            Self { detector, start, reachable_stances, roots: [Vec::new(), Vec::new()], distances: Default::default() };
        problem.roots = [problem.forward_roots(budget)?, problem.backward_roots(budget)?];
        Ok(problem)
    }

    /// The start position. A level that starts solved needs a push, so its roots are the positions after one.
    fn forward_roots(&self, budget: &mut Budget<'_>) -> Result<Vec<State<S>>, StopReason> {
        let boxes = &self.start.boxes;
        let reach = self.reach(&self.start);
        if *boxes != self.detector.goals {
            return Ok(vec![State { boxes: boxes.clone(), player: reach.first().unwrap_or(0) }]);
        }
        let mut roots = Vec::new();
        for direction in Direction::ALL {
            for from in self.movable(Heading::Forward, boxes, &reach, direction).iter() {
                self.charge_root(budget)?;
                let next = self.moved(Heading::Forward, boxes, from, direction);
                roots.push(State { player: self.reach(&next).first().unwrap_or(0), ..next });
            }
        }
        Ok(roots)
    }

    /// Every box on a goal, with the player in each region from which one can be pulled.
    fn backward_roots(&self, budget: &mut Budget<'_>) -> Result<Vec<State<S>>, StopReason> {
        let boxes = &self.detector.goals;
        let grid = self.grid();
        let free = &self.detector.floor - boxes;
        let player_cells = Direction::ALL
            .map(|direction| grid.shifted(&self.movable(Heading::Backward, boxes, &free, direction), direction));
        let mut unvisited = player_cells.iter().fold(grid.empty(), |all, some| all | some);
        let mut roots = Vec::new();
        while let Some(player) = unvisited.first() {
            self.charge_root(budget)?;
            let reach = self.detector.reach(grid.singleton(player), boxes);
            roots.push(State { boxes: boxes.clone(), player: reach.first().unwrap_or(player) });
            unvisited -= &reach;
        }
        Ok(roots)
    }

    fn charge_root(&self, budget: &mut Budget<'_>) -> Result<(), StopReason> {
        budget.spend(self.grid().words())?;
        budget.claim(self.grid().bytes_per_set())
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

    /// The cells that are not dead squares for a box that has just moved in `direction`.
    #[inline]
    pub(crate) fn live_cells(&self, heading: Heading, direction: Direction) -> &Bits<S> {
        let live = if heading == Heading::Forward { &self.detector.live } else { &self.reachable_stances };
        &live[heading.player_side(direction) as usize]
    }

    #[inline]
    pub(crate) fn reach(&self, state: &State<S>) -> Bits<S> {
        self.detector.reach(self.grid().singleton(state.player), &state.boxes)
    }

    /// The boxes that can be moved one cell in `direction`.
    #[inline]
    pub(crate) fn movable(&self, heading: Heading, boxes: &Bits<S>, reach: &Bits<S>, direction: Direction) -> Bits<S> {
        if heading == Heading::Forward {
            return self.detector.pushable(boxes, reach, direction);
        }
        let grid = self.grid();
        let live_cells = self.live_cells(heading, direction);
        let to = grid.set_of_words(|w| reach.word(w) & grid.neighbours_in(reach, w, direction) & live_cells.word(w));
        grid.set_of_words(|w| boxes.word(w) & grid.neighbours_in(&to, w, direction))
    }

    /// The position after the box on `from` moved one cell in `direction`, with the player next to it.
    #[inline]
    pub(crate) fn moved(&self, heading: Heading, boxes: &Bits<S>, from: usize, direction: Direction) -> State<S> {
        let to = self.grid().next(from, direction);
        State { boxes: boxes.with_move(from, to), player: self.grid().next(to, heading.player_side(direction)) }
    }
}
