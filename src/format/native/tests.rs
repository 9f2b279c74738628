use crate::{Document, Settings};

const GOOD: &str = r######"["#####", "#@$.#", "#####"]"######;
const NO_GOAL: &str = r######"["#####", "#@$ #", "#####"]"######;

fn document(name: &str, text: &str) -> Document {
    Document::parse(name, text.replace("GOOD", GOOD).replace("NO_GOAL", NO_GOAL))
}

/// The line and rule of each finding, or for `malformed-file` its line and message.
fn findings(name: &str, text: &str) -> Vec<String> {
    let document = document(name, text);
    let describe = |finding: &crate::Finding| {
        let rule = finding.rule().name();
        let what = if rule == "malformed-file" { finding.message() } else { rule };
        format!("{} {what}", finding.location(&document).line)
    };
    crate::check(&document, &Settings::default()).iter().map(describe).collect()
}

#[test]
fn json_is_checked_despite_commas_and_comments() {
    let text = r#"{"version": 1, // é
        "levels": [
        {"rows": GOOD, "notes": "a,] // b"}
        /* é
        */ {"rows": NO_GOAL,},
        ]}"#;
    for newline in ["\n", "\r\n", "\r"] {
        assert_eq!(
            findings("a.sok.json", &text.replace('\n', newline)),
            [
                "5 count-mismatch",
                "1 the JSON is broken: it allows no comments",
                "3 the JSON is broken: a comma is missing",
                "4 the JSON is broken: it allows no comments",
                "5 the JSON is broken: it allows no comma before a closing bracket",
                "5 the JSON is broken: it allows no comma before a closing bracket",
            ]
        );
    }
    assert_eq!(document("a.sok.json", text).level(0).metadata().notes(), "a,] // b");
}

#[test]
fn json_past_recovery_says_which_levels_were_not_checked() {
    assert_eq!(
        findings("a.sok.json", "{\"version\": 1, \"levels\": [{\"rows\": [\n#####\",\n\"#@$.#\", \"#####\"]}]}"),
        ["2 the JSON is broken: expected value; the levels were not checked"]
    );
    assert_eq!(
        findings("a.sok.json", "{\"version\": 1, \"levels\": [{\"rows\": NO_GOAL},\n{\"rows\"\n\"#####\"}]}"),
        ["1 count-mismatch", "2 the JSON is broken: expected `:`; any levels after level 1 were not checked"]
    );
}

#[test]
fn broken_toml_says_which_levels_were_not_checked() {
    for (text, count, ending) in [
        ("version = 1\ntitle = a\n[[levels]]\nrows = GOOD", 0, "; the levels were not checked"),
        ("version = 1\nlevels = [ # \u{1}\n{ rows = GOOD }]", 0, "; the levels were not checked"),
        ("version = 1\nlevels = []\n[[levels]]\nrows = GOOD", 0, "; the levels were not checked"),
        ("version = 1\nlevels = [{ rows = GOOD },, { rows = GOOD }]", 0, "; the levels were not checked"),
        ("version = 1\nlevels = [{ rows = GOOD } { rows = GOOD }]", 0, "; the levels were not checked"),
        ("version = 1\n[[levels]]\nrows = GOOD\n[[levels]]\nrows = [\n[[levels]]", 1, "after level 1 were not checked"),
    ] {
        let found = findings("a.sok.toml", text);
        assert!(found.len() == 1 && found[0].ends_with(ending), "{found:?}");
        assert_eq!(document("a.sok.toml", text).len(), count, "{text}");
    }
}

#[test]
fn toml_levels_are_found_in_every_spelling() {
    for text in [
        "version = 1\n[[levels]]\nrows = GOOD\nnotes = '''\n[[levels]]'''\n  [[ \"levels\" ]]\n\n  rows = NO_GOAL",
        "version = 1\n[[levels]]\nrows = GOOD\n[properties]\na = 'b'\n[levels.properties]\n[[levels]]\nrows = NO_GOAL",
        "'levels' = [\n\n  # one\n  { rows = GOOD },\n\n\n\n  { rows = NO_GOAL },\n]\nversion = 1",
    ] {
        assert_eq!(findings("a.sok.toml", text), ["8 count-mismatch"], "{text}");
    }
}

#[test]
fn a_toml_table_belongs_to_its_owner_wherever_it_stands() {
    let text = "version = 1\n[[levels]]\nrows = GOOD\n[properties]\na = 'pack'\n[levels.properties]\na = 'level'";
    let document = document("a.sok.toml", text);
    assert_eq!(document.metadata().property("a"), Some("pack"));
    assert_eq!(document.level(0).metadata().property("a"), Some("level"));
}

#[test]
fn toml_comments_stay_with_their_levels() {
    let text = "# pack\nversion = 1\n# one\n[[levels]]\nrows = GOOD\n# below\n\n# two\n\n[[levels]]\nrows = GOOD # end";
    let document = document("a.sok.toml", text);
    assert_eq!(document.metadata().notes(), "pack");
    let notes: Vec<String> = document.levels().map(|level| level.metadata().notes()).collect();
    assert_eq!(notes, ["one\nbelow", "two\nend"]);
}

#[test]
fn a_suppression_for_the_file_may_stand_in_any_level() {
    for suppression in ["# sokotool: ignore-file[count-mismatch]", "notes = 'sokotool: ignore-file[count-mismatch]'"] {
        let text = format!("version = 1\n[[levels]]\nrows = NO_GOAL\n[[levels]]\nrows = GOOD\n{suppression}");
        assert_eq!(findings("a.sok.toml", &text), [""; 0]);
    }
}

#[test]
fn a_long_list_of_solutions_is_not_cut() {
    let json = vec!["{\"moves\": \"R\"}"; 5000].join(",");
    let toml = vec!["{ moves = 'R' }"; 5000].join(" ,");
    for (name, text) in [
        ("a.sok.json", format!("{{\"version\": 1, \"levels\": [{{\"rows\": GOOD, \"solutions\": [{json}]}}]}}")),
        ("a.sok.toml", format!("version = 1\n[[levels]]\nrows = GOOD\nsolutions = [{toml}]")),
    ] {
        assert_eq!(document(name, &text).level(0).solutions().count(), 5000);
    }
}

#[test]
fn a_mismatch_quotes_the_file_as_it_is() {
    for (entry, message) in [
        ("solutions = 'a map; b'", "invalid type: string \"a map; b\", expected a list"),
        ("properties = 1", "invalid type: integer `1`, expected a table"),
        ("solutions = [{}]", "missing key `moves`"),
        ("'a`b' = 1", "unknown key `a`b`"),
    ] {
        let text = format!("version = 1\n[[levels]]\nrows = GOOD\n{entry}");
        assert_eq!(findings("a.sok.toml", &text), [format!("4 {message}")]);
    }
}
