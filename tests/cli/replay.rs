use crate::folder::{CORNERED, GOOD, STARTER, TestFolder};

#[test]
fn each_verdict_says_what_happened() {
    let folder = TestFolder::with("a.xsb", GOOD)
        .and("bad.xsb", CORNERED)
        .and("nobody.xsb", "5#|#-$.#|5#")
        .and("moves.txt", "Solution 3/2\nr\n2R\n");
    let lines = ["rRR --trace", "r R", "rR u", "RRR --strict", "RrR", "wasd", "--moves-file moves.txt", "--level 2 r"]
        .map(|rest| format!("replay a.xsb {rest}"));
    let others = ["replay a.xsb", "replay bad.xsb r", "replay nobody.xsb r"];
    insta::assert_snapshot!(folder.transcript(&[&lines.each_ref().map(String::as_str)[..], &others].concat()));
}

#[test]
fn levels_are_chosen_by_position_or_title() {
    let folder = TestFolder::with("a.xsb", format!("; 2\n{GOOD}\n; Bob\n{GOOD}\n; 1\n{GOOD}"));
    for (level, numbers) in [("1", "1"), ("title:1", "3"), ("bob", "2"), ("3,1-2", "3 1 2"), ("2-", "2 3")] {
        assert_eq!(folder.column(&format!("info --level {level}"), "levels", "level"), numbers);
    }
    assert!(folder.expect("replay a.xsb rRR", 2).err.contains("--level"));
}

#[test]
fn stored_solutions_are_replayed_unless_moves_are_given() {
    let folder = TestFolder::with("starter.sok", STARTER);
    assert_eq!(folder.column("replay starter.sok -l 1-2", "replays", "solution_title"), "Solution 1/1 Solution 5/1");
    assert_eq!(folder.column("replay starter.sok -l 1 ", "replays", "verdict"), "unsolved");
}

#[test]
fn a_batch_answers_every_line_in_order() {
    let lines = [
        r#"{"id": "a", "path": "starter.sok", "level": "First Push", "moves": "r"}"#,
        r#"{"id": 12345678901234567890123, "rows": ["5#|#@$.#|5#"], "moves": "l"}"#,
        r#"{"id": [3], "path": "absent", "moves": "r"}"#,
        r#"{"id": 4, "moves": 5}"#,
        "{broken",
    ];
    let ran = TestFolder::with("starter.sok", STARTER).feed("replay --batch -", &lines.join("\n"));
    assert_eq!(ran.code, 1);
    insta::assert_snapshot!(ran.out);
}

#[test]
fn only_an_overlong_title_is_cut_where_it_is_repeated() {
    for (length, shown) in [(500, "é".repeat(500)), (501, "é".repeat(500) + "…")] {
        let title = "é".repeat(length);
        let folder = TestFolder::with("a.xsb", format!("{GOOD}Title: {title}\n\nSolution\nrR\n"));
        assert_eq!(folder.column("check", "findings", "title"), shown);
        assert_eq!(folder.column("replay a.xsb", "replays", "title"), shown);
        assert_eq!(folder.column("info", "levels", "title"), title);
    }
}

#[test]
fn a_step_far_into_a_long_line_is_pointed_at() {
    let moves = format!("{}u{}", "rl".repeat(5000), "rl".repeat(5000));
    let out = TestFolder::with("a.xsb", format!("{GOOD}\nSolution\n{moves}\n")).expect("replay a.xsb", 1).out;
    let mut lines = out.lines().skip_while(|line| !line.starts_with(" 6 │"));
    let column = |line: Option<&str>, mark| line.unwrap().chars().position(|character| character == mark).unwrap();
    assert_eq!(column(lines.next(), 'u'), column(lines.next(), '╰'), "{out}");
}
