use crate::lint::Problem;
use crate::lint::context::LevelContext;
use crate::lint::registry::{Check, Definition, Example};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "missing-solution",
    severity: None,
    summary: "A level has no stored solution",
    explanation: "With this rule on, every level carries a proof that it can be won, and `check` replays it. \
        `sokotool solve --write` adds the solutions that it finds. With `--side-files` it keeps them in a file \
        beside the levels, which is the way for SLC and for a game's own files.",
    example: Example::of("#####\n#@$.#\n#####\n"),
    checks: &[Check::Level(check)],
};

fn check(context: &LevelContext<'_>) -> Option<Problem> {
    context.level.solutions().next().is_none().then(|| {
        let help = if context.document.refuses_solutions().is_some() {
            "run `sokotool solve --write --side-files`, which keeps solutions in a file beside this one"
        } else if context.document.sources().len() > 1 {
            "run `sokotool solve --write`, which adds solutions to the side file"
        } else {
            "run `sokotool solve --write`, or add a line such as `Solution: rRR` below the board"
        };
        context.at_board("this level has no solution").help(help)
    })
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["#####\n#@$.#\n#####\nSolution: R"]);
    super::assert_fires(&RULE, &["#####\n#@$.#\n#####\n", "#####\n#@$.#\n#####\nSaveGame: R"]);
}
