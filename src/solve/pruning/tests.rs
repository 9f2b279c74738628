//! The gate for pruning rules: none may cut a known solution, played forward or backward.

use std::path::Path;

use super::deadlock_cache::DeadlockCache;
use super::{boxes_to_move, freezes};
use crate::analysis::bitboard::grid::with_storage;
use crate::analysis::bitboard::set::Storage;
use crate::board::{Case, Direction, Puzzle, Step};
use crate::format::Document;
use crate::generate::{DEFAULT_WORK, Generator, Options};
use crate::level::MoveList;
use crate::solve::budget::{Budget, SearchLimits};
use crate::solve::heuristic::matching::MatchingBound;
use crate::solve::problem::{Heading, SearchProblem, State};
use crate::solve::{Cancel, Solution, searchable_area};

/// A push or a pull, with the position that it is made in.
struct Move<S> {
    before: State<S>,
    from: usize,
    direction: Direction,
}

/// The pushes of `steps`, and the pulls that undo them from the end.
fn pushes_and_pulls<S: Storage>(problem: &SearchProblem<S>, steps: &[Step]) -> [Vec<Move<S>>; 2] {
    let grid = problem.grid();
    let mut state = problem.start.clone();
    let mut pushes = Vec::new();
    let mut pulls = Vec::new();
    for step in steps {
        let direction = step.direction();
        let from = grid.next(state.player, direction);
        if step.is_push() {
            pushes.push(Move { before: state.clone(), from, direction });
            state = problem.moved(Heading::Forward, &state.boxes, from, direction);
            pulls.push(Move {
                before: state.clone(),
                from: grid.next(from, direction),
                direction: direction.opposite(),
            });
        }
        state.player = from;
    }
    pulls.reverse();
    [pushes, pulls]
}

/// Runs the deadlock tests on a push that the solution does not make, so that the cache learns from lost positions.
fn learn<S: Storage>(problem: &SearchProblem<S>, made: &Move<S>, cache: &mut DeadlockCache<S>, budget: &mut Budget) {
    let direction = made.direction.opposite();
    let boxes = &made.before.boxes;
    if let Some(from) = problem.movable(Heading::Forward, boxes, &problem.reach(&made.before), direction).first() {
        let next = problem.moved(Heading::Forward, boxes, from, direction);
        cache.probe(&next.boxes, &problem.reach(&next), budget).unwrap();
    }
}

/// The first of `moves` that some rule cuts, counted from 1, and that rule.
fn first_cut<S: Storage>(
    problem: &SearchProblem<S>,
    heading: Heading,
    moves: &[Move<S>],
    limits: &SearchLimits,
) -> Option<(usize, &'static str)> {
    let budget = &mut Budget::new(limits);
    let mut cache = DeadlockCache::new(problem, Budget::new(limits));
    let mut matching = MatchingBound::new(problem.distances(heading));
    let box_cells = problem.box_cells();
    for (index, made @ Move { before, from, direction }) in moves.iter().enumerate() {
        let reach = problem.reach(before);
        let is_legal =
            |made: &Move<S>| problem.movable(heading, &before.boxes, &reach, made.direction).contains(made.from);
        let to = problem.grid().next(*from, *direction);
        let after = problem.moved(heading, &before.boxes, *from, *direction);
        let reach_after = problem.reach(&after);
        let moves_left = (moves.len() - index - 1) as u32;
        // A PI-corral may put off other pushes, but the next push of its fence must be possible now.
        let candidates = boxes_to_move(problem, heading, &before.boxes, &reach);
        let next_of_candidates = moves[index..].iter().find(|later| candidates.contains(later.from));
        matching.set(&before.boxes);
        if heading == Heading::Forward {
            // Probes get a share of the work.
            budget.spend(100).unwrap();
            learn(problem, made, &mut cache, budget);
        }
        let rules = [
            ("dead squares", !is_legal(made)),
            ("parts", !box_cells.contains(to)),
            ("PI-corral", !next_of_candidates.is_some_and(is_legal)),
            ("freeze", freezes(problem, heading, &after.boxes, to)),
            ("lower bound", matching.bound_after(*from, to).is_none_or(|bound| bound > moves_left)),
            ("deadlock cache", cache.is_deadlock(heading, &after.boxes, &reach_after, to, budget).unwrap()),
            ("probe", heading == Heading::Forward && cache.probe(&after.boxes, &reach_after, budget).unwrap()),
            ("end", moves_left == 0 && !problem.is_end(heading, &after.boxes, &reach_after)),
        ];
        if let Some((rule, _)) = rules.into_iter().find(|&(_, cuts)| cuts) {
            return Some((index + 1, rule));
        }
    }
    None
}

fn assert_passes(puzzle: &Puzzle, solution: &Solution) {
    let limits = SearchLimits::unlimited();
    let board = puzzle.board();
    let area = searchable_area(board, &limits).unwrap_or_else(|why| panic!("{why}:\n{board}"));
    with_storage!(&area, S => {
        let problem = SearchProblem::<S>::of(&area, &mut Budget::new(&limits)).unwrap();
        let [pushes, pulls] = pushes_and_pulls(&problem, solution.steps());
        let last = &pulls[0].before;
        let is_root = |root: State<S>| problem.reach(last).contains(root.player);
        assert!(problem.roots(Heading::Backward).any(is_root), "the end is no root in\n{board}");
        for (heading, moves) in [(Heading::Forward, pushes), (Heading::Backward, pulls)] {
            assert_eq!(first_cut(&problem, heading, &moves, &limits), None, "{heading:?} in\n{board}");
        }
    });
}

#[test]
fn no_rule_cuts_the_solution_of_a_generated_level() {
    for (width, height, boxes) in [(7, 7, 3), (8, 8, 5), (10, 9, 4), (13, 12, 7)] {
        let request = Options { width, height, boxes, pushes: None, difficulty: None, seed: 1 }.try_into().unwrap();
        for number in 0..if boxes < 7 { 50 } else { 5 } {
            let level = Generator::new(&request, number, DEFAULT_WORK, &Cancel::default()).next_level().unwrap();
            assert_passes(&Puzzle::new(level.board).unwrap(), &level.solution);
        }
    }
}

/// After its headings, the table has a file, a level number and a solution on each line, with tabs between them.
#[test]
#[ignore = "needs a table of solutions, named by SOKOTOOL_SOLUTIONS"]
fn no_rule_cuts_a_known_solution() {
    let table = std::env::var("SOKOTOOL_SOLUTIONS").unwrap();
    let folder = Path::new(&table).parent().unwrap();
    let text = std::fs::read_to_string(&table).unwrap();
    let rows: Vec<Vec<&str>> = text.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert!(!rows.is_empty());
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let file = rows[0][0];
        let levels: Vec<_> = Document::parse(file, std::fs::read(folder.join(file)).unwrap()).levels().collect();
        for row in rows {
            let puzzle = levels[row[1].parse::<usize>().unwrap() - 1].puzzle().unwrap();
            let solution = Solution::verified(&puzzle, &MoveList::new(row[2]).steps().unwrap(), Case::Advice);
            assert_passes(&puzzle, &solution.unwrap_or_else(|| panic!("{file}, level {}, is not won", row[1])));
        }
    }
}
