//! Generated levels are as asked, by the word of the solver.

use super::{Generated, Generator, Options, Request};
use crate::board::{Puzzle, Tile};
use crate::rate::{self, reproducible_search};
use crate::solve::{Cancel, Optimal, Search};

fn options(width: usize, height: usize, boxes: usize) -> Options {
    Options { width, height, boxes, pushes: None, difficulty: None, seed: 7 }
}

fn generated(request: &Request, number: usize) -> Generated {
    Generator::new(request, number, super::DEFAULT_WORK, &Cancel::default()).next_level().unwrap()
}

fn why_not(options: Options) -> String {
    Generator::new(&options.try_into().unwrap(), 1, 200_000, &Cancel::default()).next_level().err().unwrap().to_string()
}

#[test]
fn the_stored_pushes_are_the_fewest_and_in_range() {
    // The last one is too large for whole layers.
    for (width, height, boxes, least, most, count) in
        [(5, 3, 1, 1, 1, 2), (8, 7, 3, 10, 14, 20), (12, 6, 2, 8, 20, 10), (14, 14, 6, 24, 30, 2)]
    {
        let request =
            Options { pushes: Some((least, Some(most))), ..options(width, height, boxes) }.try_into().unwrap();
        for number in 0..count {
            let Generated { board, solution, .. } = generated(&request, number);
            assert_eq!((board.width(), board.height(), board.count(Tile::has_box)), (width, height, boxes));
            let search =
                Search { optimal: Some(Optimal::Pushes), ..reproducible_search(1_000_000, &Cancel::default()) };
            let fewest = Puzzle::new(board.clone()).unwrap().solve(&search).unwrap().lower_bound();
            assert_eq!(Some(solution.metrics().pushes), fewest, "\n{board}");
            assert!((least..=most).contains(&solution.metrics().pushes));
        }
    }
}

#[test]
fn a_difficulty_is_that_of_the_rating() {
    let request = Options { difficulty: Some((36.0, Some(39.0))), ..options(9, 9, 3) }.try_into().unwrap();
    let level = generated(&request, 1);
    let measured = rate::measure(&Puzzle::new(level.board).unwrap(), rate::DEFAULT_WORK, &Cancel::default());
    assert_eq!(level.difficulty, rate::difficulty(&measured));
    assert!((36.0..=39.0).contains(&f64::from(level.difficulty.unwrap())));
}

#[test]
fn giving_up_says_how_near_it_came() {
    let corridor = options(7, 3, 1);
    assert_eq!(
        why_not(Options { pushes: Some((9, None)), ..corridor }),
        "the longest level that was found takes 3 pushes"
    );
    assert!(why_not(Options { difficulty: Some((50.0, None)), ..corridor }).starts_with("the nearest difficulty"));
}
