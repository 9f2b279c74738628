use serde_json::{Value, json};

use crate::folder::TestFolder;

const CORNER: &str = "#####\n#@  #\n# $ #\n# . #\n#####\n";
const CORRIDOR: &str = "#######\n#@$.  #\n#######\n";

/// The `fields` of each result of a batch, as one list a line.
fn batch(flags: &str, lines: &[Value], fields: &[&str]) -> Value {
    let input: Vec<String> = lines.iter().map(Value::to_string).collect();
    let ran = TestFolder::with("a.xsb", CORNER).feed(&format!("replay --batch - {flags}"), &input.join("\n"));
    let results = ran.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    results.map(|result| fields.iter().map(|&field| result[field].clone()).collect::<Value>()).collect()
}

fn answers(moves: Value) -> Vec<Value> {
    moves.as_array().unwrap().iter().map(|moves| json!({"path": "a.xsb", "moves": moves})).collect()
}

#[test]
fn a_report_points_at_the_answer_as_it_was_written() {
    let folder = TestFolder::with("a.xsb", CORNER)
        .and("wall.txt", "Not left.\n<answer>\n1. Right\n2. Up\n</answer>\n")
        .and("prose.txt", "Right, then maybe down\n");
    insta::assert_snapshot!(folder.transcript(&[
        "replay a.xsb --notation words --extract --moves-file wall.txt",
        "replay a.xsb --notation words --moves-file prose.txt",
        "replay a.xsb --notation gym 8 0 6",
        "replay a.xsb --notation words up down right --blocked skip",
        "replay a.xsb --notation wasd wdsa --blocked skip --stop-at-win --trace --rows",
        "replay a.xsb urD --blocked skip --max-steps 1",
        "replay a.xsb urD --blocked skip --max-steps 2",
    ]));
}

#[test]
fn the_rules_of_an_environment_decide_the_verdict() {
    let folder = TestFolder::with("a.xsb", CORRIDOR);
    for (flags, expected) in [
        ("", json!(["illegal", "", 0, null, false])),
        (" --blocked skip", json!(["unsolved", "RR", 1, 2, true])),
        (" --blocked skip --stop-at-win", json!(["solved", "R", 1, 2, false])),
        (" --blocked skip --max-steps 1", json!(["unsolved", "", 1, null, false])),
        (" --blocked skip --max-steps 2", json!(["solved", "R", 1, 2, false])),
    ] {
        let replay = &folder.json(&format!("replay a.xsb uRR{flags}"))["replays"][0];
        let fields = ["verdict", "lurd", "blocked_steps", "solved_at", "lost"].map(|field| &replay[field]);
        assert_eq!(json!(fields), expected, "{flags}");
    }
}

#[test]
fn moves_may_be_a_list_of_words_or_numbers() {
    let verdicts = |flags, moves| batch(flags, &answers(moves), &["verdict"]);
    let expected = json!([["solved"], ["malformed"], ["malformed"]]);
    assert_eq!(verdicts("--notation words", json!([["Right", "↓"], ["right", 2], ["right", null]])), expected);
    assert_eq!(verdicts("--notation jumanji", json!([[1, "2"], [12], [1.2]])), expected);
    assert_eq!(verdicts("--notation lurd", json!([["r", "D"], [1, "r", "D"], [["r"]]])), expected);
}

#[test]
fn rows_may_be_lists_of_numbers_under_a_legend() {
    let line = |rows: Value| json!({"rows": rows, "moves": "R"});
    let walls = [0; 5];
    let lines = [line(json!([[1, 1, 1, 1, 1], walls, [0, 5, 4, 2, 0], walls]))];
    assert_eq!(batch("--legend gym --rows", &lines, &["rows"]), json!([[["#####", "# @*#", "#####"]]]));
    assert!(batch("--rows", &lines, &["message"]).to_string().contains("--legend"));

    let unknown = [77; 5];
    let lines = [line(json!([walls, [0, 5, 4, 2, 0], walls, unknown])), line(json!([walls, [0, 5, 4, 2, 77], walls]))];
    assert_eq!(batch("--legend gym", &lines, &["lurd"]), json!([[null], [null]]));
}

#[test]
fn a_report_of_the_first_release_still_fits_the_schema() {
    let schema: Value = serde_json::from_str(include_str!("../../schema/replay.schema.json")).unwrap();
    let report: Value = serde_json::from_str(include_str!("../released/replay.json")).unwrap();
    jsonschema::validate(&schema, &report).unwrap();
}

#[test]
fn a_grading_flag_without_effect_draws_a_note() {
    let folder = TestFolder::with("a.xsb", format!("{CORRIDOR}\nSolution\nR\n"));
    for (rest, flag) in
        [("--notation gym", "notation"), ("--extract", "extract"), ("d --notation wasd --strict", "strict")]
    {
        assert!(folder.expect(&format!("replay a.xsb {rest}"), 0).err.contains(&format!("`--{flag}` has no effect")));
    }
    assert_eq!(folder.expect("replay a.xsb R --notation lurd --extract --strict", 0).err, "");
}
