use crate::folder::{GOOD, TestFolder};

const MIRRORED: &str = "#######\n#. $ @#\n#######\n";
const PLAYER_MOVED: &str = "#######\n# @$ .#\n#######\n";
const HALL: &str = "#########\n#@      #\n# $ $   #\n#       #\n# .   . #\n#########\n";

#[test]
fn same_says_what_a_duplicate_is() {
    let decorated = "*#######\n##@ $ .#\n########\n";
    let folder = TestFolder::with("a.xsb", [GOOD, decorated, MIRRORED, PLAYER_MOVED].join("\n"));
    for (same, repeats) in [("exact", "2"), ("turned", "2 3"), ("reach", "2 3 4")] {
        assert_eq!(folder.column(&format!("check a.xsb --same {same}"), "findings", "level"), repeats);
        let said = folder.expect(&format!("convert a.xsb --dedupe --same {same} --to xsb"), 0).err;
        assert_eq!(said.matches("Left out level").count(), repeats.split(' ').count());
    }
    assert_eq!(folder.column("info", "levels", "canonical_id"), ["04803155319e5d0f"; 4].join(" "));
}

#[test]
fn references_are_neither_checked_nor_counted_nor_written() {
    let old = format!("{MIRRORED}\n{MIRRORED}\n#####\n#@$ #\n#####\n");
    let folder = TestFolder::with("a.xsb", format!("{HALL}\n{GOOD}"))
        .and("old/b.xsb", &old)
        .and("old/sokotool.toml", "[rules]\nduplicate-level = \"off\"\n");
    for line in ["check a.xsb --against old", "check a.xsb --against . --fix", "check a.xsb --against old --shard 2/2"]
    {
        let findings = &folder.json(line)["findings"];
        assert_eq!(findings.as_array().unwrap().len(), 1, "{line}");
        assert_eq!(findings[0]["level"], 2);
        assert!(findings[0]["related"][0]["path"].as_str().unwrap().ends_with("b.xsb"));
    }
    assert_eq!(folder.json("check a.xsb --against old")["summary"]["levels"], 2);
    assert_eq!(folder.expect("convert a.xsb --dedupe --against old --to xsb", 0).out, HALL);
    folder.expect("convert a.xsb --dedupe --against old/b.xsb -o old/b.xsb", 2);
    folder.expect("check a.xsb --against absent", 2);
    assert_eq!(folder.text("old/b.xsb"), old);
}

#[test]
fn dedupe_carries_solutions_over_and_names_what_it_drops() {
    let copy = "Copy\n\n#######\n#. $@ #\n#######\nA note.\n\nSolution 2/2 by Bo\nLL\nDate: May\n\nSaveGame\nL\n";
    let folder = TestFolder::with("a.sok", format!("Mine\n\n{GOOD}")).and("b.sok", copy);
    let ran = folder.expect("convert a.sok b.sok --dedupe --to sok", 0);
    assert!(ran.out.ends_with("Solution 3/2 by Bo\nrRR\nDate: May\n"), "{}", ran.out);
    let note = "Left out level 1 \"Copy\" of b.sok, which repeats level 1 \"Mine\" of a.sok; \
                carried over 1 solution; dropped 1 move list and its notes.";
    assert!(ran.err.starts_with(note), "{}", ran.err);

    let folder = folder.and("a.sok", format!("Mine\n\n{GOOD}\nSolution\nrRR\n"));
    assert!(
        folder.expect("convert a.sok b.sok --dedupe --to sok", 0).out.contains("by Bo"),
        "the same moves lose no name"
    );
}

#[test]
fn a_near_copy_is_shown_beside_its_original_from_the_threshold_on() {
    let copy = "##########\n##########\n##  .  . #\n##       #\n##   $ $ #\n###     @#\n##########\n";
    let folder = TestFolder::with("a.xsb", copy).and("old.xsb", format!("{GOOD}\n{HALL}"));
    assert_eq!(folder.rules("check a.xsb --against old.xsb"), "");
    let line = "check a.xsb --against old.xsb --extend-select similar-level";
    let folder = folder.and("sokotool.toml", "min-similarity = 80\n");
    insta::assert_snapshot!(folder.transcript(&[line]));
    assert_eq!(folder.and("sokotool.toml", "min-similarity = 99\n").rules(line), "");
}
