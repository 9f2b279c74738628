//! Workflow commands, which GitHub Actions shows as annotations on the files.

use std::path::PathBuf;

use super::paths::relative_path;
use super::reporter::{Reporter, TextOptions, location_text, message_with_level};
use crate::format::Document;
use crate::lint::{Finding, Location, Severity};
use crate::report::records::{Failure, Totals};
use crate::report::terminal::{Palette, clean};

pub(crate) struct Github {
    options: TextOptions,
    base: PathBuf,
    /// Held back, since only the first few annotations of a step are shown.
    warnings: String,
}

impl Github {
    /// Paths are given from the folder `base`.
    pub(crate) fn new(options: TextOptions, base: PathBuf) -> Self {
        Self { options: TextOptions { palette: Palette::default(), ..options }, base, warnings: String::new() }
    }
}

impl Reporter for Github {
    fn finding(&mut self, out: &mut String, document: &Document, finding: &Finding) {
        let Location { line, column, end_line, end_column } = finding.location(document);
        let columns = if line == end_line { format!(",col={column},endColumn={end_column}") } else { String::new() };
        let help = finding.help().map_or(String::new(), |help| format!("%0Ahelp: {}", escape_data(help)));
        let file = escape_property(&relative_path(finding.path(document), &self.base));
        let rule = finding.rule;
        // The log leaves out the properties, so the message repeats the place.
        let message =
            escape_data(&format!("{}: {rule}: {}", location_text(document, finding), message_with_level(finding)));
        let target = if finding.severity == Severity::Error { out } else { &mut self.warnings };
        *target += &format!(
            "::{} file={file},line={line},endLine={end_line}{columns},title=sokotool ({rule})::{message}{help}\n",
            finding.severity
        );
    }

    fn finish(&mut self, out: &mut String, totals: &Totals, failures: &[Failure]) {
        for Failure { path, message, .. } in failures {
            let path = path.as_ref().map_or(String::new(), |path| format!("{path}: "));
            *out += &format!("::error title=sokotool::{}\n", escape_data(&format!("{path}{message}")));
        }
        *out += &self.warnings;
        *out += &totals.footer(failures.len(), self.options);
    }
}

/// The runner obeys `##[` anywhere in a line, so a word joiner breaks that up.
fn escape_data(text: &str) -> String {
    clean(text).replace('%', "%25").replace("##[", "##\u{2060}[")
}

fn escape_property(text: &str) -> String {
    escape_data(text).replace(':', "%3A").replace(',', "%2C")
}
