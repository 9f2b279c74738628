use crate::board::Tile;
use crate::lint::context::LevelContext;
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "no-player",
    severity: Some(Severity::Error),
    summary: "The board has no player",
    explanation: "A level needs exactly one `@`, or one `+` if the player starts on a goal.",
    example: Example::of("#####\n# $.#\n#####\n"),
    checks: &[Check::Board(check)],
};

fn check(context: &LevelContext<'_>, out: &mut Vec<Problem>) {
    let counts = context.counts;
    if counts.players == 0 && counts.unknown == 0 {
        let help = format!(
            "put a player{} on a cell of floor, or a player on a goal{} in place of a goal",
            context.symbol(Tile::Player),
            context.symbol(Tile::PlayerOnGoal)
        );
        out.push(context.at_board("this level has no player").help(help));
    }
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["6#|#-$+-#|6#", "#####\n#x$.#\n#####"]);
    super::assert_fires(&RULE, &["5#|#-$.#|5#"]);
}
