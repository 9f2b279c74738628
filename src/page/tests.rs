use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::*;

const PACK: &str = "; One\n#######\n#@ $ .#\n#######\n\n; Two\n#####\n#@$ #\n#####\n";

pub(super) fn try_ask(backend: &mut Backend, request: &Value) -> Result<Value, String> {
    let answer: Value = serde_json::from_str(&backend.answer(&request.to_string())).unwrap();
    match answer["error"].as_str() {
        Some(error) => Err(error.to_owned()),
        None => {
            assert_eq!(answer["type"], request["type"]);
            Ok(answer["value"].clone())
        }
    }
}

pub(super) fn ask(backend: &mut Backend, request: &Value) -> Value {
    try_ask(backend, request).unwrap()
}

pub(super) fn opened(text: &str) -> (Backend, Value) {
    let mut backend = Backend::default();
    let source = json!({"kind": "file", "name": "a.xsb", "bytes": STANDARD.encode(text), "keepsEdits": false});
    let id = ask(&mut backend, &json!({"type": "open", "source": source}))["pack"]["id"].clone();
    (backend, id)
}

pub(super) fn edit(pack: &Value, level: usize, revision: u32, change: &Value) -> Value {
    json!({"type": "edit", "pack": pack, "level": level, "revision": revision, "amends": false, "change": change})
}

#[test]
fn an_undone_trip_leaves_a_trail_back_to_its_start() {
    let (mut backend, pack) = opened(PACK);
    let started = ask(&mut backend, &json!({"type": "start", "pack": pack, "level": 0, "mode": {"kind": "play"}}));
    let mut act = |action| ask(&mut backend, &json!({"type": "act", "game": started["game"]["id"], "action": action}));
    let won = act(json!({"kind": "push", "from": {"row": 1, "column": 3}, "to": {"row": 1, "column": 5}}));
    assert_eq!(won["win"]["lurd"], "rRR");
    assert_eq!(won["best"][0]["moves"], 3);
    let undone = act(json!({"kind": "undo"}));
    assert_eq!(undone["trail"][0]["movedBox"], json!([{"row": 1, "column": 5}, {"row": 1, "column": 4}]));
    assert_eq!(undone["trail"][2]["to"], started["game"]["player"]);
}

#[test]
fn a_change_from_a_stale_tab_is_refused() {
    let (mut backend, pack) = opened(PACK);
    let delete = edit(&pack, 0, 0, &json!({"kind": "duplicateLevel"}));
    ask(&mut backend, &delete);
    assert!(try_ask(&mut backend, &delete).unwrap_err().contains("changed elsewhere"));
}

#[test]
fn a_backup_brings_back_levels_that_no_file_can_hold() {
    let (mut backend, pack) = opened(PACK);
    let erase = json!({"kind": "clear", "selection": {"corner": {"row": 1, "column": 0}, "width": 9, "height": 2}});
    ask(&mut backend, &edit(&pack, 1, 0, &erase));
    ask(&mut backend, &edit(&pack, 0, 1, &json!({"kind": "addLevel"})));
    ask(
        &mut backend,
        &edit(&pack, 1, 2, &json!({"kind": "paint", "brush": "player", "stroke": [{"row": 0, "column": 0}]})),
    );
    let backup = ask(&mut backend, &json!({"type": "backup", "pack": pack}));
    let stored: Value = serde_json::from_str(include_str!("../../tests/released/page-backup-1.json")).unwrap();
    for backup in [backup, stored] {
        let mut later = Backend::default();
        let info = ask(&mut later, &json!({"type": "open", "source": {"kind": "backup", "backup": backup}}));
        assert_eq!(info["pack"]["isChanged"], true);
        let levels = ask(&mut later, &json!({"type": "levels", "pack": info["pack"]["id"], "first": 0, "count": 9}));
        assert_eq!(levels[1]["rows"], json!(["@"]));
        assert_eq!((&levels[2]["title"], &levels[2]["rows"]), (&json!("Two"), &json!(["#####"])));
    }
}

#[test]
fn a_title_cannot_lead_an_export_out_of_its_folder() {
    let (mut backend, pack) = opened("; ../../etc/<b>\n#####\n#@$.#\n#####\n");
    let scope = json!({"level": 0, "withSolutions": true});
    let file = ask(&mut backend, &json!({"type": "export", "pack": pack, "scope": scope, "format": {"kind": "slc"}}));
    assert_eq!(file["name"], "a-1-etc-b.slc");
}

#[test]
fn a_contact_sheet_numbers_its_levels() {
    let (mut backend, pack) = opened(PACK);
    let mut sheet = |kind: &str| {
        let scope = json!({"level": null, "withSolutions": true});
        let file =
            ask(&mut backend, &json!({"type": "export", "pack": pack, "scope": scope, "format": {"kind": kind}}));
        STANDARD.decode(file["bytes"].as_str().unwrap()).unwrap()
    };
    assert!(String::from_utf8(sheet("svg")).unwrap().contains(">2. Two</text>"));
    #[cfg(feature = "raster")]
    assert!(sheet("png").starts_with(b"\x89PNG"));
}

#[test]
fn numbers_out_of_range_get_a_refusal_or_an_empty_answer() {
    let (mut backend, pack) = opened(PACK);
    ask(&mut backend, &json!({"type": "start", "pack": pack, "level": 0, "mode": {"kind": "test"}}));
    for far in [i32::MIN, -1, 1000, i32::MAX] {
        let point = json!({"row": far, "column": far});
        let selection = json!({"corner": point, "width": u16::MAX, "height": 1});
        let turned = json!({"mirrors": true, "turns": 255});
        let moved = json!({
            "kind": "moveSelection", "selection": selection, "to": point, "orientation": turned, "copies": true,
        });
        let requests = [
            json!({"type": "act", "game": 1, "action": {"kind": "walk", "to": point}}),
            json!({"type": "act", "game": 1, "action": {"kind": "push", "from": {"row": 1, "column": 3}, "to": point}}),
            json!({"type": "targets", "game": 1, "from": point}),
            json!({"type": "levels", "pack": pack, "first": usize::MAX, "count": usize::MAX}),
            json!({"type": "editorState", "pack": pack, "level": usize::MAX}),
            json!({"type": "copy", "pack": pack, "level": 0, "selection": selection}),
            edit(&pack, 0, 0, &moved),
        ];
        for request in requests {
            let answer = try_ask(&mut backend, &request);
            assert!(
                answer.as_ref().map_or(true, |value| value["refusal"].is_string() || *value == json!([])),
                "{answer:?}"
            );
        }
    }
    assert!(backend.answer("{").contains("not understood"));
}

#[test]
fn a_search_gives_a_hint_or_the_way_back() {
    let result = |taken: &str| {
        let rows = ["#######", "#     #", "#@ $ .#", "#     #", "#######"];
        let task = json!({"rows": rows, "taken": taken, "known": [], "isLong": false});
        serde_json::from_str::<Value>(&search(&task.to_string(), &crate::Search::default())).unwrap()
    };
    assert_eq!(result("")["direction"], "right");
    assert_eq!(result("urrDl"), json!({"kind": "lost", "stepsBack": 2, "isProved": true}));
}

#[test]
fn a_pack_that_a_typo_makes_look_foreign_comes_back_to_be_mended() {
    let whole = &json!({"version": 1, "levels": [{"rows": ["#####", "#@$.#", "#####"]}]}).to_string();
    let mut backend = Backend::default();
    let source = json!({"kind": "file", "name": "a.json", "bytes": STANDARD.encode(whole), "keepsEdits": false});
    let pack = ask(&mut backend, &json!({"type": "open", "source": source}))["pack"]["id"].clone();
    let typed = |text: &str| edit(&pack, 0, 0, &json!({"kind": "setText", "text": text}));
    ask(&mut backend, &typed(&whole.replace("levels", "levls")));
    let backup = ask(&mut backend, &json!({"type": "backup", "pack": pack}));
    let mut later = Backend::default();
    ask(&mut later, &json!({"type": "open", "source": {"kind": "backup", "backup": backup}}));
    assert_eq!(ask(&mut later, &typed(whole))["boxes"], 1);
}

#[test]
fn a_short_text_that_expands_without_measure_is_refused() {
    let text = "1000#|#@$.995-#|997(#998-#|)1000#\n\n".repeat(9);
    let refusal = try_ask(&mut Backend::default(), &json!({"type": "open", "source": {"kind": "text", "text": text}}));
    assert!(refusal.unwrap_err().contains("8 million"));
}
