//! The lines of a file, or the rows of a board, that a problem concerns.
//!
//! A snippet is a small window with true line numbers. Long lines are cut, and control characters are replaced.

use std::ops::Range;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::palette::{clean, printable};
use super::phrases::level_name;
use crate::analysis::similarity::SideBySide;
use crate::board::{Board, Cell, SparsePosition};
use crate::format::Document;
use crate::level::Level;
use crate::lint::{Problem, SnippetKind};
use crate::render::Excerpt;
use crate::source::{LineColumn, Source, Span, lines};

/// The most characters shown of one line.
const WIDTH: usize = 100;

/// The most bytes looked at of one line. A whole file may be one line.
const LINE_BYTES: usize = 4096;

/// A level that is read once, for all the problems that are drawn on it.
#[derive(Debug)]
pub(in crate::report) struct ShownLevel {
    pub(super) level: Level,
    /// The lines of the file show the board as it is.
    is_verbatim: bool,
}

impl ShownLevel {
    /// `number` counts from 1.
    pub(super) fn read(document: &Document, number: usize) -> Self {
        let level = document.level(number - 1);
        Self { is_verbatim: level.parsed.map.is_verbatim(document.source().text()), level }
    }
}

/// The lines of `source` that a problem concerns, and then the board if they do not show it.
pub(super) fn snippets(
    problem: &Problem,
    source: &Source,
    level: Option<&ShownLevel>,
) -> impl Iterator<Item = Snippet> {
    let board =
        level.filter(|shown| matches!(problem.snippet_kind, SnippetKind::Board) && shown.level.board().height() > 0);
    let first = problem.cells.first().map(|&cell| (cell, problem.label.clone()));
    let marks: Vec<(Cell, String)> = first.into_iter().chain(problem.marks.iter().cloned()).collect();
    let mut lines = source_snippet(problem, source, board, &marks);
    lines.caption = level.map_or(String::new(), |shown| level_name(shown.level.number(), shown.level.title()));
    std::iter::once(lines).chain(board_snippet(problem, board, &marks))
}

/// `board` is the level, if the problem is to be shown on its board.
fn source_snippet(problem: &Problem, source: &Source, board: Option<&ShownLevel>, marks: &[(Cell, String)]) -> Snippet {
    let Some(ShownLevel { level, is_verbatim }) = board else {
        return Snippet::of_text(source, problem.span, &problem.label);
    };
    let map = &level.parsed.map;
    let mut snippet = if !is_verbatim {
        Snippet::of_text(source, problem.span, if marks.is_empty() { &problem.label } else { "" })
    } else if marks.is_empty() {
        Snippet::of_rows(source, &[Pointer { span: problem.span, past_end: 0, text: &problem.label }], map.span)
    } else {
        let pointers: Vec<_> = marks
            .iter()
            .map(|(cell, text)| Pointer { span: map.span_of(*cell), past_end: map.past_end(*cell), text })
            .collect();
        Snippet::of_rows(source, &pointers, map.span)
    };
    let is_about_whole_board = marks.is_empty() && problem.label.is_empty();
    if is_about_whole_board {
        snippet.labels.clear();
    }
    snippet
}

fn board_snippet(problem: &Problem, board: Option<&ShownLevel>, marks: &[(Cell, String)]) -> Option<Snippet> {
    if let SnippetKind::Position { position, focus, caption, marks } = &problem.snippet_kind {
        return Some(Snippet::of_board(&excerpt(position, *focus), caption, marks));
    }
    if let SnippetKind::SideBySide(boards) = &problem.snippet_kind {
        return Some(Snippet::side_by_side(boards));
    }
    let shown = board.filter(|shown| !shown.is_verbatim)?;
    let focus = marks.first().map_or(Cell::new(0, 0), |&(cell, _)| cell);
    Some(Snippet::of_board(&Excerpt::around(shown.level.board(), focus), "the board", marks))
}

/// The part of `position` around `focus`.
fn excerpt(position: &SparsePosition, focus: Cell) -> Excerpt {
    let board = position.start_board();
    let rows = Excerpt::window(focus.row(), board.height(), Excerpt::ROWS);
    let columns = Excerpt::window(focus.column(), board.width(), Excerpt::COLUMNS);
    let symbols = |row| columns.clone().map(|column| position.at(Cell::new(row, column)).symbol()).collect();
    Excerpt { origin: Cell::new(rows.start, columns.start), rows: rows.map(symbols).collect() }
}

/// A label on a span of the file.
struct Pointer<'a> {
    span: Span,
    /// How far beyond the end of its line the cell lies.
    past_end: usize,
    text: &'a str,
}

/// Some lines with labels on them.
#[derive(Clone, Debug, Default, thiserror::Error)]
#[error("{caption}")]
pub(super) struct Snippet {
    name: String,
    caption: String,
    first_line: usize,
    text: String,
    labels: Vec<LabeledSpan>,
}

impl Snippet {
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
        let mut snippet = Self::at(source, place);

        let above = (place.line > 1).then(|| line_from(text, start_of_line(source, place.line - 1)));
        if let Some(above) = above.filter(|above| !above.trim().is_empty()) {
            snippet.first_line -= 1;
            snippet.add_line(above, 0, std::iter::empty());
        }

        // A long line is read from well before the focus, so that this cut falls outside what is shown.
        let start = start.max(text.floor_char_boundary(focus.saturating_sub(LINE_BYTES / 2)));
        let line = line_from(text, start);
        let end = start + line.len();
        let column = |offset: usize| text.get(start..offset.min(end)).map_or(0, |part| part.chars().count());
        let columns = column(focus)..column(span.end());
        snippet.add_line(line, scroll(columns.start + 1), std::iter::once((columns, label)));

        let below = line_from(text, start_of_line(source, place.line + 1));
        if !below.trim().is_empty() {
            snippet.add_line(below, 0, std::iter::empty());
        }
        snippet
    }

    /// The lines of `board` around the first pointer.
    fn of_rows(source: &Source, pointers: &[Pointer<'_>], board: Span) -> Self {
        let text = source.text();
        let focus = pointers[0].span.start().min(text.len());
        let place = source.locate(focus);
        let first = source.locate(board.start()).line.min(place.line);
        let last = source.locate(board.end()).line.max(place.line);
        let shown = Excerpt::window(place.line - first, last - first + 1, Excerpt::ROWS);
        let mut snippet = Self { first_line: first + shown.start, ..Self::at(source, place) };
        let start = start_of_line(source, snippet.first_line);
        for line in lines(&text[start..]).chain([&text[text.len()..]]).take(shown.len()) {
            let bounds = Span::within(text, line);
            let column = |offset: usize| {
                line.get(..offset.min(bounds.end()) - bounds.start()).map_or(0, |part| part.chars().count())
            };
            let here =
                pointers.iter().filter(|pointer| (bounds.start()..=bounds.end()).contains(&pointer.span.start()));
            let labels = here.map(|Pointer { span, past_end, text }| {
                (column(span.start()) + past_end..column(span.end()) + past_end, *text)
            });
            snippet.add_line(line, scroll(place.column), labels);
            if bounds.end() == text.len() {
                break;
            }
        }
        snippet
    }

    /// Two boards with their differences underlined. Of large ones, the part around the first difference is shown.
    fn side_by_side(boards: &SideBySide) -> Self {
        const GAP: usize = 4;
        let focus = boards.differences.first().copied().unwrap_or(Cell::new(0, 0));
        let rows = Excerpt::window(focus.row(), boards.new.height(), Excerpt::ROWS);
        let columns = Excerpt::window(focus.column(), boards.new.width(), (WIDTH - GAP) / 2);
        let mut snippet = Self { name: "the two levels".to_owned(), first_line: rows.start + 1, ..Self::default() };
        for row in rows {
            let symbols =
                |board: &Board| String::from_iter(board.row(row)[columns.clone()].iter().map(|tile| tile.symbol()));
            let here = boards.differences.iter().filter(|cell| cell.row() == row && columns.contains(&cell.column()));
            let marked =
                here.flat_map(|cell| [0, columns.len() + GAP].map(|left| left + cell.column() - columns.start));
            let line = format!("{}{:GAP$}{}", symbols(&boards.new), "", symbols(&boards.known));
            snippet.add_line(&line, 0, marked.map(|column| (column..column + 1, "")));
        }
        snippet
    }

    fn of_board(board: &Excerpt, caption: &str, marks: &[(Cell, String)]) -> Self {
        let from = if board.origin.column() > 0 {
            format!(", from column {}", board.origin.column() + 1)
        } else {
            String::new()
        };
        let mut snippet =
            Self { name: format!("{caption}{from}"), first_line: board.origin.row() + 1, ..Self::default() };
        for (row, line) in (board.origin.row()..).zip(&board.rows) {
            let here = marks.iter().filter(|(cell, _)| cell.row() == row);
            let columns = here
                .filter_map(|(cell, text)| Some((cell.column().checked_sub(board.origin.column())?, text.as_str())));
            snippet.add_line(
                line,
                0,
                columns.filter(|&(column, _)| column < line.len()).map(|(column, text)| (column..column + 1, text)),
            );
        }
        snippet
    }

    /// Adds `line` from character `skip` on. Labels are placed in characters of the whole line.
    fn add_line<'a>(&mut self, line: &str, skip: usize, labels: impl Iterator<Item = (Range<usize>, &'a str)>) {
        let labels: Vec<_> = labels.filter(|(columns, _)| (skip..skip + WIDTH).contains(&columns.start)).collect();
        let indent = line.bytes().take_while(u8::is_ascii_whitespace).count();
        let visible = |(column, character)| match character {
            '\t' if column < indent && labels.iter().all(|(columns, _)| columns.start != column) => ' ',
            '\t' => '→',
            _ => printable(character),
        };
        let mut shown: Vec<char> = line.chars().enumerate().skip(skip).take(WIDTH + 1).map(visible).collect();
        if let Some(last) = shown.get_mut(WIDTH) {
            *last = '…';
        }
        if skip > 0
            && let Some(first) = shown.first_mut()
        {
            *first = '…';
        }
        let needed = labels.iter().map(|(columns, _)| columns.start - skip + 1).max().unwrap_or(1);
        shown.resize(shown.len().max(needed), ' ');
        let offset = |column: usize| {
            self.text.len() + shown.iter().take(column - skip).map(|character| character.len_utf8()).sum::<usize>()
        };
        for (columns, text) in labels {
            let start = offset(columns.start);
            let end = offset(columns.end.max(columns.start + 1));
            self.labels.push(LabeledSpan::new(
                (!text.is_empty()).then(|| clean(text).into_owned()),
                start,
                end - start,
            ));
        }
        self.text.extend(shown.into_iter().chain(['\n']));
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

impl miette::Diagnostic for Snippet {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.labels.iter().cloned()))
    }
}

/// A snippet is already cut to size, so every request gets all of it.
impl SourceCode for Snippet {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let span = SourceSpan::from(0..self.text.len());
        let lines = self.text.lines().count();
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
