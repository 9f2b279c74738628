use proptest::prelude::*;
use serde_json::{Value, json};
use sokotool::{Document, Format, Pack};

use crate::model::boards;
use crate::seeded;

/// Lines that look like rows, moves, keys, comments or markup.
fn awkward() -> impl Strategy<Value = String> {
    let lines = [
        "Plain",
        "two words",
        "12",
        "#####",
        "#@$.#",
        "# #",
        "5#|#@$.#|5#",
        "***",
        "---",
        "rRR",
        "Dull",
        "Solution",
        "Solution: rR",
        "Title: Other",
        "Author: Other",
        "Key: value",
        "Comment:",
        "Comment-End:",
        "\\Comment:",
        "; remark",
        ";",
        "// remark",
        ":: banner",
        "'quoted'",
        "\"quoted\"",
        "> mail",
        "<L>#####</L>",
        "<?xml?>",
        "a & b -- c",
        "]]>",
        "{\"version\": 1}",
        "[[levels]]",
        "version = 1",
        "'''",
        "back\\slash",
        "dépôt 仓库",
    ];
    prop::sample::select(lines.to_vec()).prop_map(str::to_owned)
}

fn notes() -> impl Strategy<Value = Option<String>> {
    prop::option::of(prop::collection::vec(awkward(), 1..4).prop_map(|lines| lines.join("\n")))
}

fn names() -> impl Strategy<Value = Option<String>> {
    prop::option::of(awkward())
}

fn move_lists(title: &'static str) -> impl Strategy<Value = Vec<Value>> {
    let list = ("[lurdLURD]{1,90}", notes())
        .prop_map(move |(moves, notes)| json!({"title": title, "moves": moves, "notes": notes}));
    prop::collection::vec(list, 0..2)
}

fn full_levels() -> impl Strategy<Value = Value> {
    let parts = (boards(), names(), names(), notes(), names(), move_lists("Solution"), move_lists("Snapshot"));
    parts.prop_map(|(board, title, author, notes, date, solutions, snapshots)| {
        json!({
            "rows": board.lines().collect::<Vec<_>>(),
            "title": title,
            "author": author,
            "notes": notes,
            "properties": date.map_or(json!({}), |date| json!({"Date": date})),
            "solutions": solutions,
            "snapshots": snapshots,
        })
    })
}

/// Levels with only what SLC holds.
fn slc_levels() -> impl Strategy<Value = Value> {
    (boards(), names(), names()).prop_map(|(board, title, author)| {
        let rows: Vec<&str> = board.lines().collect();
        json!({"rows": rows, "title": title.unwrap_or("1".to_owned()), "author": author})
    })
}

/// A pack in JSON.
fn packs(levels: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
    (names(), names(), notes(), prop::collection::vec(levels, 1..4)).prop_map(|(title, author, notes, levels)| {
        json!({"version": 1, "title": title, "author": author, "notes": notes, "levels": levels})
    })
}

fn rewritten(text: &str, format: Format) -> Result<String, TestCaseError> {
    Pack::try_from(&Document::parse("a", text))
        .and_then(|pack| pack.write(format))
        .map_err(|error| TestCaseError::fail(format!("{error}\n{text}")))
}

fn assert_round_trip(pack: &Value, format: Format) -> Result<(), TestCaseError> {
    let written = rewritten(&pack.to_string(), format)?;
    prop_assert_eq!(rewritten(&written, Format::Json)?, rewritten(&pack.to_string(), Format::Json)?, "{}", written);
    prop_assert_eq!(rewritten(&written, format)?, written);
    Ok(())
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_pack_round_trips_and_writing_is_idempotent(
        pack in packs(full_levels()),
        format in prop::sample::select(&[Format::Xsb, Format::Sok, Format::Json, Format::Toml]),
    ) {
        assert_round_trip(&pack, format)?;
    }

    #[test]
    fn a_pack_that_slc_can_hold_round_trips(pack in packs(slc_levels())) {
        assert_round_trip(&pack, Format::Slc)?;
    }
}
