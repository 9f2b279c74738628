//! Which lines of a gap belong to the board below it, and which of those is its title.

use super::gap::{Around, Item, What};

/// The lines before `cut` belong to what is above the gap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Split {
    pub(super) cut: usize,
    /// A plain line that names the board below, unless a `Title:` key does.
    pub(super) title: Option<usize>,
}

/// The lines of the last paragraph that follow any moves, and whether that paragraph is set off from the board above.
fn last_paragraph(items: &[Item<'_>], around: Around) -> (std::ops::Range<usize>, bool) {
    let end = items.iter().rposition(|item| !item.is_blank()).map_or(0, |last| last + 1);
    let start = items[..end].iter().rposition(Item::is_blank).map_or(0, |blank| blank + 1);
    let after_moves = items[start..end].iter().rposition(Item::is_moves).map_or(start, |last| start + last + 1);
    (after_moves..end, start > 0 || !around.board_above)
}

/// A `Title:` key in the last paragraph of a gap.
pub(super) struct LastTitle {
    index: usize,
    pub(super) set_off: bool,
    /// No blank line parts it from the board below.
    pub(super) runs_on: bool,
}

pub(super) fn last_title(items: &[Item<'_>], around: Around) -> Option<LastTitle> {
    let (paragraph, set_off) = last_paragraph(items, around);
    let index = paragraph.clone().rfind(|&index| items[index].value_of("Title").is_some())?;
    Some(LastTitle { index, set_off, runs_on: paragraph.end == items.len() })
}

/// Whether a `Title:` key in this gap names the board above.
pub(super) fn titles_board_above(items: &[Item<'_>], around: Around) -> bool {
    let forward = last_title(items, around).filter(|last| around.board_below && last.set_off && last.runs_on);
    items[..forward.map_or(items.len(), |last| last.index)].iter().any(|item| item.value_of("Title").is_some())
}

/// `keys_above`: this pack puts every `Title:` key above its board. `keyed_below` tells whether the
/// board below has such a key under it.
pub(super) fn split(items: &[Item<'_>], around: Around, keys_above: bool, keyed_below: impl Fn() -> bool) -> Split {
    if !around.board_below {
        return Split { cut: items.len(), title: None };
    }
    let (paragraph, set_off) = last_paragraph(items, around);
    let whole_paragraph = around.board_above && set_off;
    let key = last_title(items, around)
        .filter(|last| keys_above || last.set_off && last.runs_on && (around.board_above || !keyed_below()));
    if let Some(LastTitle { index, .. }) = key {
        let only_title = !items[paragraph.start..index].iter().any(|item| item.value_of("Title").is_some());
        let cut = if whole_paragraph && only_title { paragraph.start } else { with_directives(items, index, around) };
        return Split { cut, title: None };
    }
    let numbered = |item: &Item<'_>| item.line.len() <= 20 && item.line.ends_with(|last: char| last.is_ascii_digit());
    let title = title_line(items, around).filter(|&index| {
        let touches = !items[index..].iter().any(Item::is_blank);
        touches || numbered(&items[index]) || !keyed_below()
    });
    let Some(index) = title else {
        return Split { cut: with_directives(items, items.len(), around), title };
    };
    let remark = |item: &Item<'_>| matches!(item.what, What::Comment | What::Aside | What::Directive);
    let heading = items[..index]
        .iter()
        .rposition(|item| !remark(item))
        .filter(|&before| around.board_above && items[before].is_blank());
    Split { cut: heading.map_or_else(|| with_directives(items, index, around), |blank| blank + 1), title }
}

/// Moves a cut up past the suppressions that touch it, unless they touch the board above more closely.
fn with_directives(items: &[Item<'_>], cut: usize, around: Around) -> usize {
    let start = items[..cut].iter().rposition(|item| item.what != What::Directive).map_or(0, |other| other + 1);
    if around.board_above && cut < items.len() && !items[..start].iter().any(Item::is_blank) { cut } else { start }
}

/// The last line of text, if it stands where a title does.
fn title_line(items: &[Item<'_>], around: Around) -> Option<usize> {
    let unseen = |item: &Item<'_>| matches!(item.what, What::Blank | What::Aside | What::Directive);
    let (paragraph, set_off) = last_paragraph(items, around);
    let commented_key = |index: usize| {
        set_off
            && index > paragraph.start
            && items[index].value_of("Author").is_some()
            && items[index].line.trim_start().starts_with(';')
    };
    let index = (0..items.len()).rfind(|&index| !unseen(&items[index]) && !commented_key(index))?;
    let before = items[..index].iter().rfind(|item| item.what != What::Directive);
    let stands = match items[index].what {
        What::Comment => !around.board_above || caption(items, around) != Some(index),
        What::Text => before.is_none_or(|before| unseen(before) || before.line.trim_start().starts_with(';')),
        _ => false,
    };
    stands.then_some(index)
}

/// A lone `; text` line directly under a board, which belongs to that board.
pub(super) fn caption(items: &[Item<'_>], around: Around) -> Option<usize> {
    let mut seen = items.iter().enumerate().filter(|(_, item)| item.what != What::Directive);
    let (index, _) = seen.next().filter(|(_, item)| item.what == What::Comment)?;
    seen.next().map_or(!around.board_below, |(_, next)| next.is_blank()).then_some(index)
}
