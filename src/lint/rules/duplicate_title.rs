use std::collections::HashMap;

use crate::format::Document;
use crate::level::Level;
use crate::lint::comparison::{Comparison, ComparisonScope, Key};
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Checked, Problem, RelatedPlace, Settings};
use crate::source::LineColumn;
use crate::wording::shortened;

pub(in crate::lint) static RULE: Definition = Definition {
    name: "duplicate-title",
    severity: None,
    summary: "Two levels of one file have the same title",
    explanation: "Games often keep progress by title, and `--level` cannot tell such levels apart.",
    example: Example::of("; One\n#####\n#@$.#\n#####\n\n; One\n#######\n#@ $ .#\n#######\n"),
    checks: &[Check::Compare(ComparisonScope::File, Key::Title, || Box::<Titles>::default())],
};

/// Each title so far, with the number and place of the first level that had it.
#[derive(Default)]
struct Titles(HashMap<Box<str>, (usize, LineColumn)>);

impl Comparison for Titles {
    fn compare(&mut self, document: &Document, level: &mut Checked, _: &Settings) -> Option<Problem> {
        let &mut (first, place) = self.0.entry(level.title.clone()?).or_insert((level.number, level.place));
        (first != level.number).then(|| {
            let path = document.name().to_owned();
            let first = RelatedPlace { path, level: first, place, message: "first used here".to_owned() };
            problem(&level.reread(document), first)
        })
    }
}

fn problem(level: &Level, first: RelatedPlace) -> Problem {
    let message =
        format!("level {} has the title \"{}\" too", first.level, shortened(level.title().unwrap_or_default(), 60));
    let problem =
        Problem::new(level.title_span.unwrap_or(level.parsed.map.top()), message).help("rename one of the two");
    Problem { related: vec![first], ..problem }
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(
        &RULE,
        &[
            "; 1\n#####\n#@$.#\n#####\n\n; 2\n#######\n#@ $ .#\n#######\n",
            "#####\n#@$.#\n#####\n\n#######\n#@ $ .#\n#######\n",
        ],
    );
    super::assert_fires(&RULE, &["; 1\n#####\n#@$.#\n#####\n\n; 1\n#######\n#@ $ .#\n#######\n"]);
}
