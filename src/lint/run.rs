//! The part of a check that sees levels in order: comparisons between them, and unused suppressions.

use std::sync::Arc;

use super::comparison::{Comparison, ComparisonScope};
use super::engine::{Checked, FindingSink, Linter};
use super::registry::Check;
use super::suppression::Usage;
use super::{Finding, Rule, Settings};
use crate::format::Document;
use crate::level::Suppression;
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
    /// The state of each rule that compares levels and has been on for some file.
    comparisons: Vec<RunningComparison>,
    /// Of the levels of the open file so far.
    usage: Usage,
}

struct RunningComparison {
    rule: Rule,
    extent: ComparisonScope,
    /// The rule is on for the open file.
    is_on: bool,
    state: Box<dyn Comparison>,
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
        findings.extend(self.close(document, &linter, document.len()));
        findings
    }

    pub(crate) fn open(&mut self, document: &Document, linter: &Linter) {
        self.usage = Usage::default();
        self.comparisons.retain(|comparison| comparison.extent == ComparisonScope::Run);
        for &(rule, check) in &linter.other_checks {
            if let Check::Compare(extent, _, start) = check
                && self.comparisons.iter().all(|comparison| comparison.rule != rule)
            {
                self.comparisons.push(RunningComparison { rule, extent, is_on: true, state: start() });
            }
        }
        self.comparisons.sort_by_key(|comparison| comparison.rule);
        for comparison in &mut self.comparisons {
            comparison.is_on = linter.settings.severity(comparison.rule).is_some();
            if comparison.is_on {
                comparison.state.open(document);
            }
        }
    }

    /// Takes the next level of the open file as a reference: later levels are compared with it.
    pub(crate) fn remember(&mut self, linter: &Linter, mut reference: Checked) {
        for comparison in self.comparisons.iter_mut().filter(|comparison| comparison.is_on) {
            comparison.state.remember(&mut reference, &linter.settings);
        }
    }

    /// All the findings of the next level of the open file.
    pub(crate) fn level(&mut self, document: &Document, linter: &Linter, mut checked: Checked) -> Vec<Finding> {
        let has_title = !checked.sink.findings.is_empty();
        for comparison in self.comparisons.iter_mut().filter(|comparison| comparison.is_on) {
            if let Some(problem) = comparison.state.compare(document, &mut checked, &linter.settings) {
                linter.add(&mut checked.sink, comparison.rule, [problem]);
            }
        }
        let Checked { number, title, suppressions, mut sink, .. } = checked;
        if !suppressions.is_empty() {
            check_suppressions(document, linter, &suppressions, sink.usage, &mut sink);
        }
        self.usage = self.usage.union(sink.usage);
        if sink.findings.is_empty() {
            return Vec::new();
        }
        let title = if has_title { title } else { document.level(number - 1).metadata.title.map(Box::from) };
        let title = title.map(|title| Arc::from(repeated_title(&title)));
        for finding in &mut sink.findings {
            finding.level = Some(number);
            finding.title.clone_from(&title);
        }
        finished(document, sink)
    }

    /// The findings about the open file as a whole, of which `levels_checked` levels were checked.
    pub(crate) fn close(&mut self, document: &Document, linter: &Linter, levels_checked: usize) -> Vec<Finding> {
        let mut sink = linter.file(document);
        let usage = if levels_checked == document.len() { self.usage.union(sink.usage) } else { Usage::default() };
        check_suppressions(document, linter, &document.header.suppressions, usage, &mut sink);
        finished(document, sink)
    }

    /// The findings for `document`, which is a solution file that belongs to no level.
    #[cfg(any(feature = "cli", test))]
    pub(crate) fn orphan(document: &Document, linter: &Linter) -> Vec<Finding> {
        let mut sink = FindingSink::default();
        for &(rule, check) in &linter.other_checks {
            if let Check::Orphan(check) = check {
                linter.add(&mut sink, rule, [check(document)]);
            }
        }
        sink.findings
    }
}

fn check_suppressions(
    document: &Document,
    linter: &Linter,
    suppressions: &[Suppression],
    usage: Usage,
    sink: &mut FindingSink,
) {
    for &(rule, check) in &linter.other_checks {
        if let Check::Suppressions(check) = check {
            linter.add(sink, rule, check(document, suppressions, usage));
        }
    }
}

/// The findings in file order, without repairs to a file that is never rewritten.
fn finished(document: &Document, mut sink: FindingSink) -> Vec<Finding> {
    for Finding { problem, .. } in &mut sink.findings {
        if !problem.fix.is_empty() && problem.span.file == 0 && document.refuses_rewrite().is_some() {
            problem.fix.clear();
        }
    }
    sink.findings.sort_by_key(|finding| (finding.problem.span.file, finding.problem.span.start()));
    sink.findings
}

#[cfg(any(feature = "cli", test))]
impl Rule {
    /// This rule's example, and what the rule finds in it.
    pub(crate) fn demonstrate(self) -> (Document, Vec<Finding>) {
        let example = &self.definition().example;
        let document = Document::parse(example.name, example.text);
        let mut settings = Settings::default();
        settings.select(self);
        example.given.inspect(|(_, prepare)| prepare(&mut settings));
        let findings = if matches!(self.definition().checks, [Check::Orphan(_), ..]) {
            Run::orphan(&document, &Linter::new(&document, settings))
        } else {
            check(&document, &settings)
        };
        (document, findings)
    }
}

#[test]
fn a_rule_remembers_only_its_extent_and_only_the_files_for_which_it_is_on() {
    let document = Document::parse("a.xsb", "; One\n#####\n#@$.#\n#####\n");
    let mut on = Settings::default();
    on.select("duplicate-title".parse().unwrap());
    let mut off = on.clone();
    off.set("duplicate-level".parse().unwrap(), None);
    let mut run = Run::default();
    let found: Vec<Vec<&str>> = [&off, &on, &off, &on]
        .into_iter()
        .map(|settings| run.check(&document, settings).iter().map(|finding| finding.rule().name()).collect())
        .collect();
    assert_eq!(found, [vec![], vec![], vec![], vec!["duplicate-level"]]);
}
