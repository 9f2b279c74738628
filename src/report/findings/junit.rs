//! JUnit XML: a suite for each file, and a case for each finding.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::paths::portable_path;
use super::reporter::{Reporter, location_text, message_with_level};
use crate::format::Document;
use crate::lint::{Finding, Rule, Severity};
use crate::report::records::{Failure, Totals};
use crate::report::terminal::{clean, level_name};

type XmlWriter = Writer<Vec<u8>>;

/// The root element holds the counts, so nothing can be written before the end.
pub(crate) struct Junit {
    deny_warnings: bool,
    /// The cases of the open file.
    cases: Vec<Case>,
    suites: Vec<Suite>,
}

struct Suite {
    name: String,
    cases: Vec<Case>,
}

struct Case {
    name: String,
    /// The file and line of a finding.
    place: Option<(String, usize)>,
    result: CaseResult,
}

enum CaseResult {
    Passed,
    Warning { text: String },
    Failure { rule: Rule, message: String, text: String },
    Error { message: String },
}

impl Junit {
    /// With `deny_warnings`, a warning fails its case.
    pub(crate) fn new(deny_warnings: bool) -> Self {
        Self { deny_warnings, cases: Vec::new(), suites: Vec::new() }
    }

    fn add_case(&mut self, name: &str, result: CaseResult) {
        self.cases.push(Case { name: name.to_owned(), place: None, result });
    }

    fn close_suite(&mut self, path: &str) {
        let name = clean(&portable_path(path)).into_owned();
        self.suites.push(Suite { name, cases: self.cases.drain(..).collect() });
    }

    fn xml(&self) -> io::Result<String> {
        let mut writer = Writer::new_with_indent(Vec::new(), ' ', 2);
        writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        let cases = self.suites.iter().flat_map(|suite| &suite.cases);
        write_group(&mut writer, "testsuites", "sokotool", cases, |writer| {
            self.suites.iter().try_for_each(|suite| suite.write(writer))
        })?;
        String::from_utf8(writer.into_inner()).map_err(io::Error::other)
    }
}

impl Reporter for Junit {
    fn finding(&mut self, _: &mut String, document: &Document, finding: &Finding) {
        let help = finding.help().map_or(String::new(), |help| format!("\nhelp: {}", clean(help)));
        let message = message_with_level(finding);
        let text = format!("{}: {}: {message}{help}", location_text(document, finding), finding.severity);
        let result = if finding.severity == Severity::Error || self.deny_warnings {
            CaseResult::Failure { rule: finding.rule, message: clean(finding.message()).into_owned(), text }
        } else {
            CaseResult::Warning { text }
        };
        let location = finding.location(document);
        let level = finding.level.map_or(String::new(), |number| level_name(number, finding.title.as_deref()) + ": ");
        let name = format!("{level}{} at {}:{}", finding.rule, location.line, location.column);
        let file = clean(&portable_path(finding.path(document))).into_owned();
        self.cases.push(Case { name, place: Some((file, location.line)), result });
    }

    fn file_done(&mut self, document: &Document) {
        if self.cases.is_empty() {
            self.add_case("no findings", CaseResult::Passed);
        }
        self.close_suite(document.name());
    }

    fn finish(&mut self, out: &mut String, _: &Totals, failures: &[Failure]) {
        for Failure { path, message, .. } in failures {
            self.add_case("could not be checked", CaseResult::Error { message: clean(message).into_owned() });
            self.close_suite(path.as_deref().unwrap_or("sokotool"));
        }
        // Jenkins fails a report without a case, which a run over no files would give.
        if self.suites.is_empty() {
            self.add_case("nothing to check", CaseResult::Passed);
            self.close_suite("sokotool");
        }
        // Writing to memory cannot fail.
        *out += &self.xml().unwrap_or_default();
        out.push('\n');
    }
}

/// Writes an element that has a name and the counts of its `cases`.
fn write_group<'a>(
    writer: &mut XmlWriter,
    tag: &str,
    name: &str,
    cases: impl Iterator<Item = &'a Case> + Clone,
    content: impl FnOnce(&mut XmlWriter) -> io::Result<()>,
) -> io::Result<()> {
    let failures = cases.clone().filter(|case| matches!(case.result, CaseResult::Failure { .. })).count();
    let errors = cases.clone().filter(|case| matches!(case.result, CaseResult::Error { .. })).count();
    let mut element = writer.create_element(tag).with_attribute(("name", name));
    for (key, count) in [("tests", cases.count()), ("failures", failures), ("errors", errors)] {
        element = element.with_attribute((key, count.to_string().as_str()));
    }
    element.write_inner_content(content)?;
    Ok(())
}

impl Suite {
    fn write(&self, writer: &mut XmlWriter) -> io::Result<()> {
        // Jenkins splits a class name at its last dot, and would call every class `xsb`.
        let class = self.name.replace('.', "_");
        write_group(writer, "testsuite", &self.name, self.cases.iter(), |writer| {
            self.cases.iter().try_for_each(|case| case.write(writer, &class))
        })
    }
}

impl Case {
    fn write(&self, writer: &mut XmlWriter, class: &str) -> io::Result<()> {
        let mut element =
            writer.create_element("testcase").with_attributes([("classname", class), ("name", &self.name)]);
        if let Some((file, line)) = &self.place {
            element = element.with_attributes([("file", file.as_str()), ("line", &line.to_string())]);
        }
        element.write_inner_content(|writer| {
            // Text, even if it is empty, keeps the next tag on the same line.
            writer.write_event(Event::Text(BytesText::new("")))?;
            self.result.write(writer)?;
            writer.write_event(Event::Text(BytesText::new("")))
        })?;
        Ok(())
    }
}

impl CaseResult {
    fn write(&self, writer: &mut XmlWriter) -> io::Result<()> {
        match self {
            Self::Passed => writer,
            Self::Warning { text } => writer.create_element("system-out").write_text_content(BytesText::new(text))?,
            Self::Failure { rule, message, text } => writer
                .create_element("failure")
                .with_attributes([("type", rule.name()), ("message", message)])
                .write_text_content(BytesText::new(text))?,
            Self::Error { message } => {
                writer.create_element("error").with_attribute(("message", message.as_str())).write_empty()?
            }
        };
        Ok(())
    }
}
