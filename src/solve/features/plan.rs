//! The order in which to fill the goals, found by emptying them.
//!
//! Boxes are pulled off the goals, and vanish on reaching a cell where a box begins. All that can
//! leave at one moment form a stage, within which order does not matter. Where none can leave, some
//! are moved aside first, which gives the parking places.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};

use crate::analysis::bitboard::set::{Bits, Storage};
use crate::analysis::deadlock::pushes::PushMap;
use crate::solve::hauls;
use crate::solve::hauls::{Haul, Hauler};
use crate::solve::maze::{Heading, Maze, State};
use crate::solve::meter::{Halt, Meter};

pub(in crate::solve) struct Plan<S> {
    pub(in crate::solve) stages: Vec<Stage<S>>,
}

pub(in crate::solve) struct Stage<S> {
    /// The cells that hold a box when the stage begins.
    pub(super) base: Bits<S>,
    /// The cells that are then filled, in any order.
    pub(super) adds: Bits<S>,
    /// The steps of the plan that are done when the stage begins.
    pub(super) done: i32,
}

/// What it takes for a box to vanish.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::solve) enum Exits {
    /// Any of the best-connected cells where a box begins.
    Shared,
    /// A cell where a box begins that no other box has used.
    OneEach,
}

struct Node<S> {
    parent: Option<usize>,
    /// The boxes on arrival, and after each wave of them has left.
    waves: Vec<Bits<S>>,
    exits: Bits<S>,
    player: usize,
    parkings: i32,
    regions: i32,
}

/// A box moved aside. The greatest is tried first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Parking {
    cost: Reverse<i32>,
    /// The node that it is moved in.
    parent: u32,
    from: u32,
    to: u32,
    player: u32,
    regions: i32,
}

/// Positions tried before the plan settles for what it has.
const MOST_NODES: usize = 9000;
const MOST_WORK: usize = 1_500_000;

impl<S: Storage> Plan<S> {
    pub(in crate::solve) fn make(
        maze: &Maze<S>,
        rule: Exits,
        hauler: &mut Hauler<'_, S>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Halt> {
        let nodes = empty_goals(maze, rule, hauler, meter)?;
        let best = (0..nodes.len()).min_by_key(|&index| (last(&nodes[index].waves).len(), nodes[index].parkings));
        let any_order = || vec![Stage { base: maze.grid().empty(), adds: maze.detector.goals.clone(), done: 0 }];
        Ok(Self { stages: best.map_or_else(any_order, |best| stages(maze, &nodes, best)) })
    }
}

/// Searches until no box is left or the work is spent, and returns the positions that it has tried.
fn empty_goals<S: Storage>(
    maze: &Maze<S>,
    rule: Exits,
    hauler: &mut Hauler<'_, S>,
    meter: &mut Meter<'_>,
) -> Result<Vec<Node<S>>, Halt> {
    let (goals, work_limit) = (&maze.detector.goals, meter.work() + MOST_WORK);
    let exits = if rule == Exits::Shared { shared_exits(maze, meter)? } else { maze.start.boxes.clone() };
    let mut roots = maze.roots(Heading::Backward).iter();
    let (mut nodes, mut seen) = (Vec::<Node<S>>::new(), HashSet::new());
    // Positions with equally many boxes left take turns, so that a dead end cannot hold up the rest.
    let (mut open, mut turn) = (BTreeMap::<usize, BinaryHeap<Parking>>::new(), 0);
    while nodes.len() < MOST_NODES && meter.work() < work_limit {
        let mut node = if let Some(root) = roots.next() {
            Node {
                parent: None,
                waves: vec![root.boxes.clone()],
                exits: exits.clone(),
                player: root.player,
                parkings: 0,
                regions: 0,
            }
        } else {
            let Some(left) = open.range(turn..).next().or(open.iter().next()).map(|(&left, _)| left) else { break };
            turn = left + 1;
            let Some(parking) = open.get_mut(&left).and_then(BinaryHeap::pop) else {
                open.remove(&left);
                continue;
            };
            let [parent, from, to, player] =
                [parking.parent, parking.from, parking.to, parking.player].map(|n| n as usize);
            let Node { waves, exits, parkings, .. } = &nodes[parent];
            let boxes = last(waves).with_move(from, to);
            meter.spend(maze.grid().words())?;
            if maze.pull_freezes(&boxes, to) {
                continue;
            }
            Node {
                parent: Some(parent),
                waves: vec![boxes],
                exits: exits.clone(),
                player,
                parkings: parkings + 1,
                regions: parking.regions,
            }
        };
        meter.spend(maze.grid().words())?;
        let arrival = State { boxes: node.waves[0].clone(), player: node.player };
        if !seen.insert((maze.reach(&arrival).first(), arrival.boxes)) {
            continue;
        }
        let parkings = clear(maze, rule, &mut node, hauler, meter)?;
        let (left, on_goals) = (last(&node.waves).len(), (last(&node.waves) & goals).len() as i32);
        let cost = |from: usize, to: usize, regions: i32| {
            2 * node.parkings
                + 3 * regions
                + 2 * on_goals
                + 2 * (i32::from(goals.contains(to)) - i32::from(goals.contains(from)))
        };
        meter.claim(parkings.len() * size_of::<Parking>() + 2 * maze.grid().set_bytes())?;
        let parking = |(from, Haul { to, side, regions: change, length, .. })| Parking {
            cost: Reverse(cost(from, to, node.regions + change) * 64 - length.min(63) as i32),
            parent: nodes.len() as u32,
            from: from as u32,
            to: to as u32,
            player: maze.grid().next(to, side) as u32,
            regions: node.regions + change,
        };
        open.entry(left).or_default().extend(parkings.into_iter().map(parking));
        nodes.push(node);
        if left == 0 {
            break;
        }
    }
    Ok(nodes)
}

fn last<S>(waves: &[Bits<S>]) -> &Bits<S> {
    &waves[waves.len() - 1]
}

/// Takes out wave after wave, and returns the moves that are possible once no box can leave.
fn clear<S: Storage>(
    maze: &Maze<S>,
    rule: Exits,
    node: &mut Node<S>,
    hauler: &mut Hauler<'_, S>,
    meter: &mut Meter<'_>,
) -> Result<Vec<(usize, Haul)>, Halt> {
    loop {
        let state = State { boxes: last(&node.waves).clone(), player: node.player };
        let (reach, mut left, mut moves) = (maze.reach(&state), state.boxes.clone(), Vec::new());
        hauler.set(&state.boxes);
        let movable = maze.grid().beside(&reach, &state.boxes);
        let share = hauls::share_of_moves(movable.len());
        meter.claim(maze.grid().set_bytes())?;
        for from in movable.iter() {
            let most = moves.len() + share;
            let work = hauler.each(Heading::Backward, from, &reach, |haul| {
                let leaves = node.exits.contains(haul.to);
                if leaves {
                    left.remove(from);
                    if rule == Exits::OneEach {
                        node.exits.remove(haul.to);
                    }
                }
                if moves.len() < most {
                    moves.push((from, haul));
                }
                !leaves
            });
            meter.spend(work + maze.grid().words())?;
        }
        if left == state.boxes {
            return Ok(moves);
        }
        node.regions = 0;
        node.waves.push(left);
    }
}

/// Reads the emptying backwards, from the node at `index` to its root.
fn stages<S: Storage>(maze: &Maze<S>, nodes: &[Node<S>], index: usize) -> Vec<Stage<S>> {
    let (mut stages, mut done, mut base) = (Vec::new(), 0, maze.grid().empty());
    for boxes in std::iter::successors(Some(&nodes[index]), |node| node.parent.map(|parent| &nodes[parent]))
        .flat_map(|node| node.waves.iter().rev())
    {
        let adds = boxes - &base;
        if !adds.is_empty() {
            // A parked box that moves on leaves its place, which then no longer counts.
            let steps = adds.len() as i32;
            stages.push(Stage { base: &base & boxes, adds, done });
            done += steps;
            base = boxes.clone();
        }
    }
    stages
}

/// The cells off the goals where boxes begin, as far as many of those boxes can be brought to them.
fn shared_exits<S: Storage>(maze: &Maze<S>, meter: &mut Meter<'_>) -> Result<Bits<S>, Halt> {
    let (grid, goals) = (maze.grid(), &maze.detector.goals);
    let (sources, open) = (&maze.start.boxes - goals, &maze.detector.floor - goals);
    let map = PushMap::any_side(grid, &open);
    let mut feeders = Vec::new();
    for cell in sources.iter() {
        meter.spend(8 * grid.words())?;
        feeders.push((cell, (map.catchment(&grid.only(cell)) & &sources).len()));
    }
    let most = feeders.iter().map(|&(_, count)| count).max().unwrap_or(0);
    let mut exits = grid.empty();
    feeders.iter().filter(|&&(_, count)| 2 * count > most).for_each(|&(cell, _)| exits.insert(cell));
    Ok(exits)
}
