use crate::board::Tile;
use crate::lint::Problem;
use crate::lint::context::LevelContext;
use crate::lint::registry::{Check, Definition, Example};
use crate::wording::counted;

pub(in crate::lint) static RULE: Definition = Definition {
    name: "sealed-floor",
    severity: None,
    summary: "Empty floor is walled in where no one can reach it",
    explanation: "Some games draw such floor as if it were part of the level. `--fix` fills it with wall, and stored \
        solutions still win. Floor that is joined to the outside is not sealed. A board that is open, or has a box or \
        goal outside its area, is left alone.",
    example: Example::of("#########\n#@ $ .# #\n#########\n"),
    checks: &[Check::Level(check)],
};

fn check(context: &LevelContext<'_>) -> Option<Problem> {
    let floor = &context.surplus().sealed_floor;
    let message = match floor.len() {
        0 => return None,
        1 => "no one can reach this floor".to_owned(),
        count => format!("no one can reach {} of floor", counted(count, "cell")),
    };
    let problem = context.at_each_cell(floor, message).help("fill it with wall, or open a way to it");
    Some(problem.fix(context.redrawing(floor, Tile::Wall)))
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["5#|#@$.#|5#", "7#|#@$.#-|7#", "7#|#@$.#*#|7#", "7#|#@$#-.#|7#"]);
    super::assert_fires(&RULE, &["7#|#@$.#-#|7#", "8#|#@$.**-#|8#"]);
}
