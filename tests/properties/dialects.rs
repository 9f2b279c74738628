//! Text that could be read in more than one way, with the way that is meant.

use sokotool::{Document, Settings};

const BOARD: &str = "######\n#@$ .#\n######\n";

/// The number of levels and of solutions, and the rules that fire. `B` on a line of its own is a good board.
fn reading(text: &str) -> (usize, usize, String) {
    let document = Document::parse("a.txt", text.replace("B\n", BOARD));
    let findings = sokotool::check(&document, &Settings::default());
    let mut rules: Vec<_> = findings.iter().map(|finding| finding.rule().name()).collect();
    rules.retain(|&rule| rule != "duplicate-level");
    rules.dedup();
    (document.len(), document.levels().map(|level| level.solutions().count()).sum(), rules.join(" "))
}

#[test]
fn other_text_is_no_level() {
    for text in [
        "The grid has rows = 3\n",
        "#\n# Build\n#\n#\n# ...\n#\n",
        "#\n#\n# 1.\n#\n",
        "###########\n#  v1.0   #\n###########\n",
    ] {
        assert_eq!(reading(text), (0, 0, "no-levels".to_owned()), "{text}");
    }
}

#[test]
fn an_announced_solution_is_never_passed_over() {
    for text in [
        "B\n\nSolution\nRxxR",
        "B\nSolution: RL ; by me",
        "B\n\nSolution\n; found by hand\nRl",
        "B\n\nSolution 2/2\nDate: 2020\nRL",
    ] {
        assert_eq!(reading(text), (1, 1, "invalid-solution".to_owned()), "{text}");
    }
    for text in ["B\nSolution: \"RR\"", "B\n\nSolution\nRR (2 moves)", "B\nSolution: RR\n(2020)"] {
        assert_eq!(reading(text), (1, 1, String::new()), "{text}");
    }
}

#[test]
fn words_are_no_moves() {
    for text in [
        "B\nResolution: 4d\n\nB\n",
        "B\n\nDull\n----\nB\n",
        "B\nAuthor:\nRudd\n\nB\n",
        "B\nSolution:\n\nDull\nB\n",
        "B\nSolution: old\n\nB\n",
        "B\nSolution: 1-3r3d1r1u1,2-5u1l1u1r3,6-2l1u1l1d1r1d1l3\n\nB\n",
    ] {
        assert_eq!(reading(text), (2, 0, String::new()), "{text}");
    }
}

#[test]
fn digits_in_rows_that_line_up_are_typos_and_one_line_boards_stay_apart() {
    assert_eq!(reading("######\n#@$ .#\n# 33 #\n######\n").2, "invalid-character");
    assert_eq!(reading("5#|#@$.#|5#|\n6#|#-$-.#|6#|\n7#|#@$2-.#|7#|\n"), (3, 0, "no-player".to_owned()));
}

#[test]
fn a_suppression_in_a_levels_notes_is_that_levels() {
    assert_eq!(
        reading("#####\n#@$ #\n#####\nAuthor: x\n; sokotool: ignore[count-mismatch]\n; two\nB\n"),
        (2, 0, String::new())
    );
}
