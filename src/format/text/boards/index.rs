//! Finding the boards of a text pack, so that each level can then be read by itself.

use wide::u8x16;

use super::candidates::{CandidateLines, FoundRows, MIN_ROWS};
use super::shape::Line;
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
    pub(in crate::format::text) has_run_length: bool,
}

impl Index {
    pub(in crate::format::text) fn of(text: &str) -> Self {
        let mut index = Self::default();
        let mut cursor = lines(text);
        while !cursor.rest.is_empty() {
            // Blank lines and plain comments are most of what stands between boards.
            if cursor.rest.starts_with(['\n', '\r']) {
                cursor.rest = &cursor.rest[1..];
            } else if cursor.rest.starts_with(';')
                && let mut ahead = cursor.clone()
                && ahead.next().is_some_and(|line| line.bytes().all(|byte| byte != b'#'))
            {
                cursor = ahead;
            } else if let Some(board) = plain_board(&mut cursor) {
                index.boards.push(Span::within(text, board));
            } else if let Some(board) = numbered_plain_board(&mut cursor) {
                // The number may also be a count that the line above began.
                index.has_run_length = true;
                index.boards.push(Span::within(text, board));
            } else {
                index.take_candidates(text, &mut cursor);
            }
        }
        index
    }

    /// Takes the lines that might be rows, and the line of text that ends them.
    fn take_candidates(&mut self, text: &str, cursor: &mut Lines<'_>) {
        let mut candidates: Option<Span> = None;
        let ending = cursor.find(|&candidate| {
            let Some(line) = Line::of(candidate) else { return true };
            let span = Span::within(text, line.text);
            candidates = Some(candidates.unwrap_or(span).to(span));
            self.has_run_length |= line.counts.syntax > 0;
            false
        });
        if let Some(span) = candidates {
            CandidateLines::new(text, span).divide(&mut |found| match found {
                FoundRows::Board(span) => self.boards.push(span),
                FoundRows::Stray(span) => self.add_stray(Stray::Rows, span),
            });
        }
        let Some(line) = ending else { return };
        self.has_run_length = self.has_run_length || may_be_run_length(line);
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

/// One bit for each of [`LANES`] bytes.
struct SymbolMasks {
    walls: u32,
    /// The standard symbols that are no wall.
    inside: u32,
}

impl SymbolMasks {
    #[inline]
    fn at_start(bytes: &[u8]) -> Self {
        let chunk = bytes.first_chunk().map_or_else(|| padded(bytes), |&chunk| u8x16::from_array(chunk));
        let equal = |symbol: u8| chunk.simd_eq(u8x16::splat(symbol));
        let inside = b" @+$*.-_".iter().fold(u8x16::splat(0), |found, &symbol| found | equal(symbol));
        Self { walls: equal(b'#').to_bitmask(), inside: inside.to_bitmask() }
    }
}

/// The lines at the start of a text that hold only standard symbols, with a wall in each.
#[derive(Default)]
struct PlainRows {
    count: usize,
    /// The end of the last of them.
    end: usize,
    /// The start of the line after them.
    next: usize,
    /// Some symbol is no wall.
    has_inside: bool,
}

impl PlainRows {
    #[inline]
    fn at_start(bytes: &[u8]) -> Self {
        let mut rows = Self::default();
        // What the current line has in the chunks before this one.
        let mut has_wall = false;
        let mut has_inside = false;
        for offset in (0..=bytes.len()).step_by(LANES) {
            let SymbolMasks { mut walls, mut inside } = SymbolMasks::at_start(&bytes[offset..]);
            let mut others = !(walls | inside) & ((1 << LANES) - 1);
            while others != 0 {
                let at = offset + others.trailing_zeros() as usize;
                let before = others ^ (others - 1);
                others &= !before;
                match bytes.get(at) {
                    // The second half of CRLF.
                    Some(b'\n') if rows.count > 0 && at == rows.end + 1 && bytes[rows.end] == b'\r' => {}
                    None | Some(b'\n' | b'\r') if has_wall || walls & before != 0 => {
                        rows.count += 1;
                        rows.end = at;
                        rows.has_inside |= has_inside | (inside & before != 0);
                    }
                    _ => return rows,
                }
                rows.next = bytes.len().min(at + 1);
                has_wall = false;
                has_inside = false;
                walls &= !before;
                inside &= !before;
            }
            has_wall |= walls != 0;
            has_inside |= inside != 0;
        }
        rows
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
    let PlainRows { count: rows, end, next, has_inside } = PlainRows::at_start(cursor.rest.as_bytes());
    let board = &cursor.rest[..end];
    let after = &cursor.rest[next..];
    let goes_on = !after.starts_with(['\n', '\r']) && lines(after).next().and_then(Line::of).is_some();
    // Lines with one `#` each may be the comments of some other file.
    if rows < MIN_ROWS || !has_inside || goes_on || !board.as_bytes().windows(2).any(|pair| pair == b"##") {
        return None;
    }
    cursor.rest = after;
    Some(board)
}

/// Takes a plain board with its number on the line above. A number is never a board's first row.
fn numbered_plain_board<'a>(cursor: &mut Lines<'a>) -> Option<&'a str> {
    let mut ahead = cursor.clone();
    ahead.next().filter(|line| line.bytes().all(|byte| byte.is_ascii_digit()))?;
    let board = plain_board(&mut ahead)?;
    *cursor = ahead;
    Some(board)
}

fn may_be_run_length(line: &str) -> bool {
    let repeats = |pair: &[u8]| pair[0].is_ascii_digit() && (Step::is_letter(pair[1]) || b"( ,*\\".contains(&pair[1]));
    !line.starts_with(';')
        && (line.as_bytes().windows(2).any(repeats) || line.ends_with(|last: char| last.is_ascii_digit()))
}
