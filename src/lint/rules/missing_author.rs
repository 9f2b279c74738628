use crate::lint::Problem;
use crate::lint::context::LevelContext;
use crate::lint::registry::{Check, Definition, Example};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "missing-author",
    severity: None,
    summary: "A level has no author",
    explanation: "A level without an `Author:` line of its own has the author of its pack.",
    example: Example::of("#####\n#@$.#\n#####\n"),
    checks: &[Check::Level(check)],
};

fn check(context: &LevelContext<'_>) -> Option<Problem> {
    context.level.author().is_none().then(|| {
        context
            .at_board("this level has no author")
            .help("name one; in a text pack, add an `Author:` line below the board or at the top of the file")
    })
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["#####\n#@$.#\n#####\nAuthor: Me", "Author: Me\n\n#####\n#@$.#\n#####\n"]);
    super::assert_fires(&RULE, &["#####\n#@$.#\n#####\n"]);
}
