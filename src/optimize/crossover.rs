//! Crossover: the cheapest way through the positions of several solutions. That also cuts the loops of each.
//!
//! Positions are told apart by hash. A collision could only give steps that fail their replay.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;

use super::floor::{box_key, player_key};
use super::push_list::{Push, PushList};
use crate::analysis::bitboard::set::Storage;
use crate::solve::budget::{Budget, StopReason};
use crate::solve::problem::SearchProblem;
use crate::solve::{Cost, Optimal};

/// The node before the first push, which no other position shares, since a win needs a push.
const START: usize = 0;
/// The node of every position that is won.
const WON: usize = 1;
/// The memory for one push: its edge, its entry in the table, and its node in the search.
const BYTES_PER_PUSH: usize = 96;

struct Edge {
    from: u32,
    to: u32,
    push: Push,
}

pub(super) fn crossover<S: Storage>(
    problem: &SearchProblem<S>,
    solutions: &[&PushList],
    by: Optimal,
    budget: &mut Budget<'_>,
) -> Result<PushList, StopReason> {
    let pushes: usize = solutions.iter().map(|solution| solution.len()).sum();
    budget.claim(pushes * BYTES_PER_PUSH)?;
    budget.spend(pushes)?;
    let (mut edges, nodes) = union_graph(problem, solutions);
    edges.sort_by_key(|edge| edge.from);
    Ok(cheapest_path(&edges, nodes, by))
}

/// An edge for each push, and the number of nodes.
fn union_graph<S: Storage>(problem: &SearchProblem<S>, solutions: &[&PushList]) -> (Vec<Edge>, usize) {
    let to_win = problem.start.boxes.iter().chain(problem.detector.goals.iter());
    let won_hash = to_win.fold(0, |hash, cell| hash ^ box_key(cell));
    let mut nodes = HashMap::new();
    let mut edges = Vec::new();
    for solution in solutions {
        let mut hash = 0;
        let mut node = START as u32;
        for &push in &solution.0 {
            let from = push.from as usize;
            hash ^= box_key(from) ^ box_key(problem.grid().next(from, push.direction));
            let unused = (nodes.len() + WON + 1) as u32;
            let next =
                if hash == won_hash { WON as u32 } else { *nodes.entry(hash ^ player_key(from)).or_insert(unused) };
            edges.push(Edge { from: node, to: next, push });
            node = next;
        }
    }
    (edges, nodes.len() + WON + 1)
}

/// Dijkstra's algorithm. `edges` are sorted by the node that they leave, and of equal ways the earlier edge wins.
fn cheapest_path(edges: &[Edge], nodes: usize, by: Optimal) -> PushList {
    let mut arrivals: Vec<Option<&Edge>> = vec![None; nodes];
    let leaving = |node: usize| {
        let first = edges.partition_point(|edge| (edge.from as usize) < node);
        (first..edges.len()).take_while(move |&index| edges[index].from as usize == node)
    };
    let entry = |cost: Cost, index: usize| Reverse((cost + edges[index].push.cost(by), index));
    let mut open: BinaryHeap<_> = leaving(START).map(|index| entry(Cost::default(), index)).collect();
    while let Some(Reverse((cost, index))) = open.pop().filter(|_| arrivals[WON].is_none()) {
        let node = edges[index].to as usize;
        if arrivals[node].is_none() {
            arrivals[node] = Some(&edges[index]);
            open.extend(leaving(node).map(|index| entry(cost, index)));
        }
    }
    let backward = std::iter::successors(arrivals[WON], |edge| arrivals[edge.from as usize]);
    let mut pushes: Vec<Push> = backward.map(|edge| edge.push).collect();
    pushes.reverse();
    PushList(pushes)
}
