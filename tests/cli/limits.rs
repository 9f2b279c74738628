use crate::folder::{GOOD, TestFolder};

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
            TestFolder::with("a.xsb", text + "\n#####\n#@$ #\n#####\n").rules("check"),
            "limit-exceeded count-mismatch"
        );
    }
}

#[test]
fn deep_nesting_is_refused_in_every_structured_format() {
    let nested = "[".repeat(5000) + &"]".repeat(5000);
    for (name, text) in [
        ("a.slc", "<SokobanLevels>".repeat(5000)),
        ("a.sok.json", format!("{{\"version\": 1, \"levels\": {nested}}}")),
        ("a.sok.toml", format!("version = {nested}")),
        ("a.sok.toml", format!("version = 1\n{}a = 1", "a.".repeat(5000))),
        ("a.sok.toml", format!("version = 1\n[{}a]", "a.".repeat(5000))),
    ] {
        assert_eq!(TestFolder::with(name, text).rules("check"), "limit-exceeded", "{name}");
    }
}

#[test]
fn a_long_line_is_shown_through_a_window() {
    let folder = TestFolder::with("a.xsb", format!("{GOOD}\rSolution\r{}u\r", "rl".repeat(100_000)));
    insta::assert_snapshot!(folder.transcript(&["check"]));
}

#[test]
fn very_many_findings_get_a_line_each_and_a_table() {
    let out = TestFolder::with("a.xsb", "#####\n#@$ #\n#####\n\n".repeat(2000))
        .expect("check --ignore duplicate-level", 1)
        .out;
    assert_eq!(out.matches("error[count-mismatch]").count(), 2000);
    assert!(out.lines().count() < 3000 && out.contains("2,000  error     count-mismatch"));
}

/// The same boards as a file in each structured layout, with its name.
fn structured_packs(boards: &[Vec<String>]) -> [(&'static str, String); 4] {
    let join = |level: &dyn Fn(&Vec<String>) -> String, gap| boards.iter().map(level).collect::<Vec<_>>().join(gap);
    let json = join(&|rows| format!("{{\"rows\": {rows:?}}}"), ",\n");
    let toml = join(&|rows| format!("[[levels]]\nrows = {rows:?}\n"), "\n");
    let inline = join(&|rows| format!("{{ rows = {rows:?} }}"), ",\n");
    let slc = join(&|rows| format!("<Level><L>{}</L></Level>", rows.join("</L>\n<L>")), "\n");
    [
        ("a.sok.json", format!("{{\"version\": 1, \"levels\": [{json}]}}")),
        ("a.sok.toml", format!("version = 1\n{toml}")),
        ("b.sok.toml", format!("version = 1\nlevels = [{inline}]")),
        ("a.slc", format!("<SokobanLevels><LevelCollection>{slc}</LevelCollection></SokobanLevels>")),
    ]
}

fn rows(row: &str, count: usize) -> Vec<String> {
    vec![row.to_owned(); count]
}

#[test]
fn a_structured_board_past_the_limit_hides_no_neighbour() {
    let without_a_goal = ["#####", "#@$ #", "#####"].map(str::to_owned);
    let indented = " ".repeat(5000) + "#";
    for board in [rows("#", 1025), rows("#", 5000), rows(&"#".repeat(1025), 3), rows(&indented, 3)] {
        for (name, text) in structured_packs(&[board, without_a_goal.to_vec()]) {
            assert_eq!(TestFolder::with(name, text).rules("check"), "limit-exceeded count-mismatch", "{name}");
        }
    }
}

#[test]
fn a_structured_board_at_the_limit_is_read_whole() {
    let board = [rows("", 9), rows(&format!("  {}  ", "#".repeat(1024)), 1), rows("  #", 1023), rows("", 9)].concat();
    for (name, text) in structured_packs(&[board]) {
        let level = &TestFolder::with(name, text).json("info")["levels"][0];
        assert_eq!([&level["width"], &level["height"]], [1024, 1024], "{name}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn structured_boards_are_read_in_little_memory() {
    let ragged = [rows(&"#".repeat(1000), 1), rows("#", 1000)].concat();
    for boards in [vec![rows("#", 500_000)], vec![rows(&"#".repeat(4000), 1000)], vec![ragged; 80]] {
        for (name, text) in structured_packs(&boards) {
            let folder = TestFolder::with(name, text);
            let script = "ulimit -d 65536; exec \"$0\" info --jobs 1 --level 1";
            let mut command = std::process::Command::new("sh");
            command.args(["-c", script, env!("CARGO_BIN_EXE_sokotool")]).current_dir(folder.path(""));
            assert_eq!(command.output().unwrap().status.code(), Some(0), "{name}");
        }
    }
}
