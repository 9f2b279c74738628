//! Search guided by features, for levels with many boxes.
//!
//! Each position is measured by a few small numbers, and positions with equal numbers share a cell.
//! The cells take turns, so that no single misleading measure starves the rest. In its turn a cell
//! tries its lightest move. A move adds one to the weight of all that follows from it, unless an
//! advisor nominated it or it led somewhere new. Advice orders moves and never removes them.

mod gauge;
mod hotspots;
mod measures;
mod plan;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use hashbrown::HashMap;

use self::gauge::Gauge;
use self::hotspots::Heat;
pub(super) use self::hotspots::Hotspots;
use self::measures::{ADVISORS, Candidate, Features, advice};
pub(super) use self::plan::{Exits, Plan};
use super::hauls;
use super::hauls::{Haul, Hauler};
use super::lore::Lore;
use super::maze::{Heading, Maze, State};
use super::meter::{Halt, Meter};
use super::novelty::{Novelty, Surprise};
use super::portfolio::{Progress, Strategy};
use super::table::{Id, Met, Origin, Table};
use super::traps::Traps;
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::board::Direction;

/// No one way to search suits every level.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) exits: Exits,
    /// Novelty alone gives a position its weight, and only the steps of the plan choose its cell.
    /// That crosses wide plateaus, where the other style works through what lies nearest.
    pub(super) roves: bool,
    /// Among equal moves, those that take a box further from the goals come first. That leaves room for the others.
    pub(super) keeps_away: bool,
}

/// What is kept of an expanded position, beside its boxes.
#[derive(Clone, Copy, Default)]
struct Node {
    weight: u16,
    features: Features,
    distance: i32,
    /// The best features on the way here. They choose the cell, so that a setback stays with what it set out from.
    best: Features,
}

/// A position with the reach of its player.
type Arrival<S> = (State<S>, Bits<S>);

/// The steps of the plan after which everything is new again to a style that roves.
const STEPS_PER_NOVELTY: i16 = 3;
/// Moves of one position that are queued at first. Each further lot is as large as all before it.
const FIRST_LOT: usize = 4;
/// The moves that an advisor may name before it gives up, if they are lost or known.
const TRIES: usize = 4;

pub(super) struct FeatureSearch<'a, S> {
    maze: &'a Maze<S>,
    style: Style,
    table: Table<'a, S>,
    nodes: Vec<Node>,
    hauler: Hauler<'a, S>,
    gauge: Gauge<S>,
    hotspots: Rc<Hotspots>,
    heat: Heat,
    novelty: Novelty,
    cells: Vec<BinaryHeap<Reverse<Candidate>>>,
    cell_of: HashMap<Features, usize>,
    turn: usize,
    /// Roots that have not been expanded yet.
    roots: Vec<Id>,
    moves: Vec<Candidate>,
    /// The length of `moves` that memory has been claimed for.
    most_moves: usize,
}

impl<'a, S: Storage> FeatureSearch<'a, S> {
    pub(super) fn new(
        maze: &'a Maze<S>,
        style: Style,
        lore: &mut Lore<'a, S>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Halt> {
        let mut hauler = Hauler::new(maze, meter)?;
        let gauge = Gauge::new(lore.plan(style.exits, &mut hauler)?);
        let (mut table, novelty) = (Table::new(maze.grid()), Novelty::new(meter)?);
        let roots = table.plant(maze, Heading::Forward, meter)?;
        table.plant(maze, Heading::Backward, meter)?;
        Ok(Self {
            maze,
            style,
            table,
            nodes: Vec::new(),
            hauler,
            gauge,
            hotspots: lore.hotspots()?,
            heat: Heat::default(),
            novelty,
            cells: Vec::new(),
            cell_of: HashMap::new(),
            turn: 0,
            roots,
            moves: Vec::new(),
            most_moves: 0,
        })
    }

    /// Fills `moves` with the moves of a position that are worth trying, and completes the position's own features.
    fn list_moves(&mut self, id: Id, boxes: &Bits<S>, reach: &Bits<S>, meter: &mut Meter<'_>) -> Result<(), Halt> {
        let (maze, heading, grid) = (self.maze, Heading::Forward, self.maze.grid());
        let (node, sign) = (&mut self.nodes[id.index()], if self.style.keeps_away { -1 } else { 1 });
        node.features.behind = (-self.gauge.set(boxes)) as i16;
        let (gauge, nearest) = (&self.gauge, &maze.distances(heading).nearest);
        self.hauler.set(boxes);
        self.hotspots.measure(boxes, &mut self.heat);
        self.moves.clear();
        meter.spend(grid.words() * (4 + gauge.work()))?;
        let movable =
            Direction::ALL.iter().fold(grid.empty(), |all, &way| all | &maze.movable(heading, boxes, reach, way));
        let movable = movable & &maze.candidates(heading, boxes, reach);
        let share = hauls::share_of_moves(movable.len());
        for from in movable.iter() {
            let most = self.moves.len() + share.min(4 * grid.size());
            meter.claim(most.saturating_sub(self.most_moves) * size_of::<Candidate>())?;
            self.most_moves = self.most_moves.max(most);
            let work = self.hauler.each(heading, from, reach, |Haul { to, side, regions, barriers, .. }| {
                let features = Features {
                    behind: -gauge.done_after(from, to) as i16,
                    regions: node.features.regions.saturating_add(regions as i16),
                    barriers: node.features.barriers.saturating_add(barriers as i16),
                    blockings: node.features.blockings.saturating_add(self.hotspots.change(&self.heat, from, to)),
                    cramp: 0,
                };
                self.moves.push(Candidate {
                    weight: node.weight.saturating_add(1),
                    features,
                    distance: node.distance.saturating_add(sign * (i32::from(nearest[to]) - i32::from(nearest[from]))),
                    parent: Reverse(id),
                    from: from as u32,
                    to: to as u32,
                    player: grid.next(to, side) as u32,
                    queued: 0,
                });
                self.moves.len() < most
            });
            meter.spend(grid.words() + work / 2)?;
        }
        node.features.cramp = -((self.moves.len() as u64 + 1).pow(2).ilog2() as i16);
        self.moves.iter_mut().for_each(|candidate| candidate.features.cramp = node.features.cramp);
        Ok(())
    }

    /// The position after a move, unless it is lost or has been expanded.
    fn try_move(
        &self,
        boxes: &Bits<S>,
        candidate: &Candidate,
        traps: &mut Traps<'a, S>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Arrival<S>>, Halt> {
        let (maze, to) = (self.maze, candidate.to as usize);
        meter.spend(2 * maze.grid().words())?;
        let mut next = State { boxes: boxes.with_move(candidate.from as usize, to), player: candidate.player as usize };
        if maze.detector.freezes(&next.boxes, to) {
            return Ok(None);
        }
        let reach = maze.reach(&next);
        next.player = reach.first().unwrap_or(next.player);
        let is_useless = match self.table.find(&next.boxes, next.player) {
            Some(known) => self.table.heading(known) == Heading::Forward,
            None => traps.is_lost(&next.boxes, &reach, to, meter)?,
        };
        Ok((!is_useless).then_some((next, reach)))
    }

    fn expand(
        &mut self,
        (id, node): (Id, Node),
        (State { boxes, .. }, reach): &Arrival<S>,
        traps: &mut Traps<'a, S>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        meter.claim(size_of::<Node>())?;
        self.nodes.resize(self.nodes.len().max(id.index() + 1), node);
        self.nodes[id.index()] = node;
        self.list_moves(id, boxes, reach, meter)?;
        let node = &mut self.nodes[id.index()];
        node.best = match self.style.roves {
            true => Features { behind: node.features.behind, ..Features::default() },
            false => node.best.min(Features { blockings: 0, ..node.features }),
        };
        let node = *node;
        let cell = *self.cell_of.entry(node.best).or_insert(self.cells.len());
        self.cells.resize_with(self.cells.len().max(cell + 1), BinaryHeap::new);
        for index in self.nominate(node.features, boxes, traps, meter)? {
            meter.claim(size_of::<Candidate>())?;
            self.cells[cell].push(Reverse(Candidate { weight: node.weight, ..self.moves[index] }));
        }
        self.queue_lot(cell, 0, meter)
    }

    /// The place in `moves` of each advisor's best move that is of any use.
    fn nominate(
        &self,
        now: Features,
        boxes: &Bits<S>,
        traps: &mut Traps<'a, S>,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<usize>, Halt> {
        let judged = self.moves.iter().map(|next| advice(now, next.features)).enumerate();
        let (mut liked, mut nominated) =
            (Vec::from_iter(judged.filter(|(_, advice)| advice.contains(&true))), Vec::new());
        for advisor in 0..ADVISORS {
            for _ in 0..TRIES {
                let own = liked.iter_mut().filter(|(_, advice)| advice[advisor]);
                let best = own.min_by_key(|(index, _)| (self.moves[*index].features, self.moves[*index].distance));
                let Some((index, advice)) = best.filter(|(index, _)| !nominated.contains(index)) else { break };
                if self.try_move(boxes, &self.moves[*index], traps, meter)?.is_some() {
                    nominated.push(*index);
                    break;
                }
                *advice = [false; ADVISORS];
            }
        }
        Ok(nominated)
    }

    /// Queues the best of `moves` after the first `queued`.
    fn queue_lot(&mut self, cell: usize, queued: usize, meter: &mut Meter<'_>) -> Result<(), Halt> {
        let end = (queued + queued.max(FIRST_LOT)).min(self.moves.len());
        if end < self.moves.len() {
            self.moves.select_nth_unstable(end - 1).1.queued = end as u32;
        }
        if (1..end).contains(&queued) {
            self.moves[..end].select_nth_unstable(queued);
        }
        let lot = self.moves.get(queued..end).unwrap_or_default();
        meter.claim(size_of_val(lot))?;
        self.cells[cell].extend(lot.iter().copied().map(Reverse));
        Ok(())
    }

    /// The node that `candidate`, taken from `cell`, leads to.
    fn child(&mut self, cell: usize, candidate: &Candidate, boxes: &Bits<S>) -> Node {
        let parent = self.nodes[candidate.parent.0.index()];
        let class = if self.style.roves { (candidate.features.behind / STEPS_PER_NOVELTY) as u64 } else { cell as u64 };
        let weight = match self.novelty.of(class, boxes, candidate.to as usize) {
            surprise if self.style.roves => surprise as u16,
            Surprise::None => candidate.weight,
            Surprise::NewCell | Surprise::NewPair => parent.weight,
        };
        Node { weight, features: candidate.features, distance: candidate.distance, best: parent.best }
    }
}

impl<'a, S: Storage> Strategy<'a, S> for FeatureSearch<'a, S> {
    fn step(&mut self, Lore { traps, .. }: &mut Lore<'a, S>, meter: &mut Meter<'_>) -> Result<Progress, Halt> {
        if let Some(root) = self.roots.pop() {
            let (state, worst) = (self.table.state(root), Features { behind: i16::MAX, ..Features::default() });
            let reach = self.maze.reach(&state);
            self.expand((root, Node { best: worst, ..Node::default() }), &(state, reach), traps, meter)?;
            return Ok(Progress::Going);
        }
        let count = self.cells.len();
        let next = (1..=count).map(|ahead| (self.turn + ahead) % count).find(|&cell| !self.cells[cell].is_empty());
        let Some(cell) = next else { return Ok(Progress::Exhausted) };
        self.turn = cell;
        while let Some(Reverse(candidate)) = self.cells[cell].pop() {
            let Reverse(parent) = candidate.parent;
            let before = self.table.state(parent);
            meter.spend(self.maze.grid().words())?;
            if traps.is_known_lost(&before.boxes, before.player) {
                continue;
            } else if candidate.queued > 0 {
                self.list_moves(parent, &before.boxes, &self.maze.reach(&before), meter)?;
                self.queue_lot(cell, candidate.queued as usize, meter)?;
            }
            let Some((state, reach)) = self.try_move(&before.boxes, &candidate, traps, meter)? else { continue };
            let origin = Origin { parent: Some(parent), heading: Heading::Forward };
            match self.table.meet(&state.boxes, state.player, origin, meter)? {
                Met::Known(other) => return Ok(Progress::Found(self.table.joined(self.maze, parent, other))),
                Met::New(_) if traps.probe(&state.boxes, &reach, meter)? => {}
                Met::New(id) => {
                    let node = self.child(cell, &candidate, &state.boxes);
                    self.expand((id, node), &(state, reach), traps, meter)?;
                    break;
                }
            }
        }
        Ok(Progress::Going)
    }
}
