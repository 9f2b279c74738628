use std::path::Path;

use crate::format::Document;
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity};
use crate::source::{Span, lines};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "orphan-solution",
    severity: Some(Severity::Warning),
    summary: "A `.sol` or `.lurd` file has no one-level file beside it",
    explanation: "A solution in `name.sol` or `name.lurd` belongs to the level in `name.xsb`, or in another level \
        file of that name. When the level is renamed or deleted, the solution is no longer checked.",
    example: Example { name: "7.sol", ..Example::of("rRR\n") },
    checks: &[Check::Orphan(check)],
};

fn check(document: &Document) -> Problem {
    let text = document.source().text();
    let stem = Path::new(document.name()).file_stem().unwrap_or_default().to_string_lossy();
    Problem::new(
        Span::within(text, lines(text).next().unwrap_or(&text[..0])),
        "this solution belongs to no level, and was not checked",
    )
    .help(format!("put `{stem}.xsb` with exactly one level beside it, or rename or delete this file"))
}
