//! Findings and other problems as miette diagnostics.

use std::collections::HashMap;
use std::fmt::{self, Display};

use miette::ReportHandler;

use super::handler::Handler;
use super::palette::{Palette, Tone, clean};
use super::snippet::{ShownLevel, Snippet, snippets};
use crate::format::Document;
use crate::lint::{Finding, Problem, RelatedPlace, Severity, SnippetKind};
use crate::report::records::Failure;
use crate::source::Source;

/// A problem that is ready to be drawn. All its text is free of control characters.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(in crate::report) struct Diagnostic {
    /// What comes before the message, such as `error[no-player]`.
    code: String,
    severity: Severity,
    message: String,
    /// What is shown between the message and the help.
    parts: Vec<Part>,
    help: Option<String>,
}

#[derive(Clone, Debug)]
enum Part {
    Note(Note),
    Snippet(Snippet),
}

/// A line of text among the snippets.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
struct Note(String);

impl miette::Diagnostic for Note {}

impl Diagnostic {
    /// An error with the message and help of `problem`.
    pub(in crate::report) fn new(code: impl Into<String>, problem: &Problem) -> Self {
        Self {
            code: code.into(),
            severity: Severity::Error,
            message: clean(&problem.message).into_owned(),
            parts: Vec::new(),
            help: problem.help.as_deref().map(|help| clean(help).into_owned()),
        }
    }

    pub(in crate::report) fn add_note(&mut self, text: String) {
        self.parts.push(Part::Note(Note(text)));
    }

    pub(in crate::report) fn add_snippets(&mut self, problem: &Problem, source: &Source, level: Option<&ShownLevel>) {
        self.parts.extend(snippets(problem, source, level).map(Part::Snippet));
    }

    pub(in crate::report) fn render(&self, palette: Palette) -> String {
        Rendered(self, Handler::new(palette)).to_string()
    }
}

struct Rendered<'a>(&'a Diagnostic, Handler);

impl Display for Rendered<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.1.debug(self.0, f)
    }
}

impl miette::Diagnostic for Diagnostic {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(&self.code))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.severity {
            Severity::Warning => miette::Severity::Warning,
            Severity::Error => miette::Severity::Error,
        })
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.help.as_ref()?))
    }

    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn miette::Diagnostic> + '_>> {
        Some(Box::new(self.parts.iter().map(|part| match part {
            Part::Note(note) => note as &dyn miette::Diagnostic,
            Part::Snippet(snippet) => snippet,
        })))
    }
}

impl Failure {
    pub(crate) fn text(&self, palette: Palette) -> String {
        if let Some((source, problem)) = self.detail.as_deref() {
            let mut diagnostic = Diagnostic::new("error", problem);
            diagnostic.add_snippets(problem, source, None);
            return diagnostic.render(palette);
        }
        let path = self.path.as_ref().map_or(String::new(), |path| format!("{}: ", clean(path)));
        format!("{}: {path}{}\n", palette.paint(Tone::Bad, "error"), clean(&self.message))
    }
}

/// Keeps what was read to make diagnostics of findings. A level or a file may be huge, and many findings may show it.
#[derive(Default)]
pub(in crate::report) struct DiagnosticCache {
    /// The level of the last finding in the open file.
    level: Option<ShownLevel>,
    /// The earlier file that was last read again.
    other: Option<Document>,
    /// The snippets of earlier levels. The key is the path, the level number, and whether the board is shown.
    earlier: HashMap<(String, usize, bool), Vec<Part>>,
}

impl DiagnosticCache {
    /// `reread` reads an earlier file of the run again, by its name.
    pub(in crate::report) fn diagnostic(
        &mut self,
        document: &Document,
        finding: &Finding,
        reread: &dyn Fn(&str) -> Option<Document>,
    ) -> Diagnostic {
        if self.level.as_ref().map(|shown| shown.level.number()) != finding.level {
            self.level = finding.level.map(|number| ShownLevel::read(document, number));
        }
        let problem = &finding.problem;
        let mut diagnostic = Diagnostic::new(format!("{}[{}]", finding.severity, finding.rule), problem);
        diagnostic.severity = finding.severity;
        diagnostic.add_snippets(problem, document.source_of(problem.span), self.level.as_ref());
        for (index, place) in finding.related().iter().enumerate() {
            if matches!(problem.snippet_kind, SnippetKind::SideBySide(_)) {
                let role = if index == 0 { "on the right, laid to fit:" } else { "also" };
                diagnostic.add_note(format!(
                    "{role} level {} at {}, {}",
                    place.level,
                    place_name(place),
                    place.message
                ));
                continue;
            }
            let key = (place.path.clone(), place.level, matches!(problem.snippet_kind, SnippetKind::Board));
            let parts = self.earlier.entry(key).or_insert_with(|| {
                if place.path == document.name() {
                    return earlier_level(Some(document), place, &problem.snippet_kind);
                }
                self.other =
                    self.other.take().filter(|other| other.name() == place.path).or_else(|| reread(&place.path));
                earlier_level(self.other.as_ref(), place, &problem.snippet_kind)
            });
            diagnostic.parts.extend_from_slice(parts);
        }
        diagnostic
    }

    pub(in crate::report) fn close_file(&mut self) {
        self.level = None;
    }
}

fn place_name(place: &RelatedPlace) -> String {
    format!("{}:{}:{}", clean(place.path()), place.line(), place.column())
}

/// Shows the earlier level's board if the finding shows a board, and otherwise its title.
///
/// Without `document`, which is its file, only the place is named.
fn earlier_level(document: Option<&Document>, place: &RelatedPlace, snippet_kind: &SnippetKind) -> Vec<Part> {
    let message = place.message();
    let Some(document) = document.filter(|document| place.level <= document.len()) else {
        return vec![Part::Note(Note(format!("{message}: {}", place_name(place))))];
    };
    let shown = ShownLevel::read(document, place.level);
    let title = shown.level.title_span.filter(|_| !matches!(snippet_kind, SnippetKind::Board));
    let span = title.unwrap_or(shown.level.parsed.map.top());
    let problem = Problem { span, snippet_kind: snippet_kind.clone(), ..Problem::default() };
    let mut parts = vec![Part::Note(Note(format!("{message}:")))];
    parts.extend(snippets(&problem, document.source(), Some(&shown)).map(Part::Snippet));
    parts
}
