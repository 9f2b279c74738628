//! From an offset in a text to its line and column.

use std::ops::Range;

use super::LineColumn;

/// Bytes between checkpoints. Fewer than 256, so that the line ends and characters among them can be counted in a `u8`.
const CHECKPOINT_BYTES: usize = 224;

/// The line and column at one offset, both from 1.
#[derive(Clone, Copy, Debug)]
struct Checkpoint {
    line: u32,
    column: u32,
}

#[derive(Clone, Debug)]
pub(super) struct LineIndex {
    checkpoints: Vec<Checkpoint>,
    has_carriage_returns: bool,
}

impl LineIndex {
    pub(super) fn of(text: &[u8]) -> Self {
        let mut index = Self { checkpoints: Vec::new(), has_carriage_returns: memchr::memchr(b'\r', text).is_some() };
        let mut checkpoint = Checkpoint { line: 1, column: 1 };
        for start in (0..=text.len()).step_by(CHECKPOINT_BYTES) {
            index.checkpoints.push(checkpoint);
            checkpoint = index.advance(checkpoint, text, start..text.len().min(start + CHECKPOINT_BYTES));
        }
        index
    }

    /// `text` is the one that was indexed, and `offset` is at most its length.
    pub(super) fn locate(&self, text: &[u8], offset: usize) -> LineColumn {
        let number = offset / CHECKPOINT_BYTES;
        let checkpoint = self.advance(self.checkpoints[number], text, number * CHECKPOINT_BYTES..offset);
        LineColumn { line: checkpoint.line as usize, column: checkpoint.column as usize }
    }

    /// The checkpoint at the end of `range`, given the one at its start.
    fn advance(&self, checkpoint: Checkpoint, text: &[u8], range: Range<usize>) -> Checkpoint {
        let ends_line = |&at: &usize| text[at] == b'\n' || text[at] == b'\r' && text.get(at + 1) != Some(&b'\n');
        let characters = |part: &[u8]| {
            u32::from(
                part.iter().fold(0_u8, |count, byte| count.wrapping_add(u8::from(!matches!(byte, 0x80..0xC0 | b'\r')))),
            )
        };
        let part = &text[range.clone()];
        let breaks = || memchr::memrchr2_iter(b'\n', b'\r', part).map(|at| range.start + at);
        // Most offsets that are asked for are at the start of a line.
        let Some(last_end) = range.clone().next_back().filter(ends_line).or_else(|| breaks().find(ends_line)) else {
            return Checkpoint { line: checkpoint.line, column: checkpoint.column + characters(part) };
        };
        let mut line_ends =
            usize::from(part.iter().fold(0_u8, |count, &byte| count.wrapping_add(u8::from(byte == b'\n'))));
        if self.has_carriage_returns {
            line_ends += memchr::memchr_iter(b'\r', part).map(|at| range.start + at).filter(ends_line).count();
        }
        Checkpoint { line: checkpoint.line + line_ends as u32, column: 1 + characters(&text[last_end + 1..range.end]) }
    }
}

#[test]
fn places_count_characters_and_every_kind_of_line_end() {
    let text = format!("{}\r\né\rab\nxéz", "x".repeat(CHECKPOINT_BYTES - 1));
    let checkpoint = LineIndex::of(text.as_bytes()).locate(text.as_bytes(), text.len() - 1);
    assert_eq!(checkpoint, LineColumn { line: 4, column: 3 });
}
