use proptest::prelude::*;
use sokotool::{Case, Document, MoveList, Optimal, Outcome, Search, Settings, Severity, Step, Unsolved};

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
    fn verdicts_and_optima_equal_exhaustive_search(board in boards(), goal in prop::sample::select(&[Optimal::Pushes, Optimal::Moves])) {
        let mut search = Search::default();
        (search.optimal, search.time_limit) = (Some(goal), std::time::Duration::MAX);
        let found = first_level(&board).puzzle().unwrap().solve(&search).map(|solution| solution.metrics());
        let cost = found.map(|metrics| if goal == Optimal::Moves { metrics.moves } else { metrics.pushes });
        prop_assert_eq!(cost, Model::of(&board).fewest(goal == Optimal::Moves).ok_or(Unsolved::Unsolvable));
    }

    #[test]
    fn a_replay_agrees_with_the_model(board in boards(), wishes in "[lurdLURD]{0,60}", last in "[lurd]") {
        let model = Model::of(&board);
        let (mut state, mut given, mut lurd, mut is_legal) = (model.start.clone(), String::new(), String::new(), true);
        for (letter, must) in wishes.chars().map(|letter| (letter, false)).chain(last.chars().map(|letter| (letter, true))) {
            let next = model.step(&state, letter);
            is_legal = next.is_some();
            given.extend((is_legal || must).then_some(letter));
            if let Some((next, pushes)) = next {
                lurd.push(if pushes { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() });
                state = next;
            }
        }
        let replay = first_level(&board).puzzle().unwrap().replay(&MoveList::new(&given).steps().unwrap(), Case::Advice);
        prop_assert_eq!(&Step::lurd(replay.steps()), &lurd);
        prop_assert_eq!(matches!(replay.outcome(), Outcome::Illegal(_)), !is_legal);
        prop_assert_eq!(replay.position().is_won(), model.is_won(&state));
        let runs = |same: fn(&u8, &u8) -> bool, pushes_only: bool| lurd.as_bytes().chunk_by(same).filter(|run| !pushes_only || run[0].is_ascii_uppercase()).count();
        let metrics = replay.metrics();
        let counted = [runs(|_, _| false, true), runs(u8::eq, true), runs(|a, b| a.is_ascii_uppercase() == b.is_ascii_uppercase(), true), runs(u8::eq_ignore_ascii_case, false)];
        prop_assert_eq!([metrics.pushes, metrics.box_lines, metrics.pushing_sessions, metrics.player_lines], counted);
    }
}

#[test]
fn a_cancelled_search_says_so() {
    let search = Search::default();
    search.cancel.cancel();
    assert_eq!(first_level("5#|#@$.#|5#").puzzle().unwrap().solve(&search).err(), Some(Unsolved::Cancelled));
}
