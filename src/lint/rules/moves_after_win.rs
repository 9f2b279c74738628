use crate::lint::context::LevelContext;
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{PlayedList, Problem, Severity};
use crate::wording::{counted, grouped};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "moves-after-win",
    severity: Some(Severity::Warning),
    summary: "A solution goes on after the level is won",
    explanation: "Most games stop at the first win, and some then reject the solution. The extra steps also spoil \
        its counts.",
    example: Example::of("#######\n#@ $ .#\n#######\n\nSolution\nrRRll\n"),
    checks: &[Check::Moves(check)],
};

fn check(_: &LevelContext<'_>, played: &PlayedList<'_>) -> Option<Problem> {
    let won_at = played.early_win().filter(|_| played.list.is_solution())?;
    let (steps, _) = played.legal()?;
    let message = format!(
        "this solution wins at step {}, and goes on for {}",
        grouped(won_at),
        counted(steps.len() - won_at, "step")
    );
    Some(
        Problem::new(played.list.span_of_step(won_at), message)
            .label("the first step after the win")
            .help("delete the steps from here on"),
    )
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(
        &RULE,
        &["#######\n#@ $ .#\n#######\nSolution: rRR", "#######\n#@ $ .#\n#######\nSaveGame: rRRl"],
    );
    super::assert_fires(&RULE, &["#######\n#@ $ .#\n#######\nSolution: rRRl"]);
}
