use crate::folder::{CORNERED, GOOD, TestFolder};

const CONFIG: &str = "include = ['maps/*.map']\nexclude = ['drafts/**']\nmax-width = 6\n\
    [rules]\ncorner-deadlock = 'warning'\n\
    [legends.tiles]\nwall = '19'\nfloor = '0'\ngoal = '2'\nbox = '3'\nplayer = ['4']\n\
    [[overrides]]\npaths = ['maps/**']\nlegend = 'tiles'\nmax-width = 9\nrules = { missing-title = 'error' }\n";

fn project() -> TestFolder {
    TestFolder::with("sokotool.toml", CONFIG)
        .and("a.xsb", CORNERED)
        .and("drafts/b.xsb", GOOD)
        .and("maps/c.map", "11111111\n94030021\n11111111\n")
}

#[test]
fn the_config_chooses_files_rules_and_legends() {
    assert_eq!(project().rules("check"), "corner-deadlock missing-title");
    assert_eq!(project().column("check", "findings", "severity"), "warning error");
}

#[test]
fn a_named_file_is_excluded_only_on_request() {
    assert_eq!(project().rules("check drafts/b.xsb"), "too-large");
    assert_eq!(project().expect("check --force-exclude --quiet drafts/b.xsb", 0).out, "");
}

#[test]
fn flags_come_before_the_config_and_the_nearest_config_before_others() {
    let folder = project().and("inner/sokotool.toml", "").and("inner/d.xsb", GOOD);
    assert_eq!(folder.rules("check inner"), "");
    assert_eq!(folder.rules("check inner --config sokotool.toml"), "too-large");
    assert_eq!(folder.rules("check drafts/b.xsb --isolated"), "");
    assert_eq!(folder.rules("check a.xsb --ignore corner-deadlock --extend-select missing-author"), "missing-author");
    assert_eq!(folder.rules("check --select missing-title"), "missing-title missing-title missing-title");
}

#[test]
fn a_slip_is_shown_with_the_nearest_match() {
    let mistakes = [
        "max_width = 3",
        "[rules]\nopen-boarder = 'off'",
        "[rules]\nno-boxes = 'warn'",
        "exclude = 'a'",
        "exclude = ['[a']",
        "[[overrides]]\npaths = []\nlegend = 'gim'",
        "[solve]\ntime-limit = -1",
    ];
    let transcripts =
        mistakes.map(|mistake| TestFolder::with("sokotool.toml", mistake).and("a.xsb", GOOD).transcript(&["check -q"]));
    insta::assert_snapshot!(transcripts.concat());
}
