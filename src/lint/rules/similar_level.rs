use std::sync::Arc;

use super::duplicate_level;
use crate::analysis::similarity::{Index, Match, Shape};
use crate::format::Document;
use crate::lint::comparison::{Comparison, ComparisonScope, Key, Places};
use crate::lint::registry::{Check, Definition, Example};
use crate::lint::{Checked, Problem, Rule, Settings, SnippetKind};
use crate::wording::counted;

pub(in crate::lint) static RULE: Definition = Definition {
    name: "similar-level",
    severity: None,
    summary: "A level is nearly a copy of an earlier one, or of one under `--against`",
    explanation: "The two are turned, mirrored and shifted until they fit best. Their similarity is then two thirds the \
        share of their floor that both have, and one third the same share of their boxes and goals. The outer walls \
        and the player do not count. `min-similarity` in `sokotool.toml` sets the percentage from which a level is \
        reported, by default 85. Two levels are compared only if they agree in some square of 4 by 4 cells with a box \
        or goal in its corner, so a low threshold does not find every pair. A level that `duplicate-level` reports is \
        not reported again.",
    example: Example::of(
        "########\n#   #  #\n# $ $ .#\n#@    .#\n########\n\n########\n#      #\n#. $ $ #\n#.    @#\n########\n",
    ),
    checks: &[Check::Compare(ComparisonScope::Run, Key::Shape, || Box::<SeenShapes>::default())],
};

/// The most levels that one finding names.
const MAX_RELATED: usize = 3;

#[derive(Default)]
struct SeenShapes {
    index: Index,
    places: Places,
}

impl Comparison for SeenShapes {
    fn open(&mut self, document: &Document) {
        self.places.open(document);
    }

    fn remember(&mut self, level: &mut Checked, _: &Settings) {
        if let Some(shape) = level.shape.take() {
            self.index.insert(*shape);
            self.places.push(level);
        }
    }

    fn compare(&mut self, document: &Document, level: &mut Checked, settings: &Settings) -> Option<Problem> {
        if level.has_fired(Rule::of(&duplicate_level::RULE)) {
            return None;
        }
        let shape = level.shape.as_deref()?;
        let matches = self.index.matches(shape, settings.min_similarity.into());
        let problem = matches.first().map(|&closest| self.problem(document, level, shape, closest, &matches));
        self.remember(level, settings);
        problem
    }
}

impl SeenShapes {
    fn problem(&self, document: &Document, level: &Checked, shape: &Shape, closest: Match, all: &[Match]) -> Problem {
        let place = |found: &Match| self.places.get(found.shape, format!("{}% similar", found.percentage()));
        let related: Vec<_> = all.iter().take(MAX_RELATED).map(place).collect();
        let boards = self.index.side_by_side(shape, closest);
        let turn = closest.symmetry().described().map_or(String::new(), |turn| format!(", {turn}"));
        let differences = match boards.differences.len() {
            0 => "only the player or the outer walls differ".to_owned(),
            count => format!("they differ in {}", counted(count, "cell")),
        };
        let other = related[0].name_within(document);
        let message = format!("this level is {}% similar to {other}{turn}: {differences}", closest.percentage());
        let level = level.reread(document);
        let problem = Problem::new(level.parsed.map.top(), message);
        Problem {
            cells: boards.differences_on(level.board()),
            snippet_kind: SnippetKind::SideBySide(Arc::new(boards)),
            related,
            ..problem.help("change it further, or credit the original and add `; sokotool: ignore[similar-level]`")
        }
    }
}

#[test]
fn fires_only_where_it_should() {
    const HALL: &str = "9#|#@6-#|#-$-$3-#|#7-#|#-.3-.-#|9#";
    super::assert_silent(
        &RULE,
        &[&format!("{HALL}\n\n9#|#@3-.--#|#--$4-#|#4-$--#|#.6-#|9#"), &format!("{HALL}\n\n{HALL}")],
    );
    super::assert_fires(
        &RULE,
        &[
            &format!("{HALL}\n\n9#|#@6-#|#-$--$--#|#7-#|#-.3-.-#|9#"),
            &format!("{HALL}\n\n10#|10#|##-.3-.-#|##7-#|##-$-$3-#|##@5-##|10#"),
        ],
    );
}
