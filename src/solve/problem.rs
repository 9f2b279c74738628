//! The search problem: a level's start and goal positions, and its moves in both directions.

use std::sync::OnceLock;

use super::budget::{Budget, StopReason};
use super::heuristic::distances::Distances;
use crate::analysis::Detector;
use crate::analysis::bitboard::Bitboards;
use crate::analysis::bitboard::grid::Grid;
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::analysis::deadlock::pushes::{PushMap, Stances, cells_of, each_side};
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

/// Memory for the copies of the board, the bitboards and the distances to the nearest targets, including scratch space.
const BYTES_PER_CELL: usize = 24;

/// Which way a search runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Heading {
    /// Pushing from the start to the goals.
    Forward,
    /// Pulling from the goals to the start.
    Backward,
}

impl Heading {
    pub(crate) fn opposite(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }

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
    /// A cell that the player must be able to reach at the end. A whole level has none.
    last_player: Option<usize>,
    /// For each heading, the player's cell in each root position, normalized to the first that it can reach.
    root_players: [Vec<usize>; 2],
    distances: [OnceLock<Distances>; 2],
}

impl<S: Storage> SearchProblem<S> {
    /// `board` comes from [`playable_area`](crate::analysis::playable_area). The memory is claimed from `budget`, which must outlive the problem.
    pub(crate) fn of(board: &Board, budget: &mut Budget<'_>) -> Result<Self, StopReason> {
        budget.claim(BYTES_PER_CELL * board.tiles().len())?;
        budget.spend(1)?;
        let Bitboards { grid, floor, goals, boxes, players, .. } = Bitboards::<S>::of(board);
        let start = State { boxes, player: players.first().unwrap_or(0) };
        let problem = Self::new(&PushMap::exact(&grid, &floor), start, &goals, None, budget)?;
        budget.claim(2 * Distances::bytes_per_table(&problem))?;
        Ok(problem)
    }

    /// What is left of this problem once a search with `heading` has come to `hub`.
    pub(crate) fn beyond(&self, heading: Heading, hub: &State<S>, budget: &mut Budget<'_>) -> Result<Self, StopReason> {
        let Detector { grid, floor, goals, blocked_axes, .. } = &self.detector;
        if heading == Heading::Backward {
            return Self::new(&PushMap::exact(grid, floor), self.start.clone(), &hub.boxes, Some(hub.player), budget);
        }
        // With the frozen boxes as walls, dead squares and distances tell more.
        let frozen = blocked_axes.frozen(grid, &(&hub.boxes & goals));
        let start = State { boxes: &hub.boxes - &frozen, player: hub.player };
        Self::new(&PushMap::exact(grid, &(floor - &frozen)), start, &(goals - &frozen), self.last_player, budget)
    }

    /// This problem with only the boxes and goals on `cells`, and with a `last_player` of its own.
    pub(crate) fn part(
        &self,
        cells: &Bits<S>,
        last_player: Option<usize>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, StopReason> {
        let Detector { grid, floor, goals, .. } = &self.detector;
        let start = State { boxes: &self.start.boxes & cells, player: self.start.player };
        Self::new(&PushMap::exact(grid, floor), start, &(goals & cells), last_player, budget)
    }

    /// Its memory, once the distances have been worked out.
    pub(crate) fn bytes(&self) -> usize {
        BYTES_PER_CELL * self.grid().size() + 2 * Distances::bytes_per_table(self)
    }

    fn new(
        map: &PushMap<'_, S>,
        start: State<S>,
        goals: &Bits<S>,
        last_player: Option<usize>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, StopReason> {
        let grid = map.grid;
        budget.spend(grid.words())?;
        let detector = Detector::new(map, goals);
        budget.spend(grid.words())?;
        let mut reachable_stances = map.all_stances(&start.boxes);
        map.push_until(&mut reachable_stances, &grid.empty());
        let mut problem = Self {
            detector,
            start,
            reachable_stances,
            last_player,
            root_players: Default::default(),
            distances: Default::default(),
        };
        let first_player = problem.reach(&problem.start).first().unwrap_or(0);
        problem.root_players = [vec![first_player], problem.players_at_the_end(budget)?];
        Ok(problem)
    }

    /// With every box on a goal, a cell in each region in which the player may end.
    fn players_at_the_end(&self, budget: &mut Budget<'_>) -> Result<Vec<usize>, StopReason> {
        let boxes = &self.detector.goals;
        let grid = self.grid();
        let free = &self.detector.floor - boxes;
        let after_last_push = || {
            let cells = |direction| grid.shifted(&self.movable(Heading::Backward, boxes, &free, direction), direction);
            each_side(cells).iter().fold(grid.empty(), |all, some| all | some)
        };
        let mut unvisited = self.last_player.map_or_else(after_last_push, |player| grid.singleton(player));
        let mut players = Vec::new();
        while let Some(player) = unvisited.first() {
            budget.spend(grid.words())?;
            let reach = self.detector.reach(grid.singleton(player), boxes);
            players.push(reach.first().unwrap_or(player));
            unvisited -= &reach;
        }
        Ok(players)
    }

    pub(crate) fn grid(&self) -> &Grid<S> {
        &self.detector.grid
    }

    /// The positions from which a search with `heading` begins, each built when it is asked for.
    pub(crate) fn roots(&self, heading: Heading) -> impl Iterator<Item = State<S>> {
        let boxes = self.targets(heading.opposite());
        self.root_players[heading as usize].iter().map(|&player| State { boxes: boxes.clone(), player })
    }

    /// Whether every box starts on a goal. Such a level still needs a push.
    #[inline]
    pub(crate) fn starts_solved(&self) -> bool {
        self.start.boxes == self.detector.goals
    }

    /// Whether a search with `heading` is finished once it has made a move to this position.
    #[inline]
    pub(crate) fn is_end(&self, heading: Heading, boxes: &Bits<S>, reach: &Bits<S>) -> bool {
        let player = if heading == Heading::Forward { self.last_player } else { Some(self.start.player) };
        boxes == self.targets(heading) && player.is_none_or(|player| reach.contains(player))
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

    /// The cells that may hold a box in the course of a solution.
    pub(crate) fn box_cells(&self) -> Bits<S> {
        cells_of(&self.detector.live) & &cells_of(&self.reachable_stances) | &self.start.boxes | &self.detector.goals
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

    /// The boxes that can be moved in some direction.
    #[inline]
    pub(crate) fn movable_any_way(&self, heading: Heading, boxes: &Bits<S>, reach: &Bits<S>) -> Bits<S> {
        let [up, right, down, left] = each_side(|direction| self.movable(heading, boxes, reach, direction));
        up | &right | &down | &left
    }

    /// The position after the box on `from` moved one cell in `direction`, with the player next to it.
    #[inline]
    pub(crate) fn moved(&self, heading: Heading, boxes: &Bits<S>, from: usize, direction: Direction) -> State<S> {
        let to = self.grid().next(from, direction);
        State { boxes: boxes.with_move(from, to), player: self.grid().next(to, heading.player_side(direction)) }
    }
}
