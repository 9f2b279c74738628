//! Reproducibility, slices and the work limit.

use std::time::Duration;

use super::{Optimal, Search, Solution, Solver, Unsolved};
use crate::board::{Puzzle, Step};
use crate::format::Document;

/// Hard enough that the members of the portfolio take turns.
const GOAL_ROOM: &str = "
###############
#...#    #    #
#...# $ $     #
#... $  ##  $ #
#... #$  $$$  #
###$ # #$    ##
#     $  $  @ #
#    #   #    #
###############
";

fn puzzle(text: &str) -> Puzzle {
    Document::parse("a.xsb", text).levels().next().unwrap().puzzle().unwrap()
}

fn untimed() -> Search {
    Search { time_limit: Duration::MAX, ..Search::default() }
}

fn summary(solution: &Solution) -> (String, u64, Option<Optimal>) {
    (Step::lurd(solution.steps()), solution.work(), solution.optimal())
}

/// Advances `solver` to its end, and returns its result and the number of pauses.
fn in_slices(solver: &mut Solver, work: u64) -> (Result<Solution, Unsolved>, usize) {
    let mut pauses = 0;
    loop {
        let before = solver.progress().work();
        if let Some(result) = solver.advance(work) {
            return (result, pauses);
        }
        assert!(solver.progress().work() >= before + work.max(1));
        pauses += 1;
    }
}

#[test]
fn a_level_gets_the_same_solution_and_work_every_time() {
    let puzzle = puzzle(GOAL_ROOM);
    let first = puzzle.solve(&untimed()).unwrap();
    assert!(first.work() > 80_000, "{} units are too few for turns", first.work());
    let timed = Search { time_limit: Duration::from_secs(86_400), ..untimed() };
    for search in [untimed(), timed] {
        assert_eq!(summary(&puzzle.solve(&search).unwrap()), summary(&first));
    }
}

#[test]
fn slices_give_the_same_result_as_one_run() {
    let puzzle = puzzle(GOAL_ROOM);
    let whole = summary(&puzzle.solve(&untimed()).unwrap());
    for work in [0, 10_000] {
        let mut solver = puzzle.solver(&Search { threads: 4, ..untimed() });
        let (result, pauses) = in_slices(&mut solver, work);
        assert_eq!(summary(&result.unwrap()), whole);
        assert!(pauses > 2, "{pauses}");
        assert_eq!(summary(&solver.advance(work).unwrap().unwrap()), whole);
        assert_eq!(solver.progress().memory(), 0);
    }
}

#[test]
fn a_paused_search_can_be_finished_on_another_thread() {
    let puzzle = puzzle(GOAL_ROOM);
    let mut solver = puzzle.solver(&untimed());
    assert!(solver.advance(30_000).is_none());
    assert!(solver.progress().memory() > 0);
    let solution = std::thread::spawn(move || solver.finish()).join().unwrap().unwrap();
    assert_eq!(summary(&solution), summary(&puzzle.solve(&untimed()).unwrap()));
}

#[test]
fn a_paused_search_can_be_cancelled() {
    let search = untimed();
    let mut solver = puzzle(GOAL_ROOM).solver(&search);
    assert!(solver.advance(1).is_none());
    search.cancel.cancel();
    assert_eq!(solver.finish().err(), Some(Unsolved::Cancelled));
}

#[test]
fn the_work_limit_stops_a_search_and_changes_nothing_else() {
    let puzzle = puzzle(GOAL_ROOM);
    let solution = puzzle.solve(&untimed()).unwrap();
    let enough = Search { work_limit: Some(solution.work()), ..untimed() };
    assert_eq!(summary(&puzzle.solve(&enough).unwrap()), summary(&solution));

    let mut solver = puzzle.solver(&Search { work_limit: Some(50_000), ..untimed() });
    assert_eq!(solver.finish().err(), Some(Unsolved::WorkLimit));
    assert!((50_000..52_000).contains(&solver.progress().work()), "{solver:?}");
}

#[test]
fn several_threads_solve_a_level_and_share_the_work_limit() {
    let puzzle = puzzle(GOAL_ROOM);
    let parallel = Search { threads: 3, ..untimed() };
    let solution = puzzle.solve(&parallel).unwrap();
    assert!(puzzle.replay(solution.steps(), crate::Case::Strict).position().is_won());
    assert_eq!(puzzle.solve(&Search { work_limit: Some(21_000), ..parallel }).err(), Some(Unsolved::WorkLimit));
}

#[test]
fn the_search_for_an_optimum_pauses_and_keeps_the_first_solution_at_a_limit() {
    let puzzle = puzzle(GOAL_ROOM);
    let first = puzzle.solve(&untimed()).unwrap();
    let search = Search { optimal: Some(Optimal::Moves), work_limit: Some(first.work() + 20_000), ..untimed() };
    let mut solver = puzzle.solver(&search);
    assert_eq!(solver.progress().first_solution(), None);
    assert!(solver.advance(first.work() + 1_000).is_none());
    assert_eq!(solver.progress().first_solution(), Some(first.metrics()));
    let solution = in_slices(&mut solver, 1_000).0.unwrap();
    assert_eq!(solution.steps(), first.steps());
    assert_eq!(solution.optimal(), None);
    assert_eq!(summary(&solution), summary(&puzzle.solve(&search).unwrap()));
}

/// All first pushes together would take 80 MiB.
#[test]
fn a_large_level_that_starts_solved_takes_little_memory() {
    let wall = "#".repeat(202);
    let empty = format!("#{}#\n", " ".repeat(200));
    let boxes = format!("#  {}#\n", "*  ".repeat(66));
    let rooms = format!("{empty}{empty}{boxes}").repeat(66) + &empty + &empty;
    let puzzle = puzzle(&format!("{wall}\n{}{wall}\n", rooms.replacen(' ', "@", 1)));
    let solution = puzzle.solve(&Search { memory_limit: 16 << 20, ..untimed() }).unwrap();
    assert_eq!(solution.metrics().pushes, 2);
}
