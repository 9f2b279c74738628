mod sketch;

use proptest::prelude::*;
use sokotool::{Case, Document, MoveList, Optimal, Outcome, Search, Settings, Severity, Step, Unplayable, Unsolved};

use self::sketch::{Cell, Sketch, closed_boards, paddings, rough_boards, turned};
use crate::model::{Model, boards};
use crate::{first_level, seeded};

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn no_level_that_can_be_won_gets_an_error(board in boards()) {
        let findings = sokotool::check(&Document::parse("a.xsb", &*board), &Settings::default());
        let error = findings.iter().find(|finding| finding.severity() == Severity::Error);
        prop_assert!(error.is_none() || Model::of(&board).fewest(false).is_none(), "{error:?}");
    }

    #[test]
    fn verdicts_and_optima_equal_exhaustive_search(
        board in boards(),
        goal in prop::sample::select(&[Optimal::Pushes, Optimal::Moves]),
    ) {
        let mut search = Search::default();
        search.optimal = Some(goal);
        search.time_limit = std::time::Duration::MAX;
        let found = first_level(&board).puzzle().unwrap().solve(&search).map(|solution| solution.metrics());
        let cost = found.map(|metrics| if goal == Optimal::Moves { metrics.moves } else { metrics.pushes });
        prop_assert_eq!(cost, Model::of(&board).fewest(goal == Optimal::Moves).ok_or(Unsolved::Unsolvable));
    }

    #[test]
    fn a_replay_agrees_with_the_model(board in boards(), letters in "[lurdLURD]{0,60}", last in "[lurd]") {
        let expected = ModelReplay::of(&Model::of(&board), &(letters + &last));
        let steps = MoveList::new(&expected.given).steps().unwrap();
        let replay = first_level(&board).puzzle().unwrap().replay(&steps, Case::Advice);
        prop_assert_eq!(&Step::lurd(replay.steps()), &expected.taken);
        prop_assert_eq!(matches!(replay.outcome(), Outcome::Illegal(_)), expected.given.len() > expected.taken.len());
        prop_assert_eq!(replay.position().is_won(), expected.is_won);

        let taken = expected.taken.as_bytes();
        let metrics = replay.metrics();
        prop_assert_eq!(metrics.pushes, runs_of_pushes(taken, |_, _| false));
        prop_assert_eq!(metrics.box_lines, runs_of_pushes(taken, u8::eq));
        prop_assert_eq!(metrics.pushing_sessions, runs_of_pushes(taken, have_same_case));
        prop_assert_eq!(metrics.player_lines, taken.chunk_by(u8::eq_ignore_ascii_case).count());
    }
}

/// A move list, and what the model makes of it.
struct ModelReplay {
    /// Only its last step may be illegal.
    given: String,
    /// The legal steps, with their case corrected.
    taken: String,
    is_won: bool,
}

impl ModelReplay {
    /// Drops each illegal step of `letters`, except in last place.
    fn of(model: &Model, letters: &str) -> Self {
        let mut state = model.start.clone();
        let mut given = String::new();
        let mut taken = String::new();
        for (index, letter) in letters.char_indices() {
            if let Some((next, pushes)) = model.step(&state, letter) {
                given.push(letter);
                taken.push(if pushes { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() });
                state = next;
            } else if index + 1 == letters.len() {
                given.push(letter);
            }
        }
        Self { given, taken, is_won: model.is_won(&state) }
    }
}

fn runs_of_pushes(lurd: &[u8], continues_run: fn(&u8, &u8) -> bool) -> usize {
    lurd.chunk_by(continues_run).filter(|run| run[0].is_ascii_uppercase()).count()
}

fn have_same_case(a: &u8, b: &u8) -> bool {
    a.is_ascii_uppercase() == b.is_ascii_uppercase()
}

/// The rules that fire on `sketch` turned by `symmetry`, with their cells turned back.
fn findings(sketch: &Sketch, symmetry: u8) -> Vec<(&'static str, Vec<Cell>)> {
    let sketch = sketch.turned(symmetry);
    let ((top, left), _) = sketch.bounds();
    let inverse = (0..8).find(|&other| turned(turned((1, 2), symmetry), other) == (1, 2)).unwrap();
    let turned_back = |cell: &sokotool::Cell| turned((top + cell.row() as i32, left + cell.column() as i32), inverse);
    let mut found = Vec::new();
    for finding in sokotool::check(&sketch.document(), &Settings::default()) {
        let mut cells: Vec<Cell> = finding.cells().iter().map(turned_back).collect();
        cells.sort_unstable();
        // Several sets of new walls may close a board equally well, and in more groups or fewer.
        if finding.rule().name() == "open-border" {
            cells.clear();
        }
        found.push((finding.rule().name(), cells));
    }
    found.sort();
    found.dedup_by(|a, b| a == b && a.0 == "open-border");
    found
}

/// The solver's verdict, with the optimum if `goal` asks for one.
fn verdict(sketch: &Sketch, goal: Option<Optimal>) -> Result<Result<Option<usize>, Unsolved>, Unplayable> {
    let mut search = Search::default();
    search.optimal = goal;
    search.time_limit = std::time::Duration::MAX;
    let found = sketch.document().levels().next().unwrap().puzzle()?.solve(&search);
    Ok(found.map(|solution| {
        let metrics = solution.metrics();
        solution.optimal().map(|goal| if goal == Optimal::Moves { metrics.moves } else { metrics.pushes })
    }))
}

fn goals() -> impl Strategy<Value = Option<Optimal>> {
    prop::sample::select(&[None, Some(Optimal::Pushes), Some(Optimal::Moves)])
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn turning_changes_no_finding_or_verdict(board in rough_boards(), symmetry in 1..8_u8, goal in goals()) {
        prop_assert_eq!(findings(&board, symmetry), findings(&board, 0));
        prop_assert_eq!(verdict(&board.turned(symmetry), goal), verdict(&board, goal));
    }

    #[test]
    fn floor_around_a_board_changes_no_finding_or_verdict(
        board in rough_boards(),
        padding in paddings(),
        symmetry in 0..8_u8,
        goal in goals(),
    ) {
        let padded = board.with_floor(padding);
        prop_assert_eq!(findings(&padded, symmetry), findings(&board, symmetry));
        prop_assert_eq!(verdict(&padded.turned(symmetry), goal), verdict(&board, goal));
    }

    #[test]
    fn a_longer_corridor_changes_no_finding_or_verdict(
        board in closed_boards(),
        padding in paddings(),
        symmetry in 0..8_u8,
        goal in goals(),
    ) {
        let short = board.with_corridor((0, 0));
        let long = board.with_corridor(padding);
        prop_assert_eq!(findings(&long, symmetry), findings(&short, symmetry));
        prop_assert_eq!(verdict(&long.turned(symmetry), goal), verdict(&short, goal));
    }
}

fn rules(board: &str) -> Vec<&'static str> {
    let findings = sokotool::check(&Document::parse("a.xsb", board), &Settings::default());
    findings.iter().map(|finding| finding.rule().name()).collect()
}

#[test]
fn a_box_that_can_be_pushed_round_the_outside_of_an_open_board_is_not_dead() {
    assert_eq!(rules("6#.|#@.--2#|#5-#|#--$--#|#5-#|#$5#"), ["open-border"]);
}

#[test]
fn a_sealed_corral_is_found_on_a_large_board() {
    let rows = "8#|#@5-#|#--#--.#|#.$-$--#|#-#--*-#|8#";
    assert_eq!(rules(rows), ["corral-deadlock"]);
    assert_eq!(rules(&format!("{rows}{}", "|170#".repeat(170))), ["corral-deadlock"]);
}

#[test]
fn without_a_player_rooms_with_as_many_pieces_are_judged_alike() {
    for board in ["8#|#$-.#.-#|8#", "8#|#-.#.-$#|8#"] {
        assert!(rules(board).contains(&"corner-deadlock"), "{board}");
    }
}

#[test]
fn a_cancelled_search_says_so() {
    let search = Search::default();
    search.cancel.cancel();
    assert_eq!(first_level("5#|#@$.#|5#").puzzle().unwrap().solve(&search).err(), Some(Unsolved::Cancelled));
}
