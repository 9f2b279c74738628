//! SARIF 2.1.0, as GitHub code scanning takes it.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use serde_json::{Value, json};

use super::check::{path_of, sentence};
use super::json_list::to_json;
use super::{Failure, Reporter, Totals};
use crate::format::Document;
use crate::lint::{Finding, Location, Rule, Severity};
use crate::wording::grouped;

/// GitHub refuses a run with more results.
const MOST_RESULTS: usize = 25_000;

pub(super) struct Sarif {
    base: PathBuf,
    errors: Vec<String>,
    warnings: Vec<String>,
}

impl Sarif {
    pub(super) fn new(base: PathBuf) -> Self {
        Self { base, errors: Vec::new(), warnings: Vec::new() }
    }

    fn location(&self, path: &str, region: &Value) -> Value {
        json!({"artifactLocation": {"uri": uri(path, &self.base)}, "region": region})
    }
}

impl Reporter for Sarif {
    fn finding(&mut self, _: &mut String, document: &Document, finding: &Finding) {
        let Location { line, column, end_line, end_column } = finding.location(document);
        let region = json!({"startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column});
        let help = finding.help().map_or(String::new(), |help| format!("\nhelp: {help}"));
        let related = finding.problem.related.iter().map(|related| {
            let region = json!({"startLine": related.place.line, "startColumn": related.place.column});
            json!({"id": 1, "physicalLocation": self.location(&related.path, &region), "message": message(&related.message)})
        });
        let result = json!({
            "ruleId": finding.rule.name(),
            "ruleIndex": finding.rule.index(),
            "level": finding.severity,
            "message": message(&(sentence(finding) + &help)),
            "locations": [{"physicalLocation": self.location(path_of(document, finding), &region)}],
            "relatedLocations": Vec::from_iter(related),
        });
        let kept = if finding.severity == Severity::Error { &mut self.errors } else { &mut self.warnings };
        if kept.len() < MOST_RESULTS {
            kept.push(to_json(&result));
        }
    }

    fn finish(&mut self, out: &mut String, totals: &Totals, failures: &[Failure]) {
        let notice = |level: Severity, text: String| json!({"level": level, "message": message(&text)});
        let failed = |failure: &Failure| {
            notice(Severity::Error, format!("{}: {}", failure.path.as_deref().unwrap_or("sokotool"), failure.message))
        };
        let found = totals.count(Severity::Error) + totals.count(Severity::Warning);
        let cut = (found > MOST_RESULTS).then(|| {
            notice(
                Severity::Warning,
                format!("Only {} of {} findings are listed, errors first.", grouped(MOST_RESULTS), grouped(found)),
            )
        });
        let notices: Vec<Value> = failures.iter().map(failed).chain(cut).collect();
        let driver = json!({"name": "sokotool", "semanticVersion": env!("CARGO_PKG_VERSION"), "rules": Vec::from_iter(Rule::all().map(described))});
        let invocation = json!({"executionSuccessful": failures.is_empty(), "toolExecutionNotifications": notices});
        let results =
            Vec::from_iter(self.errors.iter().chain(&self.warnings).take(MOST_RESULTS).map(String::as_str)).join(",\n");
        *out += "{\"$schema\":\"https://json.schemastore.org/sarif-2.1.0.json\",\"version\":\"2.1.0\",\"runs\":[{\n";
        *out += &format!("\"tool\":{{\"driver\":{driver}}},\n\"invocations\":[{invocation}],\n");
        *out += &format!("\"columnKind\":\"unicodeCodePoints\",\n\"results\":[\n{results}\n]}}]}}\n");
    }
}

/// In a message, square brackets make links and braces make placeholders.
fn message(text: &str) -> Value {
    json!({"text": text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}")})
}

fn described(rule: Rule) -> Value {
    let definition = rule.definition();
    json!({
        "id": rule.name(),
        "shortDescription": {"text": definition.summary},
        "fullDescription": {"text": definition.explanation},
        "help": {"text": definition.explanation, "markdown": definition.explanation},
        "defaultConfiguration": {"enabled": definition.severity.is_some(), "level": definition.severity.unwrap_or(Severity::Error)},
    })
}

/// The portable form of `path`, from `base` if it lies there.
pub(super) fn relative_path(path: &str, base: &Path) -> String {
    portable_path(&Path::new(path).strip_prefix(base).unwrap_or(Path::new(path)).to_string_lossy())
}

/// With `/` on every system, as all reports for CI want it.
pub(super) fn portable_path(path: &str) -> String {
    with_slashes(path, MAIN_SEPARATOR)
}

/// A relative reference for a path in `base`, and a `file:` URI for any other absolute path.
fn uri(path: &str, base: &Path) -> String {
    let path = relative_path(path, base);
    if Path::new(&path).is_absolute() { file_uri(&path) } else { percent_encoded(&path) }
}

/// Also drops the `\\?\` with which Windows marks a verbatim path.
fn with_slashes(path: &str, separator: char) -> String {
    let path = path.replace(separator, "/");
    match path.strip_prefix("//?/") {
        Some(verbatim) => verbatim.strip_prefix("UNC/").map_or(verbatim.to_owned(), |share| format!("//{share}")),
        None => path,
    }
}

fn file_uri(absolute: &str) -> String {
    match absolute.split_at_checked("C:".len()) {
        Some(("//", _)) => format!("file:{}", percent_encoded(absolute)),
        Some((drive, rest)) if !drive.starts_with('/') => format!("file:///{drive}{}", percent_encoded(rest)),
        _ => format!("file://{}", percent_encoded(absolute)),
    }
}

fn percent_encoded(path: &str) -> String {
    let encode = |byte: u8| match char::from(byte) {
        plain if plain.is_ascii_alphanumeric() || "-._~/".contains(plain) => plain.to_string(),
        _ => format!("%{byte:02X}"),
    };
    path.bytes().map(encode).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backslash_is_a_separator_only_on_windows() {
        assert_eq!(with_slashes(r"levels\a.xsb", '\\'), "levels/a.xsb");
        assert_eq!(with_slashes(r"levels\a.xsb", '/'), r"levels\a.xsb");
    }

    #[test]
    fn absolute_paths_become_file_uris() {
        for (path, uri) in [
            (r"C:\my levels\a.xsb", "file:///C:/my%20levels/a.xsb"),
            (r"\\?\C:\a.xsb", "file:///C:/a.xsb"),
            (r"\\host\share\a.xsb", "file://host/share/a.xsb"),
            (r"\\?\UNC\host\share\a.xsb", "file://host/share/a.xsb"),
            ("/c:/a.xsb", "file:///c%3A/a.xsb"),
        ] {
            assert_eq!(file_uri(&with_slashes(path, '\\')), uri);
        }
    }
}
