use crate::level::{Fault, FaultKind};
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "malformed-file",
    severity: Some(Severity::Error),
    summary: "The XML, JSON, CSV, TOML or run-length syntax is broken",
    explanation: "Whatever can still be read is checked: the other levels of a text pack, and the levels of an \
        SLC, JSON or TOML file before the fault. In JSON, a comment, a comma before a closing bracket or a comma \
        missing at the end of a line is reported and hides no level.\n\n\
        In SLC, rows outside `<L>` and `<Description>` are a fault too, and so is anything but a comment after the \
        end of the document.\n\n\
        Among records, one that is broken or has no board is reported and hides no other. In a Tiled map, a layer \
        that cannot be decoded is a fault, and so are tiles that cannot share a cell.",
    example: Example::of("5#|#@2($.#|5#\n"),
    checks: &[Check::Faults(check)],
};

fn check(faults: &[Fault], out: &mut Vec<Problem>) {
    for fault in faults {
        if let FaultKind::Malformed { message, help } = &fault.kind {
            out.push(Problem::new(fault.span, message).label("here").help(help));
        }
    }
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["7#|#@2(-)$.#|7#"]);
    super::assert_fires(&RULE, &["5#|#@0$.#|5#", "5#|#@$).#|5#"]);
}
