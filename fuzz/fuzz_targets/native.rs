//! Our own format in JSON and TOML. The reader takes a file a level at a time, so it is compared with
//! a parse of the whole.
#![no_main]

use libfuzzer_sys::fuzz_target;
use sokotool::Format;
use sokotool::fuzzing::{read_as, text};

/// The length of `levels`, or `None` if the syntax is broken.
fn count_levels(format: Format, text: &str) -> Option<usize> {
    if format == Format::Json {
        let root: serde_json::Value = serde_json::from_str(text).ok()?;
        return Some(root["levels"].as_array().map_or(0, Vec::len));
    }
    let root = toml::de::DeTable::parse(text).ok()?;
    let levels = root.get_ref().get("levels").and_then(|levels| levels.get_ref().as_array());
    Some(levels.map_or(0, |levels| levels.len()))
}

fn check(format: Format, bytes: &[u8]) {
    let document = read_as(format, bytes);
    let findings = sokotool_fuzz::check(&document);
    let text = text(&document);
    // The other parser knows no padding, CR line ends, byte-order marks between levels, or suppressions.
    if text.trim().is_empty() || text.contains(['\u{1A}', '\0', '\r', '\u{FEFF}']) || text.contains("ignore") {
        return;
    }
    let is_refused =
        findings.iter().any(|finding| ["malformed-file", "limit-exceeded"].contains(&finding.rule().name()));
    let Some(count) = count_levels(format, text) else {
        assert!(is_refused, "broken {format} drew no finding");
        return;
    };
    assert!(is_refused || document.len() == count, "{} of {count} levels were read", document.len());
    assert!(!findings.iter().any(|finding| finding.message().starts_with(&format!("the {format} is broken"))));
}

fuzz_target!(|bytes: &[u8]| {
    check(Format::Json, bytes);
    check(Format::Toml, bytes);
});
