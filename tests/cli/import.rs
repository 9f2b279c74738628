use crate::folder::{GOOD, TestFolder};

const PACK: &str = "One\r\n\r\n#######\r\n#@ $ .#\r\n#######\r\n\r\nTwo\r\n\r\n########\r\n#.  $ @#\r\n########\r\n";

fn verdicts(source: &str) -> String {
    let folder = TestFolder::with("a.sok", PACK).and("mail.txt", source);
    let report = folder.json("import a.sok mail.txt --dry-run");
    assert_eq!(folder.text("a.sok"), PACK);
    let item =
        |list: &serde_json::Value| format!("{}:{}:{}", list["line"], list["verdict"].as_str().unwrap(), list["level"]);
    report["lists"].as_array().unwrap().iter().map(item).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_solution_is_turned_to_fit_credited_and_stored_once() {
    let theirs = "###\n# #\n#@#\n#$#\n# #\n#.#\n###\n\nSolution 2/2 by Bo\nDD\n";
    let folder = TestFolder::with("a.sok", PACK).and("b.sok", theirs);
    let out = folder.expect("import a.sok b.sok --by Pat", 0).out;
    assert!(
        out.starts_with("b.sok:10:1: new: level 1 \"One\", 3 moves and 2 pushes: a new best in moves and pushes"),
        "{out}"
    );
    let after = PACK.replace("\r\nTwo", "\r\nSolution 3/2 by Bo, from Pat\r\nrRR\r\n\r\nTwo");
    assert_eq!(folder.text("a.sok"), after);
    assert_eq!(folder.column("import a.sok b.sok", "lists", "verdict"), "known");
    assert_eq!(folder.text("a.sok"), after);
    folder.expect("check --deny-warnings a.sok", 0);
}

#[test]
fn moves_are_found_however_a_mail_holds_them() {
    assert_eq!(verdicts("Hello!\n\n> lLLL\n\nand for the first: rrr.\n\nRudd"), "3:new:2 5:new:1");
    assert_eq!(verdicts("> rlrlrlr=\n> RR\n> l\n> 3L\n"), "1:new:1 3:new:2");
    assert_eq!(verdicts("rlrlrlrlr2(\nR)\n"), "1:new:1");
    assert_eq!(verdicts(&format!("{GOOD}\nrRR\nlLLL\n")), "5:new:1 6:new:2");
    assert_eq!(verdicts(&format!("{GOOD}\nSolution\nlLLL\n\nSaveGame\nrR\n")), "6:new:2 9:saved-game:null");
    assert_eq!(verdicts("rRR, lLLL, rlrRR"), "1:new:1 1:new:2 1:new:1");
    assert_eq!(verdicts("rlrlrRRR\nrlrlrlrRRR\n"), "1:wins-nothing:null 2:wins-nothing:null");
    assert_eq!(verdicts("<div>&gt; rlrlrl<br>\n\n&gt; rRR&nbsp;</div>"), "1:new:1");
    assert_eq!(verdicts(&format!(":: such as \"rrrUUUU\"\n\n{GOOD}\nSolution\nrRR\n")), "8:new:1");
    assert_eq!(verdicts("#####\n#@$.#\n#####\n\nSolution\nR\n"), "6:other-level:null");
}

#[test]
fn a_list_that_wins_nothing_is_named_and_the_others_are_stored() {
    let folder = TestFolder::with("a.sok", PACK);
    let ran = folder.feed("import a.sok -", "lLLL\n\nrlrlrlrlrR\n\nrRRxrRRrRR\n");
    assert_eq!(ran.code, 1);
    assert!(
        ran.out.contains(":3:1: error: this list of 10 moves wins no level; it fits level 1, but ends before"),
        "{}",
        ran.out
    );
    assert!(ran.out.contains(":5:4: error: this list cannot be read: `x` is not a move"), "{}", ran.out);
    assert_eq!(folder.column("info", "levels", "solution_count"), "0 1");
}

#[test]
fn only_what_beats_every_earlier_solution_is_a_new_best() {
    let folder = TestFolder::with("a.sok", PACK).and("mail.txt", "rlrRR\n\nrlrlrRR\n\nrRR\n");
    assert_eq!(
        folder.column("import a.sok mail.txt", "lists", "new_best"),
        r#"["moves","pushes"] [] ["moves","pushes"]"#
    );
    assert_eq!(folder.column("info a.sok", "levels", "solution_count"), "3 0");
}

#[test]
fn a_folder_of_mails_is_read_and_other_levels_are_left_alone() {
    let folder = TestFolder::with("a.sok", PACK).and("in/a.eml", "rRR\n").and("in/b.html", "<p>lLLL</p>\n");
    assert!(folder.expect("import a.sok in -l 1", 0).out.contains("it wins level 2, which is not selected"));
    assert_eq!(folder.column("info a.sok", "levels", "solution_count"), "1 0");
}

#[test]
fn what_cannot_be_done_changes_nothing() {
    let folder = TestFolder::with("a.sok", PACK).and("mail.txt", "rRR\n").and("thanks.txt", "Thank you!\n");
    assert!(folder.expect("import a.sok thanks.txt", 1).err.contains("no moves"));
    folder.expect("import a.sok mail.txt --by a:b", 2);
    folder.expect("import a.sok absent.txt", 2);
    folder.expect("convert a.sok -o a.slc", 0);
    folder.expect("import a.slc mail.txt", 2);
    assert_eq!(folder.text("a.sok"), PACK);
}
