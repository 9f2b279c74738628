use crate::lint::context::LevelContext;
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{PlayedList, Problem, Severity};
use crate::source::{Edit, Span};

pub(in crate::lint) static RULE: Definition = Definition {
    name: "solution-counts",
    severity: Some(Severity::Warning),
    summary: "The title of a solution misstates its counts",
    explanation: "A title may give moves/pushes, and after them box lines, box changes, pushing sessions and \
        player lines. `--fix` corrects the numbers.",
    example: Example::of("#######\n#@ $ .#\n#######\n\nSolution 4/2\nrRR\n"),
    checks: &[Check::Moves(check)],
};

fn check(context: &LevelContext<'_>, played: &PlayedList<'_>) -> Option<Problem> {
    let (_, replay) = played.legal().filter(|_| played.list.is_solution() && played.wins())?;
    let (title, title_span) = played.list.title().zip(played.list.title_span)?;
    let actual = replay.metrics().in_order();
    let stated_counts: Vec<_> = title
        .split(|character: char| !character.is_alphanumeric() && !"/-:.,".contains(character))
        .filter_map(parse_counts)
        .collect();
    if stated_counts.iter().any(|(_, stated)| actual.starts_with(stated)) {
        return None;
    }
    // `1/2` is one solution of two: no list has more pushes than moves.
    let (text, stated) = stated_counts
        .into_iter()
        .find(|(_, stated)| stated[0] >= stated[1] || stated[..2] == [actual[1], actual[0]])?;
    let correct = actual[..stated.len()].iter().map(usize::to_string).collect::<Vec<_>>().join("/");
    let is_verbatim = context.document.source_of(title_span).text().get(title_span.range()) == Some(title);
    let span = if is_verbatim { title_span.part(Span::within(title, text).range()) } else { title_span };
    let order =
        ["moves", "pushes", "box lines", "box changes", "pushing sessions", "player lines"][..stated.len()].join("/");
    let problem = Problem::new(span, format!("the title says {text}, but the solution has {correct}")).label(order);
    Some(problem.help(format!("write {correct}")).fix(is_verbatim.then(|| Edit::new(span, correct))))
}

/// Two to six numbers with slashes between them, unless they make a date.
fn parse_counts(word: &str) -> Option<(&str, Vec<usize>)> {
    let text =
        word.trim_start_matches(|first: char| first.is_alphabetic() || first == ':').trim_end_matches([':', '.', ',']);
    let numbers: Vec<usize> = text.split('/').map(str::parse).collect::<Result<_, _>>().ok()?;
    let is_date = matches!(numbers[..], [1900..2200, 1..=12, 1..=31] | [1..=31, 1..=31, 1900..2200]);
    let padded = text.split('/').any(|number| number.len() > 1 && number.starts_with('0'));
    ((2..=6).contains(&numbers.len()) && !is_date && !padded).then_some((text, numbers))
}

#[test]
fn fires_only_where_it_should() {
    super::assert_silent(
        &RULE,
        &[
            "#######\n#@ $ .#\n#######\n\nSolution 3/2/1/1/1/1\nrRR",
            "#######\n#@ $ .#\n#######\n\nSolution 2020/12/24\nrRR",
            "#######\n#@ $ .#\n#######\n\nSolution 1/2\nrRR",
        ],
    );
    super::assert_fires(
        &RULE,
        &[
            "#######\n#@ $ .#\n#######\n\nSolution (4/2)\nrRR",
            "#######\n#@ $ .#\n#######\n\nSolution 2/3\nrRR",
            "#######\n#@ $ .#\n#######\n\nSolution/Moves 3/2/2\nrRR",
        ],
    );
}
