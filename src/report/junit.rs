//! JUnit XML: a suite for each file, and a case for each finding.

use super::check::{path_of, place_of, sentence};
use super::palette::level_name;
use super::sarif::portable_path;
use super::{Failure, Reporter, Totals, clean};
use crate::format::Document;
use crate::lint::{Finding, Severity};

#[derive(Default)]
struct Cases {
    xml: String,
    tests: usize,
    failures: usize,
    errors: usize,
}

impl Cases {
    fn add(&mut self, path: &str, name: &str, attributes: &str, body: &str) {
        // Jenkins splits a class name at its last dot, and would call every class `xsb`.
        let class = portable_path(path).replace('.', "_");
        self.xml += &format!(
            "    <testcase classname=\"{}\" name=\"{}\"{attributes}>{body}</testcase>\n",
            escaped(&class),
            escaped(name)
        );
        self.tests += 1;
    }

    fn counts(&self) -> String {
        format!("tests=\"{}\" failures=\"{}\" errors=\"{}\"", self.tests, self.failures, self.errors)
    }
}

pub(super) struct Junit {
    deny_warnings: bool,
    suite: Cases,
    all: Cases,
}

impl Junit {
    pub(super) fn new(deny_warnings: bool) -> Self {
        Self { deny_warnings, suite: Cases::default(), all: Cases::default() }
    }

    fn close_suite(&mut self, path: &str) {
        let name = portable_path(path);
        let suite = std::mem::take(&mut self.suite);
        self.all.xml +=
            &format!("  <testsuite name=\"{}\" {}>\n{}  </testsuite>\n", escaped(&name), suite.counts(), suite.xml);
        self.all.tests += suite.tests;
        self.all.failures += suite.failures;
        self.all.errors += suite.errors;
    }
}

impl Reporter for Junit {
    fn finding(&mut self, _: &mut String, document: &Document, finding: &Finding) {
        let path = portable_path(path_of(document, finding));
        let place = finding.location(document);
        let help = finding.help().map_or(String::new(), |help| format!("\nhelp: {}", escaped(help)));
        let text =
            escaped(&format!("{}: {}: {}", place_of(document, finding), finding.severity, sentence(finding))) + &help;
        let body = if finding.severity == Severity::Error || self.deny_warnings {
            self.suite.failures += 1;
            format!("<failure type=\"{}\" message=\"{}\">{text}</failure>", finding.rule, escaped(finding.message()))
        } else {
            format!("<system-out>{text}</system-out>")
        };
        let level = finding.level.map_or(String::new(), |number| level_name(number, finding.title.as_deref()) + ": ");
        let name = format!("{level}{} at {}:{}", finding.rule, place.line, place.column);
        self.suite.add(document.name(), &name, &format!(" file=\"{}\" line=\"{}\"", escaped(&path), place.line), &body);
    }

    fn file_done(&mut self, document: &Document) {
        if self.suite.tests == 0 {
            self.suite.add(document.name(), "no findings", "", "");
        }
        self.close_suite(document.name());
    }

    fn finish(&mut self, out: &mut String, _: &Totals, failures: &[Failure]) {
        for Failure { path, message, .. } in failures {
            let path = path.as_deref().unwrap_or("sokotool");
            self.suite.add(path, "could not be checked", "", &format!("<error message=\"{}\"/>", escaped(message)));
            self.suite.errors += 1;
            self.close_suite(path);
        }
        // Jenkins fails a report without a case, which an empty shard or `--force-exclude` would give.
        if self.all.tests == 0 {
            self.suite.add("sokotool", "nothing to check", "", "");
            self.close_suite("sokotool");
        }
        *out += "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
        *out += &format!("<testsuites name=\"sokotool\" {}>\n{}</testsuites>\n", self.all.counts(), self.all.xml);
    }
}

fn escaped(text: &str) -> String {
    quick_xml::escape::escape(clean(text)).into_owned()
}
