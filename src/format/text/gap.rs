//! The lines between two boards, each told apart as a key, a comment, moves, code or text.

use super::code;
use super::keyed::{is_copyright, is_keyed_comment, is_upper_case_key};
use super::marks::{Marker, bare, block_end, is_comment, is_key, key_value, marker};
use super::moves::lists;
use crate::level::Suppression;
use crate::source::{Lines, Span, lines};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum LineKind<'a> {
    Blank,
    Text,
    /// A `;` comment with words in it.
    Comment,
    /// A divider, banner, keyed comment, or `::` or `//` comment. It is skipped when looking for a title.
    Decoration,
    /// Source code, which is kept as a note.
    Code,
    Suppression,
    Key {
        key: &'a str,
        value: &'a str,
    },
    /// The inside of a comment block, line by line.
    Block(Vec<&'a str>),
    MovesTitle,
    /// The first line of a move list, with the key that it follows.
    Moves {
        key: Option<&'a str>,
        moves: &'a str,
    },
    MoreMoves,
}

#[derive(Clone, Debug)]
pub(super) struct Item<'a> {
    /// The line without mail quotes; a block's whole text.
    pub(super) line: &'a str,
    pub(super) kind: LineKind<'a>,
}

impl<'a> Item<'a> {
    pub(super) fn is_blank(&self) -> bool {
        matches!(self.kind, LineKind::Blank)
    }

    pub(super) fn is_moves(&self) -> bool {
        matches!(self.kind, LineKind::Moves { .. } | LineKind::MoreMoves)
    }

    /// The value, if this is the key `wanted` and has one.
    pub(super) fn value_of(&self, wanted: &str) -> Option<&'a str> {
        match self.kind {
            LineKind::Key { key, value } if is_key(key, wanted) && !value.is_empty() => Some(value),
            _ => None,
        }
    }

    /// The line as a title: without its `;` and the quotes around it.
    pub(super) fn as_title(&self) -> &'a str {
        let words = self.line.trim_start().trim_start_matches(';').trim();
        let inside = |quote: char| {
            words.strip_prefix(quote)?.strip_suffix(quote).filter(|inner| !inner.contains(quote) || quote == '\'')
        };
        inside('"').or_else(|| inside('\'')).map(str::trim).filter(|inner| !inner.is_empty()).unwrap_or(words)
    }
}

/// What the text around a file's boards is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::format) enum Surroundings {
    /// The notes of a pack.
    #[default]
    Pack,
    /// Notes, and the code of the arrays or strings that were pasted among them.
    Pasted,
    /// A program's own text throughout.
    SourceCode,
}

/// What lies around a gap.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Context {
    pub(super) board_above: bool,
    pub(super) board_below: bool,
    /// The pack is quoted in a mail.
    pub(super) quoted: bool,
    /// The text is a file of solutions, so moves need no announcement.
    pub(super) only_moves: bool,
    /// The pack has each level's solution above its board.
    pub(super) moves_above: bool,
    pub(super) surroundings: Surroundings,
}

pub(super) fn items(gap: &str, context: Context) -> Vec<Item<'_>> {
    let mut items = Vec::with_capacity(4);
    if context.surroundings == Surroundings::Pack || !context.board_above || !context.board_below {
        let start = if context.board_above { TextStart::MidLine } else { TextStart::LineStart };
        add_lines(&mut items, gap, context, start);
    } else {
        let (closing, opening) = gap.split_at(code::end_of_statement(gap));
        add_lines(&mut items, closing, context, TextStart::MidLine);
        let boundary = items.len();
        add_lines(&mut items, opening, context, TextStart::MidLine);
        // The code of the next board is a paragraph of its own.
        if items.get(boundary).is_some_and(|item| matches!(item.kind, LineKind::Code | LineKind::Decoration)) {
            items.insert(boundary, Item { line: &opening[..0], kind: LineKind::Blank });
        }
    }
    if context.board_above || context.only_moves || context.moves_above {
        lists::mark(&mut items, context);
    }
    items
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TextStart {
    LineStart,
    /// The first line is the rest of one that began before the text.
    MidLine,
}

fn add_lines<'a>(items: &mut Vec<Item<'a>>, text: &'a str, context: Context, start: TextStart) {
    let mut cursor = lines(text);
    if start == TextStart::MidLine {
        items.extend(cursor.next().and_then(beside_board));
    }
    while let Some(line) = cursor.next() {
        if context.board_below && cursor.rest.is_empty() && !text.ends_with(['\n', '\r']) {
            return items.extend(beside_board(line));
        }
        let line = if context.quoted { without_quotes(line) } else { bare(line) };
        let kind = match line.as_bytes() {
            [] if items.last().is_some_and(Item::is_blank) => continue,
            [] => LineKind::Blank,
            // The title of a generated level: nothing else begins like this.
            [b';', b' ', b'0'..=b'9', ..] => LineKind::Comment,
            _ if context.surroundings != Surroundings::Pack && code::is_punctuation(line) => continue,
            _ => match block(text, line, &mut cursor, context) {
                Some(block) => {
                    items.push(block);
                    continue;
                }
                None => in_setting(kind(line.trim_start()), line, context.surroundings),
            },
        };
        items.push(Item { line, kind });
    }
}

/// Text that shares its line with a board.
pub(super) fn beside_board(text: &str) -> Option<Item<'_>> {
    let line = code::without_punctuation(text)?;
    let kind = if kind(line) == LineKind::Suppression { LineKind::Suppression } else { LineKind::Code };
    Some(Item { line, kind })
}

fn without_quotes(line: &str) -> &str {
    let line = bare(line);
    let quotes = line.len() - line.trim_start_matches(['>', ' ']).len();
    match line[..quotes].rfind('>') {
        Some(last) => line[last + 1..].strip_prefix(' ').unwrap_or(&line[last + 1..]),
        None => line,
    }
}

fn block<'a>(gap: &'a str, line: &'a str, cursor: &mut Lines<'a>, context: Context) -> Option<Item<'a>> {
    let (Marker::Open, first) = marker(line)? else { return None };
    let (closing, after) = block_end(cursor)?;
    let inside = cursor.clone().take_while(|line| line.as_ptr() != closing.as_ptr());
    let inside = inside.map(|line| if context.quoted { without_quotes(line) } else { line });
    let last = marker(closing).map(|(_, last)| last).filter(|last| !last.is_empty());
    let lines = Some(first).filter(|first| !first.is_empty()).into_iter().chain(inside).chain(last).collect();
    *cursor = after;
    let whole = Span::within(gap, line).to(Span::within(gap, closing));
    Some(Item { line: &gap[whole.range()], kind: LineKind::Block(lines) })
}

fn kind(line: &str) -> LineKind<'_> {
    if line.is_empty() {
        return LineKind::Blank;
    }
    if line.len() > 14 && Suppression::parse(line, |_| Span::default()).is_some() {
        return LineKind::Suppression;
    }
    if let Some(words) = line.strip_prefix(';').map(|rest| rest.trim_start_matches(';').trim_start()) {
        return match key_value(words) {
            Some((key, value)) if is_key(key, "Title") || is_key(key, "Author") => LineKind::Key { key, value },
            _ if words.is_empty() || is_decoration(words) || is_keyed_comment(words) || is_upper_case_key(line) => {
                LineKind::Decoration
            }
            _ => LineKind::Comment,
        };
    }
    match key_value(line) {
        // The end of a block that was never opened.
        Some(_) if matches!(marker(line), Some((Marker::Close, _))) => LineKind::Decoration,
        Some((key, value)) => LineKind::Key { key, value },
        None if is_comment(line) || is_decoration(line) || is_copyright(line) => LineKind::Decoration,
        None => LineKind::Text,
    }
}

fn in_setting<'a>(kind: LineKind<'a>, line: &str, surroundings: Surroundings) -> LineKind<'a> {
    match (&kind, surroundings) {
        (LineKind::Text | LineKind::Comment, Surroundings::SourceCode) => LineKind::Code,
        (LineKind::Text | LineKind::Key { .. }, Surroundings::Pasted | Surroundings::SourceCode)
            if code::is_code(line) =>
        {
            LineKind::Code
        }
        _ => kind,
    }
}

fn is_decoration(line: &str) -> bool {
    let symbols = if line.contains('#') { "-=_*#~ .$@+" } else { "-=_*~ " };
    line.len() >= 3 && line.chars().all(|character| symbols.contains(character))
}
