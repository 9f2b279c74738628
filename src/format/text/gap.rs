//! The lines between two boards, each told apart as a key, a comment, moves or text.

use super::lines::{Lines, Marker, bare, block_end, is_comment, is_key, key_value, lines, marker};
use super::move_lines::{self, Likeness, announces_moves};
use crate::format::directive::Directive;
use crate::format::span::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum What<'a> {
    Blank,
    Text,
    /// A `;` comment with words in it.
    Comment,
    /// A rule, a banner, or a `::` or `//` comment: never a title, and no bar to one.
    Aside,
    Directive,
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
    pub(super) what: What<'a>,
}

impl<'a> Item<'a> {
    pub(super) fn is_blank(&self) -> bool {
        matches!(self.what, What::Blank)
    }

    pub(super) fn is_moves(&self) -> bool {
        matches!(self.what, What::Moves { .. } | What::MoreMoves)
    }

    /// The value, if this is the key `wanted` and has one.
    pub(super) fn value_of(&self, wanted: &str) -> Option<&'a str> {
        match self.what {
            What::Key { key, value } if is_key(key, wanted) && !value.is_empty() => Some(value),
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

/// What lies around a gap.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Around {
    pub(super) board_above: bool,
    pub(super) board_below: bool,
    /// The pack is quoted in a mail.
    pub(super) quoted: bool,
    /// The text is a file of solutions, so moves need no announcement.
    pub(super) only_moves: bool,
}

pub(super) fn items(gap: &str, around: Around) -> Vec<Item<'_>> {
    let mut cursor = lines(gap);
    if around.board_above {
        // What is left of the board's last line.
        cursor.next();
    }
    let mut items: Vec<Item<'_>> = Vec::with_capacity(4);
    while let Some(line) = cursor.next() {
        let line = if around.quoted { without_quotes(line, true) } else { bare(line) };
        if line.is_empty() && items.last().is_some_and(Item::is_blank) {
            continue;
        }
        // The title of a generated level: nothing else begins like this.
        if let [] | [b';', b' ', b'0'..=b'9', ..] = line.as_bytes() {
            items.push(Item { line, what: if line.is_empty() { What::Blank } else { What::Comment } });
            continue;
        }
        let item =
            block(gap, line, &mut cursor, around).unwrap_or_else(|| Item { line, what: what(line.trim_start()) });
        items.push(item);
    }
    if around.board_above || around.only_moves {
        find_moves(&mut items, around);
    }
    items
}

fn without_quotes(line: &str, quoted: bool) -> &str {
    let line = bare(line);
    let quotes = if quoted { line.len() - line.trim_start_matches(['>', ' ']).len() } else { 0 };
    match line[..quotes].rfind('>') {
        Some(last) => line[last + 1..].strip_prefix(' ').unwrap_or(&line[last + 1..]),
        None => line,
    }
}

fn block<'a>(gap: &'a str, line: &'a str, cursor: &mut Lines<'a>, around: Around) -> Option<Item<'a>> {
    let (Marker::Open, first) = marker(line)? else { return None };
    let (closing, after) = block_end(cursor)?;
    let inside = cursor.clone().take_while(|line| line.as_ptr() != closing.as_ptr());
    let inside = inside.map(|line| if around.quoted { without_quotes(line, true) } else { line });
    let last = marker(closing).map(|(_, last)| last).filter(|last| !last.is_empty());
    let lines = Some(first).filter(|first| !first.is_empty()).into_iter().chain(inside).chain(last).collect();
    *cursor = after;
    let whole = Span::within(gap, line).to(Span::within(gap, closing));
    Some(Item { line: &gap[whole.range()], what: What::Block(lines) })
}

fn what(line: &str) -> What<'_> {
    if line.is_empty() {
        return What::Blank;
    }
    if line.len() > 14 && Directive::parse(line, |_| Span::default()).is_some() {
        return What::Directive;
    }
    if let Some(words) = line.strip_prefix(';').map(|rest| rest.trim_start_matches(';').trim_start()) {
        return match key_value(words) {
            Some((key, value)) if is_key(key, "Title") || is_key(key, "Author") => What::Key { key, value },
            _ if words.is_empty() || is_decoration(words) => What::Aside,
            _ => What::Comment,
        };
    }
    match key_value(line) {
        // The end of a block that was never opened.
        Some(_) if matches!(marker(line), Some((Marker::Close, _))) => What::Aside,
        Some((key, value)) => What::Key { key, value },
        None if is_comment(line) || is_decoration(line) => What::Aside,
        None => What::Text,
    }
}

fn is_decoration(line: &str) -> bool {
    let symbols = if line.contains('#') { "-=_*#~ .$@+" } else { "-=_*~ " };
    line.len() >= 3 && line.chars().all(|character| symbols.contains(character))
}

/// Marks the move lists and their titles.
fn find_moves(items: &mut [Item<'_>], around: Around) {
    let last_text = items.iter().rposition(|item| !matches!(item.what, What::Blank | What::Directive));
    for index in 0..items.len() {
        if !matches!(items[index].what, What::Text | What::Key { .. } | What::Aside) {
            continue;
        }
        let line = items[index].line.trim_start();
        if let Some((key, moves)) = move_lines::after_key(line) {
            items[index].what = What::Moves { key: Some(key), moves };
            continue;
        }
        let likeness = move_lines::likeness(move_lines::before_remark(line).0);
        if likeness == Likeness::None {
            continue;
        }
        if index > 0 && items[index - 1].is_moves() {
            let more_follow = || {
                items
                    .get(index + 1)
                    .is_some_and(|next| move_lines::likeness(next.line.trim_start()) >= Likeness::Broken)
            };
            if likeness > Likeness::Syntax
                || line.matches([')', ']']).count() > line.matches(['(', '[']).count()
                || more_follow()
            {
                items[index].what = What::MoreMoves;
            }
            continue;
        }
        let title = title_above(items, index);
        let announced = around.only_moves || title.is_some_and(|title| announces_moves(items[title].line));
        let starts = match likeness {
            Likeness::None => false,
            // A count at the very start of a wrapped list.
            Likeness::Syntax => announced && line.ends_with('('),
            Likeness::Near | Likeness::Broken => announced,
            Likeness::Word if around.board_below && last_text == Some(index) => {
                announced && (title == index.checked_sub(1) || !move_lines::is_english(line))
            }
            Likeness::Word => announced || !move_lines::is_english(line),
            Likeness::Moves => announced || move_lines::before_remark(line).0.len() == line.len(),
        };
        if starts {
            items[index].what = What::Moves { key: None, moves: line };
            if let Some(title) = title {
                items[title].what = What::MovesTitle;
            }
        }
    }
}

/// The line that names moves which start at `index`.
fn title_above(items: &[Item<'_>], index: usize) -> Option<usize> {
    // A comment or a key may stand between `Solution` and its moves.
    let is_aside = |item: &&Item<'_>| {
        matches!(item.what, What::Comment | What::Aside | What::Directive | What::Key { .. })
            && !announces_moves(item.line)
    };
    let asides = items[..index].iter().rev().take(8).take_while(is_aside).count();
    let beyond = (index - asides)
        .checked_sub(1)
        .filter(|&above| asides > 0 && items[above].what == What::Text && announces_moves(items[above].line));
    beyond.or_else(|| title_directly_above(items, index))
}

fn title_directly_above(items: &[Item<'_>], index: usize) -> Option<usize> {
    let above = items[..index].iter().rposition(|item| !item.is_blank())?;
    let (item, touches) = (&items[above], above + 1 == index);
    let alone = above == 0 || items[above - 1].is_blank() || items[above - 1].is_moves();
    let names = match item.what {
        What::Key { key, value } => {
            let counts = !value.contains(char::is_alphabetic) && (touches || value.contains('/') || value.is_empty());
            move_lines::is_moves_key(key) && (counts || touches && alone && value.contains(' '))
        }
        What::Text | What::Comment if announces_moves(item.line) => {
            touches || alone && item.as_title().split_whitespace().count() <= 6
        }
        What::Text => alone,
        What::Comment => touches && above > 0,
        _ => false,
    };
    names.then_some(above)
}
