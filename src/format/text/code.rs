//! The source code around boards that were pasted from a program.

use super::lines::is_comment;

const PUNCTUATION: &str = "[]{}()\"'`,;+=\\";

/// Whether `line` says nothing, but only opens or closes something.
pub(super) fn is_punctuation(line: &str) -> bool {
    line.chars().all(|found| found.is_whitespace() || PUNCTUATION.contains(found))
}

/// What `text`, which shares its line with a board, says beyond opening or closing it.
pub(super) fn without_punctuation(text: &str) -> Option<&str> {
    let mut rest = text.trim();
    while let Some(after) = rest.strip_prefix("\\n").or_else(|| rest.strip_prefix("\\r")) {
        rest = after;
    }
    // The quote that closes the board is followed by punctuation, and one that opens a key is not.
    let closing =
        rest.len() - rest.trim_start_matches(|found: char| found.is_whitespace() || PUNCTUATION.contains(found)).len();
    let start = if closing > 1 && rest[..closing].ends_with(['"', '\'', ';']) { closing - 1 } else { closing };
    let start =
        if closing == 1 && rest.starts_with(['"', '\'']) && rest[1..].contains(['"', '\'']) { 0 } else { start };
    rest.contains(char::is_alphanumeric).then(|| &rest[start..])
}

/// Whether a line among pasted boards is code, and not a heading that someone typed.
pub(super) fn is_code(line: &str) -> bool {
    line.contains(['=', '{', '}', '[', ']', '"', '`']) || line.ends_with([';', '(', ','])
}

/// Whether the line directly above the first board, which ends `header`, opens a string or a list.
pub(super) fn opens_literal(header: &str) -> bool {
    let above = header.strip_suffix('\n').unwrap_or(header);
    let above = above.strip_suffix('\r').unwrap_or(above);
    let line = above.rsplit(['\n', '\r']).next().unwrap_or_default().trim().trim_end_matches('\\');
    let is_fence =
        line.starts_with("```") || line.ends_with("\"\"\"") || line.ends_with("'''") || line.ends_with("R\"(");
    let is_assignment =
        line.contains(['=', ':']) && line.ends_with(['`', '"', '[', '{', '|']) && line.matches('"').count() != 2;
    let is_here_document = line.contains("<<") && !line.contains(">>");
    !is_comment(line) && (is_fence || is_assignment || is_here_document)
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
