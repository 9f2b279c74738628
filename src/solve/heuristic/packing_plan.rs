//! The packing plan: the order in which to fill the goals, found by a backward search that empties them.
//!
//! Boxes are pulled off the goals, and vanish on reaching a cell where a box begins. All that can
//! leave at one moment form a stage, within which order does not matter. Where none can leave, some
//! are moved aside first, which gives the parking places.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use hashbrown::HashSet;

use crate::analysis::bitboard::set::{Bits, Storage};
use crate::analysis::deadlock::pushes::PushMap;
use crate::solve::budget::{Budget, Halt};
use crate::solve::macro_moves::{MacroMove, MoveGenerator, moves_per_box};
use crate::solve::problem::{Heading, SearchProblem, State};
use crate::solve::pruning::pull_freezes;

pub(crate) struct PackingPlan<S> {
    pub(crate) stages: Vec<Stage<S>>,
}

pub(crate) struct Stage<S> {
    /// The cells that hold a box when the stage begins.
    pub(crate) base: Bits<S>,
    /// The cells that are then filled, in any order.
    pub(crate) adds: Bits<S>,
    /// The steps of the plan that are done when the stage begins.
    pub(crate) done: i32,
}

/// The cells on which a pulled box leaves the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exits {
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

impl<S: Storage> Node<S> {
    fn root(state: &State<S>, exits: Bits<S>) -> Self {
        Self { parent: None, waves: vec![state.boxes.clone()], exits, player: state.player, parkings: 0, regions: 0 }
    }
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

/// The search stops at either of these limits, and the plan is made from its best position.
const MAX_NODES: usize = 9000;
const MAX_WORK: u64 = 1_500_000;

impl<S: Storage> PackingPlan<S> {
    pub(crate) fn make(
        problem: &SearchProblem<S>,
        rule: Exits,
        generator: &mut MoveGenerator<'_, S>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Halt> {
        let nodes = Unpacking::new(problem, rule).run(generator, budget)?;
        let best = (0..nodes.len()).min_by_key(|&index| (last(&nodes[index].waves).len(), nodes[index].parkings));
        let any_order = || vec![Stage { base: problem.grid().empty(), adds: problem.detector.goals.clone(), done: 0 }];
        Ok(Self { stages: best.map_or_else(any_order, |best| stages(problem, &nodes, best)) })
    }
}

/// The backward search that empties the goals.
struct Unpacking<'a, S> {
    problem: &'a SearchProblem<S>,
    rule: Exits,
    nodes: Vec<Node<S>>,
    /// Untried moves, by the number of boxes left. The numbers take turns, so that a dead end cannot hold up the rest.
    open: BTreeMap<usize, BinaryHeap<Parking>>,
    turn: usize,
}

impl<'a, S: Storage> Unpacking<'a, S> {
    fn new(problem: &'a SearchProblem<S>, rule: Exits) -> Self {
        Self { problem, rule, nodes: Vec::new(), open: BTreeMap::new(), turn: 0 }
    }

    /// Searches until no box is left or a limit is reached, and returns the expanded positions.
    fn run(mut self, generator: &mut MoveGenerator<'_, S>, budget: &mut Budget<'_>) -> Result<Vec<Node<S>>, Halt> {
        let problem = self.problem;
        let work_limit = budget.work() + MAX_WORK;
        let exits =
            if self.rule == Exits::Shared { shared_exits(problem, budget)? } else { problem.start.boxes.clone() };
        let mut roots = problem.roots(Heading::Backward).iter();
        let mut seen = HashSet::new();
        while self.nodes.len() < MAX_NODES && budget.work() < work_limit {
            let mut node = if let Some(root) = roots.next() {
                Node::root(root, exits.clone())
            } else {
                let Some(parking) = self.next_parking() else { break };
                budget.spend(problem.grid().words())?;
                let Some(node) = self.child(&parking) else { continue };
                node
            };
            budget.spend(problem.grid().words())?;
            let arrival = State { boxes: node.waves[0].clone(), player: node.player };
            if !seen.insert((problem.reach(&arrival).first(), arrival.boxes)) {
                continue;
            }
            let moves = remove_waves(problem, self.rule, &mut node, generator, budget)?;
            budget.claim(moves.len() * size_of::<Parking>() + 2 * problem.grid().set_bytes())?;
            let is_empty = last(&node.waves).is_empty();
            self.add(node, moves);
            if is_empty {
                break;
            }
        }
        Ok(self.nodes)
    }

    fn next_parking(&mut self) -> Option<Parking> {
        loop {
            let (&boxes_left, _) = self.open.range(self.turn..).next().or(self.open.first_key_value())?;
            self.turn = boxes_left + 1;
            if let Some(parking) = self.open.get_mut(&boxes_left).and_then(BinaryHeap::pop) {
                return Some(parking);
            }
            self.open.remove(&boxes_left);
        }
    }

    /// The position after `parking`, unless that freezes a box.
    fn child(&self, parking: &Parking) -> Option<Node<S>> {
        let parent = &self.nodes[parking.parent as usize];
        let boxes = last(&parent.waves).with_move(parking.from as usize, parking.to as usize);
        if pull_freezes(self.problem, &boxes, parking.to as usize) {
            return None;
        }
        Some(Node {
            parent: Some(parking.parent as usize),
            waves: vec![boxes],
            exits: parent.exits.clone(),
            player: parking.player as usize,
            parkings: parent.parkings + 1,
            regions: parking.regions,
        })
    }

    /// Stores `node` and queues its `moves`.
    fn add(&mut self, node: Node<S>, moves: Vec<(usize, MacroMove)>) {
        let goals = &self.problem.detector.goals;
        let boxes = last(&node.waves);
        let on_goals = (boxes & goals).len() as i32;
        let parking = |(from, macro_move): (usize, MacroMove)| {
            let regions = node.regions + macro_move.regions;
            let on_goals = on_goals + i32::from(goals.contains(macro_move.to)) - i32::from(goals.contains(from));
            let cost = 2 * node.parkings + 3 * regions + 2 * on_goals;
            Parking {
                // Ties go to the longer move.
                cost: Reverse(cost * 64 - macro_move.length.min(63) as i32),
                parent: self.nodes.len() as u32,
                from: from as u32,
                to: macro_move.to as u32,
                player: self.problem.grid().next(macro_move.to, macro_move.side) as u32,
                regions,
            }
        };
        self.open.entry(boxes.len()).or_default().extend(moves.into_iter().map(parking));
        self.nodes.push(node);
    }
}

fn last<S>(waves: &[Bits<S>]) -> &Bits<S> {
    &waves[waves.len() - 1]
}

/// Removes all boxes that can reach an exit, repeatedly, and returns the moves of those that remain.
fn remove_waves<S: Storage>(
    problem: &SearchProblem<S>,
    rule: Exits,
    node: &mut Node<S>,
    generator: &mut MoveGenerator<'_, S>,
    budget: &mut Budget<'_>,
) -> Result<Vec<(usize, MacroMove)>, Halt> {
    loop {
        let state = State { boxes: last(&node.waves).clone(), player: node.player };
        let reach = problem.reach(&state);
        let mut left = state.boxes.clone();
        let mut moves = Vec::new();
        generator.set(&state.boxes);
        let movable = problem.grid().beside(&reach, &state.boxes);
        let share = moves_per_box(movable.len());
        budget.claim(problem.grid().set_bytes())?;
        for from in movable.iter() {
            let most = moves.len() + share;
            let work = generator.for_each_move(Heading::Backward, from, &reach, |macro_move| {
                let leaves = node.exits.contains(macro_move.to);
                if leaves {
                    left.remove(from);
                    if rule == Exits::OneEach {
                        node.exits.remove(macro_move.to);
                    }
                }
                if moves.len() < most {
                    moves.push((from, macro_move));
                }
                !leaves
            });
            budget.spend(work + problem.grid().words())?;
        }
        if left == state.boxes {
            return Ok(moves);
        }
        node.regions = 0;
        node.waves.push(left);
    }
}

/// The stages of the plan: the waves in reverse, from the node at `index` to its root.
fn stages<S: Storage>(problem: &SearchProblem<S>, nodes: &[Node<S>], index: usize) -> Vec<Stage<S>> {
    let mut stages = Vec::new();
    let mut done = 0;
    let mut base = problem.grid().empty();
    let ancestors = std::iter::successors(Some(&nodes[index]), |node| node.parent.map(|parent| &nodes[parent]));
    for boxes in ancestors.flat_map(|node| node.waves.iter().rev()) {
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

/// The starting cells, off the goals, that over half as many boxes can reach as can reach the best one.
fn shared_exits<S: Storage>(problem: &SearchProblem<S>, budget: &mut Budget<'_>) -> Result<Bits<S>, Halt> {
    let grid = problem.grid();
    let goals = &problem.detector.goals;
    let sources = &problem.start.boxes - goals;
    let open = &problem.detector.floor - goals;
    let map = PushMap::any_side(grid, &open);
    let mut feeders = Vec::new();
    for cell in sources.iter() {
        budget.spend(8 * grid.words())?;
        feeders.push((cell, (map.catchment(&grid.only(cell)) & &sources).len()));
    }
    let most = feeders.iter().map(|&(_, count)| count).max().unwrap_or(0);
    let mut exits = grid.empty();
    for (cell, count) in feeders {
        if 2 * count > most {
            exits.insert(cell);
        }
    }
    Ok(exits)
}
