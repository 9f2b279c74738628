use crate::folder::TestFolder;

const SMALL: &str = "generate --size 7x7 --boxes 2 --pushes 6-12";

fn folder() -> TestFolder {
    TestFolder::with("notes.md", "")
}

#[test]
fn levels_are_distinct_clean_and_the_same_on_any_number_of_threads() {
    let folder = folder();
    folder.expect(&format!("{SMALL} --count 300 -j1 -o a.sok"), 0);
    assert_eq!(folder.expect(&format!("{SMALL} --count 300 -j3"), 0).out, folder.text("a.sok"));
    folder.expect(&format!("{SMALL} --count 50 --against a.sok -o b.xsb"), 0);
    let summary = folder.expect("check --deny-warnings --extend-select missing-solution,sealed-floor", 0).out;
    assert!(summary.contains("350 levels"), "{summary}");
    folder.expect("fmt --check", 0);
}

#[test]
fn shards_together_make_the_whole_run() {
    let folder = folder();
    let lines = |more: &str| -> Vec<String> {
        folder.expect(&format!("generate --count 5 --to jsonl{more}"), 0).out.lines().map(str::to_owned).collect()
    };
    let whole = lines("");
    assert_eq!(lines(" --shard 1/2"), [&*whole[0], &whole[2], &whole[4]]);
    assert_eq!(lines(" --shard 2/2"), [&*whole[1], &whole[3]]);
    assert_ne!(lines(" --seed 2")[0], whole[0]);
    assert_eq!(
        folder.expect(&format!("generate --count {0} --shard 2/{0} --to jsonl", usize::MAX), 0).out.trim_end(),
        whole[1]
    );
}

#[test]
fn every_format_holds_the_same_levels() {
    let folder = folder();
    let expected = {
        folder.expect(&format!("{SMALL} -o a.sok"), 0);
        folder.column("info a.sok", "levels", "id")
    };
    for (name, legend) in
        [("a.sok.json", ""), ("a.sok.toml", ""), ("a.jsonl", ""), ("a.csv", ""), ("a.grid", " --legend gym")]
    {
        folder.expect(&format!("{SMALL} -o {name}{legend}"), 0);
        assert_eq!(folder.column(&format!("info {name}{legend}"), "levels", "id"), expected, "{name}");
        folder.expect(&format!("check --extend-select missing-solution {name}{legend}"), 0);
    }
    folder.expect(&format!("{SMALL} --to slc"), 2);
    folder.expect(&format!("{SMALL} --to json --count 1000000"), 2);
}

#[test]
fn a_run_that_gives_up_says_why_and_keeps_what_it_made() {
    let folder = folder().and("a.sok", "old");
    let said = folder.expect("generate --size 7x3 --boxes 1 --pushes 9 --work-limit 50000 -o a.sok", 2).err;
    assert!(said.contains("made 0 of 10 levels") && said.contains("takes 3 pushes"), "{said}");
    assert_eq!(folder.text("a.sok"), "old");

    let said = folder.expect("generate --size 7x3 --boxes 1 --pushes 1-3 --work-limit 50000 -o a.sok", 2).err;
    assert!(said.contains("repeats an earlier one"), "{said}");
    assert!(folder.expect("check a.sok --deny-warnings", 0).out.contains("levels in 1 file"));
    assert!(folder.expect("generate --size 4x4", 2).err.contains("three cells in a line"));
}

#[test]
fn a_legend_of_whole_numbers_gives_the_grid() {
    let line = format!(
        "{SMALL} --count 1 --to jsonl --legend wall=18,floor=0,goal=2,box=3,box-on-goal=4,player=5,player-on-goal=6"
    );
    let level: serde_json::Value = serde_json::from_str(&folder().expect(&line, 0).out).unwrap();
    assert_eq!(level["grid"][0], serde_json::json!([18, 18, 18, 18, 18, 18, 18]));
}

#[test]
fn only_levels_that_the_legend_can_show_are_made() {
    let folder = folder();
    folder.expect(&format!("{SMALL} --count 200 --legend puzzlescript -o a.grid"), 0);
    assert!(folder.expect("check a.grid --legend puzzlescript", 0).out.contains("200 levels"));
    folder.expect("generate --to grid --legend wall=1,floor=0", 2);
}
