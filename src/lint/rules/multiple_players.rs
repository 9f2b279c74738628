use crate::board::Tile;
use crate::lint::context::{LevelContext, add_each};
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "multiple-players",
    severity: Some(Severity::Error),
    summary: "The board has more than one player",
    explanation: "A level needs exactly one player. Two players in separate areas usually mean that the blank line \
        between two levels is missing.",
    example: Example::of("#######\n#@$. @#\n#######\n"),
    checks: &[Check::Board(check)],
};

fn check(context: &LevelContext<'_>, out: &mut Vec<Problem>) {
    let count = context.counts.players;
    if count < 2 {
        return;
    }
    let help = if context.facts().players_apart {
        "they stand in separate areas: if these are separate levels, put a blank line between them".to_owned()
    } else {
        format!(
            "keep one, and write floor{} or a goal{} for each other",
            context.symbol(Tile::Floor),
            context.symbol(Tile::Goal)
        )
    };
    let players = context.level.board().cells_where(Tile::has_player);
    let numbered: Vec<_> = players.iter().zip(1..).collect();
    add_each(out, &numbered, |&(&cell, number)| {
        let problem = context.at_cells(&[cell], format!("this level has {count} players, and this is number {number}"));
        problem.label(format!("player {number} of {count}")).help(&help)
    });
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["5#|#@$.#|5#"]);
    super::assert_fires(&RULE, &["6#|#@$+-#|6#", "#####\n#@$.#\n#####\n#####\n#@$.#\n#####\n"]);
}
