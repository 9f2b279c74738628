use std::time::Duration;

use crate::lint::context::LevelContext;
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Problem, Severity};
use crate::solve::{Search, Unsolved};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "unproven",
    severity: Some(Severity::Warning),
    summary: "With `--solve`: the search reached a limit",
    explanation: "The level may or may not be winnable. A stored solution settles it, and costs no search.",
    example: Example {
        given: Some(("`--solve --time-limit 0`", |settings| {
            settings.search = Some(Search { time_limit: Duration::ZERO, ..Search::default() });
        })),
        ..Example::of("######\n#@ $.#\n######\n")
    },
    checks: &[Check::Search(check)],
};

fn check(context: &LevelContext<'_>, why: Unsolved) -> Option<Problem> {
    let help = match why {
        Unsolved::Unsolvable | Unsolved::Cancelled => return None,
        Unsolved::TimeLimit => "store a solution, or raise `--time-limit`",
        Unsolved::WorkLimit => "store a solution, or raise `--work-limit`",
        Unsolved::MemoryLimit => "store a solution, or raise `--memory-limit`",
        Unsolved::Open | Unsolved::CountMismatch | Unsolved::Rejected => "store a solution",
    };
    Some(context.at_board(format!("it is not known whether this level can be won: {why}")).help(help))
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(&RULE, &["5#|#@$.#|5#\nSolution: R"]);
    super::assert_fires(&RULE, &["5#|#@$.#|5#", "5#|#@$.#|5#\nSolution: l"]);
}
