//! Text that XML, JSON, CSV or TOML holds, perhaps with escapes, and the places of its characters.

mod rows;

use std::ops::Range;

pub(super) use rows::LiteralRows;

use crate::level::{MoveList, Note, Scope, Suppression};
use crate::source::{Span, SpanMap, lines};

#[derive(Clone, Debug, Default)]
pub(super) struct Literal {
    pub(super) value: String,
    /// The source between the quotes or tags.
    pub(super) span: Span,
    map: SpanMap,
}

impl Literal {
    pub(super) fn at(offset: usize) -> Self {
        Self { span: Span::new(offset, offset), ..Self::default() }
    }

    pub(super) fn push(&mut self, text: &str, span: Span) {
        if !text.is_empty() {
            self.map.push(text.len(), span);
            self.value += text;
        }
        self.span = self.span.to(span);
    }

    /// `value` is what the quoted string at `span` of `text` stands for.
    pub(super) fn of_quoted(text: &str, span: Span, value: &str) -> Self {
        let raw = &text[span.range()];
        let quotes = if raw.len() >= 6 && (raw.starts_with("\"\"\"") || raw.starts_with("'''")) {
            3
        } else {
            usize::from(raw.len() >= 2 && raw.starts_with(['"', '\'']))
        };
        let mut written = &raw[quotes..raw.len() - quotes];
        let mut meant = value;
        let mut literal = Self::at(Span::within(text, written).start());
        while let Some(next) = meant.chars().next() {
            let escapes = raw.starts_with('"');
            let same = written
                .char_indices()
                .zip(meant.chars())
                .find(|&((_, a), b)| a != b || escapes && a == '\\')
                .map_or(written.len().min(meant.len()), |((at, _), _)| at);
            let (from, to) = match written.as_bytes() {
                _ if same > 0 => (same, same),
                [b'\r' | b'\n', ..] => (1, 0),
                [b'\\', b' ' | b'\t' | b'\r' | b'\n', ..] => (written.len() - written[1..].trim_ascii_start().len(), 0),
                [b'\\', b'u', ..] => (6 * next.len_utf16(), next.len_utf8()),
                [b'\\', b'U', ..] => (10, next.len_utf8()),
                [b'\\', b'x', ..] => (4, next.len_utf8()),
                [b'\\', ..] => (2, next.len_utf8()),
                _ => (written.len(), meant.len()),
            };
            let (part, rest) = written.split_at_checked(from).unwrap_or((written, &written[written.len()..]));
            literal.push(&meant[..to], Span::within(text, part));
            written = rest;
            meant = &meant[to..];
        }
        literal
    }

    /// `value` is what stands at `span`, perhaps in another spelling.
    pub(super) fn spelt(value: &str, span: Span) -> Self {
        let mut literal = Self { span, ..Self::default() };
        // Each character has the whole span, which the map must not take for that character as it is written.
        let place = if span.range().len() > size_of::<char>() { span } else { span.part(0..0) };
        value.chars().for_each(|character| literal.push(character.encode_utf8(&mut [0; 4]), place));
        literal
    }

    /// `lines` as one text, with a line feed after each.
    pub(super) fn of_lines(lines: &[Self]) -> Self {
        let mut joined = Self::at(lines.first().map_or(0, |first| first.span.start()));
        for line in lines {
            for (range, span) in line.map.segments() {
                joined.push(line.value.get(range).unwrap_or_default(), span);
            }
            joined.push("\n", Span::new(line.span.end(), line.span.end()));
        }
        joined
    }

    /// This literal, whose source is the value of `outer`, with its places in the source of that.
    pub(super) fn within(&self, outer: &Self) -> Self {
        let mut literal = Self { span: outer.place(self.span), ..Self::default() };
        for (at, character) in self.value.char_indices() {
            let range = at..at + character.len_utf8();
            literal.push(&self.value[range.clone()], outer.place(self.span_of_range(range)));
        }
        literal
    }

    /// The place in the source of `part`, a place in the value, which may be empty.
    pub(super) fn place(&self, part: Span) -> Span {
        if !part.range().is_empty() {
            return self.span_of_range(part.range());
        }
        let before = part.start().checked_sub(1).map(|last| self.span_of_range(last..last + 1));
        let at = before.map_or(self.span.start(), Span::end);
        Span::new(at, at)
    }

    /// The place of a slice of the value.
    pub(super) fn span_of(&self, part: &str) -> Span {
        self.span_of_range(Span::within(&self.value, part).range())
    }

    pub(super) fn span_of_range(&self, range: Range<usize>) -> Span {
        self.map.span_of(range).unwrap_or(self.span)
    }

    pub(super) fn moves(&self) -> MoveList {
        let mut list = MoveList::default();
        list.extent = self.span;
        for (range, span) in self.map.segments() {
            match &self.value[range] {
                verbatim if verbatim.len() == span.range().len() => list.append(verbatim, span),
                escaped => escaped.chars().for_each(|character| list.append_escaped(character, span)),
            }
        }
        list
    }

    /// The value as notes, a line each, without blank lines at either end.
    pub(super) fn notes(&self) -> impl Iterator<Item = Note> + '_ {
        lines(self.value.trim_end()).skip_while(|line| line.trim().is_empty()).map(|line| Note::Line(line.to_owned()))
    }

    /// The suppressions among the lines of the value. Deleting one would need the format's own syntax.
    pub(super) fn suppressions(&self) -> impl Iterator<Item = Suppression> + '_ {
        let found = lines(&self.value).filter_map(|line| Suppression::parse(line.trim(), |part| self.span_of(part)));
        found.map(|suppression| Suppression { removal: None, ..suppression })
    }
}

/// Takes the suppressions for the whole file out of those found in a level.
pub(super) fn lift_file_suppressions(own: &mut Vec<Suppression>, of_file: &mut Vec<Suppression>) {
    of_file.extend(own.extract_if(.., |suppression| suppression.scope == Scope::File));
}
