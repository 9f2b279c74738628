//! The packing plan: the order in which to fill the goals, found by a backward search that empties them.
//!
//! Boxes are pulled off the goals, and removed on reaching a sink square, which is a cell where a box starts.
//! The boxes that can be removed from one position form a stage, within which order does not matter. Where none
//! can be removed, some are moved aside first, which gives the parking squares.
//!
//! A search that pulls gets its plan in the same way, with the start and the goals exchanged.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use hashbrown::HashSet;

use crate::analysis::bitboard::set::{Bits, Storage};
use crate::analysis::deadlock::pushes::PushMap;
use crate::solve::budget::{Budget, StopReason};
use crate::solve::macro_moves::{MacroMove, MoveGenerator, moves_per_box};
use crate::solve::problem::{Heading, SearchProblem, State};
use crate::solve::pruning::freezes;

pub(crate) struct PackingPlan<S> {
    pub(crate) stages: Vec<Stage<S>>,
}

pub(crate) struct Stage<S> {
    /// The cells that hold a box when the stage begins.
    pub(crate) filled: Bits<S>,
    /// The cells that are then filled, in any order.
    pub(crate) to_fill: Bits<S>,
    /// The steps of the plan that are done when the stage begins.
    pub(crate) steps_before: i32,
}

/// Which cells are sink squares.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Sinks {
    /// Any of the best-connected cells where a box begins.
    Shared,
    /// A cell where a box begins that no other box has used.
    OneEach,
}

struct Node<S> {
    parent: Option<usize>,
    /// The boxes at first, and after each round of removals.
    box_sets: Vec<Bits<S>>,
    sinks: Bits<S>,
    player: usize,
    parking_moves: i32,
    regions: i32,
}

impl<S: Storage> Node<S> {
    fn root(state: State<S>, sinks: Bits<S>) -> Self {
        Self { parent: None, box_sets: vec![state.boxes], sinks, player: state.player, parking_moves: 0, regions: 0 }
    }
}

/// A box moved aside. The greatest is tried first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ParkingMove {
    cost: Reverse<i32>,
    /// The index of the node from which the move is made.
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
    /// A plan of one stage, in which each box on `cells` is a step.
    pub(crate) fn in_any_order(problem: &SearchProblem<S>, cells: Bits<S>) -> Self {
        Self { stages: vec![Stage { filled: problem.grid().empty(), to_fill: cells, steps_before: 0 }] }
    }

    /// The plan for a search with `heading`.
    pub(crate) fn make(
        problem: &SearchProblem<S>,
        heading: Heading,
        sink_rule: Sinks,
        generator: &mut MoveGenerator<'_, S>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, StopReason> {
        let nodes = Planner::new(problem, heading.opposite(), sink_rule).run(generator, budget)?;
        let best =
            (0..nodes.len()).min_by_key(|&index| (remaining(&nodes[index].box_sets).len(), nodes[index].parking_moves));
        Ok(match best {
            Some(best) => Self { stages: stages(problem, &nodes, best) },
            None => Self::in_any_order(problem, problem.targets(heading).clone()),
        })
    }
}

/// The search that empties the goals.
struct Planner<'a, S> {
    problem: &'a SearchProblem<S>,
    /// Opposite to that of the search which will follow the plan.
    heading: Heading,
    sink_rule: Sinks,
    nodes: Vec<Node<S>>,
    /// Untried moves, queued by the number of boxes left. The queues take turns, so that no dead end holds up the rest.
    open: BTreeMap<usize, BinaryHeap<ParkingMove>>,
    turn: usize,
}

impl<'a, S: Storage> Planner<'a, S> {
    fn new(problem: &'a SearchProblem<S>, heading: Heading, sink_rule: Sinks) -> Self {
        Self { problem, heading, sink_rule, nodes: Vec::new(), open: BTreeMap::new(), turn: 0 }
    }

    /// Searches until no box is left or a limit is reached, and returns the expanded positions.
    fn run(
        mut self,
        generator: &mut MoveGenerator<'_, S>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Node<S>>, StopReason> {
        let problem = self.problem;
        let work_limit = budget.work() + MAX_WORK;
        let sinks = match (self.sink_rule, self.heading) {
            (Sinks::Shared, Heading::Backward) => shared_sinks(problem, budget)?,
            (Sinks::Shared, Heading::Forward) => &problem.detector.goals - &problem.start.boxes,
            (Sinks::OneEach, heading) => problem.targets(heading).clone(),
        };
        let mut roots = problem.roots(self.heading);
        let mut seen = HashSet::new();
        while self.nodes.len() < MAX_NODES && budget.work() < work_limit {
            let mut node = if let Some(root) = roots.next() {
                Node::root(root, sinks.clone())
            } else {
                let Some(parking) = self.next_parking() else { break };
                budget.spend(problem.grid().words())?;
                let Some(node) = self.child(&parking) else { continue };
                node
            };
            budget.spend(problem.grid().words())?;
            let arrival = State { boxes: node.box_sets[0].clone(), player: node.player };
            if !seen.insert((problem.reach(&arrival).first(), arrival.boxes)) {
                continue;
            }
            let moves = remove_boxes_at_sinks(problem, self.heading, self.sink_rule, &mut node, generator, budget)?;
            budget.claim(moves.len() * size_of::<ParkingMove>() + 2 * problem.grid().bytes_per_set())?;
            let is_empty = remaining(&node.box_sets).is_empty();
            self.add(node, moves);
            if is_empty {
                break;
            }
        }
        Ok(self.nodes)
    }

    fn next_parking(&mut self) -> Option<ParkingMove> {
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
    fn child(&self, parking: &ParkingMove) -> Option<Node<S>> {
        let parent = &self.nodes[parking.parent as usize];
        let boxes = remaining(&parent.box_sets).with_move(parking.from as usize, parking.to as usize);
        if freezes(self.problem, self.heading, &boxes, parking.to as usize) {
            return None;
        }
        Some(Node {
            parent: Some(parking.parent as usize),
            box_sets: vec![boxes],
            sinks: parent.sinks.clone(),
            player: parking.player as usize,
            parking_moves: parent.parking_moves + 1,
            regions: parking.regions,
        })
    }

    /// Stores `node` and queues its `moves`.
    fn add(&mut self, node: Node<S>, moves: Vec<(usize, MacroMove)>) {
        let goals = self.problem.targets(self.heading.opposite());
        let boxes = remaining(&node.box_sets);
        let on_goals = (boxes & goals).len() as i32;
        let parking = |(from, macro_move): (usize, MacroMove)| {
            let regions = node.regions + macro_move.regions;
            let on_goals = on_goals + i32::from(goals.contains(macro_move.to)) - i32::from(goals.contains(from));
            let cost = 2 * node.parking_moves + 3 * regions + 2 * on_goals;
            ParkingMove {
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

fn remaining<S>(box_sets: &[Bits<S>]) -> &Bits<S> {
    &box_sets[box_sets.len() - 1]
}

/// Removes all boxes that can reach a sink, repeatedly, and returns the moves of those that remain.
fn remove_boxes_at_sinks<S: Storage>(
    problem: &SearchProblem<S>,
    heading: Heading,
    sink_rule: Sinks,
    node: &mut Node<S>,
    generator: &mut MoveGenerator<'_, S>,
    budget: &mut Budget<'_>,
) -> Result<Vec<(usize, MacroMove)>, StopReason> {
    loop {
        let state = State { boxes: remaining(&node.box_sets).clone(), player: node.player };
        let reach = problem.reach(&state);
        let mut left = state.boxes.clone();
        let mut moves = Vec::new();
        generator.set(&state.boxes);
        let movable = problem.grid().adjacent(&reach, &state.boxes);
        let max_per_box = moves_per_box(movable.len());
        budget.claim(problem.grid().bytes_per_set())?;
        for from in movable.iter() {
            let most = moves.len() + max_per_box;
            let work = generator.for_each_move(heading, from, &reach, |macro_move| {
                let is_sink = node.sinks.contains(macro_move.to);
                if is_sink {
                    left.remove(from);
                    if sink_rule == Sinks::OneEach {
                        node.sinks.remove(macro_move.to);
                    }
                }
                if moves.len() < most {
                    moves.push((from, macro_move));
                }
                !is_sink
            });
            budget.spend(work + problem.grid().words())?;
        }
        if left == state.boxes {
            return Ok(moves);
        }
        node.regions = 0;
        node.box_sets.push(left);
    }
}

/// The stages of the plan: the removals in reverse, from the node at `index` to its root.
fn stages<S: Storage>(problem: &SearchProblem<S>, nodes: &[Node<S>], index: usize) -> Vec<Stage<S>> {
    let mut stages = Vec::new();
    let mut steps_before = 0;
    let mut filled = problem.grid().empty();
    let ancestors = std::iter::successors(Some(&nodes[index]), |node| node.parent.map(|parent| &nodes[parent]));
    for boxes in ancestors.flat_map(|node| node.box_sets.iter().rev()) {
        let to_fill = boxes - &filled;
        if !to_fill.is_empty() {
            // A parking square is no longer required once its box has moved on.
            let steps = to_fill.len() as i32;
            stages.push(Stage { filled: &filled & boxes, to_fill, steps_before });
            steps_before += steps;
            filled = boxes.clone();
        }
    }
    stages
}

/// Counts, for each starting cell off the goals, the boxes that can be pushed there. The sinks are the cells with
/// more than half of the highest count.
fn shared_sinks<S: Storage>(problem: &SearchProblem<S>, budget: &mut Budget<'_>) -> Result<Bits<S>, StopReason> {
    let grid = problem.grid();
    let goals = &problem.detector.goals;
    let sources = &problem.start.boxes - goals;
    let open = &problem.detector.floor - goals;
    let map = PushMap::any_side(grid, &open);
    let mut source_counts = Vec::new();
    for cell in sources.iter() {
        budget.spend(8 * grid.words())?;
        source_counts.push((cell, (map.cells_reaching(&grid.singleton(cell)) & &sources).len()));
    }
    let most = source_counts.iter().map(|&(_, count)| count).max().unwrap_or(0);
    let mut sinks = grid.empty();
    for (cell, count) in source_counts {
        if 2 * count > most {
            sinks.insert(cell);
        }
    }
    Ok(sinks)
}
