//! Search guided by features, for levels with many boxes.
//!
//! Each position is measured by a few small numbers, and positions with equal numbers share a cell.
//! The cells take turns, so that no single misleading measure starves the rest. In its turn a cell
//! tries its lightest move: a move that an advisor nominates weighs nothing, and any other adds
//! one to all that follows from it. Advice orders moves and never removes them.

mod hauls;
mod plan;
mod progress;
mod traps;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;

use self::hauls::{Haul, Hauler};
use self::plan::Exits;
use self::progress::Gauge;
use self::traps::Traps;
use super::maze::{Heading, Maze, State};
use super::meter::{Halt, Meter};
use super::portfolio::{Progress, Strategy};
use super::table::{Id, Met, Origin, Table};
use crate::analysis::bits::{Bits, Storage};
use crate::board::Direction;

pub(super) fn knob(name: &str, default: i32) -> i32 {
    std::env::var(name).ok().and_then(|v| v.parse().ok()).unwrap_or(default)
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    /// `None` fills the targets in any order.
    plan: Option<Exits>,
    k: [i32; 10],
}

impl Style {
    pub(super) fn tuned(name: &str) -> Self {
        let plan = match name.as_bytes()[0] {
            b'p' => Some(Exits::Shared),
            b'e' => Some(Exits::OneEach),
            _ => None,
        };
        let mut k: [i32; 10] = std::array::from_fn(|i| knob(&format!("K{i}"), 0));
        for part in name.split(':').skip(1).filter(|part| part.len() > 1) {
            k[usize::from(part.as_bytes()[0] - b'0')] = part[2..].parse().unwrap_or(0);
        }
        Self { plan, k }
    }
}

/// What a position is measured by. Less is better, and earlier fields count for more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Features {
    /// Boxes that the plan would shut out.
    shortfall: i16,
    /// Minus the steps of the plan that are done.
    behind: i16,
    regions: i16,
    barriers: i16,
}

/// A move that has not been tried yet.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    weight: u16,
    features: Features,
    distance: i32,
    parent: Reverse<Id>,
    from: u32,
    to: u32,
    side: u8,
    /// If not 0, the parent has further moves, and this many have been queued.
    queued: u32,
}

/// What is kept of an expanded position, beside its boxes.
#[derive(Clone, Copy, Default)]
struct Node {
    weight: u16,
    features: Features,
    distance: i32,
    /// The best features on the way here, which choose the cell.
    best: Features,
}

/// Moves of one position that are queued at first. Each further lot is as large as all before it.
const FIRST_LOT: usize = 4;

pub(super) struct Search<'a, S> {
    maze: &'a Maze<S>,
    heading: Heading,
    style: Style,
    table: Table<'a, S>,
    nodes: Vec<Node>,
    hauler: Hauler<'a, S>,
    gauge: Gauge<S>,
    traps: Traps<'a, S>,
    cells: Vec<BinaryHeap<Reverse<Candidate>>>,
    cell_of: HashMap<Features, usize>,
    turn: usize,
    /// Roots that have not been expanded yet.
    roots: Vec<Id>,
    moves: Vec<Candidate>,
}

impl<'a, S: Storage> Search<'a, S> {
    pub(super) fn new(maze: &'a Maze<S>, heading: Heading, style: Style, meter: &mut Meter<'_>) -> Result<Self, Halt> {
        meter.claim(16 * maze.grid().size())?;
        meter.spend(maze.grid().size() / 8)?;
        let mut hauler = Hauler::new(maze);
        let stages = match style.plan {
            Some(exits) => plan::make(maze, heading, exits, &mut hauler, meter)?,
            None => plan::any_order(maze, heading),
        };
        if knob("SHOW", 0) > 0 {
            let grid = maze.grid();
            let mut text: Vec<u8> = (0..grid.size())
                .map(|i| {
                    if i % grid.stride() == grid.stride() - 1 {
                        b'\n'
                    } else if maze.targets(heading.opposite()).contains(i) {
                        b'$'
                    } else if maze.hazards.floor.contains(i) {
                        b' '
                    } else {
                        b'#'
                    }
                })
                .collect();
            for (n, stage) in stages.iter().enumerate() {
                stage.adds.iter().for_each(|c| {
                    text[c] = if maze.targets(heading).contains(c) { b'a' } else { b'A' } + (n % 26) as u8
                });
            }
            eprintln!(
                "{} stages, {} steps\n{}",
                stages.len(),
                stages.last().map_or(0, |s| s.done as usize + s.adds.len()),
                String::from_utf8_lossy(&text)
            );
        }
        let (mut table, mut roots) = (Table::new(maze.grid()), Vec::new());
        for side in [heading, heading.opposite()] {
            for root in maze.roots(side) {
                if let (Met::New(id), true) = (
                    table.meet(&root.boxes, root.player, Origin { parent: None, heading: side }, meter)?,
                    side == heading,
                ) {
                    roots.push(id);
                }
            }
        }
        let (gauge, mut traps) = (Gauge::new(maze, heading, stages, meter)?, Traps::new(maze));
        traps.budget = knob("BUDGET", 100) as usize;
        Ok(Self {
            maze,
            heading,
            style,
            table,
            nodes: Vec::new(),
            hauler,
            gauge,
            traps,
            cells: Vec::new(),
            cell_of: HashMap::new(),
            turn: 0,
            roots,
            moves: Vec::new(),
        })
    }

    /// Fills `moves` with every move of a position, as moves that no advisor has nominated.
    fn list_moves(&mut self, id: Id, state: &State<S>, reach: &Bits<S>, meter: &mut Meter<'_>) -> Result<(), Halt> {
        let (maze, heading, words) = (self.maze, self.heading, self.maze.grid().words());
        let (done, shortfall) = self.gauge.set(&state.boxes);
        let node = &mut self.nodes[id.index()];
        (node.features.behind, node.features.shortfall) =
            (-done as i16, if self.style.k[0] == 1 { 0 } else { shortfall as i16 });
        let (node, gauge, nearest) = (*node, &self.gauge, &maze.distances(heading).nearest);
        self.hauler.set(&state.boxes);
        self.moves.clear();
        meter.spend(words * (4 + gauge.work()))?;
        let movable = Direction::ALL
            .iter()
            .fold(maze.grid().empty(), |all, &way| all | &maze.movable(heading, &state.boxes, reach, way));
        let k = self.style.k;
        for from in (movable & &maze.candidates(heading, &state.boxes, reach)).iter() {
            let capacity = self.moves.capacity();
            let work =
                self.hauler.each(heading, from, reach, |Haul { to, side, regions, barriers, length, .. }| {
                    let features = Features {
                        shortfall: if k[0] == 1 { 0 } else { gauge.shortfall_after(from, to) as i16 },
                        behind: -gauge.done_after(from, to) as i16,
                        regions: node.features.regions.saturating_add(regions as i16),
                        barriers: node.features.barriers.saturating_add(barriers as i16),
                    };
                    let _ = length;
                    let distance = node.distance + i32::from(nearest[to]) - i32::from(nearest[from]);
                    let weight = node.weight.saturating_add(1);
                    self.moves.push(Candidate {
                        weight,
                        features,
                        distance,
                        parent: Reverse(id),
                        from: from as u32,
                        to: to as u32,
                        side: side as u8,
                        queued: 0,
                    });
                    true
                });
            meter.claim((self.moves.capacity() - capacity) * size_of::<Candidate>())?;
            meter.spend(words + work / 2)?;
        }
        Ok(())
    }

    /// The position after a move, with the player's reach, unless it is lost.
    fn try_move(
        &mut self,
        boxes: &Bits<S>,
        reach: Option<&Bits<S>>,
        candidate: &Candidate,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(State<S>, Bits<S>)>, Halt> {
        let (maze, from, to) = (self.maze, candidate.from as usize, candidate.to as usize);
        let _ = reach;
        meter.spend(2 * maze.grid().words())?;
        let mut next = State {
            boxes: boxes.with_move(from, to),
            player: maze.grid().next(to, Direction::ALL[usize::from(candidate.side)]),
        };
        if self.heading == Heading::Forward && maze.hazards.freezes(&next.boxes, to) {
            return Ok(None);
        }
        let reach = maze.reach(&next);
        next.player = reach.first().unwrap_or(next.player);
        let is_lost = match self.table.find(&next.boxes, next.player) {
            Some(known) => self.table.heading(known) == self.heading,
            None if self.heading == Heading::Forward => self.traps.is_lost(&next.boxes, &reach, to, meter)?,
            None => Direction::ALL.iter().all(|&way| maze.movable(self.heading, &next.boxes, &reach, way).is_empty()),
        };
        Ok((!is_lost).then_some((next, reach)))
    }

    fn expand(
        &mut self,
        id: Id,
        mut node: Node,
        state: &State<S>,
        reach: &Bits<S>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        meter.claim(size_of::<Node>())?;
        self.nodes.resize(self.nodes.len().max(id.index() + 1), node);
        self.nodes[id.index()] = node;
        self.list_moves(id, state, reach, meter)?;
        node.features = self.nodes[id.index()].features;
        let k = self.style.k;
        node.best = if k[1] == 1 { node.features } else { node.best.min(node.features) };
        self.nodes[id.index()] = node;
        let here = node.features;
        let advisors: [&dyn Fn(&Candidate) -> Option<(i16, Features, i32)>; 5] = [
            &|m| {
                (m.features.behind < here.behind
                    && m.features.shortfall <= here.shortfall
                    && (k[3] == 1 || m.features.regions <= here.regions))
                    .then_some((0, m.features, m.distance))
            },
            &|m| (m.features.regions < here.regions).then_some((m.features.regions, m.features, m.distance)),
            &|m| {
                (m.features.barriers < here.barriers && m.features.regions <= here.regions).then_some((
                    m.features.barriers,
                    m.features,
                    m.distance,
                ))
            },
            &|m| (m.features.shortfall < here.shortfall).then_some((m.features.regions, m.features, m.distance)),
            &|m| (k[4] == 1 && m.distance < node.distance && m.features <= here).then_some((0, m.features, m.distance)),
        ];
        let mut nominated: Vec<Candidate> = Vec::new();
        let mut refused: Vec<usize> = Vec::new();
        for advisor in advisors {
            for _ in 0..4 {
                let ranked = self
                    .moves
                    .iter()
                    .enumerate()
                    .filter_map(|(index, m)| Some((advisor(m)?, index)))
                    .filter(|(_, index)| !refused.contains(index));
                let Some((_, index)) = ranked.min() else { break };
                let candidate = Candidate { weight: node.weight, ..self.moves[index] };
                if nominated.contains(&candidate) {
                    break;
                }
                if self.try_move(&state.boxes, Some(reach), &candidate, meter)?.is_some() {
                    nominated.push(candidate);
                    break;
                }
                refused.push(index);
            }
        }
        let cell = self.cell(node.best);
        meter.claim(nominated.len() * size_of::<Candidate>())?;
        self.cells[cell].extend(nominated.into_iter().map(Reverse));
        self.queue_lot(cell, 0, meter)
    }

    fn cell(&mut self, mut features: Features) -> usize {
        if self.style.k[2] == 1 {
            features.barriers = 0;
        }
        let cell = *self.cell_of.entry(features).or_insert(self.cells.len());
        self.cells.resize_with(self.cells.len().max(cell + 1), BinaryHeap::new);
        cell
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
}

impl<S> Drop for Search<'_, S> {
    fn drop(&mut self) {
        if knob("SHOW", 0) > 0 {
            eprintln!("nodes {} cells {} best {:?}", self.nodes.len(), self.cells.len(), self.cell_of.keys().min());
        }
    }
}

impl<S: Storage> Strategy<S> for Search<'_, S> {
    fn step(&mut self, meter: &mut Meter<'_>) -> Result<Progress<S>, Halt> {
        if let Some(root) = self.roots.pop() {
            let state = self.table.state(root);
            let regions =
                self.maze.grid().groups(&(&self.maze.hazards.floor - &state.boxes)).len().min(i16::MAX as usize) as i16;
            let worst = Features { shortfall: i16::MAX, ..Features::default() };
            let node = Node { features: Features { regions, ..Features::default() }, best: worst, ..Node::default() };
            self.expand(root, node, &state, &self.maze.reach(&state), meter)?;
            return Ok(Progress::Going);
        }
        let count = self.cells.len();
        let Some(cell) =
            (1..=count).map(|ahead| (self.turn + ahead) % count).find(|&cell| !self.cells[cell].is_empty())
        else {
            return Ok(Progress::Exhausted);
        };
        self.turn = cell;
        while let Some(Reverse(candidate)) = self.cells[cell].pop() {
            meter.release(size_of::<Candidate>());
            let Reverse(parent) = candidate.parent;
            let before = self.table.state(parent);
            if candidate.queued > 0 {
                self.list_moves(parent, &before, &self.maze.reach(&before), meter)?;
                self.queue_lot(cell, candidate.queued as usize, meter)?;
            }
            let Some((state, reach)) = self.try_move(&before.boxes, None, &candidate, meter)? else { continue };
            match self.table.meet(
                &state.boxes,
                state.player,
                Origin { parent: Some(parent), heading: self.heading },
                meter,
            )? {
                Met::Known(other) => return Ok(Progress::Found(self.table.joined(parent, other))),
                Met::New(id) => {
                    let Candidate { weight, features, distance, .. } = candidate;
                    self.expand(
                        id,
                        Node { weight, features, distance, best: self.nodes[parent.index()].best },
                        &state,
                        &reach,
                        meter,
                    )?;
                    break;
                }
            }
        }
        Ok(Progress::Going)
    }
}
