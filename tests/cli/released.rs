//! What releases wrote, which every later one must open whole. The samples never change.

use serde_json::Value;

use crate::folder::TestFolder;
use crate::reports::assert_valid;

const PACKS: [&str; 4] = ["pack.xsb", "pack.sok", "pack.sok.json", "pack.sok.toml"];
const MAY_CHANGE: [&str; 5] = ["seconds", "help", "work", "difficulty", "measures"];

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/released/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn with_samples(names: &[&str]) -> TestFolder {
    names[1..].iter().fold(TestFolder::with(names[0], sample(names[0])), |folder, name| folder.and(name, sample(name)))
}

/// Later reports may add fields, and reword what is meant for people. What a search measures may change too.
fn assert_holds(new: &Value, old: &Value, path: &str) {
    match old {
        Value::Object(fields) => {
            for (key, value) in fields.iter().filter(|(key, _)| !MAY_CHANGE.contains(&key.as_str())) {
                assert_holds(
                    new.get(key).unwrap_or_else(|| panic!("{path}.{key} is gone")),
                    value,
                    &format!("{path}.{key}"),
                );
            }
        }
        Value::Array(items) => {
            assert_eq!(new.as_array().unwrap().len(), items.len(), "{path}");
            items.iter().enumerate().for_each(|(index, item)| assert_holds(&new[index], item, path));
        }
        _ => assert_eq!(new, old, "{path}"),
    }
}

#[test]
fn packs_open_whole_and_are_still_formatted() {
    let folder = with_samples(&PACKS).and("pack.slc", sample("pack.slc"));
    assert!(folder.expect("fmt --check", 0).err.contains("5 already formatted"));
    for name in PACKS {
        assert_eq!(folder.run(&format!("convert {name} --to json")).out.as_bytes(), sample("pack.sok.json"), "{name}");
    }
    assert_eq!(folder.column("info pack.slc", "levels", "title"), "One Dépôt 3");
    assert_eq!(folder.column("info pack.slc", "levels", "id"), folder.column("info pack.sok", "levels", "id"));
}

#[test]
fn reports_and_level_ids_keep_their_fields_and_values() {
    let folder = with_samples(&["pack.sok", "cornered.xsb"]).and("mail.txt", "rRR\n");
    for (report, line) in [
        ("info.json", "info pack.sok"),
        ("check.json", "check cornered.xsb"),
        ("replay.json", "replay pack.sok"),
        ("solve.json", "solve pack.sok -l 1"),
        ("info-canonical.json", "info pack.sok"),
        ("rate.json", "rate pack.sok -l 1"),
        ("optimize.json", "optimize pack.sok -l 1"),
        ("import.json", "import pack.sok mail.txt --dry-run"),
    ] {
        let old = serde_json::from_slice(&sample(report)).unwrap();
        assert_holds(&folder.json(line), &old, report);
        assert_valid(line.split(' ').next().unwrap(), &old);
    }
}

#[test]
fn exports_open_with_their_boards_notes_and_solutions() {
    let folder = with_samples(&["pack.sok", "pack.jsonl", "pack.csv"]);
    let levels = |name: &str| {
        let lines = folder.expect(&format!("convert {name} --to jsonl --allow-loss"), 0).out;
        lines.replace(&format!("\"source\":\"{name}\""), "")
    };
    assert_eq!(levels("pack.jsonl"), levels("pack.sok"));
    assert_eq!(levels("pack.csv"), levels("pack.sok"));
}

#[test]
fn each_section_of_a_side_file_finds_its_level() {
    let folder = with_samples(&["pack.slc"]).and("pack.sol", sample("sections.sol"));
    assert_eq!(folder.column("replay pack.slc", "replays", "lurd"), "rRR lL rR");
}

#[test]
fn a_config_keeps_its_meaning() {
    let folder = TestFolder::with("sokotool.toml", sample("config.toml"))
        .and("maps/a.map", "11111\n84321\n11111\n")
        .and("drafts/b.xsb", "");
    assert_eq!(folder.rules("check"), "missing-solution");
}

#[cfg(all(feature = "tui", target_os = "linux"))]
#[test]
fn progress_is_taken_up() {
    let folder = with_samples(&["pack.sok"]).and(".data/sokotool/progress.json", sample("progress.json"));
    folder.feed("play pack.sok -l 3", "d\nd\nquit\n");
    let progress: Value = serde_json::from_str(&folder.text(".data/sokotool/progress.json")).unwrap();
    assert_holds(&progress, &serde_json::from_slice(&sample("progress.json")).unwrap(), "progress");
    assert_eq!(progress["levels"].as_object().unwrap().len(), 3);
}
