//! Lines of a text pack, and the `Key: value` shape that some of them have.

use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{char, satisfy};
use nom::combinator::recognize;
use nom::sequence::terminated;
use nom::{IResult, Parser};

/// The lines of a text, without their ends: LF, CRLF or CR.
#[derive(Clone)]
pub(crate) struct Lines<'a> {
    pub(super) rest: &'a str,
}

pub(crate) fn lines(text: &str) -> Lines<'_> {
    Lines { rest: text }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let bytes = self.rest.as_bytes();
        if bytes.is_empty() {
            return None;
        }
        // Most lines are shorter than it takes a call of a vector search to pay.
        let near = bytes
            .first_chunk()
            .and_then(|&chunk| first_control(chunk))
            .filter(|&at| matches!(bytes[at], b'\n' | b'\r'));
        let end = near
            .or_else(|| {
                if bytes.len() < 16 {
                    bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'))
                } else {
                    memchr::memchr2(b'\n', b'\r', bytes)
                }
            })
            .unwrap_or(bytes.len());
        let (line, after) = self.rest.split_at(end);
        self.rest = after.strip_prefix("\r\n").unwrap_or(after.get(1..).unwrap_or(after));
        Some(line)
    }
}

/// The first byte below 14, as both line ends are. Subtracting borrows from its top bit.
#[inline]
fn first_control(chunk: [u8; 16]) -> Option<usize> {
    const ONES: u128 = u128::MAX / 0xFF;
    let word = u128::from_le_bytes(chunk);
    let found = word.wrapping_sub(14 * ONES) & !word & (0x80 * ONES);
    (found != 0).then(|| found.trailing_zeros() as usize / 8)
}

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

/// Where the line that holds `offset` ends. A closing Ctrl-Z is not part of it.
pub(in crate::format) fn line_end(text: &str, offset: usize) -> usize {
    let end = offset + lines(&text[offset..]).next().map_or(0, str::len);
    text[..end].trim_end_matches('\u{1A}').len()
}
