use crate::lint::context::{LevelContext, add_each};
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "unreachable-box",
    severity: Some(Severity::Error),
    summary: "A box that is not on a goal lies outside the player's area",
    explanation: "The area is every cell that the player could reach if all boxes that are not frozen were taken \
        away. A box on a goal outside it is decoration, and is fine.",
    example: Example::of("#########\n#@$..#$ #\n#########\n"),
    checks: &[Check::Deadlocks(check)],
};

fn check(context: &LevelContext<'_>, out: &mut Vec<Problem>) {
    add_each(out, &context.facts().deadlocks.unreachable_boxes, |&cell| {
        context
            .at_cells(&[cell], "this box is out of the player's reach")
            .label("walled off, and not on a goal")
            .help("open a way to it, or remove it")
    });
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["5#--*|#@$.#-*|5#--#"]);
    super::assert_fires(&RULE, &["9#|#@$..#$-#|9#"]);
}
