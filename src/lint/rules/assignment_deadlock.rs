use crate::board::Cell;
use crate::lint::context::{LevelContext, add_each};
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity};
use crate::wording::counted;

pub(in crate::lint) static RULE: Definition = Definition {
    name: "assignment-deadlock",
    severity: Some(Severity::Error),
    summary: "Some boxes can reach too few goals between them",
    explanation: "Each of the boxes can reach a goal, but there is no way to give every box a goal of its own.",
    example: Example::of("########\n#@$ $ .#\n#      #\n#  .   #\n#      #\n########\n"),
    checks: &[Check::Deadlocks(check)],
};

fn check(context: &LevelContext<'_>, out: &mut Vec<Problem>) {
    add_each(out, &context.facts().deadlocks.hall_violations, |violation| {
        let boxes = counted(violation.boxes.len(), "box");
        let empty_goals: Vec<Cell> =
            violation.goals.iter().copied().filter(|goal| violation.boxes.binary_search(goal).is_err()).collect();
        context
            .at_cells(&violation.boxes, format!("{boxes} compete for {}", counted(violation.goals.len(), "goal")))
            .label(format!("one of the {boxes}"))
            .with_marks(&violation.boxes[1..], "")
            .with_marks(
                &empty_goals,
                if empty_goals.len() == 1 {
                    "the only empty goal they can reach"
                } else {
                    "the only empty goals they can reach"
                },
            )
            .help("move one of these boxes to where it can reach another goal, or move a goal within their reach")
    });
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["8#|#.-$-$.#|#@-----#|8#"]);
    super::assert_fires(&RULE, &["8#|#@$-$-.#|#------#|#--.---#|#------#|8#"]);
}
