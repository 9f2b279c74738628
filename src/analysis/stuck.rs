//! Boxes and goals that make a level impossible, each under its most specific cause.

use super::bits::{Bits, Storage};
use super::corral::{Opening, Seal};
use super::facts::Area;
use super::frozen::Anchors;
use super::hazards::Hazards;
use super::layout::Layout;
use super::matching::Matching;
use super::pushes::{PushMap, Stances, cells_of, each_side};
use crate::board::{Cell, Direction};

/// Dead boxes of one board for which the cause is worked out, at up to three floods each.
const EXPLAINED: usize = 20;
/// The pushes that the corrals of one board may try.
const CORRAL_PUSHES: usize = 400;
/// Each push keeps sets as large as the board, so one with more words than this gets fewer pushes.
const CORRAL_WORDS: usize = 256;

#[derive(Debug, Default)]
pub(crate) struct Stuck {
    pub(crate) unreachable_boxes: Vec<Cell>,
    pub(crate) unreachable_goals: Vec<Cell>,
    pub(crate) cornered: Vec<Cell>,
    pub(crate) frozen: Vec<FrozenGroup>,
    pub(crate) dead: Vec<DeadBox>,
    pub(crate) contests: Vec<Contest>,
    pub(crate) corrals: Vec<SealedCorral>,
}

impl Stuck {
    pub(crate) fn is_lost(&self) -> bool {
        !self.unreachable_goals.is_empty() || self.boxes().next().is_some()
    }

    /// Every box that is part of a deadlock.
    pub(crate) fn boxes(&self) -> impl Iterator<Item = Cell> + '_ {
        let groups =
            self.frozen.iter().map(|group| &group.boxes).chain(self.contests.iter().map(|contest| &contest.boxes));
        let lists = groups
            .chain(self.corrals.iter().map(|corral| &corral.fence))
            .chain([&self.unreachable_boxes, &self.cornered]);
        lists.flatten().copied().chain(self.dead.iter().map(|dead| dead.cell))
    }
}

/// A region that can be neither opened nor completed.
#[derive(Debug)]
pub(crate) struct SealedCorral {
    pub(crate) fence: Vec<Cell>,
    pub(crate) inside: Vec<Cell>,
}

/// Boxes that hold each other, at least one of them off goal.
#[derive(Debug)]
pub(crate) struct FrozenGroup {
    pub(crate) boxes: Vec<Cell>,
    /// Some push is possible, but it would leave the box with no way to a goal.
    pub(crate) by_dead_squares: bool,
}

#[derive(Debug)]
pub(crate) struct DeadBox {
    pub(crate) cell: Cell,
    pub(crate) cause: DeadEnd,
}

/// Why a box can reach no goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DeadEnd {
    /// It can only slide along the wall on this side.
    AlongWall(Direction),
    /// It would reach a goal if the player could get round it.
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
pub(crate) struct Contest {
    pub(crate) boxes: Vec<Cell>,
    pub(crate) goals: Vec<Cell>,
}

pub(super) struct Survey<'a, S> {
    layout: &'a Layout<S>,
    /// The width of the ring of floor that was put round the real board.
    margin: usize,
    found: Stuck,
}

impl<'a, S: Storage> Survey<'a, S> {
    pub(super) fn of(layout: &'a Layout<S>, margin: usize) -> Self {
        Self { layout, margin, found: Stuck::default() }
    }

    /// `None` if the player can get out, and the board needs a margin to be judged fairly.
    pub(super) fn stuck(mut self, area: &Area<S>) -> Option<Stuck> {
        let Layout { grid, boxes, goals, .. } = self.layout;
        let (mut boxes, mut frozen, mut cells) = (boxes.clone(), area.frozen.clone(), area.cells.clone());
        let mut held = grid.empty();
        if !frozen.is_empty() {
            held = grid.flood(grid.beside(&cells, &frozen), &frozen);
            let hopeless = &held - goals;
            if !hopeless.is_empty() {
                // What these boxes block follows from them, so the rest is judged without them.
                self.note_frozen(&held, &hopeless);
                boxes -= &hopeless;
                frozen = Anchors::of_walls(grid, &self.layout.walls).frozen(grid, &boxes);
                cells = grid.flood(cells, &(&self.layout.floor - &frozen));
                held = grid.flood(grid.beside(&cells, &frozen), &frozen);
                let exposed = &held - goals;
                self.note_frozen(&held, &exposed);
            }
        }
        if self.margin == 0 && cells.meets(&self.layout.rim) {
            return None;
        }
        if !self.layout.players.is_empty() {
            self.found.unreachable_boxes = self.cells(&(&boxes - goals - &cells - &held));
            self.found.unreachable_goals = self.cells(&(goals - &boxes - &cells));
        }
        self.note_lost(&cells, &(boxes & &cells), &held);
        Some(self.found)
    }

    fn cell(&self, index: usize) -> Cell {
        let cell = self.layout.grid.cell(index);
        Cell::new(cell.row().saturating_sub(self.margin), cell.column().saturating_sub(self.margin))
    }

    fn cells(&self, set: &Bits<S>) -> Vec<Cell> {
        if set.is_empty() { Vec::new() } else { set.iter().map(|index| self.cell(index)).collect() }
    }

    fn note_frozen(&mut self, held: &Bits<S>, hopeless: &Bits<S>) {
        let anchors = Anchors::of_walls(&self.layout.grid, &self.layout.walls);
        let cornered = anchors.corners() & hopeless;
        self.found.cornered.extend(self.cells(&cornered));
        self.note_groups(&anchors.frozen(&self.layout.grid, &(held - &cornered)), hopeless, false);
    }

    fn note_groups(&mut self, frozen: &Bits<S>, hopeless: &Bits<S>, by_dead_squares: bool) {
        for group in self.layout.grid.groups(frozen) {
            if group.iter().any(|&index| hopeless.contains(index)) {
                let boxes = group.iter().map(|&index| self.cell(index)).collect();
                self.found.frozen.push(FrozenGroup { boxes, by_dead_squares });
            }
        }
    }

    /// Looks at the `boxes` that can move within `area`.
    fn note_lost(&mut self, area: &Bits<S>, boxes: &Bits<S>, frozen: &Bits<S>) {
        let Layout { grid, players, unknown, .. } = self.layout;
        let goals = (&self.layout.goals | unknown) & area;
        let mut loose = boxes - &goals;
        if goals.is_empty() || loose.is_empty() {
            return;
        }
        let exact = self.margin == 0 && players.len() == 1;
        let map = if exact { PushMap::exact(grid, area) } else { PushMap::any_side(grid, area) };
        let start = if exact { map.first_stances(players) } else { map.all_stances(area) };
        let hazards = Hazards::new(&map, &goals);
        let live = &hazards.live;
        let dead = &loose - &cells_of(&each_side(|side| &start[side as usize] & &live[side as usize]));
        for (count, index) in dead.iter().enumerate() {
            let cause =
                if count < EXPLAINED { self.dead_end(index, area, &goals, frozen) } else { DeadEnd::Unexplained };
            self.found.dead.push(DeadBox { cell: self.cell(index), cause });
        }
        loose -= &dead;
        let boxes = boxes - &dead;
        // A missing goal makes dead squares by itself; what follows from those is left out.
        if boxes.len() <= goals.len() {
            let pinned = hazards.anchors.frozen(grid, &boxes);
            if pinned.meets(&loose) {
                self.note_groups(&pinned, &loose, true);
                loose -= &pinned;
            }
        }
        self.note_contests(&map, &start, &goals, &boxes, &loose);
        if exact && unknown.is_empty() && boxes.len() == goals.len() && !self.found.is_lost() {
            self.note_corrals(&hazards, &boxes);
        }
    }

    fn note_corrals(&mut self, hazards: &Hazards<S>, boxes: &Bits<S>) {
        let reach = hazards.reach(self.layout.players.clone(), boxes);
        let mut shut = &hazards.floor - &reach - boxes;
        let mut budget = CORRAL_PUSHES * hazards.grid.words().min(CORRAL_WORDS);
        while let Some((seed, left)) = shut.first().zip(budget.checked_sub(hazards.grid.words())) {
            let corral = hazards.whole_corral(boxes, &reach, seed);
            (shut, budget) = (shut - &corral.inside, left);
            if hazards.seal(&corral, &reach, Opening::Any, &mut budget) == Seal::Sealed {
                self.found
                    .corrals
                    .push(SealedCorral { fence: self.cells(&corral.fence), inside: self.cells(&corral.inside) });
            }
        }
    }

    fn dead_end(&self, index: usize, area: &Bits<S>, goals: &Bits<S>, frozen: &Bits<S>) -> DeadEnd {
        let Layout { grid, walls, floor, .. } = self.layout;
        let range = |open: &Bits<S>| {
            let map = PushMap::any_side(grid, open);
            let mut stances = map.all_stances(&grid.only(index));
            map.push_until(&mut stances, goals);
            cells_of(&stances)
        };
        let near = range(area);
        let wall =
            Direction::ALL.into_iter().find(|&side| near.iter().all(|cell| walls.contains(grid.next(cell, side))));
        if near.meets(goals) {
            DeadEnd::WrongSide
        } else if !frozen.is_empty() && range(&grid.flood(area.clone(), floor)).meets(goals) {
            DeadEnd::FrozenBoxes
        } else {
            wall.map_or(DeadEnd::Confined, DeadEnd::AlongWall)
        }
    }

    fn note_contests(
        &mut self,
        map: &PushMap<'_, S>,
        start: &Stances<S>,
        goals: &Bits<S>,
        boxes: &Bits<S>,
        loose: &Bits<S>,
    ) {
        let mut matching = Matching::new(&self.layout.grid, map, start, goals, boxes);
        let mut contests: Vec<super::matching::Contest<S>> = Vec::new();
        let mut unplaced = 0;
        for mut contest in loose.iter().filter_map(|cell| matching.place(cell).err()) {
            unplaced += 1;
            contests.retain(|earlier| {
                let shared = earlier.goals.meets(&contest.goals);
                if shared {
                    contest.boxes |= &earlier.boxes;
                    contest.goals |= &earlier.goals;
                }
                !shared
            });
            contests.push(contest);
        }
        // Boxes beyond the number of goals are a fault of the counts, not of the layout.
        if unplaced > 0 && unplaced > boxes.len().saturating_sub(goals.len()) {
            let listed = contests
                .iter()
                .map(|found| Contest { boxes: self.cells(&found.boxes), goals: self.cells(&found.goals) });
            self.found.contests = listed.collect();
        }
    }
}
