//! The JSON report of `check`.

use serde::Serialize;

use super::check::path_of;
use super::json_list::Version;
use super::{Failure, JsonList, Reporter, Totals};
use crate::format::Document;
use crate::lint::{Finding, Location, Severity};

/// The output of `sokotool check --output-format json`.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct CheckReport<'a> {
    version: Version,
    findings: &'a [FindingRecord<'a>],
    summary: Summary,
    /// The number of findings of each rule that has any.
    statistics: Vec<RuleCount>,
    failures: &'a [Failure],
}

/// One fault. Lines and columns count from 1, in characters, and ends are exclusive.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct FindingRecord<'a> {
    rule: &'static str,
    severity: Severity,
    message: &'a str,
    help: Option<&'a str>,
    path: &'a str,
    /// The level's position in its file, from 1.
    level: Option<usize>,
    /// The level's title, cut after 500 characters.
    title: Option<&'a str>,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    /// The cells of the board that are concerned.
    cells: Vec<CellRecord>,
    related: Vec<RelatedRecord<'a>>,
    /// Whether `--fix` repairs it.
    fixable: bool,
}

/// A place in the `rows` that `info` reports, counted from 1.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct CellRecord {
    row: usize,
    column: usize,
}

/// Another place that a finding refers to.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct RelatedRecord<'a> {
    path: &'a str,
    line: usize,
    column: usize,
    message: &'a str,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Summary {
    files: usize,
    levels: usize,
    errors: usize,
    warnings: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct RuleCount {
    rule: &'static str,
    severity: Severity,
    count: usize,
}

pub(super) struct Json(JsonList);

impl Json {
    pub(super) fn new(lines: bool) -> Self {
        Self(JsonList::new::<CheckReport<'_>>(lines))
    }
}

impl Reporter for Json {
    fn finding(&mut self, out: &mut String, document: &Document, finding: &Finding) {
        let Location { line, column, end_line, end_column } = finding.location(document);
        let related = finding.problem.related.iter().map(|related| RelatedRecord {
            path: &related.path,
            line: related.place.line,
            column: related.place.column,
            message: &related.message,
        });
        let record = FindingRecord {
            rule: finding.rule.name(),
            severity: finding.severity,
            message: finding.message(),
            help: finding.help(),
            path: path_of(document, finding),
            level: finding.level,
            title: finding.title.as_deref(),
            line,
            column,
            end_line,
            end_column,
            cells: finding
                .cells()
                .iter()
                .map(|cell| CellRecord { row: cell.row() + 1, column: cell.column() + 1 })
                .collect(),
            related: related.collect(),
            fixable: !finding.problem.fix.is_empty(),
        };
        self.0.item(out, &record);
    }

    fn finish(&mut self, out: &mut String, totals: &Totals, failures: &[Failure]) {
        let (errors, warnings) = (totals.count(Severity::Error), totals.count(Severity::Warning));
        let summary = Summary { files: totals.files, levels: totals.levels, errors, warnings };
        let statistics = totals
            .by_rule
            .iter()
            .map(|(&(rule, severity), &count)| RuleCount { rule: rule.name(), severity, count })
            .collect();
        self.0.finish(out, &CheckReport { summary, statistics, failures, ..CheckReport::default() });
    }
}
