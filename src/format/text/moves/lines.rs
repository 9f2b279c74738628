//! Telling lines of moves from words that use the same letters.

use super::labels::split_moves_key;
use crate::level::run_length::RunLengthError;
use crate::level::{is_step, run_length};

/// How sure it is that a line holds moves, from not at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::format::text) enum MovesConfidence {
    None,
    /// Like `12` or `L1`: counts as moves only where it continues a list that was wrapped inside a run-length count.
    Fragment,
    /// Moves but for a wrong character or so, or a count or bracket that is left over.
    Flawed,
    /// A list that also reads as a word, like `Dull`.
    Word,
    Moves,
}

/// A line up to this long may be a word.
const LONGEST_WORD: usize = 16;

pub(in crate::format::text) fn confidence(line: &str) -> MovesConfidence {
    // `RxxR` is no word, however many of its letters are wrong.
    let is_mixed_case = line.len() <= 200
        && !line.contains(' ')
        && line.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && b"LURD".contains(&pair[1]));
    let most_strays = if is_mixed_case { line.len() / 2 } else { 1 + line.len() / LONGEST_WORD };
    let mut letters = 0;
    let mut strays = 0;
    for character in line.chars() {
        match character {
            _ if is_step(character) => letters += 1,
            '0'..='9' | '(' | ')' | '[' | ']' | '*' | ',' | ' ' | '\t' | '\u{A0}' => {}
            _ if strays == most_strays => return MovesConfidence::None,
            _ => strays += 1,
        }
    }
    let changes_case = |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
    let is_wordy = line.len() <= LONGEST_WORD && !line.as_bytes().windows(2).any(changes_case);
    let is_unbalanced =
        || run_length::measure(line, u64::MAX).is_err_and(|found| found.error != RunLengthError::TooDeep);
    match (letters, strays) {
        (0, 0) if line.contains(|character| character != '*' && character != ' ') => MovesConfidence::Fragment,
        (0, _) => MovesConfidence::None,
        (_, 0) if line.starts_with(is_step) && has_counts_after(line) => MovesConfidence::Fragment,
        (_, 1..) if has_counts_after(line) => MovesConfidence::None,
        (_, 1..) if letters + usize::from(is_mixed_case) <= strays || is_wordy && is_english(line) => {
            MovesConfidence::None
        }
        (_, 1..) => MovesConfidence::Flawed,
        _ if line.starts_with('[') => MovesConfidence::Moves,
        // A long line may be wrapped inside a group or after a count.
        _ if line.len() <= LONGEST_WORD && is_unbalanced() => MovesConfidence::Flawed,
        _ if is_wordy && !line.contains(['(', '*']) => MovesConfidence::Word,
        _ => MovesConfidence::Moves,
    }
}

/// Whether `text`, which stands under the key of a solution, is meant as LURD, even if it has a slip in it.
pub(in crate::format) fn is_lurd(text: &str) -> bool {
    confidence(&text.trim().replace(['\n', '\r'], "")) >= MovesConfidence::Flawed
}

/// Whether each letter has a number after it, as in `l1u2` and in notations with coordinates.
pub(in crate::format::text) fn has_counts_after(text: &str) -> bool {
    text.ends_with(|last: char| last.is_ascii_digit())
        && text.as_bytes().windows(2).all(|pair| !is_step(pair[0].into()) || pair[1].is_ascii_digit())
}

/// `Rule`, `Full` or `null`, which a typo in a move list would hardly spell.
pub(in crate::format::text) fn is_english(line: &str) -> bool {
    let is_capitalised =
        line.starts_with(char::is_uppercase) && line.chars().skip(1).all(|letter| !letter.is_uppercase());
    let has_other_letter = line.contains(|letter: char| letter.is_alphabetic() && !is_step(letter));
    let is_lower_word = line.len() <= 6 && line.chars().all(char::is_lowercase) && line.contains(['a', 'e', 'i', 'o']);
    line.eq_ignore_ascii_case("null") || is_lower_word || is_capitalised && (has_other_letter || line.len() > 3)
}

/// A line of moves, taken apart.
pub(in crate::format::text) struct MoveLine<'a> {
    /// Without quotes, the backslash and the remark.
    pub(in crate::format::text) moves: &'a str,
    /// The line up to the remark.
    pub(in crate::format::text) written: &'a str,
    /// What follows the moves in `rRR ; by me` or `rRR (3 moves)`.
    pub(in crate::format::text) remark: &'a str,
    /// A backslash says that the list goes on.
    pub(in crate::format::text) is_continued: bool,
}

impl<'a> MoveLine<'a> {
    pub(in crate::format::text) fn of(line: &'a str) -> Self {
        let line = line.trim_start();
        let (written, remark) = line.split_at(start_of_remark(line).unwrap_or(line.len()));
        let written = written.trim_end();
        let moves = written.strip_suffix(['\\', '.']).unwrap_or(written).trim_end();
        // With commas, square brackets make a list of letters and no reverse-mode play.
        let brackets = moves.contains(',').then_some(('[', ']'));
        let mut pairs = [('"', '"'), ('\'', '\''), ('`', '`')].into_iter().chain(brackets);
        let inside = pairs.find_map(|(open, close)| moves.strip_prefix(open)?.strip_suffix(close));
        Self {
            moves: inside.unwrap_or(moves),
            written,
            remark: remark.trim_start(),
            is_continued: written.ends_with('\\'),
        }
    }

    /// Whether the line is moves and nothing else.
    pub(in crate::format::text) fn is_bare(&self) -> bool {
        self.remark.is_empty() && (self.is_continued || self.written.len() == self.moves.len())
    }

    pub(in crate::format::text) fn confidence(&self) -> MovesConfidence {
        confidence(self.moves)
    }
}

/// Where words or counts begin in `rRR ; by me`, `rRR (3 moves)`, `rRR, 3 moves` or `rRR 3/2`.
fn start_of_remark(line: &str) -> Option<usize> {
    let first_word = line.find(|found: char| found == '/' || found.is_alphabetic() && !is_step(found))?;
    let opens_remark = |&at: &usize| {
        let rest = &line[at + 1..];
        [";", "//", "::", "(", "#", "- "].iter().any(|mark| rest.starts_with(mark))
            || rest.starts_with(|first: char| first.is_ascii_digit()) && !rest[..first_word - at - 1].contains(is_step)
    };
    let spaces = memchr::memchr_iter(b' ', &line.as_bytes()[..first_word]);
    let near = spaces.rev().take(4).filter(opens_remark).last();
    near.filter(|&at| line[..at].contains(is_step))
}

/// The words that the letters of moves spell.
pub(in crate::format::text) fn is_word_of_steps(text: &str) -> bool {
    ["Dud", "Dull", "Lull", "Lulu", "Rudd", "Ruud", "Urdu", "URL"].contains(&text)
}

/// Whether `moves` are each letter once and in one case, as in `LURD` or `U, D, L, R`, which names the notation.
pub(in crate::format::text) fn names_notation(moves: &str) -> bool {
    let mut letters: Vec<char> = moves.chars().filter(|found| !", ".contains(*found)).take(5).collect();
    letters.sort_unstable();
    letters == ['D', 'L', 'R', 'U'] || letters == ['d', 'l', 'r', 'u']
}

/// Splits `Solution: rRR` or `Solution 3/2: rRR`.
pub(in crate::format::text) fn after_key(line: &str) -> Option<(&str, &str)> {
    split_moves_key(line).filter(|(_, value)| MoveLine::of(value).confidence() >= MovesConfidence::Flawed)
}
