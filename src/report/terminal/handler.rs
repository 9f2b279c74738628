//! The miette report handler that lays out our diagnostics.
//!
//! miette's graphical handler cannot put the code on the line of the message or a caption on a snippet, and it
//! spends a line on the tick above a label, which pushes the rows of a board apart. This one draws with the same
//! theme. It supports only labels that stay within one line.

use std::fmt::{self, Formatter};
use std::ops::Range;

use miette::{Diagnostic, GraphicalTheme, LabeledSpan, ReportHandler, Severity, SourceCode, SourceSpan};
use unicode_width::UnicodeWidthChar;

use super::palette::{Palette, Tone};

pub(super) struct Handler {
    palette: Palette,
    theme: GraphicalTheme,
}

/// A label with the terminal columns that it underlines.
struct Underline<'a> {
    columns: Range<usize>,
    text: Option<&'a str>,
}

impl Underline<'_> {
    /// The column from which the text hangs.
    fn anchor(&self) -> usize {
        self.columns.start.midpoint(self.columns.end)
    }
}

impl ReportHandler for Handler {
    fn debug(&self, diagnostic: &dyn Diagnostic, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(code) = diagnostic.code() {
            let tone = if diagnostic.severity() == Some(Severity::Warning) { Tone::Warning } else { Tone::Bad };
            write!(f, "{}: ", self.palette.paint(tone, code))?;
        }
        writeln!(f, "{}", self.palette.paint(Tone::Strong, diagnostic))?;
        for part in diagnostic.related().into_iter().flatten() {
            match part.source_code() {
                Some(source) => self.write_snippet(f, part, source)?,
                None => writeln!(f, "  {part}")?,
            }
        }
        if let Some(help) = diagnostic.help() {
            writeln!(f, "  {} {help}", self.palette.paint(Tone::Hint, "help:"))?;
        }
        Ok(())
    }
}

impl Handler {
    pub(super) fn new(palette: Palette) -> Self {
        let theme = if palette.colored { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        Self { palette, theme }
    }

    /// Frames the lines of `source`, with the message of `snippet` as their caption.
    fn write_snippet(&self, f: &mut Formatter<'_>, snippet: &dyn Diagnostic, source: &dyn SourceCode) -> fmt::Result {
        let Ok(contents) = source.read_span(&SourceSpan::from(0..0), 0, usize::MAX) else { return Ok(()) };
        let mut labels: Vec<LabeledSpan> = snippet.labels().into_iter().flatten().collect();
        labels.sort_by_key(LabeledSpan::offset);
        let digits = (contents.line() + contents.line_count()).to_string().len();
        let margin = " ".repeat(digits + 2);
        let styles = &self.theme.styles;

        let name = styles.link.style(contents.name().unwrap_or_default());
        write_trimmed(f, &format!("{margin}╭─[{name}] {snippet}"))?;
        let mut offset = contents.span().offset();
        for (line, number) in String::from_utf8_lossy(contents.data()).lines().zip(contents.line() + 1..) {
            write_trimmed(f, &format!(" {:digits$} │ {line}", styles.linum.style(number)))?;
            for row in self.annotations(&underlines(line, offset, &labels)) {
                write_trimmed(f, &format!("{margin}· {row}"))?;
            }
            offset += line.len() + 1;
        }
        writeln!(f, "{margin}╰────")
    }

    /// The rows below one line: the underlines, then the text of each label from right to left.
    fn annotations(&self, underlines: &[Underline<'_>]) -> Vec<String> {
        let mut rows = Vec::new();
        let text_is_enough = matches!(underlines, [Underline { columns, text: Some(_) }] if columns.len() == 1);
        if !underlines.is_empty() && !text_is_enough {
            rows.push(self.underline_row(underlines));
        }
        for (index, underline) in underlines.iter().enumerate().rev() {
            rows.extend(self.text_row(&underlines[..index], underline));
        }
        rows
    }

    fn underline_row(&self, underlines: &[Underline<'_>]) -> String {
        let mut row = String::new();
        let mut column = 0;
        for underline in underlines {
            let Range { start, end } = underline.columns;
            let mut marks = " ".repeat(start - column);
            let tick = underline.text.map(|_| underline.anchor());
            marks.extend((start..end).map(|column| if tick == Some(column) { '┬' } else { '─' }));
            row += &self.highlighted(&marks);
            column = end;
        }
        row
    }

    /// The text of `underline`, after the stems of those to its left.
    fn text_row(&self, left: &[Underline<'_>], underline: &Underline<'_>) -> Option<String> {
        let text = underline.text?;
        let mut row = String::new();
        let mut column = 0;
        for other in left {
            row += &" ".repeat(other.anchor() - column);
            row += &self.highlighted("│");
            column = other.anchor() + 1;
        }
        row += &" ".repeat(underline.anchor() - column);
        Some(row + &self.highlighted(&format!("╰── {}", self.highlighted(text))))
    }

    fn highlighted(&self, text: &str) -> String {
        self.theme.styles.highlights.first().copied().unwrap_or_default().style(text).to_string()
    }
}

/// The underlines of `line`, which starts at `offset`. They come in order, never overlap, and are never empty.
fn underlines<'a>(line: &str, offset: usize, labels: &'a [LabeledSpan]) -> Vec<Underline<'a>> {
    let column = |at: usize| -> usize {
        line[..line.floor_char_boundary(at - offset)].chars().filter_map(UnicodeWidthChar::width).sum()
    };
    let mut underlines = Vec::new();
    let mut end = 0;
    for label in labels.iter().filter(|label| (offset..=offset + line.len()).contains(&label.offset())) {
        let start = column(label.offset()).max(end);
        end = column(label.offset() + label.len()).max(start + 1);
        underlines.push(Underline { columns: start..end, text: label.label() });
    }
    underlines
}

fn write_trimmed(f: &mut Formatter<'_>, line: &str) -> fmt::Result {
    writeln!(f, "{}", line.trim_end())
}

#[test]
fn labels_on_one_line_hang_from_terminal_columns_and_do_not_overlap() {
    let label = |text: &str, range: Range<usize>| LabeledSpan::at(range, text);
    let labels = [label("wide", 0..3), label("same", 0..3), LabeledSpan::underline(5..6)];
    let rows = Handler::new(Palette::default()).annotations(&underlines("仓abc", 0, &labels));
    assert_eq!(rows, ["─┬┬ ─", " │╰── same", " ╰── wide"]);
}
