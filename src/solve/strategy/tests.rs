//! Small levels never get past the quick search, so the strategies are run by themselves here.

use std::collections::HashSet;

use proptest::prelude::{Just, ProptestConfig, Strategy as _, prop, prop_assert_eq};
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

use super::hubs::Hubs;
use super::members::PORTFOLIO;
use super::portfolio::QUICK_SEARCH;
use super::runner::{Algorithm, Runner};
use super::shared::{Shared, Subproblems};
use super::shared_cache::SharedCache;
use super::{Conclusion, Strategy};
use crate::analysis::{Facts, playable_area};
use crate::board::{Board, Case, Direction, Puzzle, Tile};
use crate::generate::{DEFAULT_WORK, Generator, Options};
use crate::solve::Cancel;
use crate::solve::budget::{Budget, SearchLimits};
use crate::solve::path::PathBuilder;
use crate::solve::problem::{BoxMove, Heading, SearchProblem};

type Small = [u128; 1];

fn can_be_won(puzzle: &Puzzle) -> bool {
    let mut seen = HashSet::new();
    let mut waiting = vec![puzzle.start()];
    while let Some(position) = waiting.pop() {
        for direction in Direction::ALL {
            let mut next = position.clone();
            if next.step(direction).is_ok() && next.is_won() {
                return true;
            }
            if seen.insert(next.board()) {
                waiting.push(next);
            }
        }
    }
    false
}

/// A 6 by 5 room with its boxes and player on the first of `inner`, and its walls and goals on the first of `all`.
fn room(inner: &[usize], all: &[usize], starts_solved: bool) -> Board {
    let mut board = Board::sketch("########|#------#|#------#|#------#|#------#|#------#|########");
    let others: Vec<_> = all.iter().copied().filter(|cell| !inner[..4].contains(cell)).collect();
    let mut place = |cells: &[usize], flag| {
        for cell in cells {
            let tile = &mut board.row_mut(1 + cell / 6)[1 + cell % 6];
            *tile = Tile::from_flags(tile.flags() | flag);
        }
    };
    place(&inner[..3], Tile::BOX);
    place(&inner[3..4], Tile::PLAYER);
    place(&others[..4], Tile::WALL);
    let goals = [others[4], others[5], inner[2]];
    place(if starts_solved { &inner[..3] } else { &goals }, Tile::GOAL);
    board
}

fn has_stuck_box_or_goal(board: &Board) -> bool {
    let found = Facts::of(board).deadlocks;
    found.cornered.len() + found.frozen.len() + found.unreachable_boxes.len() + found.unreachable_goals.len() > 0
}

fn generated_puzzles() -> Vec<Puzzle> {
    let request =
        Options { width: 9, height: 9, boxes: 4, pushes: None, difficulty: None, seed: 2 }.try_into().unwrap();
    let level = |number| Generator::new(&request, number, DEFAULT_WORK, &Cancel::default()).next_level().unwrap();
    (0..20).map(|number| Puzzle::new(level(number).board).unwrap()).collect()
}

/// Whether the path that `search` finds wins, if it finds one.
fn wins_with(
    puzzle: &Puzzle,
    search: impl for<'a> FnOnce(&mut SharedCache<'a, Small>) -> Option<Vec<BoxMove>>,
) -> Option<bool> {
    let limits = SearchLimits::unlimited();
    let mut budget = Budget::new(&limits);
    let problem = SearchProblem::of(&playable_area(puzzle.board()), &mut budget).unwrap();
    let subproblems = Subproblems::new();
    let path = search(&mut SharedCache::new(&problem, &Shared::new(&problem, &limits, &subproblems)))?;
    let steps = PathBuilder::new(&problem, &mut budget).unwrap().steps(&path, &mut budget).unwrap();
    Some(steps.is_some_and(|steps| puzzle.replay(&steps, Case::Strict).position().is_won()))
}

fn path_of(conclusion: Conclusion) -> Option<Vec<BoxMove>> {
    match conclusion {
        Conclusion::Found(path) => Some(path),
        Conclusion::Exhausted => None,
    }
}

#[test]
fn every_strategy_but_factoring_is_complete() {
    let all: Vec<usize> = (0..30).collect();
    let is_inner = |cell: &usize| (1..5).contains(&(cell % 6)) && (1..4).contains(&(cell / 6));
    let inner: Vec<_> = all.iter().copied().filter(is_inner).collect();
    let config = ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() };
    let rooms = (Just(inner).prop_shuffle(), Just(all).prop_shuffle(), prop::bool::weighted(0.25));
    let outcome = TestRunner::new(config).run(&rooms, |(inner, all, starts_solved)| {
        let board = room(&inner, &all, starts_solved);
        if has_stuck_box_or_goal(&board) {
            return Ok(());
        }
        let puzzle = Puzzle::new(board.clone()).unwrap();
        let expected = can_be_won(&puzzle).then_some(true);
        let algorithms = PORTFOLIO.iter().map(|member| member.algorithm).chain([QUICK_SEARCH]);
        for algorithm in algorithms.filter(|algorithm| !matches!(algorithm, Algorithm::Factoring)) {
            let wins = wins_with(&puzzle, |cache| {
                path_of(Runner::new(algorithm, cache.shared.limits).run(cache, u64::MAX).unwrap().unwrap())
            });
            prop_assert_eq!(wins, expected, "\n{}", board);
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn searches_that_meet_have_a_solution_between_them() {
    let only = |heading| {
        let openers = PORTFOLIO.iter().filter_map(|member| match member.algorithm {
            Algorithm::Hubs(options) => Some(options.opener),
            _ => None,
        });
        openers.filter(|opener| opener.heading == heading).map(Algorithm::Fess).next_back().unwrap()
    };
    let meet = |cache: &mut SharedCache<Small>| {
        let mut runners = [Heading::Forward, Heading::Backward].map(|to| Runner::new(only(to), cache.shared.limits));
        while cache.shared.meetings.path().is_none() {
            let runner = runners.iter_mut().min_by_key(|runner| runner.work()).unwrap();
            if runner.run(cache, 50).unwrap().is_some() {
                break;
            }
        }
        cache.shared.meetings.path().cloned()
    };
    let meetings: Vec<bool> = generated_puzzles().iter().filter_map(|puzzle| wins_with(puzzle, meet)).collect();
    assert!(meetings.len() >= 5 && !meetings.contains(&false), "{meetings:?}");
}

/// The opener is cut short, so that its hub is often out of reach.
#[test]
fn a_path_through_a_hub_wins_and_a_hub_out_of_reach_proves_nothing() {
    let puzzles = generated_puzzles();
    for member in PORTFOLIO {
        let Algorithm::Hubs(options) = member.algorithm else { continue };
        for puzzle in &puzzles {
            let wins = wins_with(puzzle, |cache| {
                let mut budget = Budget::new(cache.shared.limits);
                let mut hubs = Hubs::new(options, cache).unwrap();
                (1..).find_map(|step| {
                    if step == 5 {
                        hubs.begin_round(cache).unwrap();
                    }
                    hubs.step(cache, &mut budget).unwrap().map(path_of)
                })?
            });
            assert_eq!(wins, Some(true), "\n{}", puzzle.board());
        }
    }
}

/// Whether factoring alone wins the level, or `None` if it gives up.
fn verdict_of_factoring(board: Board) -> Option<bool> {
    let puzzle = Puzzle::new(board).unwrap();
    let mut has_concluded = false;
    let wins = wins_with(&puzzle, |cache| {
        let conclusion = Runner::new(Algorithm::Factoring, cache.shared.limits).run(cache, u64::MAX).unwrap();
        has_concluded = conclusion.is_some();
        path_of(conclusion?)
    });
    assert_ne!(wins, Some(false), "\n{}", puzzle.board());
    let verdict = has_concluded.then_some(wins.is_some());
    assert!(verdict.is_none_or(|verdict| verdict == can_be_won(&puzzle)), "\n{}", puzzle.board());
    verdict
}

#[test]
fn factoring_interleaves_solutions_that_are_in_each_others_way() {
    // The way to one box leads past the other, and closes when that reaches its goal.
    assert_eq!(verdict_of_factoring(Board::sketch("#######|#@$--.#|###-###|###-###|#.$-###|#######")), Some(true));
}

#[test]
fn factoring_finds_a_way_out_of_rooms_whose_shortest_solutions_shut_the_player_in() {
    // Each box ends in the door of its room. Pushing it there from outside takes longer.
    let room = "#---#----#|#-$-.----#|#---#----#";
    let board = Board::sketch(&format!("##########|{room}|########@#|{room}|##########"));
    assert_eq!(verdict_of_factoring(board), Some(true));
}

#[test]
fn factoring_proves_a_level_unsolvable_by_one_of_its_parts() {
    assert_eq!(verdict_of_factoring(Board::sketch("#########|#-$-$-..#|#-#######|#@$.#####|#########")), Some(false));
}

#[test]
fn factoring_gives_up_on_one_part_and_on_solutions_that_do_not_fit_together() {
    assert_eq!(verdict_of_factoring(Board::sketch("######|#@$-.#|#-$-.#|######")), None);
    assert_eq!(verdict_of_factoring(Board::sketch("#######|#@$.-##|####-##|##.$-##|#######")), None);
}

/// Two random rooms, joined by a corridor that no box can pass.
#[test]
fn factoring_never_contradicts_exhaustive_search() {
    const ROOMS: &str = "###########|#----#----#|#----#----#|#----#----#|#-#######-#|#----@----#|###########";
    let mut runner = TestRunner::deterministic();
    let cells = Just((0..12).collect::<Vec<usize>>()).prop_shuffle();
    let rooms = [(1, &[Tile::Box, Tile::Goal, Tile::Box, Tile::Goal][..]), (6, &[Tile::Box, Tile::Goal, Tile::Wall])];
    let mut verdicts = HashSet::new();
    for _ in 0..1000 {
        let mut board = Board::sketch(ROOMS);
        for (left, tiles) in rooms {
            for (&tile, cell) in tiles.iter().zip(cells.new_tree(&mut runner).unwrap().current()) {
                board.row_mut(1 + cell / 4)[left + cell % 4] = tile;
            }
        }
        if !has_stuck_box_or_goal(&board) {
            verdicts.insert(verdict_of_factoring(board));
        }
    }
    assert!(verdicts.contains(&Some(true)) && verdicts.contains(&Some(false)), "{verdicts:?}");
}
