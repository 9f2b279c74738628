//! The JSON report of findings.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{Failure, Totals, Version};
use crate::board::Cell;
use crate::format::Document;
use crate::lint::{Finding, Location, RelatedPlace, Run, Settings, Severity};

/// The findings of any number of documents, which serialise as `schema/check.schema.json` describes.
///
/// Levels are compared across all the documents of one report.
///
/// ```
/// use sokotool::{CheckReport, Document, Settings};
///
/// let mut report = CheckReport::new();
/// for name in ["a.xsb", "b.xsb"] {
///     report.add(&Document::parse(name, "#####\n#@$.#\n#####\n"), &Settings::default());
/// }
/// let json = serde_json::to_value(&report)?;
/// assert_eq!(json["summary"]["levels"], 2);
/// assert_eq!(json["findings"][0]["rule"], "duplicate-level");
/// assert_eq!(json["findings"][0]["path"], "b.xsb");
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Default)]
pub struct CheckReport {
    run: Run,
    findings: Vec<LocatedFinding>,
    totals: Totals,
}

/// A finding that no longer needs its document.
#[derive(Debug)]
struct LocatedFinding {
    finding: Finding,
    path: String,
    location: Location,
}

impl CheckReport {
    /// A report of no documents.
    pub fn new() -> Self {
        Self::default()
    }

    /// Checks `document` and adds its findings.
    pub fn add(&mut self, document: &Document, settings: &Settings) {
        self.totals.levels += document.len();
        let findings = self.run.check(document, settings);
        self.add_findings(document, findings);
    }

    /// Adds the findings of one file.
    pub(crate) fn add_findings(&mut self, document: &Document, findings: Vec<Finding>) {
        self.totals.files += 1;
        for finding in findings {
            self.totals.add(&finding);
            let path = finding.path(document).to_owned();
            let location = finding.location(document);
            self.findings.push(LocatedFinding { finding, path, location });
        }
    }
}

impl fmt::Debug for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CheckReport").field("findings", &self.findings).finish_non_exhaustive()
    }
}

impl Serialize for CheckReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let findings: Vec<_> =
            self.findings.iter().map(|found| FindingRecord::new(&found.finding, &found.path, found.location)).collect();
        CheckRecord::new(&findings, &self.totals, &[]).serialize(serializer)
    }
}

/// The output of `sokotool check --output-format json`.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "CheckReport"))]
pub(in crate::report) struct CheckRecord<'a> {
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
pub(in crate::report) struct FindingRecord<'a> {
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

impl<'a> CheckRecord<'a> {
    pub(in crate::report) fn new(findings: &'a [FindingRecord<'a>], totals: &Totals, failures: &'a [Failure]) -> Self {
        let summary = Summary {
            files: totals.files,
            levels: totals.levels,
            errors: totals.count(Severity::Error),
            warnings: totals.count(Severity::Warning),
        };
        let statistics = totals
            .by_rule
            .iter()
            .map(|(&(rule, severity), &count)| RuleCount { rule: rule.name(), severity, count })
            .collect();
        Self { version: Version::default(), findings, summary, statistics, failures }
    }
}

impl<'a> FindingRecord<'a> {
    pub(in crate::report) fn new(finding: &'a Finding, path: &'a str, location: Location) -> Self {
        Self {
            rule: finding.rule.name(),
            severity: finding.severity,
            message: finding.message(),
            help: finding.help(),
            path,
            level: finding.level,
            title: finding.title.as_deref(),
            line: location.line,
            column: location.column,
            end_line: location.end_line,
            end_column: location.end_column,
            cells: finding.cells().iter().map(CellRecord::new).collect(),
            related: finding.related().iter().map(RelatedRecord::new).collect(),
            fixable: !finding.problem.fix.is_empty(),
        }
    }
}

impl CellRecord {
    fn new(cell: &Cell) -> Self {
        Self { row: cell.row() + 1, column: cell.column() + 1 }
    }
}

impl<'a> RelatedRecord<'a> {
    fn new(place: &'a RelatedPlace) -> Self {
        Self { path: place.path(), line: place.line(), column: place.column(), message: place.message() }
    }
}
