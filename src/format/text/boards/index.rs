//! Finding the boards of a text pack, so that each level can then be read by itself.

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

const WALL: u8 = 1;
const INSIDE: u8 = 2;
const OTHER: u8 = 4;

/// What each byte adds to a line, for telling plain rows quickly.
static BYTE_CLASS: [u8; 256] = {
    let inside = b" @+$*.-_";
    let mut classes = [OTHER; 256];
    let mut index = 0;
    while index < inside.len() {
        classes[inside[index] as usize] = INSIDE;
        index += 1;
    }
    classes[b'#' as usize] = WALL;
    classes
};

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

/// Takes a board of plain rows that ends at a line which plainly is no row.
fn plain_board<'a>(cursor: &mut Lines<'a>) -> Option<&'a str> {
    let bytes = cursor.rest.as_bytes();
    let mut start = 0;
    let mut end = 0;
    let mut rows = 0;
    let mut seen = 0;
    loop {
        let mut class = 0;
        let mut at = start;
        while let Some(&found) =
            bytes.get(at).map(|&byte| &BYTE_CLASS[usize::from(byte)]).filter(|&&found| found != OTHER)
        {
            class |= found;
            at += 1;
        }
        if class & WALL == 0 || !matches!(bytes.get(at), None | Some(b'\n' | b'\r')) {
            break;
        }
        end = at;
        rows += 1;
        seen |= class;
        start = (at + if bytes[at..].starts_with(b"\r\n") { 2 } else { 1 }).min(bytes.len());
    }
    let board = &cursor.rest[..end];
    let after = &cursor.rest[start..];
    let goes_on = !after.starts_with(['\n', '\r']) && lines(after).next().and_then(Line::of).is_some();
    // Lines with one `#` each may be the comments of some other file.
    if rows < LEAST_ROWS || seen & INSIDE == 0 || goes_on || !board.as_bytes().windows(2).any(|pair| pair == b"##") {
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
