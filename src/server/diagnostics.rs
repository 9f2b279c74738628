//! Findings as diagnostics.

use lsp_types::{Code, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Range};

use super::checked::{CheckedFile, Levels};
use crate::lint::{Finding, Problem, Severity};
use crate::report::Failure;
use crate::source::Span;
use crate::wording::grouped;

/// Editors slow down under more than this for one file.
const MAX_DIAGNOSTICS: usize = 5000;
const MAX_MARKS: usize = 12;

pub(super) fn of_file(file: &CheckedFile) -> Vec<Diagnostic> {
    match file {
        CheckedFile::Levels(levels) => of_levels(levels),
        CheckedFile::Config(text, Some(error)) => {
            vec![error_at(text.range(error.problem.span), with_help(&error.problem))]
        }
        CheckedFile::Unread(_, Failure { path, message, .. }) => {
            let cause = path.as_ref().map_or(message.clone(), |path| format!("{path}: {message}"));
            vec![error_at(Range::default(), format!("this file is not checked: {cause}"))]
        }
        CheckedFile::Config(_, None) | CheckedFile::Other(_) => Vec::new(),
    }
}

fn of_levels(levels: &Levels) -> Vec<Diagnostic> {
    let mut placed: Vec<(&Finding, Span)> =
        levels.findings.iter().filter_map(|finding| Some((finding, levels.place_of(finding)?))).collect();
    let count = placed.len();
    if count > MAX_DIAGNOSTICS {
        placed.sort_by_key(|(finding, _)| finding.severity != Severity::Error);
        placed.truncate(MAX_DIAGNOSTICS);
    }
    let mut diagnostics: Vec<_> = placed.into_iter().map(|(finding, span)| of_finding(levels, finding, span)).collect();
    if count > MAX_DIAGNOSTICS {
        let shown = grouped(MAX_DIAGNOSTICS);
        let message = format!("only {shown} of {} findings are shown; `sokotool check` lists all", grouped(count));
        diagnostics
            .push(Diagnostic { severity: Some(DiagnosticSeverity::Warning), ..error_at(Range::default(), message) });
    }
    diagnostics
}

/// `span` is where the open file shows it.
pub(super) fn of_finding(levels: &Levels, finding: &Finding, span: Span) -> Diagnostic {
    let is_error = finding.severity == Severity::Error;
    let related = related_places(levels, finding, span);
    Diagnostic {
        severity: Some(if is_error { DiagnosticSeverity::Error } else { DiagnosticSeverity::Warning }),
        code: Some(Code::String(finding.rule.name().to_owned())),
        related_information: (!related.is_empty()).then_some(related),
        ..error_at(levels.text().range(span), with_help(&finding.problem))
    }
}

fn error_at(range: Range, message: String) -> Diagnostic {
    Diagnostic {
        range,
        severity: Some(DiagnosticSeverity::Error),
        source: Some("sokotool".to_owned()),
        message: message.into(),
        ..Diagnostic::default()
    }
}

fn with_help(problem: &Problem) -> String {
    problem.help.as_ref().map_or(problem.message.clone(), |help| format!("{}\nhelp: {help}", problem.message))
}

/// The finding's own place if it is not `shown`, the earlier levels that it names, and the further cells that it marks.
fn related_places(levels: &Levels, finding: &Finding, shown: Span) -> Vec<DiagnosticRelatedInformation> {
    let problem = &finding.problem;
    let at = |span: Span, message: &str| DiagnosticRelatedInformation {
        location: levels.text_of(span).location(span),
        message: message.to_owned(),
    };
    let mut related = Vec::new();
    if problem.span != shown {
        related.push(at(problem.span, "in this side file"));
    }
    related
        .extend(problem.related.iter().map(|place| at(levels.level_file().rest_of_line(place.place), &place.message)));
    let marked = finding.level.filter(|_| !problem.marks.is_empty());
    if let Some(level) = marked.and_then(|number| levels.document.level_by_number(number)) {
        for (cell, label) in problem.marks.iter().take(MAX_MARKS) {
            related.push(at(level.parsed.map.span_of(*cell), if label.is_empty() { "also here" } else { label }));
        }
    }
    related
}
