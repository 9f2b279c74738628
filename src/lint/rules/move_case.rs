use crate::board::Step;
use crate::level::{MoveList, run_length};
use crate::lint::context::LevelContext;
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{PlayedList, Problem, Severity};
use crate::source::Edit;

pub(in crate::lint) static RULE: Definition = Definition {
    name: "move-case",
    severity: Some(Severity::Warning),
    summary: "A move list in mixed case marks its pushes wrongly",
    explanation: "Lower case walks and upper case pushes. A list that is in one case throughout marks nothing, and \
        is fine. `--fix` corrects the case.",
    example: Example::of("#######\n#@ $ .#\n#######\n\nSolution\nrrR\n"),
    checks: &[Check::Moves(check)],
};

fn check(_: &LevelContext<'_>, played: &PlayedList<'_>) -> Option<Problem> {
    Some(played.wrong_case()?.fix(corrections(played.list, played.legal()?.1.steps())))
}

/// Edits the wrong letters. If one repeated letter, as in `3r`, gives both walks and pushes, rewrites the whole list.
fn corrections(list: &MoveList, taken: &[Step]) -> Vec<Edit> {
    let mut wanted: Vec<Option<Step>> = vec![None; list.text().len()];
    let mut letters = list.letter_offsets().into_iter().zip(taken);
    if letters.all(|(offset, &step)| *wanted[offset as usize].get_or_insert(step) == step) {
        let wrong = list
            .text()
            .char_indices()
            .filter_map(|(at, given)| Some((at, wanted[at]?.letter())).filter(|&(_, right)| right != given));
        wrong.map(|(at, right)| Edit::new(list.span_of(at..at + 1), right)).collect()
    } else if list.text().contains('*') || list.has_remarks_within() {
        // Writing the list anew would lose the mark of its current position, or the words between its lines.
        Vec::new()
    } else {
        vec![Edit::new(list.span(), run_length::compress(&Step::lurd(taken)))]
    }
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(
        &RULE,
        &[
            "#######\n#@ $ .#\n#######\nSolution: rrr",
            "#######\n#@ $ .#\n#######\nSolution: RRR",
            "#######\n#@ $ .#\n#######\nSolution: r2R",
        ],
    );
    super::assert_fires(
        &RULE,
        &["#######\n#@ $ .#\n#######\nSolution: RrR", "#######\n#@ $ .#\n#######\nSolution: 2rR"],
    );
}
