//! The comments of a pack in TOML, and the levels that they belong to.

use toml_parser::lexer::TokenKind;

use super::toml_split::tokens;
use crate::level::{Level, Note, Suppression};
use crate::source::{Span, lines, without_padding};

/// Each comment from its `#` on, in file order.
#[derive(Debug, Default)]
pub(super) struct Comments(Vec<Span>);

impl Comments {
    pub(super) fn of_toml(text: &str) -> Self {
        let tokens = tokens(text, Span::within(text, without_padding(text)));
        Self(tokens.filter(|token| token.kind == TokenKind::Comment).map(|token| token.span).collect())
    }

    /// Widens the extent of each level to hold its comments.
    ///
    /// A comment belongs to the level that holds it, or else to the next one if a blank line is above it.
    /// Before the first level, only those directly above its header belong to it.
    pub(super) fn widen(&self, text: &str, extents: &mut [Span]) {
        for extent in extents.iter_mut() {
            for &comment in self.within(Span::new(0, extent.start())).iter().rev() {
                if !is_line_above(text, comment, extent.start()) {
                    break;
                }
                *extent = extent.to(comment);
            }
        }
        for &comment in &self.0 {
            let begun = extents.partition_point(|extent| extent.start() <= comment.start());
            let Some(above) = begun.checked_sub(1) else { continue };
            let gap = text.get(extents[above].end()..comment.start()).unwrap_or_default();
            let is_set_off = lines(gap).skip(1).any(str::is_empty);
            let owner = if is_set_off && begun < extents.len() { begun } else { above };
            extents[owner] = extents[owner].to(comment);
        }
    }

    fn within(&self, extent: Span) -> &[Span] {
        let count_before = |offset| self.0.partition_point(|comment| comment.start() < offset);
        &self.0[count_before(extent.start())..count_before(extent.end())]
    }

    /// The suppressions among the comments within `extent`.
    pub(super) fn suppressions(&self, text: &str, extent: Span) -> impl Iterator<Item = Suppression> {
        let parse = |comment: &Span| Suppression::parse(&text[comment.range()], |part| Span::within(text, part));
        self.within(extent).iter().filter_map(parse)
    }

    /// Gives `owner` the comments within `extent`.
    pub(super) fn attach(&self, text: &str, extent: Span, owner: &mut Level) {
        owner.suppressions.extend(self.suppressions(text, extent));
        owner.metadata.notes.extend(self.within(extent).iter().map(|comment| remark(&text[comment.range()])));
    }
}

/// Whether `comment` has a line of its own, directly above the text at `offset`.
fn is_line_above(text: &str, comment: Span, offset: usize) -> bool {
    let between = text[comment.end()..offset].trim_matches([' ', '\t']);
    let before = text[..comment.start()].trim_end_matches([' ', '\t']);
    ["\n", "\r\n", "\r"].contains(&between) && before.ends_with(['\n', '\r'])
}

fn remark(comment: &str) -> Note {
    let words = &comment["#".len()..];
    Note::Remark(words.strip_prefix(' ').unwrap_or(words).trim_end().to_owned())
}
