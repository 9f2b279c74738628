//! Shortest solutions, by A* with the assignment bound.
//!
//! The bound changes by at most the cost of a push, so the first winning position taken from the
//! queue has the least cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Optimal;
use super::assignment::Assignment;
use super::maze::{Heading, Maze, Shift};
use super::meter::{Halt, Meter};
use super::table::{Id, Met, Origin, Table};
use super::walks::Walks;
use crate::analysis::bitboard::set::Storage;
use crate::board::Direction;

/// The best path, if it costs less than `known`.
pub(super) fn search<S: Storage>(
    maze: &Maze<S>,
    goal: Optimal,
    known: usize,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Shift>>, Halt> {
    let (heading, grid) = (Heading::Forward, maze.grid());
    let (mut table, mut assignment, mut walks) =
        (Table::new(grid), Assignment::new(maze.distances(heading)), Walks::new(maze, meter)?);
    // The start is stored under no real cell, so that a level that starts solved can come back to it.
    let (Met::New(start) | Met::Known(start)) =
        table.meet(&maze.start.boxes, 0, Origin { parent: None, heading }, meter)?;
    let mut costs: Vec<u32> = vec![0];
    // By total, then by the most that is done already.
    let mut open: BinaryHeap<(Reverse<u32>, u32, Id)> = BinaryHeap::from([(Reverse(0), 0, start)]);
    while let Some((_, cost, id)) = open.pop() {
        if cost > costs[id.index()] {
            continue;
        }
        let state = if id == start { maze.start.clone() } else { table.state(id) };
        if id != start && state.boxes == maze.detector.goals {
            return Ok(Some(table.path(maze, table.trail(id).into_iter().rev())));
        }
        assignment.set(&state.boxes);
        meter.spend(4 * (grid.words() + assignment.work()))?;
        let reach = maze.reach(&state);
        // Pushing into a corral first costs no push, but it may cost steps.
        let candidates =
            if goal == Optimal::Pushes { maze.candidates(heading, &state.boxes, &reach) } else { state.boxes.clone() };
        if goal == Optimal::Moves {
            walks.spread(&state, None, meter)?;
        }
        for way in Direction::ALL {
            for from in (maze.movable(heading, &state.boxes, &reach, way) & &candidates).iter() {
                meter.spend(grid.words() + assignment.work())?;
                let (next, to) = (maze.moved(heading, &state.boxes, from, way), grid.next(from, way));
                let cost = cost
                    + 1
                    + if goal == Optimal::Moves { walks.length_to(grid.next(from, way.opposite())) } else { 0 };
                let total = assignment.after(from, to).map(|bound| cost.saturating_add(bound));
                let Some(total) =
                    total.filter(|&total| (total as usize) < known && !maze.detector.freezes(&next.boxes, to))
                else {
                    continue;
                };
                let player = match goal {
                    Optimal::Pushes => {
                        maze.detector.reach_after(&reach, &next.boxes, (from, to), from).first().unwrap_or(from)
                    }
                    Optimal::Moves => from,
                };
                let child = match table.meet(&next.boxes, player, Origin { parent: Some(id), heading }, meter)? {
                    Met::Known(child) if costs[child.index()] <= cost => continue,
                    Met::Known(child) | Met::New(child) => child,
                };
                meter.claim(4 * size_of::<u32>())?;
                costs.resize(costs.len().max(child.index() + 1), 0);
                costs[child.index()] = cost;
                table.set_parent(child, id);
                open.push((Reverse(total), cost, child));
            }
        }
    }
    Ok(None)
}
