//! Finding the boards of a text pack, so that each level can then be read by itself.

use wide::u8x16;

use super::shape::Line;
use super::stretch::{Found, LEAST_ROWS, Stretch};
use crate::board::Step;
use crate::format::text::marks::{marker, skip_comment_block};
use crate::level::{Fault, FaultKind, Stray};
use crate::source::{Lines, Span, lines};

#[derive(Debug, Default)]
pub(in crate::format::text) struct Index {
    /// From the start of each board's first line to the end of its last.
    pub(in crate::format::text) boards: Vec<Span>,
    /// The rows that belong to no board.
    pub(in crate::format::text) faults: Vec<Fault>,
    /// Some line may be run-length encoded.
    pub(in crate::format::text) has_runs: bool,
}

impl Index {
    pub(in crate::format::text) fn of(text: &str) -> Self {
        let mut index = Self::default();
        let mut cursor = lines(text);
        while !cursor.rest.is_empty() {
            // Blank lines and plain comments are most of what stands between boards.
            if let [b'\n' | b'\r' | b';', ..] = cursor.rest.as_bytes()
                && let mut ahead = cursor.clone()
                && ahead.next().is_some_and(|line| line.bytes().all(|byte| byte != b'#'))
            {
                cursor = ahead;
            } else if let Some(board) = plain_board(&mut cursor) {
                index.boards.push(Span::within(text, board));
            } else {
                index.take_stretch(text, &mut cursor);
            }
        }
        index
    }

    /// Takes the lines that might be rows, and the line of text that ends them.
    fn take_stretch(&mut self, text: &str, cursor: &mut Lines<'_>) {
        let mut stretch: Option<Span> = None;
        let ending = cursor.find(|&candidate| {
            let Some(line) = Line::of(candidate) else { return true };
            let span = Span::within(text, line.text);
            stretch = Some(stretch.unwrap_or(span).to(span));
            self.has_runs |= line.counts.syntax > 0;
            false
        });
        if let Some(span) = stretch {
            Stretch::new(text, span).divide(&mut |found| match found {
                Found::Board(span) => self.boards.push(span),
                Found::Stray(span) => self.add_stray(Stray::Rows, span),
            });
        }
        let Some(line) = ending else { return };
        self.has_runs = self.has_runs || may_be_run_length(line);
        let inside = cursor.rest;
        if skip_comment_block(line, cursor) && marker(line).is_some_and(|(_, words)| !words.is_empty()) {
            let hidden = Self::of(&inside[..inside.len() - cursor.rest.len()]);
            if hidden.boards.iter().any(|board| inside[board.range()].contains(['@', '+'])) {
                self.add_stray(Stray::InCommentBlock, Span::within(text, line));
            }
        }
    }

    fn add_stray(&mut self, stray: Stray, span: Span) {
        self.faults.push(Fault::new(FaultKind::Stray(stray), span));
    }
}

const LANES: usize = 16;

/// A run of standard symbols.
#[derive(Default)]
struct PlainCells {
    length: usize,
    has_wall: bool,
    /// Some symbol is no wall.
    has_inside: bool,
}

impl PlainCells {
    #[inline]
    fn at_start(bytes: &[u8]) -> Self {
        let mut cells = Self::default();
        loop {
            let rest = &bytes[cells.length..];
            let chunk = rest.first_chunk().map_or_else(|| padded(rest), |&chunk| u8x16::from_array(chunk));
            let equal = |symbol: u8| chunk.simd_eq(u8x16::splat(symbol));
            let walls = equal(b'#').to_bitmask();
            let inside = b" @+$*.-_".iter().fold(u8x16::splat(0), |found, &symbol| found | equal(symbol)).to_bitmask();
            let length = (walls | inside).trailing_ones();
            cells.length += length as usize;
            cells.has_wall |= walls.trailing_zeros() < length;
            cells.has_inside |= inside.trailing_zeros() < length;
            if (length as usize) < LANES {
                return cells;
            }
        }
    }
}

/// The last bytes of a text, which do not fill a vector.
#[cold]
#[inline(never)]
fn padded(bytes: &[u8]) -> u8x16 {
    u8x16::from_array(std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0)))
}

/// Takes a board of plain rows that ends at a line which plainly is no row.
fn plain_board<'a>(cursor: &mut Lines<'a>) -> Option<&'a str> {
    let bytes = cursor.rest.as_bytes();
    let mut start = 0;
    let mut end = 0;
    let mut rows = 0;
    let mut has_inside = false;
    loop {
        let cells = PlainCells::at_start(&bytes[start..]);
        let at = start + cells.length;
        if !cells.has_wall || !matches!(bytes.get(at), None | Some(b'\n' | b'\r')) {
            break;
        }
        end = at;
        rows += 1;
        has_inside |= cells.has_inside;
        start = (at + if bytes[at..].starts_with(b"\r\n") { 2 } else { 1 }).min(bytes.len());
    }
    let board = &cursor.rest[..end];
    let after = &cursor.rest[start..];
    let goes_on = !after.starts_with(['\n', '\r']) && lines(after).next().and_then(Line::of).is_some();
    // Lines with one `#` each may be the comments of some other file.
    if rows < LEAST_ROWS || !has_inside || goes_on || !board.as_bytes().windows(2).any(|pair| pair == b"##") {
        return None;
    }
    cursor.rest = after;
    Some(board)
}

fn may_be_run_length(line: &str) -> bool {
    let repeats = |pair: &[u8]| pair[0].is_ascii_digit() && (Step::is_letter(pair[1]) || b"( ,*\\".contains(&pair[1]));
    !line.starts_with(';')
        && (line.as_bytes().windows(2).any(repeats) || line.ends_with(|last: char| last.is_ascii_digit()))
}
