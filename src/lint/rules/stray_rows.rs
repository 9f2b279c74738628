use crate::format::{Document, FaultKind};
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "stray-rows",
    severity: Some(Severity::Warning),
    summary: "Rows with a player or a box belong to no board",
    explanation: "A board has at least three rows, so one or two rows by themselves are read as a note. Most often a blank \
        line has slipped into a level. If the rows are meant as a note, put `;` before them. \
        The rule also finds a level inside a comment block whose first line reads like a one-line key.",
    example: Example::of("#####\n#@$.#\n#####\n\n######\n#@$ .#\n"),
    checks: &[Check::File(check)],
};

fn check(document: &Document, out: &mut Vec<Problem>) {
    let rows = document.head.faults.iter().filter(|fault| fault.kind == FaultKind::StrayRows && !document.is_empty());
    out.extend(rows.map(|fault| {
        Problem::new(fault.span, "these rows are too few to be a board, and were read as a note")
            .help("remove the blank line that cuts them off from their board, or put `;` before them")
    }));
    out.extend(document.head.faults.iter().filter(|fault| fault.kind == FaultKind::HiddenBoard).map(|fault| {
        Problem::new(fault.span, "this line opens a comment block, and a level inside it was read as a note")
            .help("put `Comment-End:` after this line or, if the block is meant, put `Comment:` on a line of its own")
    }));
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["#####\n#@$.#\n#####\n\n########\n", "#####\n#@$.#\n#####\n\n; #@$.#\n"]);
    super::assert_fires(&RULE, &["#####\n#@$.#\n#####\n\n#@$.#\n", "Comment: hi\n\n5#|#@$.#|5#\nComment-End:"]);
}
