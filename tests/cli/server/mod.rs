//! `sokotool server`

mod editor;

use serde_json::{Value, json};

use self::editor::Editor;
use crate::folder::{CORNERED, FAULTS, GOOD, STARTER, TestFolder};

const HALL: &str = "############\n#@         #\n# $ $ $ $  #\n#          #\n# $ $ $ $  #\n#          #\n# $ $ $ $  #\n\
                    #          #\n#......    #\n#......    #\n############\n";

fn rules(diagnostics: &[Value]) -> Vec<&str> {
    diagnostics.iter().map(|diagnostic| diagnostic["code"].as_str().unwrap_or("none")).collect()
}

#[test]
fn the_findings_are_those_of_check() {
    let mut editor = Editor::start(TestFolder::with("faults.xsb", FAULTS), json!({}));
    let place = |line: &Value, column: &Value, from| (line.as_u64().unwrap() - from, column.as_u64().unwrap() - from);
    let report = editor.folder.json("check faults.xsb");
    let expected = report["findings"].as_array().unwrap().iter();
    let expected: Vec<_> = expected.map(|found| (&found["rule"], place(&found["line"], &found["column"], 1))).collect();
    let diagnostics = editor.set("faults.xsb", FAULTS);
    let start = |found: &Value| place(&found["range"]["start"]["line"], &found["range"]["start"]["character"], 0);
    assert_eq!(diagnostics.iter().map(|found| (&found["code"], start(found))).collect::<Vec<_>>(), expected);
}

#[test]
fn columns_are_in_the_encoding_that_the_client_prefers() {
    let line = json!({"author": "é😀", "rows": ["#####", "#$ .#", "# @ #", "#####"]}).to_string();
    let before = &line[..line.find('$').unwrap()];
    let columns =
        [("utf-8", before.len()), ("utf-16", before.encode_utf16().count()), ("utf-32", before.chars().count())];
    for (encoding, column) in columns {
        let capabilities = json!({"general": {"positionEncodings": ["utf-7", encoding, "utf-16"]}});
        let mut editor = Editor::start(TestFolder::with("other.md", ""), capabilities);
        assert_eq!(editor.set("a.jsonl", &line)[0]["range"]["start"], json!({"line": 0, "character": column}));
    }
}

#[test]
fn a_duplicate_points_at_its_twin() {
    let diagnostics = Editor::new().set("a.xsb", &format!("; é\r\n{GOOD}\n{GOOD}"));
    assert_eq!(diagnostics[0]["relatedInformation"][0]["location"]["range"]["start"]["line"], 1);
}

#[test]
fn only_files_that_are_meant_for_levels_must_hold_one() {
    let folder = TestFolder::with("sokotool.toml", "include = ['*.map']\nexclude = ['drafts']");
    let folder = folder.and("Token.sol", "").and("lost.sol", "");
    let mut editor = Editor::start(folder, json!({}));
    for (name, text, expected) in [
        ("notes.txt", "words", &[][..]),
        ("package.json", "{\"name\": ", &[]),
        ("notes.txt", "# ****** #\n# ****** #\n#        #\n##########\n", &[]),
        ("notes.txt", CORNERED, &["corner-deadlock"]),
        ("a.xsb", "words", &["no-levels"]),
        ("a.map", "words", &["no-levels"]),
        ("Token.sol", "contract Token {}\n", &[]),
        ("lost.sol", "rRR\n", &["orphan-solution"]),
        ("drafts/a.xsb", CORNERED, &[]),
    ] {
        assert_eq!(rules(&editor.set(name, text)), expected, "{name}");
    }
}

#[test]
fn a_change_to_the_config_is_noticed_without_being_told() {
    let mut editor = Editor::new();
    assert_eq!(editor.set("a.xsb", GOOD), [] as [Value; 0]);
    for (config, expected) in [("max-width = 3", "`max-width` is 3"), ("max-widht = 30", "did you mean `max-width`?")] {
        // Renamed into place, so that it is never seen half written.
        std::fs::write(editor.folder.path("new"), config).unwrap();
        std::fs::rename(editor.folder.path("new"), editor.folder.path("sokotool.toml")).unwrap();
        let message = editor.diagnostics("a.xsb")[0]["message"].to_string();
        assert!(message.contains(expected), "{message}");
    }
    assert_eq!(editor.set("package.json", "{}"), [] as [Value; 0]);
    assert_eq!(editor.set("sokotool.toml", "\nmax-widht = 3")[0]["range"]["start"]["line"], 1);
}

#[test]
fn a_side_file_is_checked_with_the_editors_text_of_both_files() {
    let mut editor = Editor::start(TestFolder::with("a.xsb", GOOD).and("a.sol", "rRl\n"), json!({}));
    let at_board = editor.set("a.xsb", GOOD);
    assert_eq!(rules(&at_board), ["invalid-solution"]);
    assert_eq!(at_board[0]["relatedInformation"][0]["location"]["uri"], editor.uri("a.sol"));
    assert_eq!(editor.set("a.sol", "rRR\n"), [] as [Value; 0]);
    assert_eq!(editor.diagnostics("a.xsb"), [] as [Value; 0]);
    editor.set("a.xsb", "#######\n#@ $. #\n#######\n");
    assert_eq!(rules(&editor.diagnostics("a.sol")), ["invalid-solution"]);
}

#[test]
fn one_finding_or_all_are_fixed_or_suppressed() {
    let mut editor = Editor::new();
    let text = format!("{GOOD}Solution: RrR\n\n######\n#@ $.#\n######\nSolution: Rr\n").replace('\n', "\r\n");
    editor.set("a.xsb", &text);
    let mut after = |title| {
        let action = editor.action("a.xsb", (3, 10), title);
        editor.edited("a.xsb", &action["edit"])
    };
    assert_eq!(after("Fix move-case"), text.replace("RrR", "rRR"));
    assert_eq!(after("Fix all that can be fixed safely"), text.replace("RrR", "rRR").replace(": Rr", ": rR"));
    let suppressed = [after("Suppress move-case for level 1"), after("Suppress move-case for this file")];
    assert_eq!(suppressed.map(|text| editor.set("a.xsb", &text).len()), [1, 0]);
}

#[test]
fn formatting_is_that_of_fmt_and_leaves_side_files_and_half_typed_text_alone() {
    let untidy = "\n\n  #######\n  #@ $ .#\n  #######";
    let mut editor = Editor::start(TestFolder::with("a.xsb", untidy).and("a.sol", "rRR\n"), json!({}));
    editor.set("a.xsb", untidy);
    let edits = editor.ask("formatting", "a.xsb", (0, 0));
    assert_eq!(editor.with_edits("a.xsb", &edits), GOOD);
    editor.set("a.xsb", &format!("{GOOD}\n\n"));
    let edits = editor.ask("formatting", "a.xsb", (0, 0));
    assert_eq!(editor.with_edits("a.xsb", &edits), GOOD);
    editor.set("a.xsb", &untidy.replace('$', "%"));
    assert_eq!(editor.ask("formatting", "a.xsb", (0, 0)), Value::Null);
    assert!(editor.next("window/showMessage")["message"].to_string().contains("level 1 could not be read"));
}

#[test]
fn a_file_that_only_seems_to_hold_levels_is_not_formatted() {
    let mut editor = Editor::new();
    editor.set("README.txt", &format!("How to play\n\nPush right\n{GOOD}"));
    assert_eq!(editor.ask("formatting", "README.txt", (0, 0)), Value::Null);
}

#[test]
fn a_suppression_leaves_the_solutions_of_a_side_file_there() {
    let pack = json!({"version": 1, "levels": [{"rows": GOOD.lines().collect::<Vec<_>>()}]}).to_string();
    let mut editor = Editor::start(TestFolder::with("a.sok.json", &pack).and("a.sol", "rrr\nRRr"), json!({}));
    let finding = editor.set("a.sok.json", &pack).remove(0);
    let place = (0, finding["range"]["start"]["character"].as_u64().unwrap() as u32);
    let title = format!("Suppress {} for level 1", finding["code"].as_str().unwrap());
    let action = editor.action("a.sok.json", place, &title);
    let new = editor.edited("a.sok.json", &action["edit"]);
    assert!(new.contains("sokotool: ignore[") && !new.contains("moves"), "{new}");
}

#[test]
fn levels_are_symbols_and_folds() {
    let mut editor = Editor::new();
    editor.set("a.xsb", &format!("; One\n{GOOD}Solution: rRR\n\n{CORNERED}"));
    let names: Vec<_> = editor.ask("documentSymbol", "a.xsb", (0, 0)).as_array().unwrap().clone();
    assert_eq!(names.iter().map(|symbol| &symbol["name"]).collect::<Vec<_>>(), ["One", "Level 2"]);
    let folds = editor.ask("foldingRange", "a.xsb", (0, 0));
    assert_eq!(folds, json!([{"startLine": 0, "endLine": 4}, {"startLine": 6, "endLine": 9}]));
}

#[test]
fn a_hover_shows_the_board_after_a_step_or_explains_a_rule() {
    let mut editor = Editor::new();
    editor.set("a.xsb", &format!("{GOOD}Solution: r2Ru\n; sokotool: ignore[invalid-solution]\n"));
    let mut hover = |place| editor.ask("hover", "a.xsb", place)["contents"]["value"].as_str().map(str::to_owned);
    let board = |row| format!("\n\n```sokoban\n#######\n{row}\n#######\n```");
    assert_eq!(hover((3, 10)), Some(format!("After step 1 of 4: 0 pushes, 0 of 1 box on goals{}", board("# @$ .#"))));
    assert_eq!(hover((3, 11)), Some(format!("After step 3 of 4: 2 pushes, 1 of 1 box on goals{}", board("#   @*#"))));
    assert!(hover((3, 13)).unwrap().starts_with("Before step 4, where the step goes into a wall"));
    assert!(hover((4, 22)).unwrap().starts_with("**invalid-solution**"));
    assert_eq!(hover((1, 1)), None);
}

#[test]
fn a_solution_is_inserted_and_then_shortened() {
    let long = format!("{GOOD}\nSolution 5/2\nrlrRR\n");
    for (text, title) in [(GOOD, "Solve level 1"), (&long, "Optimize the moves of level 1")] {
        let mut editor = Editor::new();
        editor.set("a.xsb", text);
        let command = editor.action("a.xsb", (1, 1), title)["command"].take();
        editor.request("workspace/executeCommand", command);
        let edit = editor.next("workspace/applyEdit")["edit"].take();
        assert_eq!(editor.edited("a.xsb", &edit), format!("{text}\nSolution 3/2\nrRR\n"));
    }
}

#[test]
fn an_endless_search_blocks_nothing_and_is_cancelled_in_three_ways() {
    let mut editor = Editor::start(TestFolder::with("sokotool.toml", "[solve]\ntime-limit = 1e9"), json!({}));
    editor.set("a.xsb", HALL);
    let optimize =
        json!({"command": "sokotool.optimizeMoves", "arguments": [editor.uri("a.xsb"), 1], "workDoneToken": "t"});
    for way in ["request", "progress", "action"] {
        let id = editor.begin("workspace/executeCommand", optimize.clone());
        assert_eq!(editor.next("$/progress")["value"]["cancellable"], true);
        let stop = editor.action("a.xsb", (1, 1), "Stop the search for level 1")["command"].take();
        match way {
            "request" => editor.notify("$/cancelRequest", json!({"id": id})),
            "progress" => editor.notify("window/workDoneProgress/cancel", json!({"token": "t"})),
            _ => drop(editor.request("workspace/executeCommand", stop)),
        }
        assert_eq!(editor.response(id)["error"]["code"], -32800, "{way}");
        assert_eq!(editor.next("$/progress")["value"]["kind"], "end");
    }
}

#[test]
fn a_change_may_be_of_a_range() {
    let mut editor = Editor::new();
    editor.set("a.xsb", GOOD);
    let range = json!({"start": {"line": 1, "character": 3}, "end": {"line": 1, "character": 4}});
    let file = json!({"uri": editor.uri("a.xsb"), "version": 99});
    editor.notify(
        "textDocument/didChange",
        json!({"textDocument": file, "contentChanges": [{"range": range, "text": " "}]}),
    );
    assert_eq!(rules(&editor.diagnostics("a.xsb")), ["no-boxes"]);
}

#[test]
fn no_half_typed_text_ends_the_server() {
    let mut editor = Editor::start(TestFolder::with("starter.sok", STARTER), json!({}));
    for ending in ["sok", "slc", "sok.json", "sok.toml", "jsonl", "csv"] {
        let name = format!("a.{ending}");
        editor.folder.expect(&format!("convert starter.sok -l 1-2 --allow-loss -o {name}"), 0);
        let whole = editor.folder.text(&name).replacen('$', "é", 1);
        for (cut, _) in whole.char_indices().step_by(17) {
            let text = &whole[..cut];
            let end = (text.matches('\n').count() as u32, (cut % 12) as u32);
            let starts = editor.set(&name, text).into_iter().map(|found| found["range"]["start"].clone());
            let starts =
                starts.map(|start| [&start["line"], &start["character"]].map(|at| at.as_u64().unwrap() as u32));
            for place in starts.map(Into::into).chain([end]) {
                for method in ["hover", "codeAction", "documentSymbol", "foldingRange", "formatting"] {
                    editor.ask(method, &name, place);
                }
            }
        }
    }
    editor.request("shutdown", Value::Null);
    assert_eq!(editor.exit(), Some(0));
}

#[test]
fn no_bad_message_ends_the_server() {
    let mut editor = Editor::new();
    for bytes in
        [&b"Content-Length: 3\r\n\r\n{x\xFF"[..], b"Content-Length: 99999999999999\r\n\r\n{}", b"Content-Length: x\n\n"]
    {
        editor.send_bytes(bytes);
        assert_eq!(editor.wait_for(|message| message.get("id") == Some(&Value::Null))["error"]["code"], -32700);
    }
    let solve = json!({"command": "sokotool.solve", "arguments": [editor.uri("a.xsb"), 7]});
    for (method, params, code) in [
        ("no/such", json!({}), -32601),
        ("textDocument/hover", json!([1]), -32602),
        ("workspace/executeCommand", solve, -32602),
        ("initialize", json!({}), -32600),
    ] {
        assert_eq!(editor.request(method, params)["error"]["code"], code, "{method}");
    }
    editor.notify("textDocument/didOpen", json!(5));
    assert_eq!(rules(&editor.set("a.xsb", CORNERED)), ["corner-deadlock"]);
    assert_eq!(editor.exit(), Some(1));
}
