//! The way back from text that was unescaped, cleaned or joined to the places of its characters.

use std::ops::Range;

use super::Span;

/// Where each segment of some text stands in the source. A segment is verbatim if its span is as long as it is, and
/// otherwise one character that the source spells another way.
#[derive(Clone, Debug, Default)]
pub(crate) struct SpanMap {
    /// The offset at which each segment ends, and its span.
    segments: Vec<(usize, Span)>,
}

impl SpanMap {
    /// Maps the next `length` bytes of the text to `span`.
    pub(crate) fn push(&mut self, length: usize, span: Span) {
        self.segments.push((self.start_of(self.segments.len()) + length, span));
    }

    /// The bytes of its segments.
    pub(crate) fn memory(&self) -> usize {
        size_of_val(&self.segments[..])
    }

    fn start_of(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |before| self.segments[before].0)
    }

    /// The range of each segment in the text, and its span.
    pub(crate) fn segments(&self) -> impl Iterator<Item = (Range<usize>, Span)> + '_ {
        self.segments.iter().enumerate().map(|(index, &(end, span))| (self.start_of(index)..end, span))
    }

    /// From the first byte of `range` to its last. An offset past the text is the end of the last segment.
    pub(crate) fn span_of(&self, range: Range<usize>) -> Option<Span> {
        Some(self.span_of_byte(range.start)?.to(self.span_of_byte(range.end.checked_sub(1)?)?))
    }

    fn span_of_byte(&self, offset: usize) -> Option<Span> {
        let last = self.segments.len().checked_sub(1)?;
        let index = self.segments.partition_point(|&(end, _)| end <= offset).min(last);
        let start = self.start_of(index);
        let (end, span) = self.segments[index];
        let is_verbatim = end - start == span.range().len();
        Some(if is_verbatim { span.part(offset - start..offset - start + 1) } else { span })
    }

    pub(crate) fn move_to_file(&mut self, file: u32) {
        self.segments.iter_mut().for_each(|(_, span)| span.file = file);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verbatim_bytes_map_one_by_one_and_an_escape_as_a_whole() {
        // `ab&amp;c`, from offset 10.
        let mut map = SpanMap::default();
        assert_eq!(map.span_of(0..1), None);
        for (length, span) in [(2, Span::new(10, 12)), (1, Span::new(12, 17)), (1, Span::new(17, 18))] {
            map.push(length, span);
        }
        let places = [1..2, 2..3, 1..4, 4..5].map(|range| map.span_of(range).unwrap().range());
        assert_eq!(places, [11..12, 12..17, 11..18, 18..18]);
    }
}
