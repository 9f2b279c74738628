use crate::level::{Fault, FaultKind, MovesErrorKind};
use crate::limits::Limit;
use crate::lint::context::LevelContext;
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{PlayedList, Problem, Severity, malformed};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "limit-exceeded",
    severity: Some(Severity::Error),
    summary: "The input is past one of the fixed limits",
    explanation: "The limits are 1,024 cells a side for a board, 100 million steps for a move list, 1 billion \
        steps and cells of run-length expansion for a file, 20 million cells in the layers of a Tiled map, 64 \
        levels of nesting, and 1 GiB for a file. They lie far above any published level, and keep a slip in a count \
        from using up the memory.",
    example: Example::of("5000#|#@$.#|5#\n"),
    checks: &[Check::Faults(in_faults), Check::Moves(in_moves)],
};

fn in_faults(faults: &[Fault], out: &mut Vec<Problem>) {
    for fault in faults {
        let FaultKind::Limit(limit) = fault.kind else { continue };
        let help = match limit {
            Limit::FileBytes | Limit::FileExpansion => "split the pack into several files",
            Limit::BoardHeight => "if these are several levels, put a blank line between them",
            _ => "no real level comes near this limit: look for a count or a bracket that is wrong",
        };
        out.push(Problem::new(fault.span, limit.to_string()).help(help));
    }
}

fn in_moves(_: &LevelContext<'_>, played: &PlayedList<'_>) -> Option<Problem> {
    let error = played.steps.as_ref().err().filter(|error| matches!(error.cause, MovesErrorKind::Limit(_)))?;
    Some(malformed(played.list, error))
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["1024#|#@$.1019-#|1024#"]);
    super::assert_fires(&RULE, &["1025#|#@$.1020-#|1025#", "#####\n#@$.#\n#####\nSolution: 999(999(999(lr)))"]);
}
