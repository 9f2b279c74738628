use crate::format::Document;
use crate::level::{FaultKind, Stray};
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "stray-rows",
    severity: Some(Severity::Warning),
    summary: "Rows belong to no board",
    explanation: "A board has at least three rows, so one or two rows by themselves are read as a note. Most often \
        a blank line has slipped into a level. If the rows are meant as a note, put `;` before them. The rule also \
        finds a board in other symbols or among other text, and a level inside a comment block whose first line \
        reads like a one-line key. A file with such rows is never rewritten.",
    example: Example::of("#####\n#@$.#\n#####\n\n######\n#@$ .#\n"),
    checks: &[Check::File(check)],
};

fn check(document: &Document, out: &mut Vec<Problem>) {
    // In a file without a level, `no-levels` reports the rows.
    let is_reported = document.is_empty() && !document.may_be_empty;
    for fault in &document.header.faults {
        let (message, help) = match fault.kind {
            FaultKind::Stray(Stray::Rows | Stray::OtherSymbols | Stray::AmongText) if is_reported => continue,
            FaultKind::Stray(Stray::Rows) => (
                "these rows belong to no board, and were read as a note",
                "a board has at least three rows, with no blank line between them; \
                 if these are a note, put `;` before them",
            ),
            FaultKind::Stray(Stray::OtherSymbols) => (
                "this looks like a board in other symbols, and was read as a note",
                "name its symbols with `--legend` or, if it is a note, put `;` before its lines",
            ),
            FaultKind::Stray(Stray::AmongText) => (
                "this looks like a board with other text on its lines, and was read as a note",
                "leave each row alone on its line; for a board in source code, pass `--legend xsb`",
            ),
            FaultKind::Stray(Stray::InCommentBlock) => (
                "this line opens a comment block, and a level inside it was read as a note",
                "put `Comment-End:` after this line or, if the block is meant, put `Comment:` on a line of its own",
            ),
            _ => continue,
        };
        out.push(Problem::new(fault.span, message).help(help));
    }
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["#####\n#@$.#\n#####\n\n########\n", "#####\n#@$.#\n#####\n\n; #@$.#\n"]);
    super::assert_fires(&RULE, &["#####\n#@$.#\n#####\n\n#@$.#\n", "Comment: hi\n\n5#|#@$.#|5#\nComment-End:"]);
}
