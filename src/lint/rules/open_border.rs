use crate::board::Tile;
use crate::lint::context::{LevelContext, add_each};
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity};
use crate::wording::counted;

pub(in crate::lint) static RULE: Definition = Definition {
    name: "open-border",
    severity: Some(Severity::Error),
    summary: "The player can leave the level through a gap in its wall",
    explanation: "Games disagree on what lies outside, and some crash there. The finding points at the fewest \
        cells that would close the level. Walls that meet only at a corner are closed, and so is a wall of boxes \
        that can never move.",
    example: Example::of("######\n#@$. #\n#### #\n"),
    checks: &[Check::Board(check)],
};

fn check(context: &LevelContext<'_>, out: &mut Vec<Problem>) {
    add_each(out, &context.facts().openings, |opening| {
        let (label, place) = match opening.len() {
            1 => ("the outside gets in here".to_owned(), "here, or line this row up with its neighbours"),
            cells => (
                format!("the outside gets in through {}", counted(cells, "cell")),
                "on each, or look for a row that is missing or shifted",
            ),
        };
        let help = format!("put a wall{} {place}", context.symbol(Tile::Wall));
        context.at_cells(opening, "the outer wall has a gap").label(label).with_marks(&opening[1..], "").help(help)
    });
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["-3#|#@$.#|-3#", "2#**2#|2#**2#|#@$-.#|6#"]);
    super::assert_fires(&RULE, &["6#|#@$.-#|4#-#", "5#|#@$.|5#"]);
}
