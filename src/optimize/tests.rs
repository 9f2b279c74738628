//! What the optimizer promises, under work limits.

use std::time::Duration;

use super::Effort;
use crate::board::{Board, Case, Outcome, Puzzle, Step};
use crate::level::MoveList;
use crate::solve::{Optimal, Search, Solution};

/// Too large for a proof within the limits of these tests.
const GOAL_ROOM: &str = "###############|#...#----#----#|#...#-$-$-----#|#...-$--##--$-#|#...-#$--$$$--#|\
    ###$-#-#$----##|#-----$--$--@-#|#----#---#----#|###############";

fn puzzle(rows: &str) -> Puzzle {
    Puzzle::new(Board::sketch(rows)).unwrap()
}

fn steps(lurd: &str) -> Vec<Step> {
    MoveList::new(lurd).steps().unwrap()
}

fn within(work: u64) -> Search {
    Search { time_limit: Duration::MAX, work_limit: Some(work), ..Search::default() }
}

fn first_solution(puzzle: &Puzzle) -> Solution {
    puzzle.solve(&within(u64::MAX)).unwrap()
}

#[test]
fn a_solution_gets_shorter_and_the_same_on_every_run() {
    let puzzle = puzzle(GOAL_ROOM);
    let first = first_solution(&puzzle);
    for by in [Optimal::Moves, Optimal::Pushes] {
        let optimize = || puzzle.optimize(&[first.steps().to_vec()], by, &within(300_000)).unwrap();
        let best = optimize();
        assert_eq!(puzzle.replay(best.steps(), Case::Strict).outcome(), Outcome::Solved);
        assert!(by.cost(best.metrics()).primary < by.cost(first.metrics()).primary, "{by:?}");
        assert!(best.lower_bound().unwrap() <= by.cost(best.metrics()).primary as usize);
        assert_eq!(best.steps(), optimize().steps());
    }
}

#[test]
fn at_any_limit_the_result_is_no_worse_than_the_best_seed() {
    let puzzle = puzzle(GOAL_ROOM);
    let first = first_solution(&puzzle);
    let seeds = [steps("lr"), [steps("lrlr"), first.steps().to_vec()].concat(), first.steps().to_vec()];
    let short_of_memory = [0, 30_000, 200_000].map(|memory_limit| Search { memory_limit, ..within(100_000) });
    let on_threads = Search { threads: 3, ..within(100_000) };
    for search in [0, 100, 40_000].map(within).into_iter().chain(short_of_memory).chain([on_threads]) {
        let best = puzzle.optimize(&seeds, Optimal::Moves, &search).unwrap();
        assert!(best.metrics().moves <= first.metrics().moves, "{search:?}");
        assert_eq!(best.optimal(), None);
    }
}

#[test]
fn the_best_parts_of_two_solutions_are_joined() {
    // One wastes pushes on the upper box, and the other on the lower.
    let puzzle = puzzle("#########|#-------#|#@$.----#|#-------#|#-$.----#|#-------#|#########");
    let seeds = [steps("RRurrdLdllldR"), steps("RlddRRdrruL")];
    let joined = puzzle.optimize(&seeds, Optimal::Pushes, &within(u64::MAX)).unwrap();
    assert_eq!(Step::lurd(joined.steps()), "RlddR");
    assert_eq!(joined.optimal(), Some(Optimal::Pushes));
}

#[test]
fn a_level_that_cannot_be_searched_keeps_its_solution() {
    let open = puzzle("#####|#@$.-|#####");
    let best = open.optimize(&[steps("Rl")], Optimal::Moves, &within(1000)).unwrap();
    assert_eq!(Step::lurd(best.steps()), "R");
}

#[test]
fn polishing_ends_by_itself_and_claims_no_optimum() {
    let puzzle = puzzle(GOAL_ROOM);
    let polished = puzzle.improve(&[], Optimal::Moves, Effort::Polish, &within(u64::MAX)).result.unwrap();
    assert!(polished.metrics().moves < first_solution(&puzzle).metrics().moves);
    assert_eq!(polished.lower_bound(), None);
}
