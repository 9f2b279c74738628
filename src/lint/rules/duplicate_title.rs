use crate::level::Level;
use crate::lint::registry::{Definition, Example};
use crate::lint::{Problem, RelatedPlace};
use crate::wording::shortened;

pub(in crate::lint) static RULE: Definition = Definition {
    name: "duplicate-title",
    severity: None,
    summary: "Two levels of one file have the same title",
    explanation: "Games often keep progress by title, and `--level` cannot tell such levels apart.",
    example: Example::of("; One\n#####\n#@$.#\n#####\n\n; One\n#######\n#@ $ .#\n#######\n"),
    checks: &[],
};

pub(in crate::lint) fn problem(level: &Level, first: RelatedPlace) -> Problem {
    let message =
        format!("level {} has the title \"{}\" too", first.level, shortened(level.title().unwrap_or_default(), 60));
    let problem =
        Problem::new(level.title_span.unwrap_or(level.parsed.map.top()), message).help("rename one of the two");
    Problem { related: Some(first), ..problem }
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
