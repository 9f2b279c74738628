//! The tokens that arrays and strings have in most programming languages. A legend's symbol is never syntax.

use super::Legend;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Open,
    Close,
    Separator(&'a str),
    /// The end of a key or of the left side of an assignment.
    Label,
    /// A string of any length but one, without its quotes.
    Quoted(&'a str),
    /// A number, a word, or one character in quotes.
    Value(&'a str),
    Comment(&'a str),
}

/// What numpy prints in place of the middle of a long array.
pub(super) const ELLIPSIS: &str = "...";

const SYNTAX: &str = "[]{}(),;|=:\"'";

pub(super) fn tokens<'a>(text: &'a str, legend: &Legend) -> impl Iterator<Item = Token<'a>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let (token, after) = first_token(rest.trim_start(), legend)?;
        rest = after;
        Some(token)
    })
}

fn first_token<'a>(text: &'a str, legend: &Legend) -> Option<(Token<'a>, &'a str)> {
    let first = text.chars().next()?;
    let after = &text[first.len_utf8()..];
    let value = || {
        let ends = |found: char| found.is_whitespace() || SYNTAX.contains(found) && !legend.has(found);
        let (value, rest) = text.split_at(first.len_utf8() + after.find(ends).unwrap_or(after.len()));
        (Token::Value(value), rest)
    };
    Some(match first {
        _ if legend.has(first) => value(),
        '[' | '{' | '(' => (Token::Open, after),
        ']' | '}' | ')' => (Token::Close, after),
        ',' | ';' | '|' => (Token::Separator(&text[..1]), after),
        '=' | ':' => (Token::Label, after),
        '"' | '\'' => quoted(first, after, legend).unwrap_or_else(value),
        _ => comment(text).map_or_else(value, |comment| (Token::Comment(comment), &text[comment.len()..])),
    })
}

/// The string that ends with `quote` on this line.
fn quoted<'a>(quote: char, text: &'a str, legend: &Legend) -> Option<(Token<'a>, &'a str)> {
    let ends =
        |&(at, found): &(usize, char)| matches!(found, '\n' | '\r') || found == quote && !text[..at].ends_with('\\');
    let (end, _) = text.char_indices().find(ends).filter(|&(_, found)| found == quote)?;
    let inside = &text[..end];
    let after = &text[end + 1..];
    Some(match after.trim_start_matches(' ').strip_prefix(':').filter(|_| !legend.has(':')) {
        Some(after_key) => (Token::Label, after_key),
        None if inside.chars().nth(1).is_none() && !inside.is_empty() => (Token::Value(inside), after),
        None => (Token::Quoted(inside), after),
    })
}

fn comment(text: &str) -> Option<&str> {
    let line = || text.split(['\n', '\r']).next().unwrap_or_default();
    if text.starts_with("/*") {
        return Some(text.find("*/").map_or(text, |end| &text[..end + 2]));
    }
    // Among cells, a lone `#` is a typo.
    let is_hash_comment =
        || text.starts_with('#') && !text[1..].trim_start_matches(' ').starts_with(',') && !is_cells(&line()[1..]);
    (text.starts_with("//") || text.starts_with("-- ") || is_hash_comment()).then(line)
}

fn is_cells(text: &str) -> bool {
    text.split_whitespace().nth(1).is_some()
        && text.split_whitespace().all(|cell| cell.trim_end_matches(']').len() <= 1)
}
