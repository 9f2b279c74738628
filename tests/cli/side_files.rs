//! Proofs beside files that are not rewritten.

use std::process::Stdio;

use crate::folder::{CORNERED, GOOD, TestFolder};

const SHORT: &str = "#####\n#@$.#\n#####\n";
const LEFT: &str = "#####\n#.$@#\n#####\n";
const SHORT_HEADING: &str = "Level-Id: 8b4b1afd0534a3cd";
const CHECK: &str = "check --extend-select missing-solution --ignore duplicate-level";

/// A game's source, with `boards` in it.
fn source(boards: &[&str]) -> String {
    boards.iter().map(|board| format!("levels.append('''\n{board}''')\n\n")).collect()
}

#[test]
fn one_level_gets_bare_moves() {
    let folder = TestFolder::with("a.xsb", GOOD);
    folder.expect("solve --side-files", 2);
    folder.expect("solve --write --side-files", 0);
    assert_eq!([folder.text("a.xsb"), folder.text("a.sol")], [GOOD, "rRR\n"]);
    assert_eq!(folder.feed("solve --write --side-files -", GOOD).code, 2);
}

#[test]
fn refusals_and_the_rule_name_the_flag() {
    let folder = TestFolder::with("a.py", source(&[GOOD, SHORT])).and("mail.txt", "rRR\n");
    for line in ["solve --write a.py", "optimize --write a.py", "import a.py mail.txt"] {
        assert!(folder.expect(line, 2).err.contains("`--side-files`"), "{line}");
    }
    assert!(folder.column(&format!("{CHECK} a.py"), "findings", "help").contains("--side-files"));
    folder.expect("import a.py mail.txt --side-files", 0);
    assert_eq!(folder.column("info a.py", "levels", "solution_count"), "1 0");
    folder.expect("optimize --write --side-files a.py", 0);
    assert_eq!(folder.column("info a.py", "levels", "solution_count"), "1 1");
}

#[test]
fn proofs_follow_their_levels_and_are_reported_without_them() {
    let folder = TestFolder::with("a.py", source(&[GOOD, SHORT])).and("sokotool.toml", "include = ['*.py']");
    folder.expect("solve --write --side-files", 0);
    assert_eq!(folder.text("a.py"), source(&[GOOD, SHORT]));
    assert!(folder.text("a.sol").ends_with(&format!("rRR\n\n{SHORT_HEADING}\nSolution 1/1\nR\n")));
    assert_eq!(folder.rules(CHECK), "");
    let folder = folder.and("a.py", source(&[LEFT, SHORT, GOOD]));
    assert_eq!(folder.column("info a.sol", "levels", "best_moves"), "null 1 3");
    let folder = folder.and("a.py", source(&[LEFT, GOOD]));
    assert!(folder.expect("solve --write --replace", 0).err.contains("Passed over 1 move list"));
    assert_eq!(folder.rules(CHECK), "orphan-solution");
    assert_eq!(folder.column(CHECK, "findings", "path"), "a.sol");
    assert_eq!(folder.column(CHECK, "findings", "line"), "5");
    assert!(folder.expect("convert a.py --to sok", 0).err.contains("Passed over 1 move list"));
    let folder = folder.and("a.py", source(&[SHORT]));
    assert_eq!(folder.rules(CHECK), "orphan-solution orphan-solution");
}

#[test]
fn equal_levels_share_a_section_across_runs() {
    let folder = TestFolder::with("a.xsb", [SHORT; 6].map(|board| format!("; Caf\u{E9}\n{board}\n")).concat());
    let spawn =
        |shard| folder.command(&format!("solve --write --side-files --shard {shard}/3")).stdout(Stdio::null()).spawn();
    for run in [1, 2, 3].map(spawn) {
        assert!(run.unwrap().wait().unwrap().success());
    }
    assert_eq!(folder.text("a.sol"), format!("{SHORT_HEADING} (Caf\u{E9})\nSolution 1/1\nR\n"));
}

#[test]
fn replace_changes_only_the_side_file() {
    let text = format!("{SHORT}Solution: l\n\n{CORNERED}\n{SHORT}");
    let folder = TestFolder::with("a.xsb", &text);
    let cornered = folder.column("info -l 2", "levels", "id");
    let folder = folder.and("a.sol", format!("Level-Id: {cornered}\r\nu\r\n\r\n{SHORT_HEADING}\r\nL\r\n"));
    folder.expect("solve --write --replace --side-files", 1);
    assert_eq!(folder.text("a.sol"), format!("{SHORT_HEADING}\r\n\r\nSolution 1/1\r\nR\r\n"));
    assert_eq!(folder.text("a.xsb"), text);
}

#[test]
fn bare_moves_beside_several_levels_stay_an_orphan() {
    let folder = TestFolder::with("a.xsb", format!("{GOOD}\n{SHORT}")).and("a.sol", "rRR\n");
    folder.expect("solve --write --side-files", 0);
    assert_eq!(folder.text("a.sol"), "rRR\n");
    assert!(folder.text("a.lurd").contains(SHORT_HEADING));
    assert_eq!(folder.rules(CHECK), "orphan-solution");
}

#[test]
fn files_of_one_name_share_a_side_file() {
    let folder = TestFolder::with("a.xsb", GOOD).and("a.sok", LEFT).and("a.txt", format!("{SHORT}\n{GOOD}"));
    folder.expect("solve --write --side-files", 0);
    assert_eq!(folder.rules(CHECK), "");
    assert_eq!(folder.text("a.sol").matches("Level-Id").count(), 3);
}

#[test]
fn a_repair_keeps_a_level_with_its_proof() {
    let folder = TestFolder::with("a.xsb", format!("{GOOD}\n######\n#@$.##\n######\n"));
    folder.expect("solve --write --side-files", 0);
    folder.expect("check --fix --extend-select redundant-wall", 0);
    assert!(folder.text("a.sol").contains(SHORT_HEADING));
    assert_eq!(folder.rules(CHECK), "");
}
