use crate::analysis::FrozenBy;
use crate::lint::context::{LevelContext, add_each};
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity};
use crate::wording::counted;

pub(in crate::lint) static RULE: Definition = Definition {
    name: "freeze-deadlock",
    severity: Some(Severity::Error),
    summary: "Boxes hold each other fast, and one of them is not on a goal",
    explanation: "A box is held on an axis by a wall, by another box that is held, or because both pushes along it \
        would leave the box with no way to a goal. A group that is frozen with every box on a goal is fine.",
    example: Example::of("########\n#. $$ .#\n#  @   #\n########\n"),
    checks: &[Check::Deadlocks(check)],
};

fn check(context: &LevelContext<'_>, out: &mut Vec<Problem>) {
    add_each(out, &context.facts().deadlocks.frozen, |group| {
        let mut boxes = group.boxes.clone();
        boxes.sort_by_key(|&cell| context.level.board().at(cell).has_goal());
        let label = if group.cause == FrozenBy::DeadSquares {
            "each is blocked, or could only be pushed to where no goal can be reached"
        } else {
            "each would have to move before the next one can"
        };
        let message = match boxes.len() {
            1 => "this box is held fast off its goal".to_owned(),
            count => format!("these {} hold each other fast", counted(count, "box")),
        };
        context
            .at_cells(&boxes, message)
            .label(label)
            .with_marks(&boxes[1..], "")
            .help("move one of the boxes, or put a goal under each")
    });
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["7#|#@-**-#|#--**-#|#-$-.-#|7#"]);
    super::assert_fires(&RULE, &["8#|#.-$$-.#|#--@---#|8#", "7#|#@----#|#-$*--#|#-**-.#|#-----#|7#"]);
}
