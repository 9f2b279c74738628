//! What must hold for any document, however it was read.

use sokotool::{Document, Finding, Rule, Settings, Severity, fuzzing};

/// A legend with symbols of several digits.
pub const TILE_IDS: &str = "wall=98,99,floor=90,goal=103,box=7,player=53";

/// Reads and checks `bytes` as records: without options, with legends, and with the field `a.b`.
pub fn check_records(name: &str, bytes: &[u8]) {
    check(&Document::parse(name, bytes));
    for legend in ["gym", "reasoning-gym", TILE_IDS] {
        check(&fuzzing::read_with_legend(name, legend, bytes).expect("a valid legend"));
    }
    for legend in ["", "gym"] {
        check(&fuzzing::read_with_field(name, "a.b", legend, bytes));
    }
}

/// Checks `document` with every rule, and asserts that each finding lies within its file.
pub fn check(document: &Document) -> Vec<Finding> {
    let mut settings = Settings::default();
    Rule::all().for_each(|rule| settings.set(rule, Some(Severity::Error)));
    let findings = sokotool::check(document, &settings);
    for finding in &findings {
        let place = finding.location(document);
        let text = fuzzing::text_around(document, finding).replace("\r\n", "\n");
        let last_line = text.split(['\n', '\r']).nth(place.end_line - 1).expect("a finding ends on a line of its file");
        assert!((place.line, place.column) <= (place.end_line, place.end_column), "{place:?}");
        assert!(place.end_column <= last_line.chars().count() + 1, "{place:?}");
    }
    findings
}
