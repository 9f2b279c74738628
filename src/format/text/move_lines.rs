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
    // `RxxR` is no word, however many of its letters are wrong.
    let is_jumbled = line.len() <= 200
        && !line.contains(' ')
        && line.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && b"LURD".contains(&pair[1]));
    for character in line.chars() {
        match character {
            _ if is_step(character) => letters += 1,
            '0'..='9' | '(' | ')' | '[' | ']' | '*' | ',' | ' ' | '\t' | '\u{A0}' => {}
            _ => strays += 1,
        }
        if strays > if is_jumbled { line.len() / 2 } else { 1 + line.len() / 16 } {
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
        (_, 1..) if letters + usize::from(is_jumbled) <= strays || wordy() && is_english(line) => Likeness::None,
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
pub(super) fn is_english(line: &str) -> bool {
    let capitalised = line.starts_with(char::is_uppercase) && line.chars().skip(1).all(|letter| !letter.is_uppercase());
    let foreign_letter = line.contains(|letter: char| letter.is_alphabetic() && !is_step(letter));
    let is_lower_word = line.len() <= 6 && line.chars().all(char::is_lowercase) && line.contains(['a', 'e', 'i', 'o']);
    line.eq_ignore_ascii_case("null") || is_lower_word || capitalised && (foreign_letter || line.len() > 3)
}

/// Whether a title has a word that begins so: `Solutions` and `BestSolution` do, and `Resolution` does not.
fn mentions(title: &str, word: &str) -> bool {
    const LONGEST_TITLE: usize = 500;
    let bytes = &title.as_bytes()[..title.len().min(LONGEST_TITLE)];
    let begins = |at: usize| {
        at == 0
            || !bytes[at - 1].is_ascii_alphabetic()
            || !bytes[at].is_ascii_lowercase() && bytes[at - 1].is_ascii_lowercase()
            || bytes[at] == b' '
    };
    bytes.windows(word.len()).enumerate().any(|(at, part)| part.eq_ignore_ascii_case(word.as_bytes()) && begins(at))
}

/// Splits `"rRR" ; by me` or `rRR (3 moves)` into the moves and what is said of them.
pub(super) fn before_remark(line: &str) -> (&str, &str) {
    let has_words = |rest: &str| rest.contains(|letter: char| letter.is_alphabetic() && !is_step(letter));
    let opens =
        |&at: &usize| line[at..].starts_with(" ;") || line[at..].starts_with(" //") || line[at..].starts_with(" (");
    let cut = memchr::memchr_iter(b' ', line.as_bytes())
        .find(opens)
        .filter(|&at| has_words(&line[at..]))
        .unwrap_or(line.len());
    let moves = line[..cut].trim_end();
    (moves.strip_prefix('"').and_then(|moves| moves.strip_suffix('"')).unwrap_or(moves), line[cut..].trim_start())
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
    (key.starts_with(char::is_alphabetic) && is_moves_key(key) && likeness(before_remark(value).0) >= Likeness::Near)
        .then(|| (key.trim_end(), value))
}
