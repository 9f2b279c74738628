use crate::lint::context::LevelContext;
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity};
use crate::solve::{Search, Unsolved};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "unsolvable",
    severity: Some(Severity::Error),
    summary: "With `--solve`: a complete search finds no way to win",
    explanation: "A level is searched if it has no other error and no stored solution that wins. The search skips \
        only positions that are proved lost, so this finding is a proof too.",
    example: Example {
        given: Some(("`--solve`", |settings| settings.search = Some(Search::default()))),
        ..Example::of("######\n# * @#\n# $$ #\n#  ..#\n######\n")
    },
    checks: &[Check::Search(check)],
};

fn check(context: &LevelContext<'_>, why: Unsolved) -> Option<Problem> {
    (why == Unsolved::Unsolvable).then(|| {
        context
            .at_board("this level cannot be won")
            .help("every sequence of pushes was tried: move a box, a goal, a wall or the player")
    })
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["7#|#-----#|#-#-#-#|#@$*.-#|#-----#|7#", "6#|#$-@.#|6#"]);
    super::assert_fires(&RULE, &["5#|#@*-#|5#"]);
}
