//! Finding the rows in text that uses a legend, with or without source code around the cells.

use super::boards::{Builder, Candidate, Confidence, Form};
use super::tokens::{ELLIPSIS, Token, tokens};
use super::{Legend, rows};
use crate::board::Tile;
use crate::format::text;
use crate::format::text::MIN_ROWS;
use crate::limits::NESTING;
use crate::source::{Span, lines};

/// A row in code has at least this many cells. A shorter list is an index or a size.
const MIN_CELLS: usize = 3;
/// The marks around a string of several lines.
const FENCES: [&str; 4] = ["\"\"\"", "'''", "```", "`"];

pub(super) fn scan(text: &str, legend: &Legend, boards: &mut Builder<'_>) {
    let mut scanner = Scanner {
        text,
        legend,
        boards,
        open: Vec::new(),
        list: Vec::new(),
        rows: 0,
        is_labelled: false,
        last_was_labelled: false,
    };
    let mut cursor = lines(text);
    while let Some(line) = cursor.next() {
        let in_block = text::skip_comment_block(line, &mut cursor);
        scanner.line(if in_block { &line[..0] } else { line.trim_start_matches('\u{FEFF}') });
    }
    scanner.end_list();
}

/// The values of a list that stand on one line.
#[derive(Clone, Copy)]
struct ListLine {
    span: Span,
    values: usize,
}

struct Scanner<'a, 'b> {
    text: &'a str,
    legend: &'a Legend,
    boards: &'a mut Builder<'b>,
    /// For each open bracket, the number of rows that were found before it.
    open: Vec<usize>,
    /// The values since the last bracket.
    list: Vec<ListLine>,
    rows: usize,
    /// A key or an assignment has come since the last row.
    is_labelled: bool,
    /// The last row had one of its own, as in `map[1] = "#@$.#"`.
    last_was_labelled: bool,
}

impl<'a> Scanner<'a, '_> {
    fn place(&self, part: &str) -> Span {
        Span::within(self.text, part)
    }

    fn is_syntax(&self, character: char, among: &str) -> bool {
        among.contains(character) && !self.legend.has(character)
    }

    /// Whether the rows so far are in brackets that have not been closed.
    fn is_inside_array(&self) -> bool {
        let has_rows = self.boards.pending.last().is_some_and(|row| row.form != Form::Plain);
        !self.open.is_empty() && (has_rows || !self.list.is_empty())
    }

    fn end_board(&mut self) {
        self.end_list();
        self.boards.end_board();
    }

    fn line(&mut self, mut line: &'a str) {
        while let Some((before, after)) = self.split_at_fence(line) {
            self.part(before);
            self.end_string();
            line = after;
        }
        if line.contains("</") && !self.legend.has('<') { self.markup(line) } else { self.part(line) }
    }

    /// The text before and after the first mark around a string of several lines.
    fn split_at_fence(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        line.match_indices(|mark| self.is_syntax(mark, "\"'`"))
            .find_map(|(at, _)| Some((&line[..at], FENCES.iter().find_map(|fence| line[at..].strip_prefix(fence))?)))
    }

    /// Ends the board that a string of several lines holds.
    fn end_string(&mut self) {
        let boards = self.boards.grids.count();
        self.end_board();
        self.boards.grids.has_code |= self.boards.grids.count() > boards;
        self.open.clear();
    }

    /// A line of XML or HTML, in which each row is the text of an element, or one element holds them all.
    fn markup(&mut self, line: &'a str) {
        let mut is_row_element = false;
        for (index, piece) in line.split('<').enumerate() {
            let (tag, text) = if index == 0 { ("", piece) } else { piece.split_once('>').unwrap_or((piece, "")) };
            if tag.starts_with('/') && !is_row_element {
                self.end_string();
            }
            let has_text = !text.trim().is_empty();
            if has_text {
                self.plain(text.trim_end());
            }
            is_row_element = has_text && !tag.is_empty() && !tag.starts_with('/');
        }
    }

    /// Splits a line like `#####)";` that holds the last row of a string, and what closes it.
    fn split_last_row(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        self.boards.pending.last().filter(|above| above.form == Form::Plain)?;
        let (cells, closing) = line.split_at(line.find(|mark| self.is_syntax(mark, "\")]"))?);
        let is_closing = !closing[1..].starts_with(|next| self.legend.has(next));
        let is_list = cells.contains(|mark| self.is_syntax(mark, "(["));
        (is_closing && !is_list && self.is_outer_row(cells)).then_some((cells, closing))
    }

    /// Splits a line like `let level = "#####` that opens a string, and holds its first row.
    fn split_first_row(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        let (opening, cells) = line.split_at(line.rfind(|mark| self.is_syntax(mark, "\"(["))? + 1);
        let is_opening = !opening.ends_with('"') || opening.matches('"').count() % 2 == 1;
        let is_packed = cells.chars().all(|symbol| symbol == ' ' || self.legend.has(symbol))
            && !rows::is_separated(cells, self.legend);
        let follows_cell = opening[..opening.len() - 1].ends_with(|last| self.legend.tile(last) == Tile::Wall);
        (is_opening && is_packed && !follows_cell && self.is_outer_row(cells)).then_some((opening, cells))
    }

    fn is_outer_row(&self, cells: &str) -> bool {
        let row = self.boards.candidate(self.place(cells), Form::Plain);
        cells.trim().len() >= MIN_CELLS && row.confidence == Confidence::Row && row.is_outer_row()
    }

    /// A line, or the part of one between the marks around a string.
    fn part(&mut self, part: &'a str) {
        let part = part.trim_end_matches(['\u{1A}', '\t', ' ']);
        let body = part.trim_start();
        let is_comment = text::is_comment(body) && !body.starts_with(|first| self.legend.has(first));
        let is_hash_comment = body.starts_with("# ") && body.contains(char::is_alphabetic);
        if body.trim_end_matches(',') == ELLIPSIS && !self.open.is_empty() && !self.legend.has('.') {
            self.add_ellipsis(&body[..ELLIPSIS.len()]);
        } else if self.is_inside_array() && (body.is_empty() || is_comment || is_hash_comment) {
            self.boards.grids.remarks.push(self.place(body));
        } else if body.is_empty() || is_comment {
            self.end_board();
        } else if let Some((cells, closing)) = self.split_last_row(part) {
            self.plain(cells);
            self.end_string();
            if let Some((_, next_cells)) = self.split_first_row(&closing[1..]) {
                self.plain(next_cells);
            }
        } else if let Some((_, cells)) = self.split_first_row(part) {
            self.end_string();
            self.plain(cells);
        } else {
            let (cells, remark) = self.before_remark(part);
            if self.is_code(cells) {
                self.code(part);
            } else {
                self.plain(cells);
                self.boards.grids.remarks.extend(remark.map(|remark| Span::within(self.text, remark)));
            }
        }
    }

    fn add_ellipsis(&mut self, ellipsis: &str) {
        let span = self.place(ellipsis);
        if !self.list.is_empty() {
            self.list.push(ListLine { span, values: 1 });
        } else if self.text[..span.start()].trim_end().trim_end_matches(',').ends_with(']') && self.rows > 0 {
            self.boards.add_ellipsis(span);
        }
    }

    fn is_code(&self, line: &str) -> bool {
        let body = line.trim_start();
        let marks = body.chars().filter(|&found| self.is_syntax(found, "[]{}()\"',;")).count();
        // One such character among cells is a typo.
        let is_typo = marks == 1
            && !body.starts_with(|first| self.is_syntax(first, "[]{}()"))
            && !body.ends_with(|last| self.is_syntax(last, "[]{}(),;"));
        let goes_on = !self.open.is_empty() && (!self.list.is_empty() || rows::is_separated(line, self.legend));
        marks > 0 && !is_typo || goes_on
    }

    /// Splits a comment or a word off the end of a row.
    fn before_remark(&self, line: &'a str) -> (&'a str, Option<&'a str>) {
        let last_letter = line.rfind(char::is_alphabetic).unwrap_or(0);
        let is_remark = |word: &&str| {
            let is_mark = ["//", ";", "#"].contains(word) && !word.starts_with(|first| self.legend.has(first));
            let other_letters = word.chars().filter(|&letter| letter.is_alphabetic() && !self.legend.has(letter));
            let has_wall = word.contains(|symbol| self.legend.tile(symbol) == Tile::Wall);
            is_mark && Span::within(line, word).end() <= last_letter || other_letters.count() >= 2 && !has_wall
        };
        let Some(word) = line.split_whitespace().skip(1).find(is_remark) else { return (line, None) };
        let (before, remark) = line.split_at(Span::within(line, word).start());
        let cells = before.trim_end();
        let is_row = cells.trim_start().chars().count() >= MIN_CELLS
            && self.boards.candidate(self.place(cells), Form::Plain).confidence == Confidence::Row
            && !remark.ends_with(|last| self.legend.tile(last) == Tile::Wall && !last.is_alphanumeric());
        if is_row { (cells, Some(remark)) } else { (line, None) }
    }

    /// A line without code, though a key may stand before its cells.
    fn plain(&mut self, line: &'a str) {
        self.end_list();
        if line.contains("\\n") && !self.legend.has('\\') {
            return self.string(line);
        }
        let row = self.after_key(line).inspect(|_| self.boards.end_board());
        let row = row.unwrap_or_else(|| self.boards.candidate(self.place(line), Form::Plain));
        if row.confidence == Confidence::NotARow {
            // A bracket in prose is often not closed.
            self.open.clear();
        }
        self.boards.add(row);
    }

    /// The row in `state: #####`.
    fn after_key(&self, line: &'a str) -> Option<Candidate> {
        let (key, value) = line.split_once(|found| self.is_syntax(found, ":="))?;
        let value = value.strip_prefix(' ').unwrap_or(value);
        let is_key =
            key.trim_start().starts_with(|first: char| first.is_alphabetic() && self.legend.tile(first) != Tile::Wall);
        (is_key && self.is_outer_row(value)).then(|| self.boards.candidate(self.place(value), Form::Plain))
    }

    fn code(&mut self, line: &'a str) {
        if self.boards.pending.last().is_some_and(|above| above.form == Form::Plain) {
            self.boards.end_board();
        }
        let rows_before = self.rows;
        let mut values: Option<ListLine> = None;
        let mut has_strings = false;
        let mut has_words = false;
        for token in tokens(line, self.legend) {
            match token {
                Token::Open | Token::Label => {
                    values = None;
                    self.end_list();
                    self.open_or_label(token);
                }
                Token::Close => {
                    self.list.extend(values.take().filter(|_| !has_strings));
                    self.close();
                    has_strings = false;
                }
                Token::Quoted(inside) => {
                    has_strings = true;
                    self.string(inside);
                }
                Token::Value(value) => {
                    let span = self.value_place(value);
                    let before = values.unwrap_or(ListLine { span, values: 0 });
                    values = Some(ListLine { span: before.span.to(span), values: before.values + 1 });
                    has_words |= value.len() > 1;
                }
                Token::Comment(comment) => self.boards.grids.remarks.push(self.place(comment)),
                // Outside brackets, a separator before any value ends an empty cell.
                Token::Separator(separator) if self.open.is_empty() && self.rows == rows_before => {
                    values = values.or(Some(ListLine { span: self.place(separator), values: 0 }));
                }
                Token::Separator(_) => {}
            }
        }
        let values = values.filter(|values| values.values > 0 && !has_strings);
        self.list.extend(values);
        let may_go_on =
            values.is_none_or(|values| values.values >= MIN_CELLS) || line.contains(',') || self.list.len() > 1;
        if self.open.is_empty() || !may_go_on {
            self.end_list();
        }
        if has_words && self.rows == rows_before && !self.is_inside_array() {
            self.end_board();
        }
    }

    /// The place of a value, with the quotes around it if it has them.
    fn value_place(&self, value: &str) -> Span {
        let span = self.place(value);
        let is_quote = |found| self.is_syntax(found, "\"'");
        let is_quoted = self.text[..span.start()].ends_with(is_quote) && self.text[span.end()..].starts_with(is_quote);
        if is_quoted { Span::new(span.start() - 1, span.end() + 1) } else { span }
    }

    fn open_or_label(&mut self, token: Token<'_>) {
        if token == Token::Open {
            if self.open.len() == NESTING {
                self.open.remove(0);
            }
            self.open.push(self.rows);
        } else if !self.is_labelled {
            self.is_labelled = true;
            if !self.last_was_labelled {
                self.boards.end_board();
            }
        }
    }

    /// A bracket around several rows holds one board, and nothing else is part of it.
    fn close(&mut self) {
        self.end_list();
        let inside = self.open.pop().map_or(usize::MAX, |before| self.rows - before);
        if inside > 1 {
            self.boards.end_before(self.boards.pending.len().saturating_sub(inside));
            self.boards.end_board();
        }
    }

    fn add_row(&mut self, span: Span, form: Form) {
        let row = self.boards.candidate(span, form);
        self.boards.add(row);
        self.rows += usize::from(row.confidence > Confidence::NotARow);
        self.last_was_labelled = std::mem::take(&mut self.is_labelled);
    }

    /// A string holds one row or, between `\n`, several.
    fn string(&mut self, inside: &'a str) {
        let parts = || {
            inside
                .split("\\n")
                .map(|part| part.strip_suffix("\\r").unwrap_or(part))
                .filter(|part| !part.is_empty() && *part != "\\")
        };
        let is_whole_board = parts().nth(MIN_ROWS - 1).is_some();
        if is_whole_board {
            self.end_board();
        }
        for part in parts() {
            self.add_row(self.place(part.trim_end_matches(' ')), Form::Quoted);
        }
        if is_whole_board || inside.is_empty() {
            self.end_board();
        }
    }

    /// The lines of one list are the rows of a flat array, or else one row that was wrapped.
    fn end_list(&mut self) {
        let lines = std::mem::take(&mut self.list);
        let Some((last, others)) = lines.split_last() else { return };
        let is_wrapped = self.open.len() > 1
            && others.iter().all(|line| line.values == others[0].values && line.values > last.values + 1);
        let is_flat = lines.len() >= MIN_ROWS && lines.iter().all(|line| line.values >= MIN_CELLS) && !is_wrapped;
        let whole = lines[0].span.to(last.span);
        let values: usize = lines.iter().map(|line| line.values).sum();
        let is_packed = values == 1
            && whole.range().len() >= MIN_CELLS
            && self.text[whole.range()].chars().all(|symbol| self.legend.has(symbol));
        if is_flat {
            lines.iter().for_each(|line| self.add_row(line.span, Form::Listed));
        } else if values >= MIN_CELLS || is_packed {
            self.add_row(whole, Form::Listed);
        }
    }
}
