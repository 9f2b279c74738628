//! JSON lines, CSV and bare grids, for engines and data frames.

use serde_json::{Value, json};

use crate::folder::{CORNERED, GOOD, TestFolder};

const PACK: &str = "Collection: Tiny\nAuthor: Me\nA pack note\n\n=One\n\n  ###\n###.#\n#@ $#\n##  #\n ####\n\
    Date: 2020\na level note\n\nSolution\nrdrU\n";

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_line_holds_the_whole_level_and_fits_its_schema() {
    let folder = TestFolder::with("a.sok", PACK);
    let ran = folder.expect("convert a.sok --to jsonl", 0);
    let expected = json!({
        "source": "a.sok", "level": 1, "id": folder.column("info", "levels", "id"), "title": "=One", "author": "Me",
        "width": 5, "height": 5, "rows": ["  ###", "###.#", "#@ $#", "##  #", " ####"],
        "player": {"row": 3, "column": 2}, "boxes": [{"row": 3, "column": 4}], "goals": [{"row": 2, "column": 4}],
        "solutions": [{"title": "Solution", "moves": "rdrU"}], "properties": {"Date": "2020"}, "notes": "a level note",
    });
    let schema = serde_json::from_str(include_str!("../../schema/level.schema.json")).unwrap();
    assert!(jsonschema::is_valid(&schema, &expected));
    assert_eq!(lines(&ran.out), [expected]);
    assert_eq!(ran.err, "Wrote 1 level; the pack's own title and notes stay behind.\n");
}

#[test]
fn a_table_has_the_same_columns_and_no_formula() {
    let folder = TestFolder::with("a.sok", PACK).and("b.xsb", "4#|#@@#|3#");
    folder.expect("convert a.sok b.xsb --legend gym -o c.csv", 0);
    let mut reader = csv::Reader::from_path(folder.path("c.csv")).unwrap();
    let rows: Vec<std::collections::HashMap<String, String>> = reader.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows[0]["title"], "'=One");
    let second = ["source", "title", "rows", "player", "grid"].map(|column| rows[1][column].as_str());
    assert_eq!(second, ["b.xsb", "b", "####\n#@@#\n### ", "null", "[[0,0,0,0],[0,5,5,0],[0,0,0,1]]"]);
    let line = lines(&folder.expect("convert b.xsb --legend gym --to jsonl", 0).out).remove(0);
    assert_eq!(line.as_object().unwrap().len(), rows[0].len());
    assert!(rows[0].keys().all(|column| line.get(column).is_some()));
}

#[test]
fn a_legend_of_numbers_is_for_the_input_only_if_that_needs_it() {
    let folder = TestFolder::with("in/a.txt", GOOD).and("in/b.txt", "00000\n05420\n00000\n");
    let lines = lines(&folder.expect("convert in --legend gym --to jsonl", 0).out);
    let middles: Vec<&Value> = lines.iter().map(|line| &line["grid"][1]).collect();
    assert_eq!(middles, [&json!([0, 5, 1, 4, 1, 2, 0]), &json!([0, 5, 4, 2, 0])]);
    assert_eq!(folder.expect("convert in/a.txt --from xsb --legend gym --to jsonl", 0).err, "");
}

#[test]
fn a_sorted_level_keeps_its_source() {
    let folder = TestFolder::with("a.xsb", format!("{CORNERED}\n{GOOD}")).and("b.xsb", "5#|#@$.#|5#");
    let lines = lines(&folder.expect("convert . --sort size --to jsonl", 0).out);
    let places: Vec<Value> = lines.iter().map(|line| json!([line["source"], line["level"], line["title"]])).collect();
    assert_eq!(places, [json!(["b.xsb", 1, "b"]), json!(["a.xsb", 2, null]), json!(["a.xsb", 1, null])]);
}

#[test]
fn a_saved_game_or_the_only_copy_of_a_header_is_lost_only_on_request() {
    let folder = TestFolder::with("a.xsb", format!("{GOOD}\nSaveGame\nr*R\n")).and("b.sok", PACK);
    assert!(folder.expect("convert a.xsb -o a.jsonl", 2).err.contains("JSON lines would lose 1 saved game"));
    assert!(!folder.path("a.jsonl").exists());
    assert!(folder.expect("convert a.xsb -o a.jsonl --allow-loss", 0).err.contains("lost 1 saved game"));
    folder.expect("convert b.sok --to csv -o b.sok", 2);
    folder.expect("convert b.sok --boards-only -o b.sok", 2);
    assert_eq!(folder.text("b.sok"), PACK);
}

#[test]
fn boards_only_writes_nothing_but_cells() {
    let folder = TestFolder::with("a.sok", PACK).and("b.xsb", GOOD);
    let out = folder.expect("convert . --to grid --legend gym --boards-only", 0).out;
    assert_eq!(out, "11000\n00020\n05140\n00110\n10000\n\n0000000\n0514120\n0000000\n");
}
