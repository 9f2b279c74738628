use super::sealed_floor;
use crate::analysis::Surplus;
use crate::board::Tile;
use crate::lint::context::LevelContext;
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Rule};
use crate::wording::counted;

pub(in crate::lint) static RULE: Definition = Definition {
    name: "redundant-wall",
    severity: None,
    summary: "A wall touches no cell of the area, even at a corner",
    explanation: "Such a wall changes nothing in play, and makes the board larger on screen. `--fix` removes it, and \
        stored solutions still win. Walls that hold a frozen box beside the area stay. While `sealed-floor` is on, so \
        does the middle of a solid block, which would become sealed floor. A board that is open, or has a box or goal \
        outside its area, is left alone.",
    example: Example::of("#######\n#######\n#@ $ .#\n#######\n"),
    checks: &[Check::Level(check)],
};

fn check(context: &LevelContext<'_>) -> Option<Problem> {
    let Surplus { outer_walls, inner_walls, .. } = context.surplus();
    let mut walls = outer_walls.clone();
    if context.settings.severity(Rule::of(&sealed_floor::RULE)).is_none() {
        walls.extend(inner_walls);
        walls.sort_unstable();
    }
    let (message, help) = match walls.len() {
        0 => return None,
        1 => ("this wall touches no cell of the area".to_owned(), "remove it"),
        count => (format!("{} touch no cell of the area", counted(count, "wall")), "remove them"),
    };
    Some(context.at_each_cell(&walls, message).help(help).fix(context.redrawing(&walls, Tile::Floor)))
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["5#|#@$.#|5#", "-3#|#@$.#|-3#", "6#|#@$.*#|3#-*#|--4#", "5#|5#|#@$.|5#"]);
    super::assert_fires(&RULE, &["6#|#@$.##|5#", "7#|#@$.--#|#-3#-#|#-3#-#|#-3#-#|#5-#|7#"]);
}
