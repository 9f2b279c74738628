//! A problem drawn on the lines that it concerns. Only this file knows miette's renderer.
//!
//! miette is handed a small, clean window with true line numbers, since it would scan the whole
//! file for each label, pass control characters on and never shorten a line.

use std::ops::Range;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan,
    SpanContents,
};

use super::palette::{harmless, level_name};
use super::{Palette, Tone, clean};
use crate::board::Cell;
use crate::format::text::lines;
use crate::format::{Level, Source, Span};
use crate::lint::{Problem, Scene};
use crate::render::Excerpt;

/// The most characters shown of one line.
const WIDTH: usize = 100;

/// Where a problem's span and cells are to be found.
pub(super) struct Setting<'a> {
    pub(super) source: &'a Source,
    pub(super) level: Option<&'a Level>,
}

impl<'a> Setting<'a> {
    pub(super) fn plain(source: &'a Source) -> Self {
        Self { source, level: None }
    }
}

/// A whole diagnostic: the headline, the place and the help.
pub(super) fn diagnostic(kind: &str, tone: Tone, problem: &Problem, setting: &Setting<'_>, palette: Palette) -> String {
    headline(kind, tone, problem, palette) + &place(problem, setting, palette) + &help(problem, palette)
}

pub(super) fn headline(kind: &str, tone: Tone, problem: &Problem, palette: Palette) -> String {
    format!("{}: {}\n", palette.paint(tone, kind), palette.paint(Tone::Strong, clean(&problem.message)))
}

pub(super) fn help(problem: &Problem, palette: Palette) -> String {
    problem
        .help
        .as_ref()
        .map_or(String::new(), |help| format!("  {} {}\n", palette.paint(Tone::Hint, "help:"), clean(help)))
}

/// The lines of the file that a problem concerns, and the board where they do not show it.
pub(super) fn place(problem: &Problem, setting: &Setting<'_>, palette: Palette) -> String {
    let Setting { source, level } = *setting;
    let board = level.filter(|level| matches!(problem.scene, Scene::Board) && level.board().height() > 0);
    let first = problem.cells.first().map(|&cell| (cell, problem.label.clone()));
    let marks: Vec<(Cell, String)> = first.into_iter().chain(problem.marks.iter().cloned()).collect();
    let whole_board = board.is_some() && marks.is_empty() && problem.label.is_empty();
    let pointer = |text: &str| Pointer { span: problem.span, past_end: 0, text: text.to_owned() };
    let mut drawn = match board.map(|level| &level.drawing.map).filter(|map| map.is_picture(source.text())) {
        Some(map) if marks.is_empty() => Window::of(source, &[pointer(&problem.label)], Some(map.span)),
        Some(map) => {
            let pointer = |(cell, text): &(Cell, String)| Pointer {
                span: map.span_of(*cell),
                past_end: map.past_end(*cell),
                text: text.clone(),
            };
            Window::of(source, &Vec::from_iter(marks.iter().map(pointer)), Some(map.span))
        }
        None => {
            Window::of(source, &[pointer(if board.is_some() && !marks.is_empty() { "" } else { &problem.label })], None)
        }
    };
    drawn.caption = level.map_or(String::new(), |level| level_name(level.number(), level.title()));
    drawn.unmarked = whole_board;
    let picture = match (&problem.scene, board) {
        (Scene::Position { board, caption, marks }, _) => Some(Window::of_board(board, caption, marks)),
        (_, Some(level)) if !level.drawing.map.is_picture(source.text()) => {
            let focus = marks.first().map_or(Cell::new(0, 0), |&(cell, _)| cell);
            Some(Window::of_board(&Excerpt::around(level.board(), focus), "the board", &marks))
        }
        _ => None,
    };
    std::iter::once(drawn).chain(picture).map(|window| window.render(palette)).collect()
}

struct Pointer {
    span: Span,
    /// How far beyond the end of its line the cell lies.
    past_end: usize,
    text: String,
}

/// Some lines with labels on them.
#[derive(Debug, Default, thiserror::Error)]
#[error("")]
struct Window {
    name: String,
    caption: String,
    first_line: usize,
    text: String,
    labels: Vec<LabeledSpan>,
    /// The lines are meant as a whole, so nothing is underlined.
    unmarked: bool,
}

impl Window {
    /// The lines of `board`, or else a few, around the first pointer.
    fn of(source: &Source, pointers: &[Pointer], board: Option<Span>) -> Self {
        let (text, focus) = (source.text(), pointers[0].span.start().min(source.text().len()));
        let place = source.locate(focus);
        let (before, after) = board.map_or((1, 1), |board| {
            let (first, last) =
                (source.locate(board.start()).line.min(place.line), source.locate(board.end()).line.max(place.line));
            let shown = Excerpt::window(place.line - first, last - first + 1, Excerpt::ROWS);
            (place.line - first - shown.start, first + shown.end - 1 - place.line)
        });
        let before = before.min(place.line - 1);
        let start = (0..before).fold(line_start(text, focus), |start, _| {
            line_start(text, start - if text[..start].ends_with("\r\n") { 2 } else { 1 })
        });
        let name = format!("{}:{}:{}", clean(source.name()), place.line, place.column);
        let mut window = Self { name, first_line: place.line - before, ..Self::default() };
        let scrolled = if place.column > WIDTH - 10 { place.column - WIDTH / 2 } else { 0 };
        for (index, line) in lines(&text[start..]).chain([&text[text.len()..]]).take(before + 1 + after).enumerate() {
            if board.is_none() && index != before && line.trim().is_empty() {
                window.first_line += usize::from(index < before);
                continue;
            }
            let bounds = Span::within(text, line);
            let column = |offset: usize| {
                line.get(..offset.min(bounds.end()) - bounds.start()).map_or(0, |part| part.chars().count())
            };
            let here =
                pointers.iter().filter(|pointer| (bounds.start()..=bounds.end()).contains(&pointer.span.start()));
            let labels = here.map(|Pointer { span, past_end, text }| {
                (column(span.start()) + past_end..column(span.end()) + past_end, text.as_str())
            });
            window.add_line(line, if board.is_some() || index == before { scrolled } else { 0 }, labels);
            if bounds.end() == text.len() {
                break;
            }
        }
        window
    }

    fn of_board(board: &Excerpt, caption: &str, marks: &[(Cell, String)]) -> Self {
        let from = if board.origin.column() > 0 {
            format!(", from column {}", board.origin.column() + 1)
        } else {
            String::new()
        };
        let mut window =
            Self { name: format!("{caption}{from}"), first_line: board.origin.row() + 1, ..Self::default() };
        for (row, line) in (board.origin.row()..).zip(&board.rows) {
            let here = marks.iter().filter(|(cell, _)| cell.row() == row);
            let columns = here
                .filter_map(|(cell, text)| Some((cell.column().checked_sub(board.origin.column())?, text.as_str())));
            window.add_line(
                line,
                0,
                columns.filter(|&(column, _)| column < line.len()).map(|(column, text)| (column..column + 1, text)),
            );
        }
        window
    }

    /// Adds `line` from character `skip` on. Labels are placed in characters of the whole line.
    fn add_line<'a>(&mut self, line: &str, skip: usize, labels: impl Iterator<Item = (Range<usize>, &'a str)>) {
        let labels: Vec<_> = labels.filter(|(columns, _)| (skip..skip + WIDTH).contains(&columns.start)).collect();
        let indent = line.bytes().take_while(u8::is_ascii_whitespace).count();
        let visible = |(column, character)| match character {
            '\t' if column < indent && labels.iter().all(|(columns, _)| columns.start != column) => ' ',
            '\t' => '→',
            _ => harmless(character),
        };
        let mut shown: Vec<char> = line.chars().enumerate().skip(skip).take(WIDTH + 1).map(visible).collect();
        shown.iter_mut().skip(WIDTH).for_each(|last| *last = '…');
        shown.iter_mut().take(usize::from(skip > 0)).for_each(|first| *first = '…');
        let needed = labels.iter().map(|(columns, _)| columns.start - skip + 1).max().unwrap_or(1);
        shown.resize(shown.len().max(needed), ' ');
        let offset = |column: usize| {
            self.text.len() + shown.iter().take(column - skip).map(|character| character.len_utf8()).sum::<usize>()
        };
        for (columns, text) in labels {
            let (start, end) = (offset(columns.start), offset(columns.end.max(columns.start + 1)));
            self.labels.push(LabeledSpan::new(
                (!text.is_empty()).then(|| clean(text).into_owned()),
                start,
                end - start,
            ));
        }
        self.text.extend(shown.into_iter().chain(['\n']));
    }

    fn render(mut self, palette: Palette) -> String {
        if self.labels.is_empty() {
            self.labels.push(LabeledSpan::new(None, 0, 0));
            self.unmarked = true;
        }
        let mut theme = if palette.colored { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        theme.styles = if palette.colored { miette::ThemeStyles::ansi() } else { miette::ThemeStyles::none() };
        theme.styles.highlights.truncate(1);
        let mut drawn = String::new();
        if GraphicalReportHandler::new_themed(theme)
            .without_primary_span_start()
            .with_links(false)
            .render_report(&mut drawn, &self)
            .is_err()
        {
            return format!("  --> {} {}\n", self.name, self.caption);
        }
        let mut text = String::new();
        for line in drawn.lines().skip_while(|line| !line.contains('╭')) {
            // A lone tick above a label's own line only pushes the rows of a board apart.
            let plain = anstream::adapter::strip_str(line).to_string();
            if plain.trim_start().strip_prefix('·').is_some_and(|marks| self.unmarked || marks.trim() == "┬") {
                continue;
            }
            let caption = if text.is_empty() { &self.caption[..] } else { "" };
            text += format!("{line} {caption}").trim_end();
            text.push('\n');
        }
        text
    }
}

fn line_start(text: &str, offset: usize) -> usize {
    memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[..offset]).map_or(0, |end| end + 1)
}

impl miette::Diagnostic for Window {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.labels.iter().cloned()))
    }
}

/// Whatever is asked for, the answer is the whole window.
impl SourceCode for Window {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (span, lines) = (SourceSpan::from(0..self.text.len()), self.text.lines().count());
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.clone(),
            self.text.as_bytes(),
            span,
            self.first_line - 1,
            0,
            lines,
        )))
    }
}
