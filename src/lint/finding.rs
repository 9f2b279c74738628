//! What the rules find, as plain data.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::Rule;
use crate::analysis::similarity::SideBySide;
use crate::board::{Cell, SparsePosition};
use crate::format::Document;
use crate::source::{Edit, LineColumn, Source, Span};

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// Worth a look, but the check still passes.
    Warning,
    /// The check fails.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Error { "error" } else { "warning" })
    }
}

/// What to show along with a problem.
#[derive(Clone, Debug, Default)]
pub(crate) enum SnippetKind {
    /// The lines around it.
    #[default]
    Text,
    /// The board of its level.
    Board,
    /// The lines around it, then the board around `focus` at some moment of play.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    Position { position: SparsePosition, focus: Cell, caption: String, marks: Vec<(Cell, String)> },
    /// The board of its level beside that of the first related one.
    SideBySide(Arc<SideBySide>),
}

/// An earlier level that a finding refers to, which may be in another file. See [`Finding::related`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RelatedPlace {
    pub(crate) path: String,
    pub(crate) level: usize,
    pub(crate) place: LineColumn,
    pub(crate) message: String,
}

impl RelatedPlace {
    /// The name of its document.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The number of its level, from 1.
    pub fn level(&self) -> usize {
        self.level
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.place.line
    }

    /// The column, from 1 and in characters.
    pub fn column(&self) -> usize {
        self.place.column
    }

    /// What the place has to do with the finding.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// `level 3`, with its file if that is not `document`.
    pub(super) fn name_within(&self, document: &Document) -> String {
        let file = if self.path == document.name() { String::new() } else { format!(" of {}", self.path) };
        format!("level {}{file}", self.level)
    }
}

/// New text for a part of a document. See [`Finding::fix`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replacement(pub(crate) Edit);

impl Replacement {
    /// The bytes of [`Document::text`] to replace.
    pub fn byte_range(&self) -> Range<usize> {
        self.0.span.range()
    }

    /// What to put in their place.
    pub fn text(&self) -> &str {
        &self.0.text
    }
}

/// The fact, the place and what to do.
#[derive(Clone, Debug, Default)]
pub(crate) struct Problem {
    pub(crate) message: String,
    pub(crate) span: Span,
    pub(crate) label: String,
    pub(crate) help: Option<String>,
    /// The cells concerned. The span is that of the first.
    pub(crate) cells: Vec<Cell>,
    /// Further cells to point at, with their labels.
    pub(crate) marks: Vec<(Cell, String)>,
    pub(crate) snippet_kind: SnippetKind,
    pub(crate) related: Vec<RelatedPlace>,
    /// A safe repair, in the file that holds the span.
    pub(crate) fix: Vec<Replacement>,
    /// Suppressed when the board has an error.
    pub(crate) needs_valid_board: bool,
}

impl Problem {
    pub(crate) fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), ..Self::default() }
    }

    pub(crate) fn label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(super) fn fix(self, fix: impl IntoIterator<Item = Edit>) -> Self {
        Self { fix: fix.into_iter().map(Replacement).collect(), ..self }
    }

    /// Points at `cells` too, and labels the last of them.
    pub(super) fn with_marks(mut self, cells: &[Cell], label: &str) -> Self {
        const MAX_MARKS: usize = 12;
        let shown = &cells[..cells.len().min(MAX_MARKS)];
        let labels = (1..=shown.len()).map(|count| if count == shown.len() { label } else { "" });
        self.marks.extend(shown.iter().copied().zip(labels.map(str::to_owned)));
        self
    }
}

/// One fault that a rule found.
#[derive(Clone, Debug)]
pub struct Finding {
    pub(crate) rule: Rule,
    pub(crate) severity: Severity,
    pub(crate) level: Option<usize>,
    /// The level's title, as [`repeated_title`](crate::wording::repeated_title) gives it.
    pub(crate) title: Option<Arc<str>>,
    pub(crate) problem: Problem,
}

impl Finding {
    /// The rule that found it.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Whether it is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.problem.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.problem.help.as_deref()
    }

    /// The number of the level, from 1, unless the finding is about the whole file.
    pub fn level(&self) -> Option<usize> {
        self.level
    }

    /// The cells of the board that are concerned.
    pub fn cells(&self) -> &[Cell] {
        &self.problem.cells
    }

    /// The place in `document`, which is the one that was checked.
    pub fn location(&self, document: &Document) -> Location {
        Location::of(document.source_of(self.problem.span), self.problem.span)
    }

    /// The place as bytes of [`Document::text`]. For UTF-8 without a byte-order mark, these are the file's own bytes.
    ///
    /// ```
    /// let document = sokotool::Document::parse("pack.xsb", "#####\n#$ .#\n# @ #\n#####\n");
    /// let findings = sokotool::check(&document, &sokotool::Settings::default());
    /// assert_eq!(&document.text()[findings[0].byte_range()], "$");
    /// ```
    pub fn byte_range(&self) -> Range<usize> {
        self.problem.span.range()
    }

    /// The other places that it refers to.
    ///
    /// ```
    /// let document = sokotool::Document::parse("pack.xsb", "#####\n#@$.#\n#####\n\n#####\n#.$@#\n#####\n");
    /// let findings = sokotool::check(&document, &sokotool::Settings::default());
    /// let earlier = &findings[0].related()[0];
    /// assert_eq!((earlier.path(), earlier.level(), earlier.line()), ("pack.xsb", 1, 1));
    /// ```
    pub fn related(&self) -> &[RelatedPlace] {
        &self.problem.related
    }

    /// The replacements that together repair it safely, in the order of the text. Empty if there is no such repair.
    ///
    /// The fixes of two findings may overlap, so check the text again after applying one.
    ///
    /// ```
    /// let document = sokotool::Document::parse("pack.xsb", "#######\n#@ $ .#\n#######\nSolution: RrR\n");
    /// let findings = sokotool::check(&document, &sokotool::Settings::default());
    /// let mut text = document.text().to_owned();
    /// for replacement in findings[0].fix().iter().rev() {
    ///     text.replace_range(replacement.byte_range(), replacement.text());
    /// }
    /// assert!(text.ends_with("Solution: rRR\n"));
    /// ```
    pub fn fix(&self) -> &[Replacement] {
        &self.problem.fix
    }

    /// The name of the file that holds it, which may be a side file of `document`.
    pub(crate) fn path<'a>(&self, document: &'a Document) -> &'a str {
        document.source_of(self.problem.span).name()
    }
}

/// A range of a file. Lines and columns count from 1, in characters, and the end is exclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The first line.
    pub line: usize,
    /// The first column.
    pub column: usize,
    /// The last line.
    pub end_line: usize,
    /// The column after the last.
    pub end_column: usize,
}

impl Location {
    pub(crate) fn of(source: &Source, span: Span) -> Self {
        let start = source.locate(span.start());
        let end = source.locate(span.end());
        Self { line: start.line, column: start.column, end_line: end.line, end_column: end.column }
    }
}
