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

/// A pack in JSON. With `bare`, levels have only what SLC holds.
fn packs(bare: bool) -> impl Strategy<Value = Value> {
    let name = || prop::option::of(awkward());
    let list = |title: &'static str| {
        prop::collection::vec(
            ("[lurdLURD]{1,90}", notes())
                .prop_map(move |(moves, notes)| json!({"title": title, "moves": moves, "notes": notes})),
            0..2,
        )
    };
    let level = (boards(), name(), name(), notes(), name(), list("Solution"), list("Snapshot")).prop_map(move |(board, title, author, notes, date, solutions, snapshots)| {
        let rows = Vec::from_iter(board.lines());
        let properties = date.map_or(json!({}), |date| json!({"Date": date}));
        match bare {
            true => json!({"rows": rows, "title": title.unwrap_or("1".to_owned()), "author": author}),
            false => json!({"rows": rows, "title": title, "author": author, "notes": notes, "properties": properties, "solutions": solutions, "snapshots": snapshots}),
        }
    });
    (name(), name(), notes(), prop::collection::vec(level, 1..4)).prop_map(|(title, author, notes, levels)| json!({"version": 1, "title": title, "author": author, "notes": notes, "levels": levels}))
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
    fn a_pack_reads_back_the_same_and_formats_once(pack in packs(false), format in prop::sample::select(&[Format::Xsb, Format::Sok, Format::Json, Format::Toml])) {
        assert_round_trip(&pack, format)?;
    }

    #[test]
    fn so_does_what_slc_can_hold(pack in packs(true)) {
        assert_round_trip(&pack, Format::Slc)?;
    }
}
