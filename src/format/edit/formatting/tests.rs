//! Formatting on packs that have been damaged at random.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::format::{Document, Format};
use crate::level::Pack;
use crate::lint::{Rule, Settings, check};

const PACK: &str = "; a banner\nCollection: Tiny\nAuthor: Me\n\n; about one\nOne\n\n\
    #######\n#@ $ .#\n#######\nDate: 2020\n\
    a note\n\nSolution 3/2\nrRR\na move note\n\n; Two\n######\n#$ @.#\n######\nComment:\nold\nComment-End:\n\n\
    ######\n#.$ @#\n######\nTitle: Three\n\nSolution\nlLl\n\n\
    4\n#####\n#@$ #\n#####\n; sokotool: ignore[count-mismatch]\n";

const LINES: [&str; 36] = [
    "",
    "",
    "; remark",
    ";",
    ":: aside",
    "// aside",
    ";AUTHOR Ann",
    "; Date: 2020",
    "; a sentence that ends here.",
    "Plain",
    "12",
    "3 4",
    "Dull",
    "L1",
    "rR",
    "r\\",
    "Solution",
    "Solution:",
    "Solution: RR",
    "Solution: 2-1r3",
    "; Solution: RR",
    "Snapshot",
    "Title: Other",
    "Author: Other",
    "Collection: Other",
    "Key: value",
    "Comment:",
    "Comment-End:",
    "#####",
    "*****",
    "---",
    "#@$.#",
    "; sokotool: ignore[corner-deadlock]",
    "; sokotool: ignore-file[no-player]",
    "# remark",
    "<!-- remark -->",
];

#[derive(Clone, Debug)]
enum Damage {
    Insert(&'static str),
    Delete,
    MoveTo(Index),
}

fn damaged_packs() -> impl Strategy<Value = (&'static str, String)> {
    let names = select(&["a.xsb", "a.xsb", "a.sok", "a.sok", "a.sok.toml", "a.sok.json", "a.slc"]);
    let damage = prop_oneof![
        3 => select(&LINES).prop_map(Damage::Insert),
        1 => Just(Damage::Delete),
        1 => any::<Index>().prop_map(Damage::MoveTo),
    ];
    (names, prop::collection::vec((any::<Index>(), damage), 0..7)).prop_map(|(name, damages)| {
        let text = match Format::of_name(name).unwrap() {
            Format::Xsb | Format::Sok => PACK.to_owned(),
            format => {
                let pack = Pack::try_from(&Document::parse("a.sok", PACK)).unwrap();
                String::from_utf8(pack.into_bytes(crate::format::Target::plain(format)).unwrap().0).unwrap()
            }
        };
        let mut lines: Vec<&str> = text.lines().collect();
        for (at, damage) in damages {
            let at = at.index(lines.len());
            match damage {
                Damage::Insert(line) => lines.insert(at, line),
                Damage::Delete => drop(lines.remove(at)),
                Damage::MoveTo(to) => {
                    let line = lines.remove(at);
                    lines.insert(to.index(lines.len()), line);
                }
            }
        }
        (name, lines.join("\n"))
    })
}

fn findings(document: &Document) -> Vec<(Option<usize>, &'static str, String)> {
    let mut settings = Settings::default();
    // SLC gives an untitled level its number.
    let is_kept = |rule: &Rule| document.format != Format::Slc || rule.name() != "missing-title";
    Rule::all().filter(is_kept).for_each(|rule| settings.select(rule));
    let described = |finding: crate::Finding| (finding.level(), finding.rule().name(), finding.message().to_owned());
    let mut findings: Vec<_> = check(document, &settings).into_iter().map(described).collect();
    findings.sort();
    findings
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 6000,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn formatting_settles_and_keeps_every_finding((name, text) in damaged_packs()) {
        let old = Document::parse(name, &*text);
        let is_understood =
            !old.is_empty() && old.refuses_rewrite().is_none() && !old.levels().any(|level| level.is_misread());
        match old.formatted() {
            Ok(new) if is_understood => {
                let once = new.source().text();
                prop_assert_eq!(findings(&new), findings(&old), "\n{}\n=====\n{}", text, once);
                let again = new.formatted().unwrap();
                prop_assert_eq!(again.source().text(), once);
            }
            Err(refusal) if is_understood => {
                prop_assert!(matches!(refusal.0, crate::format::Refusal::Lossy(..)), "{}\n{}", refusal, text);
            }
            _ => {}
        }
    }
}
