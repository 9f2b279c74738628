use crate::board::{Direction, Tile};
use crate::lint::context::{LevelContext, add_each};
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity};
use crate::wording::listed;

pub(in crate::lint) static RULE: Definition = Definition {
    name: "corner-deadlock",
    severity: Some(Severity::Error),
    summary: "A box that is not on a goal stands in a corner",
    explanation: "A box can only be pushed, and a wall on one side stops both pushes along that axis. With a wall \
        on both axes it never moves.",
    example: Example::of("######\n#$  .#\n# @  #\n######\n"),
    checks: &[Check::Deadlocks(check)],
};

fn check(context: &LevelContext<'_>, out: &mut Vec<Problem>) {
    add_each(out, &context.facts().deadlocks.cornered, |&cell| {
        let sides = [Direction::Up, Direction::Down, Direction::Left, Direction::Right].into_iter();
        let walls: Vec<&str> = sides
            .filter(|&side| context.level.board().beside(cell, side) == Tile::Wall)
            .map(Direction::place)
            .collect();
        context
            .at_cells(&[cell], "this box is stuck in a corner")
            .label(format!("walls {}: it can never be pushed", listed(&walls)))
            .help("move the box, or put a goal under it")
    });
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["6#|#*@$.#|6#", "9#|#@$..#$-#|9#"]);
    super::assert_fires(&RULE, &["6#|#$--.#|#-@--#|6#"]);
}
