use crate::lint::Problem;
use crate::lint::context::LevelContext;
use crate::lint::registry::{Check, Definition, Example};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "missing-title",
    severity: None,
    summary: "A level has no title",
    explanation: "A title is a `Title:` line below the board, or a line of text above it.",
    example: Example::of("#####\n#@$.#\n#####\n"),
    checks: &[Check::Level(check)],
};

fn check(context: &LevelContext<'_>) -> Option<Problem> {
    context.level.title().is_none().then(|| {
        context
            .at_board("this level has no title")
            .help("give it one; in a text pack, add a `Title:` line below the board")
    })
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["#####\n#@$.#\n#####\nTitle: One", "; 1\n#####\n#@$.#\n#####\n"]);
    super::assert_fires(&RULE, &["#####\n#@$.#\n#####\n"]);
}
