use crate::board::Tile;
use crate::lint::context::LevelContext;
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "no-boxes",
    severity: Some(Severity::Error),
    summary: "The board has no box",
    explanation: "Without a box there is nothing to solve.",
    example: Example::of("#####\n#@ .#\n#####\n"),
    checks: &[Check::Board(check)],
};

fn check(context: &LevelContext<'_>, out: &mut Vec<Problem>) {
    let counts = context.counts;
    if counts.boxes == 0 && counts.unknown == 0 {
        let goals = match counts.goals {
            0 => format!("and a goal{}", context.symbol(Tile::Goal)),
            _ => "for each goal".to_owned(),
        };
        let help = format!("add a box{} {goals}", context.symbol(Tile::Box));
        out.push(context.at_board("this level has no boxes").help(help));
    }
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["5#|#@$.#|5#"]);
    super::assert_fires(&RULE, &["5#|#@-.#|5#", "5#|#@--#|5#"]);
}
