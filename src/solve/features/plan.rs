//! The order in which to fill the targets, found by emptying them.
//!
//! Boxes are taken off the targets against the search's heading, and vanish on reaching a cell
//! where a box begins. All that can leave at one moment form a stage, within which order does not
//! matter. Where none can leave, some are moved aside first, which gives the parking places.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};

use crate::analysis::bits::{Bits, Storage};
use crate::analysis::pushes::{PushMap, cells_of};
use crate::solve::hauls::{self, Haul, Hauler};
use crate::solve::maze::{Heading, Maze, State};
use crate::solve::meter::{Halt, Meter};

pub(super) struct Stage<S> {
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

/// No order at all.
fn any_order<S: Storage>(maze: &Maze<S>, heading: Heading) -> Vec<Stage<S>> {
    vec![Stage { base: maze.grid().empty(), adds: maze.targets(heading).clone(), done: 0 }]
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

/// A box moved aside: cost, the node that it is moved in, its cells, the player's cell, and the regions then.
type Parking = (Reverse<i32>, usize, usize, usize, usize, i32);

/// Positions tried before the plan settles for what it has.
const MOST_NODES: usize = 1500;
const MOST_WORK: usize = 1_500_000;

pub(super) fn make<S: Storage>(
    maze: &Maze<S>,
    heading: Heading,
    rule: Exits,
    hauler: &mut Hauler<'_, S>,
    meter: &mut Meter<'_>,
) -> Result<Vec<Stage<S>>, Halt> {
    let (against, targets, work_limit) = (heading.opposite(), maze.targets(heading), meter.work() + MOST_WORK);
    let exits = if rule == Exits::Shared { shared_exits(maze, heading, meter)? } else { maze.targets(against).clone() };
    let mut roots = maze.roots(against).iter().filter(|root| root.boxes == *targets);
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
            let Some((_, parent, from, to, player, regions)) = open.get_mut(&left).and_then(BinaryHeap::pop) else {
                open.remove(&left);
                continue;
            };
            let Node { waves, exits, parkings, .. } = &nodes[parent];
            Node {
                parent: Some(parent),
                waves: vec![last(waves).with_move(from, to)],
                exits: exits.clone(),
                player,
                parkings: parkings + 1,
                regions,
            }
        };
        meter.spend(maze.grid().words())?;
        let arrival = State { boxes: node.waves[0].clone(), player: node.player };
        if !seen.insert((maze.reach(&arrival).first(), arrival.boxes)) {
            continue;
        }
        let parkings = clear(maze, against, rule, &mut node, hauler, meter)?;
        let left = last(&node.waves).len();
        let cost = |from: usize, to: usize, regions: i32| {
            2 * node.parkings
                + 3 * regions
                + 2 * (last(&node.waves) & targets).len() as i32
                + 2 * (i32::from(targets.contains(to)) - i32::from(targets.contains(from)))
        };
        meter.claim(parkings.len() * size_of::<Parking>() + 2 * maze.grid().set_bytes())?;
        open.entry(left).or_default().extend(parkings.into_iter().map(
            |(from, Haul { to, side, regions: change, length, .. })| {
                let player = maze.grid().next(to, side);
                (
                    Reverse(cost(from, to, node.regions + change) * 64 - length.min(63) as i32),
                    nodes.len(),
                    from,
                    to,
                    player,
                    node.regions + change,
                )
            },
        ));
        nodes.push(node);
        if left == 0 {
            break;
        }
    }
    let best = (0..nodes.len()).min_by_key(|&index| (last(&nodes[index].waves).len(), nodes[index].parkings));
    Ok(best.map_or_else(|| any_order(maze, heading), |best| stages(maze, &nodes, best)))
}

fn last<S>(waves: &[Bits<S>]) -> &Bits<S> {
    &waves[waves.len() - 1]
}

/// Takes out wave after wave, and returns the moves that are possible once no box can leave.
fn clear<S: Storage>(
    maze: &Maze<S>,
    against: Heading,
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
            let work = hauler.each(against, from, &reach, |haul| {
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

/// The cells off the targets where boxes begin, as far as many of those boxes can be brought to them.
fn shared_exits<S: Storage>(maze: &Maze<S>, heading: Heading, meter: &mut Meter<'_>) -> Result<Bits<S>, Halt> {
    let (grid, targets) = (maze.grid(), maze.targets(heading));
    let (sources, open) = (maze.targets(heading.opposite()) - targets, &maze.hazards.floor - targets);
    let map = PushMap::any_side(grid, &open);
    let mut feeders = Vec::new();
    for cell in sources.iter() {
        meter.spend(8 * grid.words())?;
        feeders.push((cell, (catchment(&map, heading, &grid.only(cell)) & &sources).len()));
    }
    let most = feeders.iter().map(|&(_, count)| count).max().unwrap_or(0);
    let mut exits = grid.empty();
    feeders.iter().filter(|&&(_, count)| 2 * count > most).for_each(|&(cell, _)| exits.insert(cell));
    Ok(exits)
}

/// The cells from which a lone box can be moved onto one of `cells`.
pub(super) fn catchment<S: Storage>(map: &PushMap<'_, S>, heading: Heading, cells: &Bits<S>) -> Bits<S> {
    if heading == Heading::Forward {
        return cells_of(&map.live(cells)) | cells;
    }
    let mut stances = map.all_stances(cells);
    map.push_until(&mut stances, &map.grid.empty());
    cells_of(&stances) | cells
}
