use crate::desk::{Desk, GOOD};

#[test]
fn input_past_a_limit_is_refused_and_its_neighbours_are_checked() {
    let moves = |list: &str| format!("{GOOD}\nSolution\n{list}\n");
    let excessive = [
        "999999999#|#@$.#|5#\n".to_owned(),
        format!("###\n{}###\n", "# #\n".repeat(5000)),
        moves("999(999(999(999(lr))))"),
        moves(&format!("{}R{}", "(".repeat(100_000), ")".repeat(100_000))),
    ];
    for text in excessive {
        assert_eq!(
            Desk::with("a.xsb", text + "\n#####\n#@$ #\n#####\n").rules("check"),
            "limit-exceeded count-mismatch"
        );
    }
}

#[test]
fn deep_nesting_is_refused_in_every_structured_format() {
    let nested = "[".repeat(5000) + &"]".repeat(5000);
    for (name, text) in [
        ("a.slc", "<SokobanLevels>".repeat(5000)),
        ("a.sok.json", format!("{{\"levels\": {nested}}}")),
        ("a.sok.toml", format!("version = {nested}")),
    ] {
        assert_eq!(Desk::with(name, text).rules("check"), "limit-exceeded", "{name}");
    }
}

#[test]
fn a_long_line_is_shown_through_a_window() {
    let desk = Desk::with("a.xsb", format!("{GOOD}\rSolution\r{}u\r", "rl".repeat(100_000)));
    insta::assert_snapshot!(desk.transcript(&["check"]));
}

#[test]
fn very_many_findings_get_a_line_each_and_a_table() {
    let out =
        Desk::with("a.xsb", "#####\n#@$ #\n#####\n\n".repeat(2000)).expect("check --ignore duplicate-level", 1).out;
    assert_eq!(out.matches("error[count-mismatch]").count(), 2000);
    assert!(out.lines().count() < 3000 && out.contains("2,000  error     count-mismatch"));
}
