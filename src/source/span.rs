//! Places in the text of a file.

use std::ops::Range;

/// A range of decoded text in one of a document's sources.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    /// 0 is the level file; a side file with a solution follows it.
    // No narrower than the offsets, so that a span has no padding: optimised x86-64 code from Rust 1.95 can let
    // the padding of a span overwrite the field that follows it.
    pub(crate) file: u32,
    start: u32,
    end: u32,
}

impl Span {
    // A file of the largest size decodes to less than 4 GiB.
    pub(crate) const fn new(start: usize, end: usize) -> Self {
        Self { file: 0, start: start as u32, end: end as u32 }
    }

    /// The place of `part`, which is a slice of `text`.
    pub(crate) fn within(text: &str, part: &str) -> Self {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        Self::new(start, start + part.len())
    }

    pub(crate) const fn start(self) -> usize {
        self.start as usize
    }

    pub(crate) const fn end(self) -> usize {
        self.end as usize
    }

    pub(crate) const fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub(crate) const fn in_file(self, file: u32) -> Self {
        Self { file, ..self }
    }

    /// The smallest span that holds both.
    pub(crate) fn to(self, other: Self) -> Self {
        Self { file: self.file, start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    /// A part of this span, by offsets from its start, cut off at its end.
    pub(crate) fn part(self, range: Range<usize>) -> Self {
        let at = |offset: usize| (self.start() + offset).min(self.end());
        Self::new(at(range.start), at(range.end)).in_file(self.file)
    }
}

/// A line and a column, counted from 1 and in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LineColumn {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

/// New text for a span.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Edit {
    pub(crate) span: Span,
    pub(crate) text: String,
}

impl Edit {
    pub(crate) fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }
}
