use crate::lint::Problem;
use crate::lint::context::LevelContext;
use crate::lint::registry::{Check, Definition, Example};
use crate::source::Span;
use crate::wording::counted;

pub(in crate::lint) static RULE: Definition = Definition {
    name: "unread-solution",
    severity: None,
    summary: "A solution is in a notation that is not read, and was not checked",
    explanation: "Only LURD is replayed. Coordinates, direction words, a count after each letter and moves in a \
        comment or a sentence are kept as notes. Text that spells no steps, such as `Solution: undefined`, is a \
        plain note and draws no finding.\n\n\
        While the rule is off, the summary of `check` says how many such solutions there are.",
    example: Example::of("#######\n#@ $ .#\n#######\nSolution: 3-1r2\n"),
    checks: &[Check::Level(check)],
};

fn check(context: &LevelContext<'_>) -> Option<Problem> {
    let unread = context.level.unread_solutions();
    let first = unread.first()?;
    let extent = context.level.extent;
    let offset = context.document.source().text().get(extent.range()).and_then(|text| text.find(first));
    let span: Span = offset.map_or(context.level.parsed.map.top(), |offset| extent.part(offset..offset + first.len()));
    let others = if unread.len() > 1 {
        format!(", nor {} of this level", counted(unread.len() - 1, "other"))
    } else {
        String::new()
    };
    let problem = Problem::new(span, format!("this solution was not read{others}")).label("kept as a note");
    Some(problem.help("write it under a short title or key with the letters l, u, r and d, as in `Solution: rRR`"))
}

#[test]
fn fires_only_where_it_should() {
    let with = |note: &str| format!("#######\n#@ $ .#\n#######\n{note}\n");
    for note in ["Solution: rRR", "Solution: undefined", "Solution: 3/2", "Solution: see page 12", "Time: 1, 2, 3"] {
        super::assert_silent(&RULE, &[&with(note)]);
    }
    for note in [
        "Solution: r3",
        "solution:right, right, right",
        "\nSolution\n3-1r2",
        "\nSolution 3/2: →→→",
        "; Solution: rRR",
        "This is the best solution that I could find:\nrRR",
    ] {
        super::assert_fires(&RULE, &[&with(note)]);
    }
}
