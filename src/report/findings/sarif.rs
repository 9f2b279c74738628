//! SARIF 2.1.0, as GitHub code scanning takes it.

use std::io;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::ser::Formatter;

use super::paths::uri;
use super::reporter::{Reporter, message_with_level};
use crate::format::Document;
use crate::lint::{Finding, RelatedPlace, Rule, Severity};
use crate::report::json_list::to_json_with;
use crate::report::records::{Failure, Totals};
use crate::wording::grouped;

/// GitHub refuses a run with more results.
const MAX_RESULTS: usize = 25_000;

pub(crate) struct Sarif {
    base: PathBuf,
    errors: Vec<RuleResult>,
    warnings: Vec<RuleResult>,
}

impl Sarif {
    /// Paths are given from the folder `base`.
    pub(crate) fn new(base: PathBuf) -> Self {
        Self { base, errors: Vec::new(), warnings: Vec::new() }
    }

    fn result(&self, document: &Document, finding: &Finding) -> RuleResult {
        let location = finding.location(document);
        let region = Region {
            end_column: Some(location.end_column),
            end_line: Some(location.end_line),
            start_column: location.column,
            start_line: location.line,
        };
        let help = finding.help().map_or(String::new(), |help| format!("\nhelp: {help}"));
        RuleResult {
            level: finding.severity,
            locations: [self.location(finding.path(document), region)],
            message: Message::escaped(&(message_with_level(finding) + &help)),
            related_locations: finding.related().iter().zip(1..).map(|(place, id)| self.related(place, id)).collect(),
            rule_id: finding.rule.name(),
            rule_index: finding.rule.index(),
        }
    }

    fn related(&self, place: &RelatedPlace, id: usize) -> Location {
        let region =
            Region { end_column: None, end_line: None, start_column: place.column(), start_line: place.line() };
        Location {
            id: Some(id),
            message: Some(Message::escaped(place.message())),
            ..self.location(place.path(), region)
        }
    }

    fn location(&self, path: &str, region: Region) -> Location {
        let artifact_location = ArtifactLocation { uri: uri(path, &self.base) };
        Location { id: None, message: None, physical_location: PhysicalLocation { artifact_location, region } }
    }
}

impl Reporter for Sarif {
    fn finding(&mut self, _: &mut String, document: &Document, finding: &Finding) {
        let result = self.result(document, finding);
        let kept = if finding.severity == Severity::Error { &mut self.errors } else { &mut self.warnings };
        if kept.len() < MAX_RESULTS {
            kept.push(result);
        }
    }

    fn finish(&mut self, out: &mut String, totals: &Totals, failures: &[Failure]) {
        let rules = Rule::all().map(RuleDescriptor::of).collect();
        let run = Run {
            tool: Tool { driver: Driver { name: "sokotool", rules, semantic_version: env!("CARGO_PKG_VERSION") } },
            invocations: [Invocation::of(totals, failures)],
            column_kind: "unicodeCodePoints",
            results: self.errors.drain(..).chain(self.warnings.drain(..)).take(MAX_RESULTS).collect(),
        };
        let log = Log { schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
        *out += &to_json_with(&log, LinePerResult::default());
        out.push('\n');
    }
}

#[derive(Serialize)]
struct Log {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run {
    tool: Tool,
    invocations: [Invocation; 1],
    column_kind: &'static str,
    results: Vec<RuleResult>,
}

#[derive(Serialize)]
struct Tool {
    driver: Driver,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Driver {
    name: &'static str,
    rules: Vec<RuleDescriptor>,
    semantic_version: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RuleDescriptor {
    default_configuration: Configuration,
    full_description: Description,
    help: Description,
    id: &'static str,
    short_description: Description,
}

#[derive(Serialize)]
struct Configuration {
    enabled: bool,
    level: Severity,
}

#[derive(Serialize)]
struct Description {
    #[serde(skip_serializing_if = "Option::is_none")]
    markdown: Option<&'static str>,
    text: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Invocation {
    execution_successful: bool,
    tool_execution_notifications: Vec<Notification>,
}

#[derive(Serialize)]
struct Notification {
    level: Severity,
    message: Message,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RuleResult {
    level: Severity,
    locations: [Location; 1],
    message: Message,
    related_locations: Vec<Location>,
    rule_id: &'static str,
    rule_index: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Location {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<Message>,
    physical_location: PhysicalLocation,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PhysicalLocation {
    artifact_location: ArtifactLocation,
    region: Region,
}

#[derive(Serialize)]
struct ArtifactLocation {
    uri: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Region {
    #[serde(skip_serializing_if = "Option::is_none")]
    end_column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    end_line: Option<usize>,
    start_column: usize,
    start_line: usize,
}

#[derive(Serialize)]
struct Message {
    text: String,
}

impl Message {
    /// In a message, square brackets make links and braces make placeholders.
    fn escaped(text: &str) -> Self {
        let text = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
        Self { text: text.replace('{', "{{").replace('}', "}}") }
    }
}

impl RuleDescriptor {
    fn of(rule: Rule) -> Self {
        let definition = rule.definition();
        let level = definition.severity.unwrap_or(Severity::Error);
        Self {
            default_configuration: Configuration { enabled: definition.severity.is_some(), level },
            full_description: Description { markdown: None, text: definition.explanation },
            help: Description { markdown: Some(definition.explanation), text: definition.explanation },
            id: rule.name(),
            short_description: Description { markdown: None, text: definition.summary },
        }
    }
}

impl Invocation {
    fn of(totals: &Totals, failures: &[Failure]) -> Self {
        let mut notifications = Vec::new();
        for Failure { path, message, .. } in failures {
            let text = format!("{}: {message}", path.as_deref().unwrap_or("sokotool"));
            notifications.push(Notification { level: Severity::Error, message: Message::escaped(&text) });
        }
        let found = totals.count(Severity::Error) + totals.count(Severity::Warning);
        if found > MAX_RESULTS {
            let text =
                format!("Only {} of {} findings are listed, errors first.", grouped(MAX_RESULTS), grouped(found));
            notifications.push(Notification { level: Severity::Warning, message: Message::escaped(&text) });
        }
        Self { execution_successful: failures.is_empty(), tool_execution_notifications: notifications }
    }
}

/// Compact JSON, with a line for each field of the run and for each result.
#[derive(Default)]
struct LinePerResult {
    /// The number of open objects.
    depth: usize,
    /// The last key of the run was `results`.
    in_results: bool,
}

impl LinePerResult {
    fn is_in_run(&self) -> bool {
        self.depth == 2
    }

    fn is_between_results(&self) -> bool {
        self.is_in_run() && self.in_results
    }
}

impl Formatter for LinePerResult {
    fn begin_object<W: ?Sized + io::Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.depth += 1;
        writer.write_all(if self.is_in_run() { b"{\n" } else { b"{" })
    }

    fn end_object<W: ?Sized + io::Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.depth -= 1;
        writer.write_all(b"}")
    }

    fn begin_object_key<W: ?Sized + io::Write>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        if first { Ok(()) } else { writer.write_all(if self.is_in_run() { b",\n" } else { b"," }) }
    }

    fn write_string_fragment<W: ?Sized + io::Write>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
        if self.is_in_run() {
            self.in_results = fragment == "results";
        }
        writer.write_all(fragment.as_bytes())
    }

    fn begin_array<W: ?Sized + io::Write>(&mut self, writer: &mut W) -> io::Result<()> {
        writer.write_all(if self.is_between_results() { b"[\n" } else { b"[" })
    }

    fn begin_array_value<W: ?Sized + io::Write>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        if first { Ok(()) } else { writer.write_all(if self.is_between_results() { b",\n" } else { b"," }) }
    }

    fn end_array<W: ?Sized + io::Write>(&mut self, writer: &mut W) -> io::Result<()> {
        writer.write_all(if self.is_between_results() { b"\n]" } else { b"]" })
    }
}
