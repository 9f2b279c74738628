//! Finding the move lists, and their titles, among the lines between two boards.

use super::labels::{announces_moves, is_bare_keyword, is_moves_key, is_prose, split_moves_key};
use super::lines::{MoveLine, MovesConfidence, has_counts_after, is_english, is_word_of_steps, names_notation};
use crate::format::text::gap::{Context, Item, LineKind};
use crate::level::is_step;

/// Marks the move lists and their titles.
pub(in crate::format::text) fn mark(items: &mut [Item<'_>], context: Context) {
    let last_text = items.iter().rposition(|item| !matches!(item.kind, LineKind::Blank | LineKind::Suppression));
    let mut index = 0;
    while index < items.len() {
        let may_be_title = context.board_below && last_text == Some(index);
        index = match ListStart::at(items, index, context.only_moves, may_be_title) {
            Some(start) => mark_list(items, index, start),
            None => index + 1,
        };
    }
}

/// A line that may be the first of a list.
struct ListStart<'a> {
    key: Option<&'a str>,
    /// The line after its key.
    line: &'a str,
    title: Option<usize>,
}

impl<'a> ListStart<'a> {
    /// `may_be_title`: this is the last text above a board.
    fn at(items: &[Item<'a>], index: usize, only_moves: bool, may_be_title: bool) -> Option<Self> {
        let text = Some(items[index].line.trim_start()).filter(|_| may_hold_moves(&items[index]))?;
        if let Some((key, line)) = split_moves_key(text) {
            let moves = MoveLine::of(line);
            // Bare numbers after the key are the counts of the list below.
            let is_count = !moves.is_continued && !moves.moves.contains(|found| is_step(found) || found == '(');
            let starts = moves.confidence() > MovesConfidence::None && !is_count;
            return starts.then_some(Self { key: Some(key), line, title: None });
        }
        let line = MoveLine::of(text);
        let confidence = Some(line.confidence()).filter(|&confidence| confidence > MovesConfidence::None)?;
        let title = title_above(items, index);
        let is_announced = only_moves || title.is_some_and(|title| announces_moves(items[title].line));
        let is_sample = !is_announced && text_above(items, index).is_some_and(|above| introduces_sample(&items[above]));
        let starts = match confidence {
            _ if is_sample => false,
            MovesConfidence::None | MovesConfidence::Fragment | MovesConfidence::Flawed => {
                is_announced || line.is_continued
            }
            MovesConfidence::Word if may_be_title => {
                is_announced && (title == index.checked_sub(1) || !is_english(text))
            }
            MovesConfidence::Word => is_announced || line.is_bare() && !is_english(text) && !is_word_of_steps(text),
            MovesConfidence::Moves => is_announced || line.is_bare(),
        };
        starts.then_some(Self { key: None, line: text, title })
    }
}

fn introduces_sample(item: &Item<'_>) -> bool {
    matches!(item.kind, LineKind::Text | LineKind::Key { .. }) && is_prose(item.line)
}

fn may_hold_moves(item: &Item<'_>) -> bool {
    matches!(item.kind, LineKind::Text | LineKind::Key { .. } | LineKind::Decoration | LineKind::Code)
}

/// Marks the list that begins at `first`, unless it turns out to be none. Returns the index after it.
fn mark_list<'a>(items: &mut [Item<'a>], mut first: usize, mut start: ListStart<'a>) -> usize {
    let end = end_of_list(items, first, MoveLine::of(start.line));
    let later: Vec<usize> = (first + 1..end).filter(|&index| !is_comment_within(&items[index])).collect();
    let head = MoveLine::of(start.line);
    let label = start.key.or(start.title.map(|title| items[title].line));
    let is_in_prose = label.map_or(first > 0 && !items[first - 1].is_blank(), |label| !is_bare_keyword(label));
    if later.is_empty() && names_notation(head.moves) && is_in_prose && !label.is_some_and(|label| label.contains('/'))
    {
        return end;
    }
    let ends_in_count = items[end - 1].line.ends_with(|last: char| last.is_ascii_digit());
    if head.confidence() == MovesConfidence::Fragment || ends_in_count {
        let tail: String = later.iter().map(|&index| MoveLine::of(items[index].line).moves).collect();
        let whole = [head.moves, &tail].concat();
        if !whole.contains(is_step) || whole.starts_with(is_step) && has_counts_after(&whole) {
            return end;
        }
        // A line that gives the length of the list below is no count of its first step.
        if let Some(&second) = later.first().filter(|_| head.moves.parse() == Ok(tail.len())) {
            first = second;
            start.line = items[second].line.trim_start();
        }
    }
    for index in later {
        items[index].kind = LineKind::MoreMoves;
    }
    items[first].kind = LineKind::Moves { key: start.key, moves: start.line };
    if let Some(title) = start.title {
        items[title].kind = LineKind::MovesTitle;
    }
    end
}

/// YASC lets such a comment stand between the lines of a list.
fn is_comment_within(item: &Item<'_>) -> bool {
    item.kind == LineKind::Decoration && item.line.trim_start().starts_with("::")
}

/// The index after the last line that surely belongs to the list which begins at `first`.
fn end_of_list(items: &[Item<'_>], first: usize, first_line: MoveLine<'_>) -> usize {
    /// A line of moves that is this long has been wrapped, so that any letters may follow.
    const MIN_WRAPPED: usize = 30;
    let mut end = first + 1;
    let mut is_continued = first_line.is_continued;
    let mut after_comment = false;
    let mut is_wrapped = first_line.moves.len() >= MIN_WRAPPED;
    for (index, item) in items.iter().enumerate().skip(first + 1) {
        if is_comment_within(item) {
            after_comment = true;
            continue;
        }
        let line = MoveLine::of(item.line);
        let confidence = if may_hold_moves(item) { line.confidence() } else { MovesConfidence::None };
        let is_word = !is_continued && (after_comment || !is_wrapped) && is_word_of_steps(line.moves);
        if confidence == MovesConfidence::None || is_word || split_moves_key(item.line.trim_start()).is_some() {
            break;
        }
        let closes_group = || line.moves.matches([')', ']']).count() > line.moves.matches(['(', '[']).count();
        if confidence > MovesConfidence::Fragment || is_continued || closes_group() {
            end = index + 1;
        }
        is_continued = line.is_continued;
        after_comment = false;
        is_wrapped = line.moves.len() >= MIN_WRAPPED;
    }
    end
}

fn text_above(items: &[Item<'_>], index: usize) -> Option<usize> {
    items[..index].iter().rposition(|item| !item.is_blank())
}

/// The line that names moves which start at `index`.
fn title_above(items: &[Item<'_>], index: usize) -> Option<usize> {
    const MAX_BETWEEN: usize = 8;
    // A comment, a key, the counts or a Markdown fence may stand between `Solution` and its moves.
    let is_between = |item: &&Item<'_>| match item.kind {
        LineKind::Comment | LineKind::Decoration | LineKind::Suppression | LineKind::Key { .. } => {
            !announces_moves(item.line)
        }
        LineKind::Text => item.line.starts_with("```") || item.line.starts_with(|first: char| first.is_ascii_digit()),
        _ => false,
    };
    let between = items[..index].iter().rev().take(MAX_BETWEEN).take_while(is_between).count();
    let announces = |&above: &usize| match items[above].kind {
        LineKind::Text | LineKind::Key { value: "", .. } => announces_moves(items[above].line),
        _ => false,
    };
    let beyond = (index - between).checked_sub(1).filter(|_| between > 0).filter(announces);
    beyond.or_else(|| title_directly_above(items, index))
}

fn title_directly_above(items: &[Item<'_>], index: usize) -> Option<usize> {
    const MAX_WORDS_APART: usize = 6;
    let above = text_above(items, index)?;
    let item = &items[above];
    let touches = above + 1 == index;
    let is_alone = above == 0 || items[above - 1].is_blank() || items[above - 1].is_moves();
    let names = match item.kind {
        LineKind::Key { key, value } => {
            let has_counts =
                !value.contains(char::is_alphabetic) && (touches || value.contains('/') || value.is_empty());
            is_moves_key(key) && (has_counts || touches && is_alone && value.contains(' '))
        }
        LineKind::Text | LineKind::Comment if announces_moves(item.line) => {
            touches || is_alone && item.as_title().split_whitespace().count() <= MAX_WORDS_APART
        }
        LineKind::Text => is_alone,
        LineKind::Comment => touches && above > 0,
        _ => false,
    };
    names.then_some(above)
}
