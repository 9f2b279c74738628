use crate::lint::context::{LevelContext, add_each};
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "unreachable-goal",
    severity: Some(Severity::Error),
    summary: "An empty goal lies outside the player's area",
    explanation: "The area is every cell that the player could reach if all boxes that are not frozen were taken \
        away, so a goal behind frozen boxes is outside it too.",
    example: Example::of("########\n#@$ **.#\n########\n"),
    checks: &[Check::Deadlocks(check)],
};

fn check(context: &LevelContext<'_>, out: &mut Vec<Problem>) {
    add_each(out, &context.facts().deadlocks.unreachable_goals, |&cell| {
        context
            .at_cells(&[cell], "no box can be brought to this goal")
            .label("shut off by walls or by boxes that can never move")
            .help("open a way to it, or remove it")
    });
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["7#|#@$.#*#|7#"]);
    super::assert_fires(&RULE, &["7#|#@$-#.#|7#", "8#|#@$-**.#|8#"]);
}
