use crate::lint::context::{LevelContext, add_each};
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "corral-deadlock",
    severity: Some(Severity::Error),
    summary: "Boxes fence off a region that can be neither opened nor completed",
    explanation: "The test takes all other boxes away and tries every way of pushing the fence, up to a fixed \
        amount of work. A diagonal line of boxes that closes single cells is such a fence too.",
    example: Example::of("#########\n#@  #####\n#  $ $..#\n#########\n"),
    checks: &[Check::Deadlocks(check)],
};

fn check(context: &LevelContext<'_>, out: &mut Vec<Problem>) {
    add_each(out, &context.facts().deadlocks.corrals, |corral| {
        context
            .at_cells(&corral.fence, "a region is fenced off for good")
            .label("every way of pushing this fence leaves a box stuck")
            .with_marks(&corral.fence[1..], "")
            .with_marks(&corral.inside[..1], "the player never gets behind it")
            .help("move a box of the fence, or give the player another way in")
    });
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["7#|3#---#|#@$---#|3#-.-#|7#", "6#|#@$-.#|6#"]);
    super::assert_fires(&RULE, &["8#|#@$-$..#|8#"]);
}
