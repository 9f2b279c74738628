//! Interleaving: a depth-first search for an order in which the solutions of all parts can be played on one board.

use hashbrown::HashSet;

use crate::analysis::bitboard::set::Storage;
use crate::solve::budget::{Budget, StopReason};
use crate::solve::path::Push;
use crate::solve::problem::{BoxMove, Heading, SearchProblem};

/// The search cannot be paused, so it gives up once backtracking has taken about this much work.
const MAX_BACKTRACKING_WORK: usize = 500_000;

/// A path to a win that keeps the order of the pushes within each of `solutions`.
pub(super) fn find<S: Storage>(
    problem: &SearchProblem<S>,
    solutions: &[&[Push]],
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<BoxMove>>, StopReason> {
    let grid = problem.grid();
    let work_per_step = grid.words() + solutions.len() / 8;
    let pushes: usize = solutions.iter().map(|solution| solution.len()).sum();
    // For each solution, how many of its pushes have been made.
    let mut made = vec![0; solutions.len()];
    // Each push so far, with the index of its solution.
    let mut path: Vec<(usize, BoxMove)> = Vec::new();
    let mut state = problem.start.clone();
    let mut first_untried = 0;
    // Hashes will do, since a collision only loses an order.
    let mut seen = HashSet::new();
    for _ in 0..=pushes + MAX_BACKTRACKING_WORK / work_per_step {
        budget.spend(work_per_step)?;
        budget.claim(size_of::<(usize, BoxMove)>() + 2 * size_of::<(usize, u64)>())?;
        let reach = problem.reach(&state);
        if problem.is_end(Heading::Forward, &state.boxes, &reach) {
            return Ok(Some(path.into_iter().map(|(_, push)| push).collect()));
        }
        let is_open = first_untried > 0 || seen.insert((path.len(), state.boxes.hash(reach.first().unwrap_or(0))));
        // No box of another part can be where a push goes, so only the player's way matters.
        let possible_push = |index: usize| {
            let &(from, direction) = solutions[index].get(made[index])?;
            reach.contains(grid.next(from, direction.opposite())).then_some((index, from, direction))
        };
        if is_open && let Some((index, from, direction)) = (first_untried..solutions.len()).find_map(possible_push) {
            state = problem.moved(Heading::Forward, &state.boxes, from, direction);
            path.push((index, BoxMove { from, to: grid.next(from, direction), player: state.player }));
            made[index] += 1;
            first_untried = 0;
        } else {
            let Some((index, push)) = path.pop() else { break };
            state.boxes = state.boxes.with_move(push.to, push.from);
            state.player = path.last().map_or(problem.start.player, |(_, earlier)| earlier.player);
            made[index] -= 1;
            first_untried = index + 1;
        }
    }
    Ok(None)
}
