//! From a path of positions to steps: the fewest pushes for each box's move, and the shortest walk to each push.

use std::collections::HashSet;

use super::maze::{Maze, State};
use super::portfolio::Path;
use crate::analysis::bits::Storage;
use crate::board::{Direction, Step};

/// Shortest walks from the player of one position.
pub(super) struct Walks<'a, S> {
    maze: &'a Maze<S>,
    lengths: Vec<u32>,
    visited: Vec<usize>,
}

impl<'a, S: Storage> Walks<'a, S> {
    pub(super) fn new(maze: &'a Maze<S>) -> Self {
        Self { maze, lengths: vec![u32::MAX; maze.grid().size()], visited: Vec::new() }
    }

    /// Measures walks in `state`, up to the one to `until` if that is given.
    pub(super) fn spread(&mut self, state: &State<S>, until: Option<usize>) {
        self.visited.drain(..).for_each(|cell| self.lengths[cell] = u32::MAX);
        self.lengths[state.player] = 0;
        self.visited.push(state.player);
        let mut done = 0;
        while let Some(&cell) = self.visited.get(done).filter(|&&cell| Some(cell) != until) {
            done += 1;
            for next in Direction::ALL.map(|way| self.maze.grid().next(cell, way)) {
                if self.lengths[next] == u32::MAX
                    && self.maze.hazards.floor.contains(next)
                    && !state.boxes.contains(next)
                {
                    self.lengths[next] = self.lengths[cell] + 1;
                    self.visited.push(next);
                }
            }
        }
    }

    pub(super) fn length_to(&self, cell: usize) -> u32 {
        self.lengths[cell]
    }

    /// Adds a shortest walk to `cell` that turns little, and ends heading `way` where it can.
    fn walk(&mut self, state: &State<S>, (mut cell, mut way): (usize, Direction), steps: &mut Vec<Step>) -> Option<()> {
        self.spread(state, Some(cell));
        let (grid, first) = (self.maze.grid(), steps.len());
        while cell != state.player {
            let leads_here = |way: &Direction| {
                self.lengths[grid.next(cell, way.opposite())].checked_add(1) == Some(self.lengths[cell])
            };
            way = std::iter::once(way).chain(Direction::ALL).find(leads_here)?;
            cell = grid.next(cell, way.opposite());
            steps.push(Step::walk(way));
        }
        steps[first..].reverse();
        Some(())
    }
}

/// The fewest pushes of one box that lead from `before` to `after`, each as the box's cell and its way.
fn pushes<S: Storage>(maze: &Maze<S>, before: &State<S>, after: &State<S>) -> Option<Vec<(usize, Direction)>> {
    let (grid, hazards) = (maze.grid(), &maze.hazards);
    let (from, to) = ((&before.boxes - &after.boxes).first()?, (&after.boxes - &before.boxes).first()?);
    let mut seen = HashSet::new();
    // The cell of the box, the cell of the player, and the entry and the push that led there.
    let mut queue = vec![(from, before.player, None::<(usize, Direction)>)];
    let mut done = 0;
    while let Some(&(cell, player, _)) = queue.get(done) {
        let boxes = before.boxes.with_move(from, cell);
        let reach = hazards.reach(grid.only(player), &boxes);
        if cell == to && reach.contains(after.player) {
            let trail = std::iter::successors(queue[done].2, |&(entry, _)| queue[entry].2);
            return Some(Vec::from_iter(trail.map(|(entry, way)| (queue[entry].0, way))).into_iter().rev().collect());
        }
        // A push onto the target is tried first, which settles a move of one push at once.
        let mut ways = Direction::ALL;
        ways.sort_by_key(|&way| grid.next(cell, way) != to);
        for way in ways {
            let next = grid.next(cell, way);
            if reach.contains(grid.next(cell, way.opposite()))
                && hazards.floor.contains(next)
                && !boxes.contains(next)
                && (done == 0 || seen.insert((next, way)))
            {
                queue.push((next, cell, Some((done, way))));
            }
        }
        done += 1;
    }
    None
}

/// `path` without the positions that one move of one box can skip.
pub(super) fn shortened<S: Storage>(maze: &Maze<S>, path: Path<S>) -> Path<S> {
    const LOOK_AHEAD: usize = 40;
    let (mut short, mut index) = (Vec::new(), 0);
    while let Some(here) = path.get(index) {
        let one_move = |&later: &usize| {
            (&here.boxes - &path[later].boxes).len() == 1 && pushes(maze, here, &path[later]).is_some()
        };
        let far = (index + 3..path.len().min(index + LOOK_AHEAD)).rev().find(one_move);
        short.push(here.clone());
        index = far.unwrap_or(index + 1);
    }
    short
}

pub(super) fn steps<S: Storage>(maze: &Maze<S>, path: &[State<S>]) -> Option<Vec<Step>> {
    let (mut state, mut walks, mut steps) = (maze.start.clone(), Walks::new(maze), Vec::new());
    for next in path.iter().skip_while(|first| first.boxes == maze.start.boxes) {
        for (cell, way) in pushes(maze, &state, next)? {
            walks.walk(&state, (maze.grid().next(cell, way.opposite()), way), &mut steps)?;
            steps.push(Step::push(way));
            state = State { boxes: state.boxes.with_move(cell, maze.grid().next(cell, way)), player: cell };
        }
    }
    Some(steps)
}
