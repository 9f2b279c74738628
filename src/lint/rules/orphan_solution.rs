use std::path::Path;

use crate::format::Document;
use crate::format::text::has_sections;
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity};
use crate::source::{Span, lines};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "orphan-solution",
    severity: Some(Severity::Warning),
    summary: "A solution in a `.sol` or `.lurd` file belongs to no level",
    explanation: "A solution in `name.sol` or `name.lurd` belongs to the level in `name.xsb`, or in another level \
        file of that name. When the level is renamed or deleted, the solution is no longer checked.\n\n\
        Beside a file of several levels, each solution stands under a `Level-Id:` line. The id changes with the \
        board, so the rule also reports the solutions of a level that was edited.",
    example: Example { name: "7.sol", ..Example::of("rRR\n") },
    checks: &[Check::Orphan(check), Check::File(check_sections)],
};

fn check(document: &Document) -> Problem {
    let text = document.source().text();
    let stem = Path::new(document.name()).file_stem().unwrap_or_default().to_string_lossy();
    let first_line = Span::within(text, lines(text).next().unwrap_or(&text[..0]));
    if has_sections(text) {
        let help =
            format!("put the level file `{stem}` beside it, and name that file or add it to `include` in the config");
        return Problem::new(first_line, "no level file was read for these solutions, and they were not checked")
            .help(help);
    }
    Problem::new(first_line, "this solution belongs to no level, and was not checked")
        .help(format!("put `{stem}.xsb` with exactly one level beside it, or rename or delete this file"))
}

fn check_sections(document: &Document, out: &mut Vec<Problem>) {
    let name = document.name();
    for section in document.orphan_sections() {
        let problem = match section.id {
            Some(id) => Problem::new(
                id,
                format!("no level that was read from {name} has this id, so its moves were not checked"),
            )
            .help(
                "the level was changed or deleted; give its new id, which `sokotool info` shows, or delete these lines",
            ),
            None => {
                let place = section.lists.first().map_or(section.extent, |list| list.extent);
                Problem::new(place, format!("this solution names no level of {name}, and was not checked"))
                    .help("put `Level-Id:` above it, with the id that `sokotool info` shows")
            }
        };
        out.push(problem);
    }
}
