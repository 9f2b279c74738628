//! The part of a check that sees levels in order: duplicates, and suppressions that did nothing.

use std::collections::HashMap;
use std::sync::Arc;

use super::engine::{Checked, Linter, Tally};
use super::rules::{duplicate_level, duplicate_title, orphan_solution, unused_suppression};
use super::suppression::Usage;
use super::{Finding, RelatedPlace, Rule, Settings};
use crate::format::Document;
use crate::source::LineColumn;
use crate::wording::repeated_title;

/// Checks every level of a file, and returns the findings level by level.
///
/// ```
/// let document = sokotool::Document::parse("pack.xsb", "#####\n#$ .#\n# @ #\n#####\n");
/// let findings = sokotool::check(&document, &sokotool::Settings::default());
/// assert_eq!(findings[0].rule().name(), "corner-deadlock");
/// assert_eq!(findings[0].location(&document).line, 2);
/// ```
pub fn check(document: &Document, settings: &Settings) -> Vec<Finding> {
    Run::default().check(document, settings)
}

/// What is remembered from one level to the next.
#[derive(Default)]
pub(crate) struct Run {
    boards: duplicate_level::Seen,
    /// The titles of the open file, with the level that first had each.
    titles: HashMap<String, (usize, LineColumn)>,
    usage: Usage,
    finds_duplicate_titles: bool,
    finds_duplicate_levels: bool,
}

impl Run {
    /// Checks all of the next file.
    pub(crate) fn check(&mut self, document: &Document, settings: &Settings) -> Vec<Finding> {
        let linter = Linter::new(document, settings.clone());
        let mut findings = Vec::new();
        self.open(document, &linter);
        for level in document.levels() {
            findings.extend(self.level(document, &linter, linter.level(document, level)));
        }
        findings.extend(self.close(document, &linter, true));
        findings
    }

    pub(crate) fn open(&mut self, document: &Document, linter: &Linter) {
        self.boards.enter(document.name());
        self.titles.clear();
        self.usage = Usage::default();
        self.finds_duplicate_titles = linter.is_on(&duplicate_title::RULE);
        self.finds_duplicate_levels = linter.is_on(&duplicate_level::RULE);
    }

    /// All the findings of the next level of the open file.
    pub(crate) fn level(&mut self, document: &Document, linter: &Linter, checked: Checked) -> Vec<Finding> {
        let Checked { number, place, fingerprint, title, directives, mut tally, .. } = checked;
        let level = || document.level(number - 1);
        if let Some(fingerprint) = fingerprint.filter(|_| self.finds_duplicate_levels)
            && let Some(twin) = self.boards.twin_of(fingerprint, number, place)
        {
            linter.add(
                &mut tally,
                Rule::of(&duplicate_level::RULE),
                [duplicate_level::problem(document, &level(), twin)],
            );
        }
        if let Some(title) = title.as_ref().filter(|_| self.finds_duplicate_titles) {
            let &mut (first, place) = self.titles.entry(title.clone()).or_insert((number, place));
            if first != number {
                let first = RelatedPlace {
                    path: document.name().to_owned(),
                    level: first,
                    place,
                    message: "first used here".to_owned(),
                };
                linter.add(&mut tally, Rule::of(&duplicate_title::RULE), [duplicate_title::problem(&level(), first)]);
            }
        }
        if !directives.is_empty() {
            let unused = unused_suppression::problems(document, &directives, tally.usage);
            linter.add(&mut tally, Rule::of(&unused_suppression::RULE), unused);
        }
        self.usage = self.usage.with(tally.usage);
        let title = title.filter(|_| !tally.findings.is_empty()).map(|title| Arc::from(repeated_title(&title)));
        for finding in &mut tally.findings {
            finding.level = Some(number);
            finding.title.clone_from(&title);
        }
        finished(document, tally)
    }

    /// The findings about the open file as a whole. `seen_whole`: every level of it was checked.
    pub(crate) fn close(&mut self, document: &Document, linter: &Linter, seen_whole: bool) -> Vec<Finding> {
        let mut tally = linter.file(document);
        let usage = if seen_whole { self.usage.with(tally.usage) } else { Usage::default() };
        let unused = unused_suppression::problems(document, &document.header.directives, usage);
        linter.add(&mut tally, Rule::of(&unused_suppression::RULE), unused);
        finished(document, tally)
    }

    /// The finding for `document`, which is a solution file that belongs to no level.
    pub(crate) fn orphan(document: &Document, linter: &Linter) -> Vec<Finding> {
        let mut tally = Tally::default();
        linter.add(&mut tally, Rule::of(&orphan_solution::RULE), [orphan_solution::problem(document)]);
        tally.findings
    }
}

/// The findings in file order, without repairs to a file that is never rewritten.
fn finished(document: &Document, mut tally: Tally) -> Vec<Finding> {
    for Finding { problem, .. } in &mut tally.findings {
        if !problem.fix.is_empty() && problem.span.file == 0 && document.refuses_rewrite().is_some() {
            problem.fix.clear();
        }
    }
    tally.findings.sort_by_key(|finding| (finding.problem.span.file, finding.problem.span.start()));
    tally.findings
}

impl Rule {
    /// This rule's example, and what the rule finds in it.
    pub(crate) fn demonstrate(self) -> (Document, Vec<Finding>) {
        let example = &self.definition().example;
        let (document, mut settings) = (Document::parse(example.name, example.text), Settings::default());
        settings.select(self);
        example.given.inspect(|(_, prepare)| prepare(&mut settings));
        let findings = if self == Self::of(&orphan_solution::RULE) {
            Run::orphan(&document, &Linter::new(&document, settings))
        } else {
            check(&document, &settings)
        };
        (document, findings)
    }
}
