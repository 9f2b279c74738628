//! What the output formats of `check` have in common.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::palette::level_name;
use super::table::{Align, table};
use super::{Failure, Palette, Tone, clean, concise, full, github, json, junit, sarif};
use crate::format::Document;
use crate::lint::{Finding, Rule, Severity};
use crate::wording::{counted, grouped};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum CheckFormat {
    /// Each finding drawn on its board
    Full,
    /// One line a finding
    Concise,
    /// One JSON document
    Json,
    /// One JSON finding a line
    JsonLines,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// JUnit XML, for test dashboards
    Junit,
}

/// Gets the findings of a run in order, and writes as early as its format allows.
pub(crate) trait Reporter {
    fn finding(&mut self, out: &mut String, document: &Document, finding: &Finding);

    /// Every finding of `document` has been given.
    fn file_done(&mut self, _document: &Document) {}

    fn finish(&mut self, out: &mut String, totals: &Totals, failures: &[Failure]);
}

pub(crate) struct CheckOptions<'a> {
    pub(crate) palette: Palette,
    pub(crate) quiet: bool,
    pub(crate) statistics: bool,
    pub(crate) deny_warnings: bool,
    /// The folder that reports for other programs give paths from.
    pub(crate) base: PathBuf,
    /// Reads an earlier file of the run again, by its name.
    pub(crate) reread: &'a dyn Fn(&str) -> Option<Document>,
}

pub(crate) fn reporter<'a>(format: CheckFormat, options: CheckOptions<'a>) -> Box<dyn Reporter + 'a> {
    match format {
        CheckFormat::Full if !options.statistics => Box::new(full::Full::new(options)),
        CheckFormat::Full | CheckFormat::Concise => Box::new(concise::Concise(options)),
        CheckFormat::Json | CheckFormat::JsonLines => Box::new(json::Json::new(format == CheckFormat::JsonLines)),
        CheckFormat::Github => Box::new(github::Github::new(options)),
        CheckFormat::Sarif => Box::new(sarif::Sarif::new(options.base)),
        CheckFormat::Junit => Box::new(junit::Junit::new(options.deny_warnings)),
    }
}

#[derive(Debug, Default)]
pub(crate) struct Totals {
    pub(crate) files: usize,
    pub(crate) levels: usize,
    pub(crate) fixed: usize,
    /// Solutions in another notation, of which no finding tells.
    pub(crate) unread_solutions: usize,
    fixable: usize,
    pub(super) by_rule: BTreeMap<(Rule, Severity), usize>,
}

impl Totals {
    pub(crate) fn add(&mut self, finding: &Finding) {
        *self.by_rule.entry((finding.rule, finding.severity)).or_default() += 1;
        self.fixable += usize::from(!finding.problem.fix.is_empty());
    }

    pub(crate) fn count(&self, wanted: Severity) -> usize {
        self.by_rule.iter().filter(|&(&(_, severity), _)| severity == wanted).map(|(_, count)| count).sum()
    }

    /// What the summary says of the solutions that were not read, if there are any.
    pub(crate) fn unread_line(&self) -> Option<String> {
        (self.unread_solutions > 0).then(|| format!("Not checked: {}.", unread_solutions(self.unread_solutions)))
    }

    pub(super) fn summary(&self, failures: usize, palette: Palette) -> String {
        let tally = |severity: Severity| {
            Some(self.count(severity))
                .filter(|&count| count > 0)
                .map(|count| palette.paint(severity.into(), counted(count, &severity.to_string())))
        };
        let mut found: Vec<String> = [Severity::Error, Severity::Warning].into_iter().filter_map(tally).collect();
        match (self.count(Severity::Error), failures) {
            (0, 0) => found.insert(0, palette.paint(Tone::Good, "no errors")),
            (_, 0) => {}
            _ => found.push(palette.paint(Tone::Bad, counted(failures, "failure"))),
        }
        let fixed = if self.fixed > 0 { format!("; fixed {}", grouped(self.fixed)) } else { String::new() };
        let fixable =
            if self.fixable > 0 { format!("; `--fix` repairs {}", grouped(self.fixable)) } else { String::new() };
        let unread = self.unread_line().map_or(String::new(), |line| line + "\n");
        format!(
            "{unread}Checked {} in {}: {}{fixed}{fixable}.\n",
            counted(self.levels, "level"),
            counted(self.files, "file"),
            found.join(", ")
        )
    }

    /// The number of findings of each rule, largest first.
    pub(super) fn statistics(&self, palette: Palette) -> String {
        let mut counts: Vec<_> = self.by_rule.iter().collect();
        counts.sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
        let rows: Vec<_> = counts
            .into_iter()
            .map(|((rule, severity), &count)| [grouped(count), severity.to_string(), rule.to_string()])
            .collect();
        if rows.is_empty() {
            String::new()
        } else {
            table([("count", Align::Right), ("severity", Align::Left), ("rule", Align::Left)], &rows, palette)
        }
    }
}

pub(crate) fn unread_solutions(count: usize) -> String {
    format!(
        "{} in a notation that is not read (`check --extend-select unread-solution` shows where)",
        counted(count, "solution")
    )
}

/// The file that holds a finding, which may be a side file.
pub(super) fn path_of<'a>(document: &'a Document, finding: &Finding) -> &'a str {
    document.source_of(finding.problem.span).name()
}

/// `pack.xsb:14:2`.
pub(super) fn place_of(document: &Document, finding: &Finding) -> String {
    let place = document.source_of(finding.problem.span).locate(finding.problem.span.start());
    format!("{}:{}:{}", clean(path_of(document, finding)), place.line, place.column)
}

/// The message, with the level that it is about.
pub(super) fn sentence(finding: &Finding) -> String {
    let level =
        finding.level.map_or(String::new(), |number| format!(" ({})", level_name(number, finding.title.as_deref())));
    format!("{}{level}", clean(finding.message()))
}
