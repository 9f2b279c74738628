use crate::analysis::DeadCause;
use crate::lint::context::{LevelContext, add_each};
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "dead-square",
    severity: Some(Severity::Error),
    summary: "A box could reach no goal even if it were alone",
    explanation: "The test takes the other boxes away, except those that can never move, and tries every push from \
        every side of the box that the player can get to.",
    example: Example::of("######\n# $  #\n#@  .#\n#    #\n######\n"),
    checks: &[Check::Deadlocks(check)],
};

fn check(context: &LevelContext<'_>, out: &mut Vec<Problem>) {
    add_each(out, &context.facts().deadlocks.dead, |dead| {
        let (label, help) = match dead.cause {
            DeadCause::AlongWall(side) => (
                format!("it can only slide along the wall {}, and reaches no goal there", side.place()),
                "move the box away from the wall, or put a goal in its path",
            ),
            DeadCause::WrongSide => (
                "the player cannot get to the side from which it must be pushed".to_owned(),
                "open a way round the box, or start the player on its other side",
            ),
            DeadCause::FrozenBoxes => {
                ("boxes that can never move block its way".to_owned(), "free those boxes, or move this one")
            }
            DeadCause::Confined | DeadCause::Unexplained => (
                "wherever it is pushed, it ends against a wall short of a goal".to_owned(),
                "move the box or a goal, or make room for the player to turn it",
            ),
        };
        context.at_cells(&[dead.cell], "this box can never reach a goal").label(label).help(help)
    });
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["6#|#-$-.#|#@---#|6#", "6#|#-$--#|#@---#|6#"]);
    super::assert_fires(&RULE, &["6#|#-$--#|#@--.#|#----#|6#", "7#|#@.-$-#|7#"]);
}
