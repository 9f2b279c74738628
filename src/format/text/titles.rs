//! Which lines of a gap belong to the board below it, and which of those is its title.

use std::ops::Range;

use super::gap::{Context, Item, LineKind};

/// The lines between two boards, or between a board and an end of the file.
pub(super) struct Gap<'a> {
    pub(super) items: Vec<Item<'a>>,
    pub(super) context: Context,
}

/// How a pack places its titles, where one gap alone cannot tell.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Conventions {
    /// Every `Title:` key stands above its board.
    pub(super) keys_above: bool,
    /// The line that stands where the first title would is the end of the header.
    pub(super) header_ends_at_title: bool,
}

/// The lines before `cut` belong to what is above the gap.
#[derive(Clone, Copy, Debug)]
pub(super) struct GapSplit {
    pub(super) cut: usize,
    /// A plain line that names the board below, unless a `Title:` key does.
    pub(super) title: Option<usize>,
}

/// A `Title:` key in the last paragraph of a gap.
pub(super) struct LastTitle {
    index: usize,
    pub(super) has_blank_above: bool,
    /// No blank line parts it from the board below.
    pub(super) touches_board_below: bool,
}

/// The last paragraph of a gap, without any moves that belong to the board above.
struct Paragraph {
    lines: Range<usize>,
    /// A blank line separates it from the board above.
    has_blank_above: bool,
    /// No blank line separates it from the board below.
    touches_board_below: bool,
}

impl Gap<'_> {
    fn last_paragraph(&self) -> Paragraph {
        let items = &self.items;
        let end = items.iter().rposition(|item| !item.is_blank()).map_or(0, |last| last + 1);
        let start = items[..end].iter().rposition(Item::is_blank).map_or(0, |blank| blank + 1);
        let last_moves = items[start..end].iter().rposition(Item::is_moves).filter(|_| !self.context.moves_above);
        Paragraph {
            lines: last_moves.map_or(start, |last| start + last + 1)..end,
            has_blank_above: start > 0 || !self.context.board_above,
            touches_board_below: end == items.len(),
        }
    }

    fn has_title_key(&self, lines: Range<usize>) -> bool {
        self.items[lines].iter().any(|item| item.value_of("Title").is_some())
    }

    pub(super) fn has_any_title_key(&self) -> bool {
        self.has_title_key(0..self.items.len())
    }

    pub(super) fn last_title(&self) -> Option<LastTitle> {
        let Paragraph { mut lines, has_blank_above, touches_board_below } = self.last_paragraph();
        let index = lines.rfind(|&index| self.items[index].value_of("Title").is_some())?;
        Some(LastTitle { index, has_blank_above, touches_board_below })
    }

    /// Whether a `Title:` key in this gap names the board above.
    pub(super) fn titles_board_above(&self) -> bool {
        let forward = self
            .last_title()
            .filter(|last| self.context.board_below && last.has_blank_above && last.touches_board_below);
        self.has_title_key(0..forward.map_or(self.items.len(), |last| last.index))
    }

    /// The first line of a solution that is in the last paragraph, and whether that runs on into the board below.
    pub(super) fn last_solution(&self) -> Option<(usize, bool)> {
        let Paragraph { mut lines, touches_board_below, .. } = self.last_paragraph();
        let is_announced = |&index: &usize| match self.items[index].kind {
            LineKind::Moves { key: Some(_), .. } | LineKind::MovesTitle => {
                super::moves::labels::claims_to_win(self.items[index].line)
            }
            _ => false,
        };
        lines.find(is_announced).map(|index| (index, touches_board_below))
    }

    /// `keyed_below` tells whether the board below has a `Title:` key under it.
    pub(super) fn split(&self, conventions: Conventions, keyed_below: impl Fn() -> bool) -> GapSplit {
        let Self { items, context } = self;
        if !context.board_below {
            return GapSplit { cut: items.len(), title: None };
        }
        let paragraph = self.last_paragraph();
        let names_board_below = |last: &LastTitle| {
            conventions.keys_above
                || last.has_blank_above && last.touches_board_below && (context.board_above || !keyed_below())
        };
        if let Some(LastTitle { index, .. }) = self.last_title().filter(names_board_below) {
            let is_whole =
                context.board_above && paragraph.has_blank_above && !self.has_title_key(paragraph.lines.start..index);
            let cut = if is_whole { paragraph.lines.start } else { self.with_directives(index) };
            return GapSplit { cut: cut.min(self.cut_without_title(&paragraph)), title: None };
        }
        let is_near = |&index: &usize| {
            !items[index..].iter().any(Item::is_blank) || ends_in_number(items[index].line) || !keyed_below()
        };
        let title =
            self.title_line().filter(|_| context.board_above || !conventions.header_ends_at_title).filter(is_near);
        let cut = title.map_or(items.len(), |index| self.cut_above_title(index));
        GapSplit { cut: cut.min(self.cut_without_title(&paragraph)), title }
    }

    /// Comments directly above a title go with it.
    fn cut_above_title(&self, title: usize) -> usize {
        let is_remark =
            |item: &Item<'_>| matches!(item.kind, LineKind::Comment | LineKind::Decoration | LineKind::Suppression);
        let before = self.items[..title].iter().rposition(|item| !is_remark(item));
        match before {
            Some(blank) if self.context.board_above && self.items[blank].is_blank() => blank + 1,
            _ => self.with_directives(title),
        }
    }

    /// The first line that belongs to the board below whether or not that has a title.
    fn cut_without_title(&self, paragraph: &Paragraph) -> usize {
        let Self { items, context } = self;
        if context.moves_above
            && let Some((index, touches_board_below)) = self.last_solution()
            && (!context.board_above || touches_board_below && paragraph.has_blank_above)
        {
            return if context.board_above { paragraph.lines.start } else { index };
        }
        let introduces = |item: &Item<'_>| match item.kind {
            LineKind::Code | LineKind::Suppression => true,
            LineKind::Comment | LineKind::Decoration => context.board_above,
            LineKind::Key { .. } => context.board_above && item.line.starts_with(';'),
            LineKind::Text => is_numbers(item.line),
            _ => false,
        };
        let is_introduction = paragraph.has_blank_above
            && paragraph.touches_board_below
            && (paragraph.lines.start == 0 || items[paragraph.lines.start - 1].is_blank())
            && items[paragraph.lines.clone()].iter().all(introduces);
        if is_introduction { paragraph.lines.start } else { self.with_directives(items.len()) }
    }

    /// Moves a cut up past the suppressions that touch it, unless they touch the board above more closely.
    fn with_directives(&self, cut: usize) -> usize {
        let items = &self.items;
        let start =
            items[..cut].iter().rposition(|item| item.kind != LineKind::Suppression).map_or(0, |other| other + 1);
        let is_held_above = self.context.board_above && cut < items.len() && !items[..start].iter().any(Item::is_blank);
        if is_held_above { cut } else { start }
    }

    /// The last line of text, if it stands where a title does.
    pub(super) fn title_line(&self) -> Option<usize> {
        let items = &self.items;
        let paragraph = self.last_paragraph();
        let is_ignored =
            |item: &Item<'_>| matches!(item.kind, LineKind::Blank | LineKind::Decoration | LineKind::Suppression);
        let follows_title = |index: usize| {
            let item = &items[index];
            let is_credit = item.value_of("Author").is_some() && item.line.trim_start().starts_with(';');
            let is_solution = self.context.moves_above && (item.is_moves() || item.kind == LineKind::MovesTitle);
            paragraph.has_blank_above && index > paragraph.lines.start && (is_credit || is_solution)
        };
        let index = (0..items.len()).rfind(|&index| !is_ignored(&items[index]) && !follows_title(index))?;
        let before = items[..index].iter().rfind(|item| item.kind != LineKind::Suppression);
        match items[index].kind {
            LineKind::Comment if self.context.board_above && self.caption() == Some(index) => None,
            LineKind::Comment if !paragraph.touches_board_below && self.ends_prose(index) => {
                Some(paragraph.lines.start).filter(|&first| self.context.board_above && is_obvious_title(&items[first]))
            }
            LineKind::Comment => Some(index),
            LineKind::Text
                if before.is_none_or(|before| is_ignored(before) || before.line.trim_start().starts_with(';')) =>
            {
                Some(index)
            }
            _ => None,
        }
    }

    /// Whether the comment at `index` continues another.
    fn continues_comment(&self, index: usize) -> bool {
        let is_comment = |item: &Item<'_>| item.line.starts_with(';') && item.line.contains(char::is_alphanumeric);
        index > 0
            && [index - 1, index].iter().all(|&line| is_comment(&self.items[line]))
            && self.items[index - 1].kind != LineKind::Suppression
    }

    /// Whether the comment at `index` ends a sentence that runs over several.
    fn ends_prose(&self, index: usize) -> bool {
        const MIN_WRAPPED_WORDS: usize = 5;
        let words = self.items[index].as_title();
        let is_wrapped = || self.items[index - 1].line.split_whitespace().count() > MIN_WRAPPED_WORDS;
        self.continues_comment(index)
            && !is_obvious_title(&self.items[index])
            && (is_sentence(words)
                || words.ends_with('!') && is_sentence(self.items[index - 1].as_title())
                || words.starts_with("by ")
                || words.starts_with(char::is_lowercase) && is_wrapped())
    }

    /// In the first gap: whether the line where a title would stand is the end of the header. `second` is the gap
    /// below the first board.
    pub(super) fn ends_with_header(&self, second: &Self) -> bool {
        let Some(index) = self.title_line().filter(|&index| !is_obvious_title(&self.items[index])) else {
            return false;
        };
        let is_apart = !self.last_paragraph().touches_board_below;
        let has_caption = second.caption().is_some();
        let next_is_titled = second.context.board_below && second.title_line().is_some();
        if self.continues_comment(index) {
            self.ends_prose(index) || !next_is_titled && (has_caption || is_apart)
        } else {
            let reads_as_header = has_caption || is_sentence(self.items[index].as_title());
            is_apart && second.context.board_below && !next_is_titled && reads_as_header
        }
    }

    /// A lone `; text` line directly under a board, which belongs to that board.
    pub(super) fn caption(&self) -> Option<usize> {
        let mut seen = self.items.iter().enumerate().filter(|(_, item)| item.kind != LineKind::Suppression);
        let (index, _) = seen.next().filter(|(_, item)| item.kind == LineKind::Comment)?;
        let is_keyed = |item: &Item<'_>| {
            item.kind == LineKind::Decoration && item.line.starts_with(';') && item.line.contains(char::is_alphabetic)
        };
        let next = seen.find(|(_, item)| !is_keyed(item));
        next.map_or(!self.context.board_below, |(_, next)| next.is_blank()).then_some(index)
    }
}

/// Whether `line` is bare numbers, such as the size of the board below it.
pub(in crate::format) fn is_numbers(line: &str) -> bool {
    line.trim_start().starts_with(|first: char| first.is_ascii_digit())
        && line.chars().all(|found| found.is_ascii_digit() || " \t,x".contains(found))
}

fn ends_in_number(line: &str) -> bool {
    line.len() <= 20 && line.ends_with(|last: char| last.is_ascii_digit())
}

/// `12`, `Level 12` or a name in quotes, which is plainly meant as a title.
fn is_obvious_title(item: &Item<'_>) -> bool {
    let title = item.as_title();
    let is_quoted = !item.line.ends_with(title);
    let number = title.rsplit([' ', '#']).next().unwrap_or_default();
    let is_year =
        number.len() == 4 && number.len() < title.len() && (number.starts_with("19") || number.starts_with("20"));
    let is_numbered = is_numbers(number) && title.split_whitespace().count() <= 2 && !is_year;
    let is_version = title.get(..7).is_some_and(|word| word.eq_ignore_ascii_case("version"));
    matches!(item.kind, LineKind::Comment | LineKind::Text) && (is_quoted || is_numbered && !is_version)
}

fn is_sentence(words: &str) -> bool {
    words.ends_with('.') && !words.ends_with("..") && words.split_whitespace().count() >= 3
}
