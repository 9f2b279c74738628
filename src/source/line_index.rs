//! From an offset in a text to its line and column.

use std::ops::Range;

use super::LineColumn;

/// Bytes between the places whose line and column are remembered. A count of them fits one byte.
const CHECKPOINT: usize = 224;

#[derive(Clone, Copy, Debug)]
struct Place {
    line: u32,
    column: u32,
}

#[derive(Clone, Debug)]
pub(super) struct LineIndex {
    checkpoints: Vec<Place>,
    has_carriage_returns: bool,
}

impl LineIndex {
    pub(super) fn of(text: &[u8]) -> Self {
        let mut index = Self { checkpoints: Vec::new(), has_carriage_returns: memchr::memchr(b'\r', text).is_some() };
        let mut place = Place { line: 1, column: 1 };
        for start in (0..=text.len()).step_by(CHECKPOINT) {
            index.checkpoints.push(place);
            place = index.advance(place, text, start..text.len().min(start + CHECKPOINT));
        }
        index
    }

    /// `text` is the one that was indexed, and `offset` is at most its length.
    pub(super) fn locate(&self, text: &[u8], offset: usize) -> LineColumn {
        let checkpoint = offset / CHECKPOINT;
        let place = self.advance(self.checkpoints[checkpoint], text, checkpoint * CHECKPOINT..offset);
        LineColumn { line: place.line as usize, column: place.column as usize }
    }

    /// The place after `range`, given the one before it.
    fn advance(&self, place: Place, text: &[u8], range: Range<usize>) -> Place {
        let ends_line = |&at: &usize| text[at] == b'\n' || text[at] == b'\r' && text.get(at + 1) != Some(&b'\n');
        let characters = |part: &[u8]| part.iter().filter(|byte| !matches!(byte, 0x80..0xC0 | b'\r')).count() as u32;
        let part = &text[range.clone()];
        let breaks = || memchr::memrchr2_iter(b'\n', b'\r', part).map(|at| range.start + at);
        // Most places that are asked for are at the start of a line.
        let Some(last_end) = range.clone().next_back().filter(ends_line).or_else(|| breaks().find(ends_line)) else {
            return Place { line: place.line, column: place.column + characters(part) };
        };
        let mut ends = usize::from(part.iter().fold(0_u8, |count, &byte| count.wrapping_add(u8::from(byte == b'\n'))));
        if self.has_carriage_returns {
            ends += memchr::memchr_iter(b'\r', part).map(|at| range.start + at).filter(ends_line).count();
        }
        Place { line: place.line + ends as u32, column: 1 + characters(&text[last_end + 1..range.end]) }
    }
}

#[test]
fn places_count_characters_and_every_kind_of_line_end() {
    let text = format!("{}\r\né\rab\nxéz", "x".repeat(CHECKPOINT - 1));
    let place = LineIndex::of(text.as_bytes()).locate(text.as_bytes(), text.len() - 1);
    assert_eq!(place, LineColumn { line: 4, column: 3 });
}
