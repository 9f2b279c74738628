//! Comments that hold a key and its value, and so are no titles.

use super::marks::{is_key, key_value};
use super::moves::labels::split_moves_key;
use super::moves::unread::is_notation;

/// The keys that comments are known to have. Any other text with a colon may be a title, like `Part One: Cellar`.
const KEYS: &str = "author,authors,by,collection,comment,comments,copyright,created,date,description,difficulty,e-mail,\
    email,game,homepage,licence,license,moves,pushes,source,url,version,web site,website";

fn is_known(key: &str) -> bool {
    KEYS.split(',').any(|known| is_key(key, known))
}

fn is_upper_case(text: &str) -> bool {
    text.contains(char::is_uppercase) && !text.contains(char::is_lowercase)
}

/// Whether the `words` of a comment are like `Date: 2020`, `AUTHOR Ann`, `by Ann`, `difficulty=3` or an address.
pub(super) fn is_keyed_comment(words: &str) -> bool {
    if let Some((_, value)) = split_moves_key(words) {
        return is_notation(value) || value.contains(char::is_alphabetic) && !value.contains(' ');
    }
    let is_address = !words.contains(' ') && words.contains("://");
    if is_address || is_copyright(words) || key_value(words).is_some_and(|(key, _)| is_known(key)) {
        return true;
    }
    let Some((key, value)) = words.split_once([' ', '\t', '=']) else { return false };
    let is_marked = words[key.len()..].starts_with('=') || key.starts_with('@');
    let key = key.trim_start_matches('@');
    let names_someone = is_key(key, "author") || key == "by" && value.starts_with(char::is_uppercase);
    // `GAME 1` and `DATE NIGHT` are titles.
    let is_value = value.contains(char::is_lowercase)
        || value.contains(['.', '-', '/'])
        || !is_key(key, "game") && !is_upper_case(value);
    names_someone || is_known(key) && (is_marked || value.contains(['@', '/']) || is_upper_case(key) && is_value)
}

/// Whether `line` is like `;LEVELSET Garden`: a word in capitals directly after the mark, and then a value.
pub(super) fn is_upper_case_key(line: &str) -> bool {
    let Some((key, value)) = line.strip_prefix(';').and_then(|words| words.split_once(' ')) else { return false };
    let names_level = ["LEVEL", "TITLE", "NAME", "STAGE", "PUZZLE"].contains(&key);
    key.len() > 3 && is_upper_case(key) && value.contains(char::is_lowercase) && !names_level
}

pub(super) fn is_copyright(words: &str) -> bool {
    let begins = |start: &&str| words.get(..start.len()).is_some_and(|given| is_key(given, start));
    let has_year = || words.contains(|found: char| found.is_ascii_digit());
    words.starts_with('©')
        || ["copyright ", "(c) "].iter().any(begins) && (has_year() || words.matches(' ').count() > 1)
}
