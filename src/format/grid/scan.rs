//! Finding the boards in text that uses a legend, with or without source code around the cells.

use super::Legend;
use crate::board::Tile;
use crate::format::cells::{self, Drawing, Glyph, ROW_GLYPHS, Row, plain_twin};
use crate::format::span::Span;
use crate::format::text::{self, lines};

const OPENING: &str = "[{(";
const CLOSING: &str = "]})";
const QUOTES: &str = "\"'";
/// A board has at least this many rows, and a row in code this many cells.
const LEAST: usize = 3;

#[derive(Default)]
pub(in crate::format) struct Scanned {
    /// Each board, with the lines of code that open and close it.
    pub(in crate::format) spans: Vec<Span>,
    pub(in crate::format) drawings: Vec<Drawing>,
    pub(in crate::format) is_code: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Text,
    /// A row if it stands between rows.
    Doubtful,
    Row,
}

struct Scanner<'a> {
    text: &'a str,
    legend: &'a Legend,
    /// Inside brackets: the cells since the last one opened, line by line.
    group: Option<Vec<Row>>,
    /// The brackets that are open.
    depth: usize,
    strings_in_group: usize,
    rows: Vec<(Row, Likeness)>,
    rows_are_code: bool,
    found: Scanned,
}

pub(in crate::format) fn scan(text: &str, legend: &Legend) -> Scanned {
    let mut scanner = Scanner {
        text,
        legend,
        group: None,
        depth: 0,
        strings_in_group: 0,
        rows: Vec::new(),
        rows_are_code: false,
        found: Scanned::default(),
    };
    let mut cursor = lines(text);
    while let Some(line) = cursor.next() {
        let in_block = text::skip_comment_block(line, &mut cursor);
        scanner.line(if in_block { &line[..0] } else { line.trim_end_matches(['\u{1A}', '\t', ' ']) });
    }
    scanner.end_group();
    scanner.end_board();
    scanner.found
}

impl<'a> Scanner<'a> {
    fn is_syntax(&self, character: char, among: &str) -> bool {
        among.contains(character) && !self.legend.has(character)
    }

    fn line(&mut self, line: &'a str) {
        // The first or last row of a string that spans lines.
        let fenced =
            ["\"\"\"", "'''", "`"].iter().filter(|_| !self.legend.has('`')).find_map(|fence| line.split_once(fence));
        let line =
            fenced.map_or(
                line,
                |(before, after)| if self.likeness(&self.plain(before)) == Likeness::Row { before } else { after },
            );
        let body = line.trim_start();
        let is_comment = text::is_comment(body) && !body.starts_with(|first| self.legend.has(first));
        let syntax = body.chars().filter(|&character| self.is_syntax(character, "[]{}()\"',")).count();
        let slip = syntax == 1
            && !body.starts_with(|first| self.is_syntax(first, "[]{}()"))
            && !body.ends_with(|last| self.is_syntax(last, "[]{}(),;"));
        if self.depth > 0
            && (self.rows_are_code || self.group.as_ref().is_some_and(|group| !group.is_empty()))
            && (is_comment || body.is_empty() || body.starts_with(|first| self.is_syntax(first, "#")))
        {
            return;
        }
        if body.is_empty() || is_comment {
            self.depth = 0;
            self.end_group();
            self.end_board();
        } else if (syntax == 0 || slip) && (self.group.is_none() || self.legend.has(' ')) {
            self.add(self.plain(line));
        } else {
            self.code(body);
        }
    }

    /// A row without code around it. Spaces separate its cells if they stand between all of them.
    fn plain(&self, line: &'a str) -> Row {
        let mut row = Row::literal(line, Span::within(self.text, line));
        if !self.legend.has(' ') && line.split_whitespace().all(|cell| cell.chars().count() == 1) {
            row.glyphs.retain(|glyph| !glyph.found.is_whitespace());
        }
        row
    }

    fn code(&mut self, line: &'a str) {
        let assigned = line
            .split_once('=')
            .filter(|&(_, value)| !self.legend.has('=') && value.contains(|found| self.is_syntax(found, "[{(\"")));
        let mut rest = assigned.filter(|(name, _)| !name.contains(['"', '\''])).map_or(line, |(_, value)| value);
        let (mut cells, mut had_strings) = (Row::default(), false);
        let has_commas = rest.trim_end_matches([',', ' ']).contains(|found| self.is_syntax(found, ","));
        while let Some(found) = rest.chars().next() {
            let (here, mut after) = rest.split_at(found.len_utf8());
            if let Some((inside, beyond)) = self.is_syntax(found, QUOTES).then(|| after.split_once(found)).flatten() {
                after = beyond;
                match inside.chars().next().filter(|only| only.len_utf8() == inside.len()) {
                    Some(found) => self.push(&mut cells, found, inside),
                    None => {
                        had_strings = true;
                        self.string(inside);
                    }
                }
            } else if self.is_syntax(found, OPENING) {
                self.depth += 1;
                self.end_group();
                (cells, self.group, self.strings_in_group) = (Row::default(), Some(Vec::new()), 0);
            } else if self.is_syntax(found, CLOSING) {
                self.depth = self.depth.saturating_sub(1);
                self.close(std::mem::take(&mut cells), had_strings);
            } else if let Some((_, beyond)) =
                after.strip_prefix('*').filter(|_| self.is_syntax(found, "/")).and_then(|words| words.split_once("*/"))
            {
                after = beyond;
            } else if self.is_syntax(found, "#") || self.is_syntax(found, "/") && after.starts_with(['/', '*']) {
                break;
            } else if !found.is_whitespace() && !self.is_syntax(found, ",;") {
                // Between commas, `11` is one value that no legend has, not two cells.
                let digits = if has_commas { rest.bytes().take_while(u8::is_ascii_digit).count() } else { 0 };
                let (found, token) = if digits > 1 { (Tile::Unknown.symbol(), &rest[..digits]) } else { (found, here) };
                self.push(&mut cells, found, token);
                after = &rest[token.len()..];
            }
            rest = after;
        }
        match &mut self.group {
            _ if cells.glyphs.is_empty() || had_strings => {}
            Some(group) => group.push(cells),
            None => self.add_code(cells),
        }
    }

    fn push(&self, row: &mut Row, found: char, part: &str) {
        let span = Span::within(self.text, part);
        row.span = if row.glyphs.is_empty() { span } else { row.span.to(span) };
        row.glyphs.extend((row.glyphs.len() <= ROW_GLYPHS).then_some(Glyph { found, span }));
    }

    fn string(&mut self, inside: &'a str) {
        for part in inside.split("\\n").filter(|part| !part.is_empty()) {
            self.strings_in_group += 1;
            self.add_code(self.plain(part));
        }
        if inside.matches("\\n").count() >= LEAST - 1 {
            self.end_board();
        }
    }

    /// A bracket that closes cells ends a row, and one that closes rows ends a board.
    fn close(&mut self, cells: Row, had_strings: bool) {
        self.group.get_or_insert_default().extend(Some(cells).filter(|cells| !cells.glyphs.is_empty() && !had_strings));
        let closes_rows = self.group.as_ref().is_some_and(Vec::is_empty) && self.strings_in_group != 1;
        self.end_group();
        self.strings_in_group = 0;
        if closes_rows {
            self.end_board();
        }
    }

    /// Lines of one length in one pair of brackets are the rows of a flat array; others are one wrapped row.
    fn end_group(&mut self) {
        let Some(group) = self.group.take() else { return };
        if group.len() >= LEAST && group.iter().all(|line| line.glyphs.len() >= LEAST) {
            self.end_board();
            group.into_iter().for_each(|row| self.add_code(row));
            self.end_board();
        } else if let Some(span) = group.iter().map(|line| line.span).reduce(Span::to) {
            self.add_code(Row { glyphs: group.into_iter().flat_map(|line| line.glyphs).collect(), span });
        }
    }

    fn add_code(&mut self, row: Row) {
        if row.glyphs.len() < LEAST && self.rows.is_empty() {
            return;
        }
        self.add(row);
        self.rows_are_code |= !self.rows.is_empty();
    }

    fn likeness(&self, row: &Row) -> Likeness {
        let cells = row.glyphs.iter().skip_while(|glyph| glyph.found.is_whitespace());
        let tiles: Vec<Tile> = cells
            .map(|glyph| {
                self.legend
                    .tile(plain_twin(glyph.found).filter(|_| !self.legend.has(glyph.found)).unwrap_or(glyph.found))
            })
            .collect();
        let count = |wanted| tiles.iter().filter(|&&tile| tile == wanted).count();
        match (count(Tile::Wall), count(Tile::Unknown)) {
            (1.., 0) => Likeness::Row,
            (0, 0) if !tiles.is_empty() => Likeness::Doubtful,
            (2.., wrong) if wrong <= 1.max(tiles.len() / 5) => Likeness::Row,
            (1.., wrong) if wrong * 2 <= tiles.len() => Likeness::Doubtful,
            (1.., _) if self.rows.last().is_some_and(|(above, _)| above.glyphs.len() == row.glyphs.len()) => {
                Likeness::Doubtful
            }
            _ => Likeness::Text,
        }
    }

    fn add(&mut self, mut row: Row) {
        let likeness = self.likeness(&row);
        if likeness == Likeness::Text {
            return self.end_board();
        }
        // An indent is outside the board, whatever the legend's floor is.
        row.glyphs
            .iter_mut()
            .take_while(|glyph| matches!(glyph.found, ' ' | '\t'))
            .for_each(|glyph| glyph.found = '\0');
        self.rows.push((row, likeness));
    }

    fn end_board(&mut self) {
        let (mut rows, is_code) = (std::mem::take(&mut self.rows), std::mem::take(&mut self.rows_are_code));
        // A number above a rectangle of digits is its title.
        if let [(title, _), (first, _), rest @ ..] = &rows[..]
            && rest.len() + 1 >= LEAST
            && !is_code
            && title.glyphs.len() < first.glyphs.len()
            && title.glyphs.iter().all(|glyph| glyph.found.is_ascii_digit())
            && rest.iter().all(|(row, _)| row.glyphs.len() == first.glyphs.len())
            && first.glyphs.iter().all(|glyph| self.legend.tile(glyph.found) == Tile::Wall)
        {
            rows.remove(0);
        }
        let width = rows.iter().find(|(_, likeness)| *likeness == Likeness::Row).map(|(row, _)| row.glyphs.len());
        let belongs = |(row, likeness): &(Row, Likeness)| *likeness == Likeness::Row || Some(row.glyphs.len()) == width;
        rows.truncate(rows.iter().rposition(belongs).map_or(0, |last| last + 1));
        let rows: Vec<Row> = rows.into_iter().skip_while(|row| !belongs(row)).map(|(row, _)| row).collect();
        let Some(span) = rows.iter().map(|row| row.span).reduce(Span::to).filter(|_| rows.len() >= LEAST) else {
            return;
        };
        let drawing =
            cells::assemble(&rows, span, |found| if found == '\0' { Tile::Floor } else { self.legend.tile(found) });
        if drawing.faults.is_empty() && drawing.board.cells().all(|(_, tile)| tile == Tile::Wall) {
            return;
        }
        let span = if is_code { self.with_code_around(span) } else { span };
        if let Some(last) = self.found.spans.last_mut() {
            *last = Span::new(last.start(), last.end().min(span.start()));
        }
        self.found.spans.push(span);
        self.found.drawings.push(drawing);
        self.found.is_code |= is_code;
    }

    /// `span` with the code that opens and closes it, which is no title or note.
    fn with_code_around(&self, span: Span) -> Span {
        let floor = self.found.drawings.last().map_or(0, |last| last.map.span.end());
        let line_start = |at: usize| floor + self.text[floor..at].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let mut start = line_start(span.start().max(floor));
        while let above = self.text[floor..start].trim_end()
            && above.ends_with(['[', '{', '(', '='])
        {
            start = line_start(floor + above.len());
        }
        let after = self.text[span.end()..]
            .trim_start_matches(|found: char| found.is_whitespace() || "]})\"',;".contains(found));
        let end = self.text[..self.text.len() - after.len()].trim_end().len().max(span.end());
        Span::new(start, end)
    }
}
