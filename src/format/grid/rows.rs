//! From the text of rows to cells, with or without separators between them.

use super::Legend;
use super::tokens::{ELLIPSIS, Token, tokens};
use crate::board::Tile;
use crate::level::cells::{Glyph, ParsedBoard, ROW_GLYPHS, Row};
use crate::level::interior::{interior, reaches_edge};
use crate::level::{Fault, FaultKind, cells};
use crate::limits::{BOARD_SIDE, Limit};
use crate::source::{Span, lines};

/// Whether the cells of `row` are parted by commas or spaces, and not written one character after another.
pub(super) fn is_separated(row: &str, legend: &Legend) -> bool {
    let mut values = 0;
    let mut separators = 0;
    let mut cells = 0;
    for token in tokens(row, legend).take(2 * ROW_GLYPHS) {
        match token {
            Token::Separator(_) => separators += 1,
            Token::Value(value) => {
                let is_float = value.contains('.') && !legend.has('.') && value.parse::<f64>().is_ok();
                let is_symbol = value.chars().nth(1).is_none() || legend.is_long_number(value);
                values += 1;
                cells += usize::from(is_symbol || is_float || value == ELLIPSIS && !legend.has('.'));
            }
            _ => {}
        }
    }
    values > 1 && (separators + 1 >= values && separators > 1 || !legend.has(' ') && 2 * cells > values)
}

/// The cells of the row at `span`.
pub(super) fn row(text: &str, span: Span, is_separated: bool, legend: &Legend) -> Row {
    let written = &text[span.range()];
    if !is_separated {
        let mut row = Row::literal(written, span);
        row.glyphs
            .iter_mut()
            .take_while(|glyph| matches!(glyph.character, ' ' | '\t'))
            .for_each(|glyph| glyph.character = ' ');
        return row;
    }
    let mut glyphs = Vec::new();
    // A spreadsheet leaves the cells outside the wall empty.
    let mut empty = Some(span.part(0..0));
    for token in tokens(written, legend) {
        match token {
            _ if glyphs.len() > ROW_GLYPHS => break,
            Token::Value(value) => {
                glyphs.push(Glyph { character: legend.character(value), span: Span::within(text, value) });
                empty = None;
            }
            Token::Separator(separator) => {
                let end = Span::within(text, separator).end();
                glyphs.extend(empty.replace(Span::new(end, end)).map(|span| Glyph { character: ' ', span }));
            }
            _ => {}
        }
    }
    Row { glyphs, span }
}

/// The place where numpy has left out cells or rows.
pub(super) fn truncated_array(span: Span) -> Fault {
    let help = "print it whole, after `np.set_printoptions(threshold=sys.maxsize)`, or save it with `np.savetxt`";
    Fault::malformed("numpy has cut this array, and `...` stands for what is missing", help, span)
}

/// All the lines of `text` as the rows of one board.
pub(in crate::format) fn board(text: &str, legend: &Legend) -> ParsedBoard {
    let rows = lines(text.trim_end()).skip_while(|line| line.trim().is_empty()).take(2 * BOARD_SIDE + 1);
    let spans: Vec<Span> = rows.map(|row| Span::within(text, row.trim_end())).collect();
    if spans.is_empty() { ParsedBoard::default() } else { parse_board(text, &spans, legend) }
}

/// The board whose rows are at `spans`, of which there is at least one.
pub(super) fn parse_board(text: &str, spans: &[Span], legend: &Legend) -> ParsedBoard {
    let whole = spans.iter().copied().reduce(Span::to).unwrap_or_default();
    if let Some(&row) = spans.get(2 * BOARD_SIDE) {
        return ParsedBoard::past_limit(whole, Limit::BoardHeight, row);
    }
    let separated_rows = spans.iter().filter(|span| is_separated(&text[span.range()], legend)).count();
    // The top and bottom walls of a board without separators are always in one piece.
    let are_separated = 2 * separated_rows > spans.len() && is_separated(&text[spans[0].range()], legend);
    let mut rows: Vec<Row> = spans.iter().map(|&span| row(text, span, are_separated, legend)).collect();
    if are_separated {
        let mut cells = rows.iter().flat_map(|row| &row.glyphs);
        if let Some(ellipsis) = cells.find(|glyph| &text[glyph.span.range()] == ELLIPSIS) {
            return ParsedBoard::unreadable(whole, truncated_array(ellipsis.span));
        }
        if rows.iter().any(|row| row.glyphs.len() != rows[0].glyphs.len()) {
            rows = in_columns(text, spans).unwrap_or(rows);
        }
    } else {
        align_first_row(text, &mut rows);
    }
    let mut parsed = cells::parse_rows(&rows, whole, |symbol| legend.tile_or_floor(symbol));
    if !legend.has(' ') {
        refuse_inner_spaces(text, &mut parsed);
    }
    parsed
}

/// Rows with a space after each cell, where further spaces stand for what is outside the wall.
fn in_columns(text: &str, spans: &[Span]) -> Option<Vec<Row>> {
    let parity = text[spans[0].range()].chars().position(|found| found != ' ')? % 2;
    let row = |&span: &Span| {
        let all = Row::literal(&text[span.range()], span).glyphs;
        let is_spaced =
            all.len() <= ROW_GLYPHS && all.iter().skip(1 - parity).step_by(2).all(|glyph| glyph.character == ' ');
        is_spaced.then(|| Row { glyphs: all.into_iter().skip(parity).step_by(2).collect(), span })
    };
    spans.iter().map(row).collect()
}

/// Where a key stands before the first row, the other rows may be indented to line up with it.
fn align_first_row(text: &str, rows: &mut [Row]) {
    let Some((first, others)) = rows.split_first_mut() else { return };
    let indent = |row: &Row| row.glyphs.iter().take_while(|glyph| glyph.character == ' ').count();
    let least_indent = others.iter().map(indent).min().unwrap_or(0);
    let before = text[..first.span.start()].chars().rev().take_while(|found| !matches!(found, '\n' | '\r'));
    let key: Vec<char> = before.take(2 * least_indent + 1).collect();
    let key_length = key.iter().skip_while(|found| found.is_whitespace()).count();
    if (1..=least_indent).contains(&key_length) && key.contains(&':') {
        let padding = Glyph { character: ' ', span: first.span.part(0..0) };
        first.glyphs.splice(0..0, std::iter::repeat_n(padding, key.len()));
    }
}

/// A space is outside the board, whatever the legend's floor is. Where the player can go it is no cell.
fn refuse_inner_spaces(text: &str, parsed: &mut ParsedBoard) {
    let mut inside = interior(&parsed.board);
    if reaches_edge(&parsed.board, &inside) {
        return;
    }
    inside.retain(|&cell| matches!(&text[parsed.map.span_of(cell).range()], "" | " "));
    for cell in inside {
        parsed.board.row_mut(cell.row())[cell.column()] = Tile::Unknown;
        parsed.faults.push(Fault::new(FaultKind::InvalidCharacter { found: ' ', cell }, parsed.map.span_of(cell)));
    }
    parsed.faults.sort_by_key(|fault| fault.span);
}
