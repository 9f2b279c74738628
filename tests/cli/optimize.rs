use crate::folder::{CORNERED, GOOD, STARTER, TestFolder};

const ROOM: &str = "#######\n#     #\n#@ $ .#\n#     #\n#######\n";

#[test]
fn write_adds_only_a_better_solution_and_keeps_the_others() {
    let before = format!("{ROOM}\nSolution by Bo\nudrRuldrR\n");
    let folder = TestFolder::with("a.sok", &before);
    let level = &folder.json("optimize")["levels"][0];
    assert_eq!(level["before"], serde_json::json!({"moves": 9, "pushes": 2}));
    assert_eq!([&level["lurd"], &level["optimal"]], ["rRR", "moves"]);
    assert_eq!(folder.text("a.sok"), before);

    let out = folder.expect("optimize --write", 0).out;
    assert!(out.contains("was 9/2; fewest moves") && out.contains("from 9 moves in all to 3; stored 1"), "{out}");
    assert_eq!(folder.column("optimize --write --by pushes", "levels", "stored"), "true");
    assert_eq!(folder.text("a.sok"), format!("{before}\nSolution 3/2\nrRR\n"));
    assert_eq!(folder.column("info", "levels", "best_moves"), "3");
}

#[test]
fn a_level_without_a_solution_is_solved_first() {
    let folder = TestFolder::with("a.xsb", format!("{GOOD}\nSolution\nlll\n\n{CORNERED}"));
    assert_eq!(folder.column("optimize", "levels", "before"), "null null");
    assert_eq!(folder.column("optimize", "levels", "lurd"), "rRR null");
    folder.expect("optimize", 1);
}

#[test]
fn at_a_limit_the_best_is_given_as_unproved_with_its_lower_bound() {
    let folder = TestFolder::with("a.sok", STARTER);
    let stored = folder.json("info -l 23")["levels"][0]["best_moves"].as_u64().unwrap();
    for line in ["solve --optimal moves -l 23 --work-limit 2000", "optimize -l 23 --work-limit 2000"] {
        let level = &folder.json(line)["levels"][0];
        assert!(level["optimal"].is_null() && level["moves"].as_u64().unwrap() <= stored, "{level}");
        assert!((2..stored).contains(&level["lower_bound"].as_u64().unwrap()), "{level}");
        assert!(folder.expect(line, 0).out.contains("unproved: the fewest moves are"));
    }
}

#[test]
fn a_very_long_solution_is_shortened_in_little_memory() {
    let board = "#######\n#     #\n#@*   #\n#     #\n#     #\n#     #\n#######\n";
    let moves = format!("RurD{}rdLdlU", "lr".repeat(200_000));
    let folder = TestFolder::with("a.xsb", format!("{board}\nSolution\n{moves}\n"));
    let level = &folder.json("optimize --memory-limit 32 --time-limit inf")["levels"][0];
    assert!(level["before"]["moves"].as_u64().unwrap() > 400_000, "{}", level["before"]);
    assert!(level["moves"].as_u64().unwrap() <= 10);
}
