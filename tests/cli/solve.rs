use crate::folder::{CORNERED, GOOD, STARTER, TestFolder};

/// A level that no search settles soon: thousands of boxes, each far from the goals.
fn huge() -> String {
    let cell = |row: usize, column: usize| match (row, column) {
        (0 | 199, _) | (_, 0 | 199) => '#',
        (1, 1) => '@',
        (2..=97, 2..=197) if row.is_multiple_of(2) && column.is_multiple_of(2) => '$',
        (150..=197, 2..=99) => '.',
        _ => ' ',
    };
    (0..200).flat_map(|row| (0..200).map(move |column| cell(row, column)).chain(['\n'])).collect()
}

#[test]
fn each_level_gets_one_of_four_verdicts() {
    let folder = TestFolder::with("a.xsb", format!("{GOOD}\n{CORNERED}\n5#|#@$.|5#\n\n{}", huge()));
    assert_eq!(folder.column("solve --time-limit 0.5", "levels", "verdict"), "solved unsolvable unplayable unknown");
    assert_eq!(
        folder.column("solve -l 4 --memory-limit 8 --time-limit 600", "levels", "message"),
        "the memory limit was reached"
    );
    assert!(folder.expect("solve -l 1", 0).out.contains("\nrRR\n"));
    folder.expect("solve -l 2", 1);
}

#[test]
fn the_work_limit_gives_unknown() {
    let folder = TestFolder::with("a.xsb", GOOD);
    assert_eq!(folder.column("solve --work-limit 0", "levels", "verdict"), "unknown");
    assert_eq!(folder.column("solve --work-limit 0", "levels", "message"), "the work limit was reached");
    assert_eq!(folder.column("solve --work-limit 1000", "levels", "verdict"), "solved");
    assert!(folder.run("check --solve --work-limit 0").out.contains("raise `--work-limit`"));
    folder.expect("solve --work-limit soon", 2);
}

#[test]
fn solutions_and_work_are_the_same_on_every_run() {
    let folder = TestFolder::with("a.sok", STARTER);
    for field in ["lurd", "work"] {
        assert_eq!(folder.column("solve -j1", "levels", field), folder.column("solve -j2", "levels", field));
    }
    assert!(folder.column("solve", "levels", "work").split(' ').all(|work| work.parse::<u64>().unwrap() > 0));
    assert_eq!(folder.column("solve --write -l 1", "levels", "work"), "0");
}

#[test]
fn write_adds_solutions_and_changes_no_other_byte() {
    // What `--write` adds stands between « and ».
    let packs = [
        (
            "a.xsb",
            ";1\r\n#####  \r\n#@$.#\r\n#####\r\nAuthor: Me«\r\n\r\nSolution 1/1\r\nR\r\n»\r\n\
             ;2\r\n#####\r\n#.$@#\r\n#####«\r\n\r\nSolution 1/1\r\nL»",
        ),
        (
            "a.sok.json",
            r#"{"version":1,"levels":[{"rows":[ROWS]«, "solutions": [{"title": "Solution 1/1", "moves": "R"}]»},
               {"solutions":[«{"title": "Solution 1/1", "moves": "R"}»],"rows":[ROWS]}]}"#,
        ),
        (
            "a.sok.toml",
            "version=1\n[[levels]]\nrows=[ROWS] # why\n\n\
             «[[levels.solutions]]\ntitle = \"Solution 1/1\"\nmoves = \"R\"\n\n»\
             # next\n[[levels]]\nsolutions=[«{ title = \"Solution 1/1\", moves = \"R\" }»]\nrows=[ROWS]\n",
        ),
    ];
    for (name, marked) in packs {
        let marked = marked.replace("ROWS", r######""#####","#@$.#","#####""######);
        let before: String = marked.split(['«', '»']).step_by(2).collect();
        let after = marked.replace(['«', '»'], "");
        let folder = TestFolder::with(name, before);
        folder.expect("solve --write", 0);
        assert_eq!(folder.text(name), after);
        folder.expect("check --extend-select missing-solution", 0);
        assert_eq!(folder.column("solve --write", "levels", "stored"), "true true");
        assert_eq!(folder.text(name), after);
    }
}

#[test]
fn optimal_adds_only_what_is_shorter_and_replace_removes_what_fails() {
    let folder = TestFolder::with("a.xsb", format!("{GOOD}\nSolution\nrlrRR\n\nSolution\nrR\n"));
    folder.expect("solve --write --optimal pushes", 0);
    assert_eq!(folder.column("info", "levels", "solution_count"), "3", "equal pushes with fewer moves are better");
    folder.expect("solve --write --optimal moves --replace", 0);
    assert_eq!(folder.text("a.xsb"), format!("{GOOD}\nSolution\nrlrRR\n\nSolution 3/2\nrRR\n"));
}

#[test]
fn replace_keeps_what_it_could_not_play() {
    let kept = format!("{GOOD}\nSolution\n50000001(rl)rRR\nmy notes\n\nSolution\nrRxR\n");
    let folder = TestFolder::with("a.xsb", format!("{kept}\nSolution\nllll\n"));
    let out = folder.expect("solve --write --replace", 0).out;
    assert!(out.ends_with("stored 1 solution and removed 1 that did not win.\n"), "{out}");
    assert_eq!(folder.text("a.xsb"), format!("{kept}\nSolution 3/2\nrRR\n"));
    assert!(!folder.expect("solve --write --replace", 0).out.contains("removed"));
}

#[test]
fn write_reports_the_first_of_the_cheapest_stored_solutions() {
    let folder = TestFolder::with("a.xsb", format!("{GOOD}\nSolution\nrlrRR\n\nSolution\nrRR\n\nSolution\nrRlrR\n"));
    assert_eq!(folder.column("solve --write", "levels", "lurd"), "rlrRR");
    assert_eq!(folder.column("solve --write --optimal moves --time-limit 0", "levels", "lurd"), "rRR");
}

#[test]
fn write_uses_a_side_file_and_refuses_slc() {
    let folder = TestFolder::with("a.xsb", GOOD).and("a.sol", "rR\n");
    folder.expect("solve --write --replace", 0);
    assert_eq!((folder.text("a.xsb"), folder.text("a.sol")), (GOOD.to_owned(), "rRR\n".to_owned()));
    folder.expect("convert a.xsb --allow-loss -o b.slc", 0);
    assert_eq!(folder.expect("solve --write b.slc", 2).out, "");
}

#[test]
fn a_side_file_goes_with_its_last_failing_solution() {
    let folder = TestFolder::with("a.xsb", GOOD).and("a.sol", "rR\n").and("a.lurd", "rRR\n");
    folder.expect("solve --write --replace", 0);
    assert_eq!((folder.path("a.sol").exists(), folder.text("a.lurd").as_str()), (false, "rRR\n"));
    folder.expect("check", 0);
}

#[test]
fn a_formatted_pack_is_still_formatted_after_write() {
    for name in ["b.xsb", "b.sok", "b.sok.json", "b.sok.toml"] {
        let folder = TestFolder::with("a.xsb", format!("{GOOD}\n{GOOD}\nSolution\nrlrRR\n\n{GOOD}\nSolution\nrR\n"));
        folder.expect(&format!("convert a.xsb -o {name}"), 0);
        assert!(folder.expect(&format!("solve --write --replace --optimal moves {name}"), 0).out.contains("stored 3"));
        folder.expect(&format!("fmt --diff {name}"), 0);
    }
}

#[test]
fn a_huge_easy_level_is_solved_unless_a_limit_forbids_it() {
    let floor = format!("#{}#\n", " ".repeat(298));
    let folder = TestFolder::with(
        "a.xsb",
        format!("{0}\n#@$.{1}#\n{2}{0}\n", "#".repeat(300), " ".repeat(295), floor.repeat(297)),
    );
    assert_eq!(folder.column("solve --time-limit inf", "levels", "lurd"), "R");
    assert_eq!(folder.column("solve --time-limit 0", "levels", "message"), "the time limit was reached");
    assert_eq!(folder.column("solve --memory-limit 8", "levels", "message"), "the memory limit was reached");
}

#[test]
fn a_stored_solution_is_proof_enough() {
    let folder = TestFolder::with("a.sok", STARTER).and("b.xsb", GOOD);
    assert_eq!(folder.column("check --solve --time-limit 0", "findings", "path"), "b.xsb");
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_keeps_what_is_finished() {
    use std::io::{BufRead, BufReader};
    let folder = TestFolder::with("a.xsb", format!("{GOOD}\n{}", huge()));
    let mut child = folder
        .command("solve --write -j1 --time-limit 600 --output-format json-lines")
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(2));
    assert!(first.contains("\"solved\""));
    assert_eq!(folder.column("info", "levels", "solution_count"), "1 0");
}
