use std::num::NonZeroUsize;

use proptest::prelude::*;

use super::answer::Steps;
use super::notation::Notation::{Envpool, Gym, Jumanji, Lurd, Wasd, Words};
use super::notation::{Action, Notation};
use super::*;
use crate::board::{Board, Case, Illegal, Puzzle, Step};

/// The steps as letters, with `-` for a wait and upper case for a walk that never pushes; or the text at fault.
fn read(text: &str, notation: Notation) -> Result<String, &str> {
    let letter = |action| match action {
        Action::Wait => '-',
        Action::Go(direction) => Step::walk(direction).letter(),
        Action::Walk(direction) => Step::push(direction).letter(),
        Action::Letter(step) => step.letter(),
    };
    match Answer::of_text(text, notation, true).steps() {
        Ok(Steps::Lurd(steps)) => Ok(Step::lurd(&steps)),
        Ok(Steps::Actions(actions)) => Ok(actions.into_iter().map(letter).collect()),
        Err(problem) => Err(&text[problem.span.range()]),
    }
}

#[test]
fn words_are_read_as_models_write_them() {
    for text in [
        "Right, Right, Down, Left",
        "right -> right --> down => left",
        "Right → Right → Down → Left.",
        "R→R→D→L",
        "Right ➡️ Right ➡️ Down ➡️ Left",
        "RIGHT || RIGHT || DOWN || LEFT",
        "1. Right\n2. Right\r\n3. Down\n4. Left\n",
        "1) right 2) right 3) down 4) left",
        "1. Right\n1. Right\n1. Down, Left",
        "**Step 1:** Right\n**Step 2**: Right\nStep 3: Down\nMove 4: Left",
        "- Right\n* Right\n• Down\n+ Left",
        "> **RRDL**",
        "```text\nR R D L\n```",
        "```rrdl```",
        "[\"right\", 'right', “down”, `left`]",
        "Right, then right, then down and then left.",
        "R-R-D-L",
        "→→↓←",
        "→ -> → -> ↓ -> ←",
        "➡️➡️⬇️⬅️",
        "right R ↓ Left",
        "Right (R), Right (→), **Down** (↓), ⬅️ (left)",
        "**Final answer:** RR DL",
        r"So $\boxed{\text{Right}, \text{Right},\ \text{Down} \to \textbf{Left}}$.",
        r"\boxed{\left[R \rightarrow R \rightarrow D \rightarrow L\right]}",
        r"\boxed{\rightarrow \rightarrow \downarrow \leftarrow}",
    ] {
        assert_eq!(read(text, Words).as_deref(), Ok("rrdl"), "{text}");
    }
}

#[test]
fn prose_and_what_has_two_readings_is_refused_at_its_place() {
    for (text, fault) in [
        ("I cannot tell, but it may be right", "I"),
        ("Right, not down", "not"),
        ("Move right", "Move"),
        ("up or down", "or"),
        ("up/down", "/"),
        ("right?", "?"),
        ("upright", "upright"),
        ("Right, Right, ...", "..."),
        ("~~Left~~ Right", "~"),
        ("Right x3", "x"),
        ("3R", "3"),
        ("Right 1. Down 2.", "1"),
        ("Right (2)", "2"),
        ("1. Right 2.", "2"),
        ("1. Right\n3. Down", "3"),
        ("up, →, down", "→"),
        ("up → down ←", "→"),
        ("⬆️ → ⬇️", "→"),
        ("-> -> ↓", "->"),
        ("Right, Down (RD)", "R"),
        ("Down (left)", "left"),
        (r"\right \down", r"\right"),
        ("No. <answer>up, sideways</answer>", "sideways"),
        ("<answer>up", "<"),
    ] {
        assert_eq!(read(text, Words), Err(fault), "{text}");
    }
}

#[test]
fn each_notation_has_its_own_moves() {
    for (text, notation, steps) in [
        ("W, a → SD", Wasd, "uldr"),
        ("012345678", Gym, "-udlrUDLR"),
        ("[0, 1, 2, 3].", Jumanji, "urdl"),
        ("0 || 1 -> 2\n- 3", Envpool, "udlr"),
    ] {
        assert_eq!(read(text, notation).as_deref(), Ok(steps), "{text}");
    }
    assert_eq!(read("w up", Wasd), Err("up"));
    assert_eq!(read("014", Jumanji), Err("4"));
}

#[test]
fn a_number_is_never_split_into_actions_within_a_list() {
    let cases =
        [("1, 12", "12"), ("[12]", "12"), ("1.0", "0"), ("-1", "-"), ("1) 3", "3"), ("2*3", "3"), ("2 * 3", "*")];
    for (text, fault) in cases {
        assert_eq!(read(text, Gym), Err(fault), "{text}");
    }
}

#[test]
fn the_last_complete_marked_answer_counts() {
    for text in [
        "<answer>l</answer> or <answer> 2rD </answer>!",
        r"<answer>l</answer> \boxed{rrD}",
        r"\boxed{l} <answer>rrD</answer> </answer>",
        r"<answer>so \boxed {\text{rrD}}</answer>",
        r"\boxed{rrD} \boxed{l <answer>u",
        "rrD",
    ] {
        assert_eq!(read(text, Lurd).as_deref(), Ok("rrD"), "{text}");
    }
    assert_eq!(read("{l} <answer>rx</answer>", Lurd), Err("x"));
}

fn corridor() -> Puzzle {
    Puzzle::new(Board::sketch("########|#@-$.--#|########")).unwrap()
}

#[test]
fn steps_keep_their_numbers_and_places_when_others_are_left_out() {
    let text = "0 1 4 0 8 4 4";
    let answer = Answer::of_text(text, Gym, false);
    let graded = Graded::of(&answer, &corridor(), Rules { skip_blocked: true, ..Rules::default() }).unwrap();
    assert_eq!((graded.ending(), graded.blocked_steps(), graded.solved_at()), (Ending::Unsolved, 2, Some(6)));
    assert_eq!(graded.frames().map(|(number, ..)| number).collect::<Vec<_>>(), [6, 7]);
    assert_eq!(graded.failure().unwrap().span.range(), 12..13);

    let answer = Answer::of_text("0 4 0 8 4", Gym, false);
    let graded = Graded::of(&answer, &corridor(), Rules::default()).unwrap();
    assert_eq!((graded.ending(), graded.failed_step()), (Ending::WalkIntoBox, Some(4)));
    assert_eq!(graded.failure().unwrap().span.range(), 6..7);
}

#[test]
fn a_wrong_case_is_not_skipped() {
    let answer = Answer::of_text("uRu", Lurd, false);
    let rules = Rules { case: Case::Strict, skip_blocked: true, ..Rules::default() };
    let graded = Graded::of(&answer, &corridor(), rules).unwrap();
    assert_eq!(graded.ending(), Ending::Illegal(Illegal::Case));
    assert_eq!((graded.failed_step(), graded.blocked_steps()), (Some(2), 1));
}

#[test]
fn a_spare_goal_out_of_reach_does_not_lose() {
    let puzzle = Puzzle::new(Board::sketch("#########|#@-$.-#.#|#########")).unwrap();
    for (moves, is_lost) in [("r", false), ("rR", false), ("rRR", true)] {
        let answer = Answer::of_text(moves, Lurd, false);
        assert_eq!(Graded::of(&answer, &puzzle, Rules::default()).unwrap().is_lost(), Some(is_lost), "{moves}");
    }
}

const PIECES: &str = "up|Right|dl|wasd|then|Step|answer|0|1|2|12|99999999999999999999999|.|:|,| |\n|(|)|[|]|{|}|-|->|>|*|\
    ```|text|\\|\\text{|\\left|\\boxed{|\\boxed|<answer>|</answer>|→|↓|➡|\u{FE0F}|é|\u{0}|🙂";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_text_panics_and_every_failure_points_into_it(
        pieces in prop::collection::vec(prop::sample::select(PIECES.split('|').collect::<Vec<_>>()), 0..9),
        extract: bool,
        skip_blocked: bool,
        stop_at_win: bool,
        max_steps in 0..5_usize,
    ) {
        let text = pieces.concat();
        let rules = Rules { skip_blocked, stop_at_win, max_steps: NonZeroUsize::new(max_steps), ..Rules::default() };
        for notation in [Lurd, Wasd, Words, Gym, Jumanji, Envpool] {
            let answer = Answer::of_text(&text, notation, extract);
            let problem = match Graded::of(&answer, &corridor(), rules) {
                Ok(graded) => graded.failure(),
                Err(problem) => Some(*problem),
            };
            prop_assert!(problem.is_none_or(|problem| text.get(problem.span.range()).is_some()));
        }
    }

    #[test]
    fn a_limit_that_is_not_reached_changes_nothing(moves in "[lrrrRRu]{0,8}", strict: bool) {
        let answer = Answer::of_text(&moves, Lurd, false);
        let case = if strict { Case::Strict } else { Case::Advice };
        let summary = |max_steps| {
            let graded = Graded::of(&answer, &corridor(), Rules { case, max_steps, ..Rules::default() }).unwrap();
            let failure = graded.failure().map(|problem| (problem.message, problem.span, problem.label));
            (graded.ending(), graded.failed_step(), graded.solved_at(), graded.warnings(), failure)
        };
        prop_assert_eq!(summary(NonZeroUsize::new(8)), summary(None));
    }
}
