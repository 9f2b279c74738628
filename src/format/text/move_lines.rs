//! Telling lines of moves from words that use the same letters.

use crate::format::moves::is_step;
use crate::format::runs::{self, Flaw};

/// How sure it is that a line holds moves, from not at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    None,
    /// Counts and brackets, but no letter.
    Syntax,
    /// Moves but for a wrong character or so.
    Near,
    /// Only what moves are written with, but no list by itself, like `L1`.
    Broken,
    /// A list that also reads as a word, like `Dull`.
    Word,
    Moves,
}

pub(super) fn likeness(line: &str) -> Likeness {
    let (mut letters, mut strays) = (0, 0);
    for character in line.chars() {
        match character {
            _ if is_step(character) => letters += 1,
            '0'..='9' | '(' | ')' | '[' | ']' | '*' | ',' | ' ' | '\t' | '\u{A0}' => {}
            _ => strays += 1,
        }
        if strays > 1 + line.len() / 16 {
            return Likeness::None;
        }
    }
    let pairs = || line.as_bytes().windows(2);
    let wordy =
        || line.len() <= 16 && !pairs().any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
    let numbered = || {
        pairs().all(|pair| !is_step(pair[0].into()) || pair[1].is_ascii_digit())
            && line.ends_with(|last: char| last.is_ascii_digit())
    };
    match (letters, strays) {
        (0, 0) if line.contains(|character| character != '*' && character != ' ') => Likeness::Syntax,
        (0, _) => Likeness::None,
        // Coordinates, or a count after each letter.
        _ if (strays > 0 || line.starts_with(is_step)) && numbered() => Likeness::None,
        (_, 1..) if letters <= strays || wordy() && is_english(line) => Likeness::None,
        (_, 1..) => Likeness::Near,
        _ if line.starts_with('[') => Likeness::Moves,
        // A wrapped list may break inside a group or after a count.
        _ if line.len() <= 16 && runs::measure(line, u64::MAX).is_err_and(|found| found.flaw != Flaw::TooDeep) => {
            Likeness::Broken
        }
        _ if wordy() && !line.contains(['(', '*']) => Likeness::Word,
        _ => Likeness::Moves,
    }
}

/// `Rule`, `Full` or `null`, which a slip in a move list would hardly spell.
fn is_english(line: &str) -> bool {
    let capitalised = line.starts_with(char::is_uppercase) && line.chars().skip(1).all(|letter| !letter.is_uppercase());
    let foreign_letter = line.contains(|letter: char| letter.is_alphabetic() && !is_step(letter));
    line.eq_ignore_ascii_case("null") || capitalised && (foreign_letter || line.len() > 3)
}

fn mentions(text: &str, word: &str) -> bool {
    text.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether a title or key makes its list one that must win.
pub(super) fn claims_to_win(title: &str) -> bool {
    mentions(title, "solution")
}

pub(super) fn announces_moves(line: &str) -> bool {
    let denies = || line.trim_start_matches([';', ' ']).get(..3).is_some_and(|start| start.eq_ignore_ascii_case("no "));
    ["solution", "savegame", "save game", "saved game", "snapshot"].iter().any(|word| mentions(line, word)) && !denies()
}

pub(super) fn is_moves_key(key: &str) -> bool {
    let plain = key.eq_ignore_ascii_case("moves") || key.eq_ignore_ascii_case("lurd");
    plain || announces_moves(key) && !mentions(key, "author") && !mentions(key, " by") && !mentions(key, "name")
}

/// Splits `Solution: rRR` or `Solution 3/2: rRR`.
pub(super) fn after_key(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_at(line.bytes().take(80).position(|byte| byte == b':')?);
    let value = value[1..].trim_start();
    (key.starts_with(char::is_alphabetic) && is_moves_key(key) && likeness(value) >= Likeness::Near)
        .then(|| (key.trim_end(), value))
}
