use crate::analysis::PieceCounts;
use crate::lint::context::LevelContext;
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "starts-solved",
    severity: Some(Severity::Warning),
    summary: "Every box starts on a goal",
    explanation: "Such a level is won by pushing a box and bringing them all back, which is a real genre. From a \
        generator it is more often a bug.",
    example: Example::of("#######\n#     #\n# @*  #\n#     #\n#######\n"),
    checks: &[Check::Board(check)],
};

fn check(context: &LevelContext<'_>, out: &mut Vec<Problem>) {
    let PieceCounts { boxes, goals, boxes_off_goal, unknown, .. } = context.counts;
    if boxes > 0 && boxes == goals && boxes_off_goal + unknown == 0 {
        let help = "move a box off its goal or, if this is meant, add the line `; sokotool: ignore[starts-solved]`";
        out.push(context.at_board("every box starts on a goal").help(help));
    }
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["6#|#*@$.#|6#"]);
    super::assert_fires(&RULE, &["7#|#-----#|#-@*--#|#-----#|7#"]);
}
