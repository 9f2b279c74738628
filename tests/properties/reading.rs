use proptest::prelude::*;
use sokotool::{Document, Format, Pack, Rule, Settings, Severity};

use crate::seeded;

const SAMPLE: &str = "Collection: é\n\n\
    ; One\n######\n#@ $.#\n######\nComment:\nx\nComment-End:\n; sokotool: ignore[no-boxes]\n\nSolution 2/1\nrR\n\n\
    Two\n\n5#|#@$.#|5#\n";

/// A good file in some format, with some parts replaced by characters that are syntax in one of the formats.
fn damaged_files() -> impl Strategy<Value = String> {
    let fragments = [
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
    let replacement = (any::<prop::sample::Index>(), 0..6_usize, prop::sample::select(fragments.to_vec()));
    (formats, prop::collection::vec(replacement, 0..8)).prop_map(|(format, replacements)| {
        let write = |text| Pack::try_from(&Document::parse("a.sok", text)).unwrap().write(format);
        let good = write(SAMPLE).or_else(|_| write("; é\n5#|#@$.#|5#\n\n5#|#.$@#|5#")).unwrap();
        let mut text: Vec<char> = good.chars().collect();
        for (at, length, fragment) in replacements {
            let at = at.index(text.len());
            text.splice(at..(at + length).min(text.len()), fragment.chars());
        }
        text.into_iter().collect()
    })
}

fn non_ascii_bytes() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(128..=255_u8, 0..12)
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn findings_in_any_text_lie_within_it(
        text in prop_oneof![4 => damaged_files(), 1 => "[#@$.*+ \n\r|2(;a:-]{0,80}"],
    ) {
        let document = Document::parse("a", &*text);
        let mut settings = Settings::default();
        Rule::all().for_each(|rule| settings.set(rule, Some(Severity::Error)));
        let unified = text.replace("\r\n", "\n");
        let lines: Vec<&str> = unified.split(['\n', '\r']).collect();
        let findings = sokotool::check(&document, &settings);
        prop_assert!(!document.is_empty() || !findings.is_empty() || text.contains("ignore-file"));
        for place in findings.iter().map(|finding| finding.location(&document)) {
            prop_assert!((place.line, place.column) <= (place.end_line, place.end_column));
            let last_line = lines.get(place.end_line - 1);
            prop_assert!(last_line.is_some_and(|line| place.end_column <= line.chars().count() + 1), "{place:?}");
        }
        if let Ok(written) = Pack::try_from(&document).and_then(|pack| pack.write(Format::Sok)) {
            prop_assert_eq!(Document::parse("a", written).len(), document.len());
        }
    }

    #[test]
    fn a_board_survives_any_bytes_around_it(before in non_ascii_bytes(), after in non_ascii_bytes()) {
        let bytes = [b"; ", &before[..], b"\n#####\n#@$.#\n#####\n; ", &after[..]].concat();
        let document = Document::parse("a.xsb", bytes);
        let boards: Vec<String> = document.levels().map(|level| level.board().to_string()).collect();
        prop_assert_eq!(boards, ["#####\n#@$.#\n#####"]);
    }
}
