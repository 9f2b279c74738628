//! How much one line looks like a row of a board.

use super::lines::{bare, is_comment, key_value, unquoted};
use crate::format::cells::plain_twin;
use crate::format::runs::{self, Flaw};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A row wherever it stands.
    Row,
    /// Walled with `W`: a row unless its neighbours use `#`.
    LetterRow,
    /// A row but for a character or two.
    NearRow,
    /// Only `-` and `_`: an empty row or a divider.
    Floor,
    /// Only `*`: a wall of boxes or a divider.
    Stars,
    /// More likely a broken row than text, if it stands between rows.
    Doubtful,
    /// Like `#12` or `# My pack`: text, unless the board is open without it.
    Heading,
    /// A comment that would be a row if its mark were a wall.
    Commented,
}

/// A line that might belong to a board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape<'a> {
    pub(super) line: &'a str,
    pub(super) kind: Kind,
    pub(super) counts: Counts,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts {
    pub(super) walls: usize,
    pub(super) letter_walls: usize,
    pub(super) stars: usize,
    pub(super) players: usize,
    /// Goals and boxes, apart from `*`.
    pub(super) pieces: usize,
    /// Digits, brackets and bars.
    pub(super) syntax: usize,
    pub(super) bars: usize,
    pub(super) strays: usize,
}

impl Counts {
    fn of(body: &str) -> Self {
        let mut counts = Self::default();
        for character in body.chars() {
            match plain_twin(character).unwrap_or(character) {
                '#' => counts.walls += 1,
                'W' => counts.letter_walls += 1,
                '*' => counts.stars += 1,
                '@' | '+' | 'p' | 'P' => counts.players += 1,
                '$' | '.' | 'b' | 'B' => counts.pieces += 1,
                ' ' | '-' | '_' => {}
                '|' => (counts.syntax, counts.bars) = (counts.syntax + 1, counts.bars + 1),
                '0'..='9' | '(' | ')' => counts.syntax += 1,
                _ => counts.strays += 1,
            }
        }
        counts
    }

    pub(super) fn contents(self) -> usize {
        self.players + self.pieces + self.stars
    }

    /// The characters that are wrong if the line is a plain row.
    pub(super) fn wrong(self) -> usize {
        self.strays + self.syntax
    }
}

impl<'a> Shape<'a> {
    /// `None` for a line that is blank or plainly text.
    pub(super) fn of(line: &'a str) -> Option<Self> {
        let body = unquoted(bare(line));
        if body.trim().is_empty() {
            return None;
        }
        if is_comment(body) && !body.contains('#') {
            return None;
        }
        let counts = Counts::of(body);
        Some(Self { line, kind: kind(body, counts)?, counts })
    }

    /// Whether the line has words in it, as a banner does.
    pub(super) fn is_wordy(&self) -> bool {
        let word = |part: &str| part.chars().count() >= 3 && part.chars().any(|letter| !part.starts_with(letter));
        self.counts.strays > 1 && self.line.split(|character: char| !character.is_alphabetic()).any(word)
    }
}

fn kind(body: &str, counts: Counts) -> Option<Kind> {
    let Counts { walls, letter_walls, stars, bars, strays, syntax, .. } = counts;
    let wrong = counts.wrong();
    if is_comment(body) {
        return (wrong == 1).then_some(Kind::Commented);
    }
    if wrong == 0 {
        return Some(match (walls, letter_walls) {
            (1.., _) => Kind::Row,
            (0, 2..) => Kind::LetterRow,
            _ if counts.contents() + letter_walls == 0 => Kind::Floor,
            _ if counts.contents() == stars && !body.contains("  ") && !body.contains(['-', '_']) => Kind::Stars,
            _ if body.starts_with('*') && body.ends_with('*') => Kind::Row,
            _ if counts.contents() + letter_walls == stars => Kind::Stars,
            _ if body.contains(char::is_alphabetic) => Kind::Heading,
            _ => Kind::Doubtful,
        });
    }
    if strays > 1 && key_value(body).is_some() {
        return None;
    }
    let heading = is_heading(body);
    let sound = || !matches!(runs::measure(body, u64::MAX), Err(found) if found.flaw != Flaw::TooDeep);
    match (walls, letter_walls) {
        _ if bars >= 2 && walls >= 2 && strays <= 1 + walls / 4 => Some(Kind::Row),
        (1.., _) if strays == 0 && (bars > 0 && syntax > 1 || !heading && sound()) => Some(Kind::Row),
        (0, 1..) if strays == 0 && sound() && body.trim_end_matches('|').ends_with('W') => Some(Kind::LetterRow),
        (1.., _) if heading => Some(Kind::Heading),
        (2.., _) if wrong <= 1.max(walls / 4) => Some(Kind::NearRow),
        (1.., _) => Some(Kind::Doubtful),
        (0, 2..) if wrong == 1 => Some(Kind::Doubtful),
        _ if strays == 0 && stars > 0 && sound() => Some(Kind::Doubtful),
        _ if strays == 0 || wrong == 1 && (stars > 0 || body.chars().count() == 1) => Some(Kind::Heading),
        _ => None,
    }
}

/// `#12`, `## Part two`, `### A ###`, `Level #3`.
fn is_heading(body: &str) -> bool {
    let after_marks = body.trim_start_matches('#');
    let before_marks = after_marks.trim_end_matches('#');
    let words = before_marks.trim();
    let closed = before_marks.len() < after_marks.len();
    let spaced = after_marks.starts_with(' ') && (!closed || before_marks.ends_with(' '));
    let numbered =
        !closed && body.len() - after_marks.len() <= 2 && words.starts_with(|first: char| first.is_ascii_digit());
    let named = after_marks.len() == body.len() && body.chars().take(2).all(char::is_alphabetic);
    named || !words.contains('#') && (numbered || spaced && words.starts_with(char::is_alphanumeric))
}
