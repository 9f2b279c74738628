//! Reading the lines of one board, plain or run-length encoded.

use super::candidates::MIN_ROWS;
use crate::board::{Board, Tile};
use crate::format::text::marks::{bare, unquoted};
use crate::level::cells::{CellMap, Glyph, ParsedBoard, Row};
use crate::level::run_length::{RunLengthError, RunLengthErrorAt};
use crate::level::{Fault, cells, run_length};
use crate::limits::{BOARD_SIDE, Limit};
use crate::source::{Span, SpanMap, lines};

/// Symbols that a run-length board may expand to: every cell, and a bar for each row.
const MAX_SYMBOLS: u64 = (BOARD_SIDE * (BOARD_SIDE + 1)) as u64;

static TILE_OF_BYTE: [Tile; 256] = {
    let mut tiles = [Tile::Unknown; 256];
    let mut byte = 0;
    while byte < 128 {
        tiles[byte] = Tile::from_symbol(byte as u8 as char);
        byte += 1;
    }
    tiles
};

/// Reads the board at `span`. `may_expand` is asked before run-length text is expanded, with its
/// length before and after.
pub(in crate::format::text) fn read(
    text: &str,
    span: Span,
    may_expand: impl FnOnce(usize, u64) -> bool,
) -> ParsedBoard {
    rectangle(text, span).or_else(|| plain(text, span)).unwrap_or_else(|| general(text, span, may_expand))
}

fn general(text: &str, span: Span, may_expand: impl FnOnce(usize, u64) -> bool) -> ParsedBoard {
    let lines: Vec<&str> = lines(&text[span.range()]).map(bare).take(BOARD_SIDE + 1).collect();
    if let Some(line) = lines.get(BOARD_SIDE) {
        return ParsedBoard::past_limit(span, Limit::BoardHeight, Span::within(text, line));
    }
    let prefix = common_prefix(&lines);
    let lines: Vec<&str> = lines.iter().map(|line| &line[prefix.min(line.len())..]).collect();
    if is_run_length(&lines) {
        return expanded(text, &lines, span, may_expand);
    }
    let rows: Vec<Row> = lines.iter().map(|line| Row::literal(line, Span::within(text, line))).collect();
    cells::parse_standard(&rows, span)
}

/// All of `text` as the rows of one board.
pub(in crate::format) fn board(text: &str) -> ParsedBoard {
    limited_board(text, |_, _| true)
}

/// Like [`board`], with a say in what is expanded, as [`read`] has.
pub(in crate::format) fn limited_board(text: &str, may_expand: impl FnOnce(usize, u64) -> bool) -> ParsedBoard {
    read(text, Span::within(text, text.trim_matches(['\n', '\r'])), may_expand)
}

/// A full rectangle, as generators write it. Its text has the layout of a board's tiles, with a line feed for the spare
/// one after each row.
#[inline]
fn rectangle(text: &str, span: Span) -> Option<ParsedBoard> {
    let bytes = &text.as_bytes()[span.range()];
    let width = lines(&text[span.range()]).next()?.len();
    let height = (bytes.len() + 1) / (width + 1);
    if height * (width + 1) != bytes.len() + 1 || width > BOARD_SIDE || height > BOARD_SIDE {
        return None;
    }
    let mut tiles = Vec::with_capacity(bytes.len() + 1);
    tiles.extend(bytes.iter().map(|&byte| TILE_OF_BYTE[usize::from(byte)]));
    tiles.push(Tile::Floor);
    for (index, row) in tiles.chunks_exact_mut(width + 1).enumerate() {
        let [Tile::Wall, .., Tile::Wall, spare] = row else { return None };
        if bytes.get(index * (width + 1) + width).is_some_and(|&end| end != b'\n') {
            return None;
        }
        *spare = Tile::Floor;
    }
    let flags = tiles.iter().fold(0, |flags, tile| flags | tile.flags());
    (flags & Tile::UNKNOWN == 0).then(|| ParsedBoard {
        board: Board::of_tiles(width, tiles),
        map: CellMap::rectangle(span, width),
        ..ParsedBoard::default()
    })
}

/// The common case, at a byte a cell. `None` leaves the board to the general reader.
fn plain(text: &str, span: Span) -> Option<ParsedBoard> {
    plain_rows(text, span, lines(&text[span.range()]))
}

/// Like [`plain`], for `lines` that are any slices of `text`.
#[inline]
pub(in crate::format) fn plain_rows<'a>(
    text: &str,
    span: Span,
    lines: impl Iterator<Item = &'a str>,
) -> Option<ParsedBoard> {
    let bytes = text.as_bytes();
    let mut rows = Vec::with_capacity(16);
    let mut indent = usize::MAX;
    let mut right = 0;
    for line in lines {
        let filled = |byte: u8| TILE_OF_BYTE[usize::from(byte)] != Tile::Floor;
        indent = indent.min(line.bytes().position(filled)?);
        right = right.max(line.bytes().rposition(filled)? + 1);
        rows.push(Span::within(text, line));
        if rows.len() > BOARD_SIDE {
            return None;
        }
    }
    let mut board = Board::floor(right.checked_sub(indent).filter(|&width| width <= BOARD_SIDE)?, rows.len());
    let mut seen = 0;
    for (index, row) in rows.iter_mut().enumerate() {
        *row = Span::new(row.start() + indent, row.end());
        for (tile, &byte) in board.row_mut(index).iter_mut().zip(&bytes[row.range()]) {
            *tile = TILE_OF_BYTE[usize::from(byte)];
            seen |= tile.flags();
        }
    }
    (seen & Tile::UNKNOWN == 0).then(|| ParsedBoard {
        board,
        map: CellMap::bytewise(span, rows),
        ..ParsedBoard::default()
    })
}

/// The bytes of indent and mail quotes that all lines share.
fn common_prefix(lines: &[&str]) -> usize {
    let mut prefixes = lines.iter().map(|line| &line.as_bytes()[..line.len() - unquoted(line).len()]);
    let first = prefixes.next().unwrap_or_default();
    prefixes
        .fold(first.len(), |shared, prefix| first.iter().zip(prefix).take(shared).take_while(|(a, b)| a == b).count())
}

/// One digit or bar in a board whose rows line up is a typo, not an encoding.
fn is_run_length(lines: &[&str]) -> bool {
    let syntax = |character: char| character.is_ascii_digit() || character == '|';
    let mut found =
        lines.iter().enumerate().flat_map(|(row, line)| line.match_indices(syntax).map(move |(at, _)| (row, at)));
    let Some((row, at)) = found.next() else { return false };
    if lines.len() < MIN_ROWS {
        return true;
    }
    let is_framed = lines.iter().all(|line| line.starts_with('|') && line.ends_with('|'));
    if is_framed || has_row_numbers(lines) {
        return false;
    }
    if found.next().is_some() {
        let lined_up = lines.iter().all(|line| line.len() == lines[0].len());
        return lines.iter().any(|line| line.contains('|'))
            || !lined_up
                && lines
                    .iter()
                    .all(|line| !line.contains(|c: char| c.is_alphabetic() && cells::letter_meaning(c).is_none()));
    }
    let neighbours = [row.wrapping_sub(1), row + 1].map(|other| lines.get(other).map_or(usize::MAX, |line| line.len()));
    let line = lines[row];
    let count = line[at..].starts_with(|digit| ('2'..='9').contains(&digit)) && at + 1 < line.len();
    count && (line[at + 1..].starts_with(['-', '_']) || line.len() + 1 < neighbours[0].min(neighbours[1]))
}

/// Whether the lines begin, or end, with numbers that count up or down by one. A count of 0 or 1 is never written in
/// run-length form, nor one that only a separator follows in every row.
fn has_row_numbers(lines: &[&str]) -> bool {
    let is_digit = |found: char| found.is_ascii_digit();
    let leading = |line: &&str| line.trim_start().split(|found| !is_digit(found)).next()?.parse::<usize>().ok();
    let trailing = |line: &&str| line.rsplit(|found| !is_digit(found)).next()?.parse::<usize>().ok();
    let in_sequence = |numbers: Option<Vec<usize>>| {
        numbers.filter(|numbers| {
            numbers.is_sorted_by(|a, b| b.checked_sub(*a) == Some(1))
                || numbers.is_sorted_by(|a, b| a.checked_sub(*b) == Some(1))
        })
    };
    let is_set_apart = |line: &&str| line.trim_start().trim_start_matches(is_digit).starts_with([' ', '\t', '|', ':']);
    let before = in_sequence(lines.iter().map(leading).collect());
    before.is_some_and(|numbers| numbers.contains(&1) || lines.iter().all(is_set_apart))
        || in_sequence(lines.iter().map(trailing).collect()).is_some()
}

/// The lines of a run-length board as one. A bar that was added stands at the end of the line before it.
fn joined_by_bars(text: &str, lines: &[&str]) -> (String, SpanMap) {
    let mut joined = String::new();
    let mut map = SpanMap::default();
    let mut end = 0;
    for line in lines {
        if !joined.is_empty() && !joined.ends_with('|') && !line.starts_with('|') {
            joined.push('|');
            map.push(1, Span::new(end, end));
        }
        let span = Span::within(text, line);
        joined.push_str(line);
        map.push(line.len(), span);
        end = span.end();
    }
    (joined, map)
}

fn expanded(text: &str, lines: &[&str], span: Span, may_expand: impl FnOnce(usize, u64) -> bool) -> ParsedBoard {
    let (joined, map) = joined_by_bars(text, lines);
    let place = |at: std::ops::Range<usize>| map.span_of(at).unwrap_or(span);
    let first_line = lines.first().map_or(span, |line| Span::within(text, line));
    let length = match run_length::measure(&joined, MAX_SYMBOLS) {
        Ok(length) => length,
        Err(RunLengthErrorAt { error: RunLengthError::TooLong, at }) => {
            return ParsedBoard::past_limit(span, Limit::BoardExpansion, place(at));
        }
        Err(RunLengthErrorAt { error: RunLengthError::TooDeep, at }) => {
            return ParsedBoard::past_limit(span, Limit::Nesting, place(at));
        }
        Err(RunLengthErrorAt { error, at }) => return flawed(error, place(at), span),
    };
    if let Some(at) = joined.as_bytes().windows(2).position(|pair| pair[0].is_ascii_digit() && pair[1] == b'|') {
        return flawed(RunLengthError::DanglingCount, place(at..at + 1), span);
    }
    if !may_expand(joined.len(), length) {
        return ParsedBoard::past_limit(span, Limit::FileExpansion, first_line);
    }
    let mut glyphs = Vec::with_capacity(length as usize);
    run_length::expand(&joined, &mut glyphs, |found, at| {
        Some(Glyph { character: found, span: place(at..at + found.len_utf8()) })
    });
    let row = |glyphs: &[Glyph]| {
        let first = glyphs.first().map(|glyph| glyph.span.start());
        let counted = first.map(|start| text[..start].trim_end_matches(|digit: char| digit.is_ascii_digit()).len());
        let whole =
            glyphs.iter().map(|glyph| glyph.span).chain(counted.map(|start| Span::new(start, start))).reduce(Span::to);
        Row { glyphs: glyphs.to_vec(), span: whole.unwrap_or(first_line) }
    };
    let rows: Vec<Row> = glyphs.split(|glyph| glyph.character == '|').take(2 * BOARD_SIDE).map(row).collect();
    if rows.len() == 2 * BOARD_SIDE {
        return ParsedBoard::past_limit(span, Limit::BoardHeight, first_line);
    }
    cells::parse_standard(&rows, span)
}

fn flawed(error: RunLengthError, at: Span, board: Span) -> ParsedBoard {
    let help = "a count from 1 up repeats the symbol or bracketed group after it, as in `5#|#@2(-$)2.#`";
    ParsedBoard::unreadable(board, Fault::malformed(format!("the run-length board is broken: {error}"), help, at))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rectangle_reads_as_plain_rows_do() {
        let read = |text: &str, reader: fn(&str, Span) -> Option<ParsedBoard>| {
            let parsed = reader(text, Span::new(0, text.len()))?;
            let spans: Vec<Span> = parsed.board.cells().map(|(cell, _)| parsed.map.span_of(cell)).collect();
            Some((parsed.map.top(), spans, parsed.board))
        };
        let text = "#####\n#@$.#\n#####";
        assert_eq!(read(text, rectangle).unwrap(), read(text, plain).unwrap());
        for other in ["#####\n#@x.#\n#####", "#####\n#@\n.#\n#####", "#####\n#@$.#######", " ####\n #@.#\n ####"] {
            assert_eq!(read(other, rectangle), None, "{other}");
        }
    }
}
