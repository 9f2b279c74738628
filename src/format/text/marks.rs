//! The marks that a line of a text pack may have: comments, mail quotes, keys and comment blocks.

use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{char, satisfy};
use nom::combinator::recognize;
use nom::sequence::terminated;
use nom::{IResult, Parser};

use crate::source::Lines;

/// `line` without the padding at its end, or the mark that joining files leaves at its start.
#[inline]
pub(super) fn bare(line: &str) -> &str {
    if let [] | [b'!'..=b'~'] | [..=b'~', .., b'!'..=b'~'] = line.as_bytes() {
        return line;
    }
    line.trim_start_matches('\u{FEFF}').trim_end_matches([' ', '\t', '\u{1A}', '\0', '\u{C}'])
}

/// `line` without indent and mail quotes.
pub(super) fn unquoted(line: &str) -> &str {
    line.trim_start_matches([' ', '\t', '>'])
}

pub(in crate::format) fn is_comment(line: &str) -> bool {
    line.starts_with(';') || line.starts_with("::") || line.starts_with("//")
}

fn key(line: &str) -> IResult<&str, &str, ()> {
    let later = |character: char| character.is_alphabetic() || " -_/().'".contains(character);
    terminated(recognize((satisfy(char::is_alphabetic), take_while_m_n(0, 39, later))), char(':')).parse(line)
}

/// Splits `Key: value`. A key has no digits, so `Level 3: The end` is a title, and an address is none.
pub(super) fn key_value(line: &str) -> Option<(&str, &str)> {
    let (value, key) = key(line).ok()?;
    (!value.starts_with("//") && key.split(' ').count() <= 5).then(|| (key.trim_end(), value.trim()))
}

pub(super) fn is_key(key: &str, wanted: &str) -> bool {
    key.eq_ignore_ascii_case(wanted)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Marker {
    Open,
    Close,
}

/// The comment-block marker that `line` is, and the text after it.
pub(super) fn marker(line: &str) -> Option<(Marker, &str)> {
    let line = unquoted(bare(line));
    let rest = line.get(7..).filter(|_| line[..7].eq_ignore_ascii_case("comment"))?;
    let (kind, value) = rest.split_once(':').map_or((rest, None), |(kind, value)| (kind, Some(value.trim())));
    match kind.trim_end() {
        "" => Some((Marker::Open, value?)),
        end if is_key(end, "-end") || is_key(end, "_end") || is_key(end, " end") => {
            Some((Marker::Close, value.unwrap_or("")))
        }
        _ => None,
    }
}

/// With `after` just past a `Comment:` line: the line that closes its block, if one does, and what follows.
pub(super) fn block_end<'a>(after: &Lines<'a>) -> Option<(&'a str, Lines<'a>)> {
    let mut ahead = after.clone();
    let (line, found) = ahead.find_map(|line| Some((line, marker(line)?.0)))?;
    (found == Marker::Close).then_some((line, ahead))
}

/// If `line` opens a comment block that is closed, moves `after` past that block.
pub(in crate::format) fn skip_comment_block(line: &str, after: &mut Lines<'_>) -> bool {
    let end = matches!(marker(line), Some((Marker::Open, _))).then(|| block_end(after)).flatten();
    end.map(|(_, beyond)| *after = beyond).is_some()
}
