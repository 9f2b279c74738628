use serde_json::Value;

use crate::folder::{CORNERED, FAULTS, STARTER, TestFolder};

pub fn assert_valid(name: &str, document: &Value) {
    let path = format!("{}/schema/{name}.schema.json", env!("CARGO_MANIFEST_DIR"));
    let schema: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    jsonschema::validate(&schema, document).unwrap_or_else(|error| panic!("{name}: {error}"));
    assert!(!jsonschema::is_valid(&schema, &serde_json::json!({"version": "none"})), "{name} accepts anything");
}

#[test]
fn real_output_fits_the_schemas() {
    let folder = TestFolder::with("faults.xsb", FAULTS).and("starter.sok", STARTER);
    for (name, line) in [
        ("check", "check . absent"),
        ("info", "info"),
        ("replay", "replay faults.xsb --trace"),
        ("solve", "solve faults.xsb"),
        ("optimize", "optimize faults.xsb --work-limit 100000"),
        ("rate", "rate faults.xsb"),
        ("import", "import starter.sok starter.sok faults.xsb --dry-run"),
    ] {
        assert_valid(name, &folder.json(line));
    }
    assert_valid("pack", &serde_json::from_str(&folder.run("convert starter.sok --to json").out).unwrap());
    assert_valid(
        "replay-batch",
        &serde_json::from_str(
            &folder.feed("replay --batch -", r#"{"id": 1, "path": "starter.sok", "level": 1, "moves": "R"}"#).out,
        )
        .unwrap(),
    );
    let example =
        include_str!("../../docs/configuration.md").split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    assert_valid("config", &toml::from_str(example).unwrap());
    assert!(folder.and("sokotool.toml", example).run("info starter.sok").err.is_empty());
}

#[test]
fn text_from_a_file_stays_text_in_every_format() {
    let folder = TestFolder::with(
        "a,b%.xsb",
        format!(
            "; <x> & \"y\" ##[error]z \x1b[2J\n{CORNERED}\n; again\n{CORNERED}; sokotool: ignore[corner-deadlock]\n"
        ),
    );
    let lines = ["full", "concise", "json", "json-lines", "github", "junit"]
        .map(|format| format!("check --output-format {format}"));
    let transcript = folder.transcript(&lines.each_ref().map(String::as_str));
    assert!(!transcript.contains('\x1b'));
    insta::assert_snapshot!(transcript);
}

#[test]
fn sarif_lists_errors_first_with_relative_paths() {
    let folder = TestFolder::with("a b.xsb", FAULTS);
    let sarif: Value = serde_json::from_str(&folder.run("check --output-format sarif").out).unwrap();
    let run = &sarif["runs"][0];
    let results = run["results"].as_array().unwrap();
    assert_eq!(run["columnKind"], "unicodeCodePoints");
    assert!(results.is_sorted_by_key(|result| result["level"] != "error"));
    assert_eq!(results[0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "a%20b.xsb");
    assert!(
        results
            .iter()
            .all(|result| run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize]["id"]
                == result["ruleId"])
    );
}

#[test]
fn colour_adds_nothing_but_colour() {
    let folder = TestFolder::with("faults.xsb", FAULTS);
    let colored = folder.run("check --color always").out;
    let plain = folder.run("check").out;
    let stripped = anstream::adapter::strip_str(&colored).to_string();
    assert!(colored != plain && stripped.lines().map(str::trim_end).eq(plain.lines()));
}

#[test]
fn config_text_is_no_workflow_command_on_either_stream() {
    let folder =
        TestFolder::with("sokotool.toml", "\"##[error]x\\n::error::y\" = 1 # ##[group]z").and("a.xsb", CORNERED);
    let ran = folder.expect("check --output-format github", 2);
    assert!(ran.err.contains("[group]z") && ran.out.contains("[error]x"), "{}{}", ran.out, ran.err);
    assert!(!ran.err.contains("##[") && !ran.out.contains("##["), "{}{}", ran.out, ran.err);
    assert!(ran.err.lines().all(|line| !line.trim_start().starts_with("::")), "{}", ran.err);
    assert!(ran.out.lines().all(|line| !line.starts_with("::error::")), "{}", ran.out);
}

#[test]
fn junit_has_no_dot_in_a_class_name_and_always_a_case() {
    let folder = TestFolder::with("v1.2/a.xsb", CORNERED).and("sokotool.toml", "exclude = ['b.xsb']");
    let report = folder.expect("check --output-format junit", 1).out;
    assert!(report.contains(r#"classname="v1_2/a_xsb""#) && report.contains(r#"file="v1.2/a.xsb""#), "{report}");
    let empty = folder.expect("check --output-format junit --force-exclude b.xsb", 0).out;
    assert_eq!(empty.matches("<testcase ").count(), 1, "{empty}");
}
