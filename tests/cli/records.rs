//! Records and Tiled maps on the command line.

use crate::folder::{GOOD, TestFolder};

const TWO_FIELDS: &str = r#"{"start": "5#|#@$.#|5#", "meta": {"other": "6#|#@$-.#|6#"}}"#;
const MAP: &str = "<map><layer name='all' width='5' height='3'><data encoding='csv'>\n\
    11,11,11,11,10,\n11,1,12,2,11,\n11,11,11,11,11\n</data></layer></map>\n";

#[test]
fn a_flag_or_the_config_chooses_the_field() {
    let folder = TestFolder::with("a.jsonl", TWO_FIELDS);
    let out = folder.expect("check a.jsonl", 1).out;
    assert!(out.contains("`start` and `meta.other`") && out.contains("--field"), "{out}");
    assert_eq!(folder.column("info a.jsonl --field meta.other", "levels", "width"), "6");
    let config = "include = ['*.jsonl']\n[[overrides]]\npaths = ['*']\nfield = 'meta.other'\n";
    let folder = folder.and("sokotool.toml", config).and("b.xsb", GOOD);
    assert_eq!(folder.column("info", "levels", "width"), "6 7");
    assert_eq!(folder.column("info --field start", "levels", "width"), "5 7");
}

#[test]
fn a_legend_reads_the_boards_of_all_fields_and_says_so() {
    let board = r######"["#####", "#@$.#", "#####"]"######;
    let folder = TestFolder::with("a.jsonl", format!(r#"{{"a": {board}, "b": {board}}}"#));
    let ran = folder.expect("check a.jsonl --legend xsb", 0);
    assert!(ran.err.contains("`a` and `b`") && ran.err.contains("--field"), "{}", ran.err);
}

#[test]
fn a_walk_takes_no_data_that_the_config_does_not_include() {
    let faulty = r#"[{"board": "5#|#@$-#|5#"}]"#;
    let folder = TestFolder::with("a.xsb", GOOD).and("package.json", "{").and("data.csv", "a,b\n1,2\n");
    let folder = folder.and("b.json", faulty).and("b.txt", faulty).and("c.tmx", MAP);
    assert_eq!(folder.column("info", "levels", "path"), "a.xsb");
    folder.expect("check", 0);
    folder.expect("check b.json", 1);
}

#[test]
fn records_come_through_a_pipe() {
    let lines = "{\"board\": \"5#|#@$.#|5#\"}\n{\"board\": \"6#|#@$-.#|6#\"}\n";
    let folder = TestFolder::with("a.xsb", GOOD);
    assert!(folder.feed("check -", lines).out.contains("2 levels"));
    assert!(folder.feed("check - --field board", "id;board\n1;5#|#@$.#|5#\n").out.contains("1 level"));
}

#[test]
fn data_is_never_rewritten() {
    let config = "[legends.tiles]\nwall = [10, 11]\ngoal = 2\nbox = 12\nplayer = 1\n\
        [[overrides]]\npaths = ['*.tmx']\nlegend = 'tiles'\n";
    for (name, text) in [
        ("a.json", "[{\"board\": [\"＃####\", \"#@$.#\", \"#####\"]}]"),
        ("a.jsonl", "{\"board\": \"＃####\\n#@$.#\\n#####\"}\n"),
        ("a.csv", "board\n\"＃####\n#@$.#\n#####\"\n"),
        ("a.tmx", MAP),
    ] {
        let folder = TestFolder::with(name, text).and("sokotool.toml", config);
        folder.expect(&format!("check --fix {name}"), 0);
        folder.expect(&format!("fmt {name}"), 2);
        folder.expect(&format!("solve --write {name}"), 2);
        folder.expect(&format!("convert {name} --to xsb -o {name}"), 2);
        assert_eq!(folder.text(name), text);
    }
}

#[test]
fn a_grid_is_written_in_whole_numbers_and_read_back() {
    let legend = "--legend wall=99,floor=90,goal=103,box=7,player=53";
    let folder = TestFolder::with("a.xsb", GOOD);
    folder.expect(&format!("convert a.xsb -o b.grid {legend}"), 0);
    assert!(folder.text("b.grid").contains("99 53 90 7 90 103 99"));
    assert_eq!(folder.expect(&format!("convert b.grid --to xsb {legend}"), 0).out, GOOD);
}
