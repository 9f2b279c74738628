use crate::level::MovesErrorKind;
use crate::lint::context::LevelContext;
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{PlayedList, Problem, Severity};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "invalid-solution",
    severity: Some(Severity::Error),
    summary: "A stored solution is malformed, illegal or does not win",
    explanation: "A move list whose title or key contains \"solution\" must end with every box on a goal. Any \
        other list is a saved game, which need only be legal. Reverse-mode lists, which begin with `[`, are not \
        judged.",
    example: Example::of("#######\n#@ $ .#\n#######\n\nSolution\nrRuR\n"),
    checks: &[Check::Moves(check)],
};

fn check(_: &LevelContext<'_>, played: &PlayedList<'_>) -> Option<Problem> {
    let list = played.list;
    let past_limit = played.steps.as_ref().is_err_and(|error| matches!(error.cause, MovesErrorKind::Limit(_)));
    if past_limit || !list.is_solution() && played.legal().is_some() {
        return None;
    }
    let problem = played.failure()?;
    let kind = if list.is_solution() { "solution" } else { "saved game" };
    Some(Problem { message: format!("this {kind} fails: {}", problem.message), ..problem })
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(
        &RULE,
        &[
            "#######\n#@ $ .#\n#######\nSolution: 3r",
            "#######\n#@ $ .#\n#######\n\nSaveGame\nr*R",
            "#######\n#@ $ .#\n#######\n\nSolution\n[rrr]L",
            "#######\n#@ $ .#\n#######\nSolution: undefined",
        ],
    );
    super::assert_fires(
        &RULE,
        &[
            "#######\n#@ $ .#\n#######\nSolution: rR",
            "#######\n#@ $ .#\n#######\nSolution: rRRR",
            "#######\n#@ $ .#\n#######\n\nSaveGame\nru",
            "#######\n#@ $ .#\n#######\n\nSolution\nrRxR",
        ],
    );
}
