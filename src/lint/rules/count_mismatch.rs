use crate::analysis::PieceCounts;
use crate::lint::context::LevelContext;
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity};
use crate::wording::counted;

pub(in crate::lint) static RULE: Definition = Definition {
    name: "count-mismatch",
    severity: Some(Severity::Error),
    summary: "Boxes and goals differ in number",
    explanation: "A `*` counts as a box and as a goal, and a `+` as a goal. With a box too many the level cannot \
        be won; with a goal too many, games disagree on when it is.",
    example: Example::of("########\n#@$ $ .#\n#      #\n########\n"),
    checks: &[Check::Board(check)],
};

fn check(context: &LevelContext<'_>, out: &mut Vec<Problem>) {
    let PieceCounts { boxes, goals, unknown, .. } = context.counts;
    let difference = boxes.abs_diff(goals);
    if difference <= unknown || boxes == 0 {
        return;
    }
    let (lacking, spare) = if boxes > goals { ("goal", "box") } else { ("box", "goal") };
    let mut help = format!("add {} or remove {}", counted(difference, lacking), counted(difference, spare));
    if context.level.parsed.has_letter_b {
        help += "; `B` was read as a box on a goal, so if it is a plain box here, say so with `--legend`";
    }
    out.push(
        context.at_board(format!("this level has {} but {}", counted(boxes, "box"), counted(goals, "goal"))).help(help),
    );
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["7#|#+$-*-#|7#", "5#|#@-.#|5#", "#####\n#@$x#\n#####"]);
    super::assert_fires(&RULE, &["7#|#@$-..#|7#", "5#|#@$-#|5#"]);
}
