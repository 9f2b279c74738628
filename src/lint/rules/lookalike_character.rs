use std::collections::{BTreeMap, BTreeSet};

use crate::level::{Fault, FaultKind};
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity, SnippetKind};
use crate::source::{Edit, Span};
use crate::wording::{counted, shown};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "lookalike-character",
    severity: Some(Severity::Warning),
    summary: "A no-break or full-width character was read as its plain twin",
    explanation: "Web pages and word processors put these in place of plain symbols. They look right, but most \
        games will not read the level. `--fix` replaces them.",
    example: Example::of("######\n#＠ $.#\n######\n"),
    checks: &[Check::Faults(check)],
};

fn check(faults: &[Fault], out: &mut Vec<Problem>) {
    let mut places: BTreeMap<(char, char), BTreeSet<Span>> = BTreeMap::new();
    for fault in faults {
        if let FaultKind::Lookalike { found, ascii } = fault.kind {
            places.entry((found, ascii)).or_default().insert(fault.span);
        }
    }
    for ((found, ascii), spans) in places {
        let plain = if ascii == ' ' { "a space".to_owned() } else { shown(ascii) };
        let label = if spans.len() == 1 {
            "here".to_owned()
        } else {
            format!("the first of {}", counted(spans.len(), "place"))
        };
        let problem = Problem::new(
            spans.first().copied().unwrap_or_default(),
            format!("{} only looks like {plain}", shown(found)),
        );
        let problem = problem.label(label).help(format!("write {plain}, since most games will not read this"));
        out.push(Problem {
            snippet_kind: SnippetKind::Board,
            ..problem.fix(spans.iter().map(|&span| Edit::new(span, ascii)))
        });
    }
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["; a\u{a0}title\n#####\n#@$.#\n#####\n"]);
    super::assert_fires(&RULE, &["######\n#@\u{a0}$.#\n######\n"]);
    super::assert_fires(&RULE, &["＃＃＃＃＃\n＃＠＄．＃\n＃＃＃＃＃\n"]);
}
