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
use crate::board::{Cell, Snapshot};
use crate::format::Document;
use crate::level::Level;
use crate::lint::{Problem, Scene};
use crate::render::Excerpt;
use crate::source::{LineColumn, Source, Span, lines};

/// The most characters shown of one line.
const WIDTH: usize = 100;

/// The most bytes looked at of one line. A whole file may be one line.
const LINE_BYTES: usize = 4096;

/// A level that is read once, for all the problems that are drawn on it.
pub(super) struct ShownLevel {
    pub(super) level: Level,
    /// The lines of the file show the board as it is.
    is_picture: bool,
}

impl ShownLevel {
    /// `number` counts from 1.
    pub(super) fn read(document: &Document, number: usize) -> Self {
        let level = document.level(number - 1);
        Self { is_picture: level.parsed.map.is_picture(document.source().text()), level }
    }
}

/// Where a problem's span and cells are to be found.
pub(super) struct Setting<'a> {
    pub(super) source: &'a Source,
    pub(super) level: Option<&'a ShownLevel>,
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
    let source = setting.source;
    let level = setting.level.map(|shown| &shown.level);
    let is_picture = setting.level.is_some_and(|shown| shown.is_picture);
    let board = level.filter(|level| matches!(problem.scene, Scene::Board) && level.board().height() > 0);
    let first = problem.cells.first().map(|&cell| (cell, problem.label.clone()));
    let marks: Vec<(Cell, String)> = first.into_iter().chain(problem.marks.iter().cloned()).collect();
    let whole_board = board.is_some() && marks.is_empty() && problem.label.is_empty();
    let pointer = |text: &str| Pointer { span: problem.span, past_end: 0, text: text.to_owned() };
    let mut drawn = match board.map(|level| &level.parsed.map).filter(|_| is_picture) {
        Some(map) if marks.is_empty() => Window::of_rows(source, &[pointer(&problem.label)], map.span),
        Some(map) => {
            let pointer = |(cell, text): &(Cell, String)| Pointer {
                span: map.span_of(*cell),
                past_end: map.past_end(*cell),
                text: text.clone(),
            };
            Window::of_rows(source, &marks.iter().map(pointer).collect::<Vec<_>>(), map.span)
        }
        None => Window::of_text(
            source,
            problem.span,
            if board.is_some() && !marks.is_empty() { "" } else { &problem.label },
        ),
    };
    drawn.caption = level.map_or(String::new(), |level| level_name(level.number(), level.title()));
    drawn.unmarked = whole_board;
    let picture = match (&problem.scene, board) {
        (Scene::Position { position, focus, caption, marks }, _) => {
            Some(Window::of_board(&excerpt(position, *focus), caption, marks))
        }
        (_, Some(level)) if !is_picture => {
            let focus = marks.first().map_or(Cell::new(0, 0), |&(cell, _)| cell);
            Some(Window::of_board(&Excerpt::around(level.board(), focus), "the board", &marks))
        }
        _ => None,
    };
    std::iter::once(drawn).chain(picture).map(|window| window.render(palette)).collect()
}

/// The part of `position` around `focus`.
fn excerpt(position: &Snapshot, focus: Cell) -> Excerpt {
    let board = position.first_board();
    let rows = Excerpt::window(focus.row(), board.height(), Excerpt::ROWS);
    let columns = Excerpt::window(focus.column(), board.width(), Excerpt::COLUMNS);
    let symbols = |row| columns.clone().map(|column| position.at(Cell::new(row, column)).symbol()).collect();
    Excerpt { origin: Cell::new(rows.start, columns.start), rows: rows.map(symbols).collect() }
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
    fn at(source: &Source, place: LineColumn) -> Self {
        let name = format!("{}:{}:{}", clean(source.name()), place.line, place.column);
        Self { name, first_line: place.line, ..Self::default() }
    }

    /// The line where `span` starts, and its neighbours unless they are blank.
    fn of_text(source: &Source, span: Span, label: &str) -> Self {
        let text = source.text();
        let focus = text.floor_char_boundary(span.start());
        let place = source.locate(focus);
        let start = start_of_line(source, place.line);
        let mut window = Self::at(source, place);

        let above = (place.line > 1).then(|| line_from(text, start_of_line(source, place.line - 1)));
        if let Some(above) = above.filter(|above| !above.trim().is_empty()) {
            window.first_line -= 1;
            window.add_line(above, 0, std::iter::empty());
        }

        // A long line is cut well before the focus, so that scrolling still hides the cut.
        let start = start.max(text.floor_char_boundary(focus.saturating_sub(LINE_BYTES / 2)));
        let line = line_from(text, start);
        let end = start + line.len();
        let column = |offset: usize| text.get(start..offset.min(end)).map_or(0, |part| part.chars().count());
        let columns = column(focus)..column(span.end());
        window.add_line(line, scroll(columns.start + 1), std::iter::once((columns, label)));

        let below = line_from(text, start_of_line(source, place.line + 1));
        if !below.trim().is_empty() {
            window.add_line(below, 0, std::iter::empty());
        }
        window
    }

    /// The lines of `board` around the first pointer.
    fn of_rows(source: &Source, pointers: &[Pointer], board: Span) -> Self {
        let text = source.text();
        let focus = pointers[0].span.start().min(text.len());
        let place = source.locate(focus);
        let first = source.locate(board.start()).line.min(place.line);
        let last = source.locate(board.end()).line.max(place.line);
        let shown = Excerpt::window(place.line - first, last - first + 1, Excerpt::ROWS);
        let mut window = Self { first_line: first + shown.start, ..Self::at(source, place) };
        let start = start_of_line(source, window.first_line);
        for line in lines(&text[start..]).chain([&text[text.len()..]]).take(shown.len()) {
            let bounds = Span::within(text, line);
            let column = |offset: usize| {
                line.get(..offset.min(bounds.end()) - bounds.start()).map_or(0, |part| part.chars().count())
            };
            let here =
                pointers.iter().filter(|pointer| (bounds.start()..=bounds.end()).contains(&pointer.span.start()));
            let labels = here.map(|Pointer { span, past_end, text }| {
                (column(span.start()) + past_end..column(span.end()) + past_end, text.as_str())
            });
            window.add_line(line, scroll(place.column), labels);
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

/// The offset of `line`, from 1, or the end of the text. A binary search does not depend on the length of lines.
fn start_of_line(source: &Source, line: usize) -> usize {
    let mut offsets = 0..source.text().len();
    while !offsets.is_empty() {
        let middle = offsets.start.midpoint(offsets.end);
        if source.locate(middle).line < line {
            offsets.start = middle + 1;
        } else {
            offsets.end = middle;
        }
    }
    offsets.start
}

/// The line from `start` on, cut after [`LINE_BYTES`].
fn line_from(text: &str, start: usize) -> &str {
    lines(&text[start..text.floor_char_boundary(start + LINE_BYTES)]).next().unwrap_or("")
}

/// The characters to leave out at the start of a line, so that `column` is in view.
fn scroll(column: usize) -> usize {
    if column > WIDTH - 10 { column - WIDTH / 2 } else { 0 }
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
