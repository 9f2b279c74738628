use proptest::prelude::*;
use sokotool::{Document, Format, Pack, Rule, Settings, Severity};

use crate::seeded;

const SAMPLE: &str = "Collection: é\n\n; One\n######\n#@ $.#\n######\nComment:\nx\nComment-End:\n; sokotool: ignore[no-boxes]\n\nSolution 2/1\nrR\n\nTwo\n\n5#|#@$.#|5#\n";

/// A good file in some format, with some stretches replaced by things that mean something somewhere.
fn damaged_files() -> impl Strategy<Value = String> {
    let scraps = [
        "",
        "\n",
        "\r",
        "\n\n",
        "#",
        "*",
        " ",
        "\t",
        "-",
        "|",
        "9",
        "(",
        ")",
        "é",
        "＃",
        "\u{a0}",
        "\u{feff}",
        "\"",
        "'",
        "\\",
        "\\u00e9",
        "<",
        "&",
        "&#35;",
        "<!--",
        "[",
        "]",
        "{",
        ";",
        ">",
        ":",
        "Title: t",
        "Comment:",
        "\u{1a}",
        "r",
        "W",
        "ignore-file[x]",
    ];
    let formats = prop::sample::select(&[Format::Xsb, Format::Sok, Format::Slc, Format::Json, Format::Toml]);
    (
        formats,
        prop::collection::vec((any::<prop::sample::Index>(), 0..6_usize, prop::sample::select(scraps.to_vec())), 0..8),
    )
        .prop_map(|(format, damage)| {
            let write = |text| Pack::try_from(&Document::parse("a.sok", text)).unwrap().write(format);
            let mut text =
                Vec::from_iter(write(SAMPLE).or_else(|_| write("; é\n5#|#@$.#|5#\n\n5#|#.$@#|5#")).unwrap().chars());
            for (at, length, scrap) in damage {
                let at = at.index(text.len());
                text.splice(at..(at + length).min(text.len()), scrap.chars());
            }
            String::from_iter(text)
        })
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn findings_in_any_text_lie_within_it(text in prop_oneof![4 => damaged_files(), 1 => "[#@$.*+ \n\r|2(;a:-]{0,80}"]) {
        let (document, mut settings) = (Document::parse("a", &*text), Settings::default());
        Rule::all().for_each(|rule| settings.set(rule, Some(Severity::Error)));
        let unified = text.replace("\r\n", "\n");
        let lines = Vec::from_iter(unified.split(['\n', '\r']));
        let findings = sokotool::check(&document, &settings);
        prop_assert!(!document.is_empty() || !findings.is_empty() || text.contains("ignore-file"));
        for place in findings.iter().map(|finding| finding.location(&document)) {
            prop_assert!((place.line, place.column) <= (place.end_line, place.end_column));
            prop_assert!(lines.get(place.end_line - 1).is_some_and(|line| place.end_column <= line.chars().count() + 1), "{place:?}");
        }
        if let Ok(written) = Pack::try_from(&document).and_then(|pack| pack.write(Format::Sok)) {
            prop_assert_eq!(Document::parse("a", written).len(), document.len());
        }
    }

    #[test]
    fn a_board_survives_any_bytes_around_it(before in prop::collection::vec(128..=255_u8, 0..12), after in prop::collection::vec(128..=255_u8, 0..12)) {
        let document = Document::parse("a.xsb", [b"; ", &before[..], b"\n#####\n#@$.#\n#####\n; ", &after[..]].concat());
        prop_assert_eq!(Vec::from_iter(document.levels().map(|level| level.board().to_string())), ["#####\n#@$.#\n#####"]);
    }
}
