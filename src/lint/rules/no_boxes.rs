use crate::board::Tile;
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::subject::LevelContext;
use crate::lint::{Problem, Severity};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "no-boxes",
    severity: Some(Severity::Error),
    summary: "The board has no box",
    explanation: "Without a box there is nothing to solve.",
    example: Example::of("#####\n#@ .#\n#####\n"),
    checks: &[Check::Board(check)],
};

fn check(subject: &LevelContext<'_>, out: &mut Vec<Problem>) {
    let counts = subject.counts;
    if counts.boxes == 0 && counts.unknown == 0 {
        let goals = match counts.goals {
            0 => format!("and a goal{}", subject.symbol(Tile::Goal)),
            _ => "for each goal".to_owned(),
        };
        let help = format!("add a box{} {goals}", subject.symbol(Tile::Box));
        out.push(subject.at_board("this level has no boxes").help(help));
    }
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["5#|#@$.#|5#"]);
    super::assert_fires(&RULE, &["5#|#@-.#|5#", "5#|#@--#|5#"]);
}
