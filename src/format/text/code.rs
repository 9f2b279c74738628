//! The source code around boards that were pasted from a program.

use super::marks::{is_comment, key_value};
use crate::source::lines;

const PUNCTUATION: &str = "[]{}()\"'`,;+=\\";

/// Whether `line` says nothing, but only opens or closes something.
pub(super) fn is_punctuation(line: &str) -> bool {
    line.chars().all(|found| found.is_whitespace() || PUNCTUATION.contains(found))
}

/// What `text`, which shares its line with a board, says beyond opening or closing it. Of `\n", "by": "Ann"}` that is
/// `"by": "Ann"}`.
pub(super) fn without_punctuation(text: &str) -> Option<&str> {
    if text.is_empty() {
        return None;
    }
    let text = text.trim().trim_start_matches("\\r").trim_start_matches("\\n");
    let words = text.trim_start_matches(|found: char| found.is_whitespace() || PUNCTUATION.contains(found));
    let marks = &text[..text.len() - words.len()];
    // A quote directly before the words is theirs.
    let start = marks.strip_suffix(['"', '\'']).unwrap_or(marks).len();
    words.contains(char::is_alphanumeric).then(|| &text[start..])
}

/// Whether a line among pasted boards is code, and not a heading that someone typed.
pub(super) fn is_code(line: &str) -> bool {
    line.contains(['=', '{', '}', '[', ']', '"', '`']) || line.ends_with([';', '(', ','])
}

/// Whether the text `above` and `below` a board shows that it is inside a program. If the file `may_be_code` by its
/// name, any code near the board does; otherwise the lines that touch it must open or close a string.
pub(super) fn encloses(above: &str, below: &str, may_be_code: bool) -> bool {
    const NEAR: usize = 8;
    let above = above.strip_suffix('\n').unwrap_or(above);
    let above = above.strip_suffix('\r').unwrap_or(above);
    let lines_above = || above.rsplit(['\n', '\r']).map(str::trim).take(NEAR);
    let lines_below = || lines(below).skip(1).map(str::trim).take(NEAR);
    let is_statement = |line: &str| {
        !is_comment(line)
            && key_value(line).is_none()
            && line.contains(['=', '{', '}'])
            && line.contains(char::is_alphabetic)
    };
    lines_above().next().is_some_and(opens_string)
        || lines_below().next().is_some_and(closes_string)
        || may_be_code && lines_above().chain(lines_below()).any(is_statement)
}

fn opens_string(line: &str) -> bool {
    let line = line.trim_end_matches('\\');
    let is_fence = line.starts_with("```") || ["\"\"\"", "'''", "R\"("].iter().any(|fence| line.ends_with(fence));
    let is_opener = line.ends_with(['`', '[', '{', '(', '|'])
        || ['"', '\''].iter().any(|&quote| line.ends_with(quote) && line.matches(quote).count() == 1);
    let end_marker = line.rsplit_once("<<").map_or("", |(_, marker)| marker.trim_matches(['~', '-', '\'', '"']));
    let is_here_document = !end_marker.is_empty() && end_marker.bytes().all(|byte| byte.is_ascii_uppercase());
    !is_comment(line) && (is_fence || is_here_document || is_opener && (line.contains('=') || line.ends_with(": |")))
}

fn closes_string(line: &str) -> bool {
    line.starts_with(['"', '\'', '`', ')', ']', '}']) && is_punctuation(line)
}

/// Where, in the code between two boards, the brackets around the first are all closed.
pub(super) fn end_of_statement(gap: &str) -> usize {
    let mut depth = 0_isize;
    let mut least = 0;
    let mut end = gap.find(['\n', '\r']).unwrap_or(gap.len());
    for (at, byte) in gap.bytes().enumerate() {
        match byte {
            b'[' | b'{' | b'(' => depth += 1,
            b']' | b'}' | b')' => depth -= 1,
            _ => {}
        }
        if depth < least {
            least = depth;
            end = at + 1;
        }
    }
    // A comment after the bracket is still about the board above.
    let rest = gap[end..].split(['\n', '\r']).next().unwrap_or_default();
    if rest.contains(['[', '{', '"']) { end } else { end + rest.len() }
}
