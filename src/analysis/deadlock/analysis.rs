//! Boxes and goals that make a level impossible, each under its most specific cause.

use super::corral::{CorralResult, OpenWhen};
use super::detector::Detector;
use super::frozen::{BlockedAxes, bordering};
use super::matching::{HallSets, Matching};
use super::pushes::{PushMap, Stances, cells_of, each_side};
use crate::analysis::bitboard::Bitboards;
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::analysis::facts::Area;
use crate::board::{Cell, Direction};

/// Dead boxes of one board for which the cause is worked out, at up to three floods each.
const MAX_EXPLAINED: usize = 20;
/// The pushes that the corrals of one board may try.
const CORRAL_PUSHES: usize = 400;
/// Each push keeps sets as large as the board, so one with more words than this gets fewer pushes.
const CORRAL_WORDS: usize = 256;

#[derive(Debug, Default)]
pub(crate) struct Deadlocks {
    pub(crate) unreachable_boxes: Vec<Cell>,
    pub(crate) unreachable_goals: Vec<Cell>,
    pub(crate) cornered: Vec<Cell>,
    pub(crate) frozen: Vec<FrozenGroup>,
    pub(crate) dead: Vec<DeadBox>,
    pub(crate) hall_violations: Vec<HallViolation>,
    pub(crate) corrals: Vec<CorralDeadlock>,
}

impl Deadlocks {
    pub(crate) fn is_lost(&self) -> bool {
        !(self.unreachable_boxes.is_empty()
            && self.unreachable_goals.is_empty()
            && self.cornered.is_empty()
            && self.frozen.is_empty()
            && self.dead.is_empty()
            && self.hall_violations.is_empty()
            && self.corrals.is_empty())
    }

    /// Every box that is part of a deadlock.
    pub(crate) fn boxes(&self) -> impl Iterator<Item = Cell> + '_ {
        let groups = self
            .frozen
            .iter()
            .map(|group| &group.boxes)
            .chain(self.hall_violations.iter().map(|violation| &violation.boxes));
        let lists = groups
            .chain(self.corrals.iter().map(|corral| &corral.fence))
            .chain([&self.unreachable_boxes, &self.cornered]);
        lists.flatten().copied().chain(self.dead.iter().map(|dead| dead.cell))
    }
}

/// A region that can be neither opened nor completed.
#[derive(Debug)]
pub(crate) struct CorralDeadlock {
    pub(crate) fence: Vec<Cell>,
    pub(crate) inside: Vec<Cell>,
}

/// Boxes that hold each other, at least one of them off goal.
#[derive(Debug)]
pub(crate) struct FrozenGroup {
    pub(crate) boxes: Vec<Cell>,
    pub(crate) cause: FrozenBy,
}

/// What blocks frozen boxes, apart from each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FrozenBy {
    Walls,
    /// Some push is possible, but it would leave the box with no way to a goal.
    DeadSquares,
}

#[derive(Debug)]
pub(crate) struct DeadBox {
    pub(crate) cell: Cell,
    pub(crate) cause: DeadCause,
}

/// Why a box can reach no goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DeadCause {
    /// It can only slide along the wall on this side.
    AlongWall(Direction),
    /// It would reach a goal if the player could get around it.
    WrongSide,
    /// It would reach a goal if the frozen boxes were gone.
    FrozenBoxes,
    /// The walls leave it no way to a goal.
    Confined,
    /// The board has too many dead boxes to look into each.
    Unexplained,
}

/// Boxes that compete for too few goals.
#[derive(Debug)]
pub(crate) struct HallViolation {
    pub(crate) boxes: Vec<Cell>,
    pub(crate) goals: Vec<Cell>,
}

pub(in crate::analysis) struct Analysis<'a, S> {
    bitboards: &'a Bitboards<S>,
    /// The width of the ring of floor that was put around the real board.
    margin: usize,
    found: &'a mut Deadlocks,
}

impl<'a, S: Storage> Analysis<'a, S> {
    pub(in crate::analysis) fn of(bitboards: &'a Bitboards<S>, margin: usize, found: &'a mut Deadlocks) -> Self {
        Self { bitboards, margin, found }
    }

    /// Returns `false` if the player can get out, and the board must be analysed again with a margin of floor.
    pub(in crate::analysis) fn run(mut self, area: &Area<S>) -> bool {
        let Bitboards { grid, boxes, goals, .. } = self.bitboards;
        let mut boxes = boxes.clone();
        let mut cells = area.cells.clone();
        let mut frozen = bordering(grid, &cells, &area.frozen);
        let frozen_off_goal = &frozen - goals;
        if !frozen_off_goal.is_empty() {
            // Report these boxes, then remove them, so that the deadlocks they cause are not reported too.
            self.record_frozen(&frozen, &frozen_off_goal);
            boxes -= &frozen_off_goal;
            let still_frozen = BlockedAxes::of_walls(grid, &self.bitboards.walls).frozen(grid, &boxes);
            cells = grid.flood(cells, &(&self.bitboards.floor - &still_frozen));
            frozen = bordering(grid, &cells, &still_frozen);
            self.record_frozen(&frozen, &(&frozen - goals));
        }
        if self.margin == 0 && cells.intersects(&self.bitboards.rim) {
            return false;
        }
        if !self.bitboards.players.is_empty() {
            self.found.unreachable_boxes = self.cells(&(&boxes - goals - &cells - &frozen));
            self.found.unreachable_goals = self.cells(&(goals - &boxes - &cells));
        }
        self.check_movable_boxes(&cells, &(boxes & &cells), &frozen, &area.reach);
        true
    }

    fn cell(&self, index: usize) -> Cell {
        let cell = self.bitboards.grid.cell(index);
        Cell::new(cell.row().saturating_sub(self.margin), cell.column().saturating_sub(self.margin))
    }

    fn cells(&self, set: &Bits<S>) -> Vec<Cell> {
        if set.is_empty() { Vec::new() } else { set.iter().map(|index| self.cell(index)).collect() }
    }

    fn record_frozen(&mut self, frozen: &Bits<S>, off_goal: &Bits<S>) {
        let grid = &self.bitboards.grid;
        let blocked_axes = BlockedAxes::of_walls(grid, &self.bitboards.walls);
        let cornered = blocked_axes.corners() & off_goal;
        self.found.cornered.extend(self.cells(&cornered));
        self.record_groups(&blocked_axes.frozen(grid, &(frozen - &cornered)), off_goal, FrozenBy::Walls);
    }

    fn record_groups(&mut self, frozen: &Bits<S>, off_goal: &Bits<S>, cause: FrozenBy) {
        for group in self.bitboards.grid.components(frozen) {
            if group.iter().any(|&index| off_goal.contains(index)) {
                let boxes = group.iter().map(|&index| self.cell(index)).collect();
                self.found.frozen.push(FrozenGroup { boxes, cause });
            }
        }
    }

    /// Runs the deadlock tests on the `boxes` that can move within `area`. Each test leaves out the boxes that an
    /// earlier one has reported.
    fn check_movable_boxes(&mut self, area: &Bits<S>, boxes: &Bits<S>, frozen: &Bits<S>, reach: &Bits<S>) {
        let Bitboards { grid, players, unknown, .. } = self.bitboards;
        let goals = (&self.bitboards.goals | unknown) & area;
        let mut off_goal = boxes - &goals;
        if goals.is_empty() || off_goal.is_empty() {
            return;
        }
        let exact = self.margin == 0 && players.len() == 1;
        let map = if exact { PushMap::exact(grid, area) } else { PushMap::any_side(grid, area) };
        let start = if exact { map.initial_stances(players) } else { map.all_stances(area) };
        let detector = Detector::new(&map, &goals);
        let live = &detector.live;
        let dead = &off_goal - &cells_of(&each_side(|side| &start[side as usize] & &live[side as usize]));
        self.record_dead_boxes(&dead, area, &goals, frozen);
        off_goal -= &dead;
        let boxes = boxes - &dead;
        // Skipped with too few goals, where the missing goal is the real cause.
        if boxes.len() <= goals.len() {
            self.record_frozen_by_dead_squares(&detector, &boxes, &mut off_goal);
        }
        self.record_hall_violations(&map, &start, &goals, &boxes, &off_goal);
        if exact && unknown.is_empty() && boxes.len() == goals.len() && !self.found.is_lost() {
            self.record_corrals(&detector, &boxes, reach);
        }
    }

    #[inline(always)]
    fn record_dead_boxes(&mut self, dead: &Bits<S>, area: &Bits<S>, goals: &Bits<S>, frozen: &Bits<S>) {
        for (count, index) in dead.iter().enumerate() {
            let cause = if count < MAX_EXPLAINED {
                self.dead_cause(index, area, goals, frozen)
            } else {
                DeadCause::Unexplained
            };
            self.found.dead.push(DeadBox { cell: self.cell(index), cause });
        }
    }

    /// Takes the boxes that it reports out of `off_goal`.
    #[inline(always)]
    fn record_frozen_by_dead_squares(&mut self, detector: &Detector<S>, boxes: &Bits<S>, off_goal: &mut Bits<S>) {
        let frozen = detector.blocked_axes.frozen(&self.bitboards.grid, boxes);
        if frozen.intersects(off_goal) {
            self.record_groups(&frozen, off_goal, FrozenBy::DeadSquares);
            *off_goal -= &frozen;
        }
    }

    fn record_corrals(&mut self, detector: &Detector<S>, boxes: &Bits<S>, reach: &Bits<S>) {
        let mut unreachable = &detector.floor - reach - boxes;
        let mut work_left = CORRAL_PUSHES * detector.grid.words().min(CORRAL_WORDS);
        while let Some((seed, left)) = unreachable.first().zip(work_left.checked_sub(detector.grid.words())) {
            let corral = detector.whole_corral(boxes, reach, seed);
            unreachable -= &corral.inside;
            work_left = left;
            if detector.search_corral(&corral, reach, OpenWhen::AnyCellReached, &mut work_left)
                == CorralResult::Deadlock
            {
                self.found
                    .corrals
                    .push(CorralDeadlock { fence: self.cells(&corral.fence), inside: self.cells(&corral.inside) });
            }
        }
    }

    fn dead_cause(&self, index: usize, area: &Bits<S>, goals: &Bits<S>, frozen: &Bits<S>) -> DeadCause {
        let Bitboards { grid, walls, floor, .. } = self.bitboards;
        let box_reach = |open: &Bits<S>| {
            let map = PushMap::any_side(grid, open);
            let mut stances = map.all_stances(&grid.singleton(index));
            map.push_until(&mut stances, goals);
            cells_of(&stances)
        };
        let reachable = box_reach(area);
        let is_along = |side: &Direction| reachable.is_subset(&grid.set_of_words(|w| grid.walls_in(walls, w, *side)));
        let wall = Direction::ALL.into_iter().find(is_along);
        if reachable.intersects(goals) {
            DeadCause::WrongSide
        } else if !frozen.is_empty() && box_reach(&grid.flood(area.clone(), floor)).intersects(goals) {
            DeadCause::FrozenBoxes
        } else {
            wall.map_or(DeadCause::Confined, DeadCause::AlongWall)
        }
    }

    fn record_hall_violations(
        &mut self,
        map: &PushMap<'_, S>,
        start: &Stances<S>,
        goals: &Bits<S>,
        boxes: &Bits<S>,
        off_goal: &Bits<S>,
    ) {
        let mut matching = Matching::new(&self.bitboards.grid, map, start, goals, boxes);
        let mut hall_violations: Vec<HallSets<S>> = Vec::new();
        let mut unmatched = 0;
        for mut violation in off_goal.iter().filter_map(|cell| matching.match_box(cell).err()) {
            unmatched += 1;
            hall_violations.retain(|earlier| {
                let shared = earlier.goals.intersects(&violation.goals);
                if shared {
                    violation.boxes |= &earlier.boxes;
                    violation.goals |= &earlier.goals;
                }
                !shared
            });
            hall_violations.push(violation);
        }
        // Boxes beyond the number of goals are a fault of the counts, not of their places.
        if unmatched > 0 && unmatched > boxes.len().saturating_sub(goals.len()) {
            let listed = hall_violations
                .iter()
                .map(|found| HallViolation { boxes: self.cells(&found.boxes), goals: self.cells(&found.goals) });
            self.found.hall_violations = listed.collect();
        }
    }
}
