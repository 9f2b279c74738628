use std::process::Stdio;

use crate::folder::{CORNERED, FAULTS, GOOD, STARTER, TestFolder};

#[test]
fn the_pack_of_faults_shows_each_fault() {
    insta::assert_snapshot!(TestFolder::with("faults.xsb", FAULTS).transcript(&["check --solve"]));
}

#[test]
fn the_starter_pack_is_clean_formatted_and_solved() {
    let folder = TestFolder::with("starter.sok", STARTER);
    folder.expect("check --deny-warnings --extend-select missing-solution,missing-title,duplicate-title", 0);
    folder.expect("fmt --check", 0);
    assert!(folder.json("info")["levels"].as_array().unwrap().len() >= 20);
}

#[test]
fn the_readme_shows_real_output() {
    let out = TestFolder::with("levels/faults.xsb", FAULTS).run("check levels/faults.xsb --select corner-deadlock").out;
    assert!(include_str!("../../README.md").contains(&out), "{out}");
}

#[test]
fn bad_input_gets_a_clear_message() {
    let folder = TestFolder::with("empty.xsb", "")
        .and("binary.xsb", [0, 1, 2, 3, 0, 7, 200])
        .and("digits.xsb", "00000\n05420\n00000\n")
        .and("none/a.md", "");
    insta::assert_snapshot!(folder.transcript(&[
        "check empty.xsb binary.xsb digits.xsb absent.xsb",
        "check none",
        "info empty.xsb",
        "check --select open-boarder"
    ]));
}

#[test]
fn exit_codes_tell_wrong_input_from_a_job_not_done() {
    let folder =
        TestFolder::with("good.xsb", GOOD).and("twice.xsb", format!("{GOOD}\n{GOOD}")).and("bad.xsb", CORNERED);
    for (line, code) in [
        ("check good.xsb", 0),
        ("check twice.xsb", 0),
        ("check twice.xsb --deny-warnings", 1),
        ("check bad.xsb", 1),
        ("check absent bad.xsb", 2),
    ] {
        folder.expect(line, code);
    }
    assert_eq!(folder.rules("check absent bad.xsb"), "corner-deadlock");
}

#[test]
fn a_walk_is_in_natural_order_and_honours_ignore_files() {
    let folder = TestFolder::with("level10.XSB", GOOD)
        .and("level2.txt", GOOD)
        .and("notes.txt", "No levels.")
        .and("old/a.xsb", GOOD)
        .and(".gitignore", "old/");
    assert_eq!(folder.column("info ./", "levels", "path"), "level2.txt level10.XSB");
    assert_eq!(folder.json("check . level2.txt")["summary"]["files"], 2);
}

#[test]
fn side_files_count_as_stored_solutions() {
    let folder = TestFolder::with("a.xsb", GOOD).and("a.sol", "rR\n").and("b.lurd", "R\n");
    assert_eq!(folder.column("check", "findings", "path"), "a.sol b.lurd");
    assert_eq!(folder.rules("check"), "invalid-solution orphan-solution");
    assert_eq!(folder.rules("check a.sol"), "invalid-solution");
}

#[test]
fn a_duplicate_shows_both_places_and_how_they_are_related() {
    let folder =
        TestFolder::with("a.xsb", "; A\n#####\n#@$.#\n#  ##\n####\n").and("b.xsb", "\n####\n# @#\n# $#\n##.#\n ###\n");
    insta::assert_snapshot!(folder.transcript(&["check", "check --statistics"]));
}

#[test]
fn a_suppression_covers_its_level_or_its_file() {
    let text = format!("{CORNERED}; sokotool: ignore[corner-deadlock]\n\n#####\n#$@.#\n#####\n");
    assert_eq!(TestFolder::with("a.xsb", &text).column("check", "findings", "level"), "2");
    assert_eq!(TestFolder::with("a.xsb", text + "; sokotool: ignore-file[corner-deadlock]\n").rules("check"), "");
}

#[test]
fn shards_share_the_levels_and_jobs_change_nothing() {
    let folder = TestFolder::with("a.xsb", FAULTS.repeat(60)).and("b.sok", STARTER);
    assert_eq!(folder.run("check -j1").out, folder.run("check -j4").out);
    let levels = |shard| folder.json(&format!("check --shard {shard}"))["summary"]["levels"].as_u64().unwrap();
    let whole = levels("1/1");
    let parts = ["1/3", "2/3", "3/3"].map(levels);
    assert_eq!(parts.iter().sum::<u64>(), whole);
    assert!(parts.iter().all(|part| part.abs_diff(whole / 3) <= 1), "{parts:?}");
}

#[test]
fn standard_input_is_checked_under_its_given_name() {
    let ran = TestFolder::with("sokotool.toml", "[rules]\ncorner-deadlock = 'warning'")
        .feed("check - --stdin-filename x/a.xsb --output-format concise", CORNERED);
    assert!(ran.out.starts_with("x/a.xsb:2:2: warning[corner-deadlock]"), "{}", ran.out);
}

#[test]
fn a_closed_pipe_ends_quietly_and_keeps_the_verdict() {
    let folder = TestFolder::with("a.xsb", format!("{CORNERED}\n").repeat(5000));
    let mut child = folder.command("check").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(1), &b""[..]));
}

#[test]
fn the_program_describes_itself() {
    let folder = TestFolder::with("a.xsb", GOOD);
    for (line, word) in [
        ("explain", "open-border"),
        ("explain open-border", "╰──"),
        ("completions bash", "dead-square"),
        ("man", ".SH \"SOKOTOOL CHECK\""),
    ] {
        assert!(folder.expect(line, 0).out.contains(word), "{line}");
    }
}
