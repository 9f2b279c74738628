//! The marks that mail and HTML put around text.

use std::ops::Range;

use crate::source::{Span, lines};

/// The longest tag, entity and quote prefix that are recognised.
const LONGEST_TAG: usize = 200;
const LONGEST_ENTITY: usize = 8;
const LONGEST_PREFIX: usize = 12;

/// `text` with spaces for its tags, entities, escapes, quote prefixes and marks of a wrapped line. Every other
/// character keeps its offset.
pub(super) fn without_markup(text: &str) -> String {
    let is_quoted_printable = memchr::memmem::find(text.to_ascii_lowercase().as_bytes(), b"quoted-printable").is_some();
    let mut plain = text.as_bytes().to_vec();
    for line in lines(text) {
        let line = &mut plain[Span::within(text, line).range()];
        for start in 0..line.len() {
            let length = mark_at(&line[start..], is_quoted_printable);
            line[start..start + length].fill(b' ');
        }
        let prefix = quote_prefix(line);
        line[prefix].fill(b' ');
    }
    // Marks begin and end in ASCII, so no character is cut.
    String::from_utf8(plain).unwrap_or_default()
}

/// The length of the mark that `rest`, the end of a line, begins with; or 0.
fn mark_at(rest: &[u8], is_quoted_printable: bool) -> usize {
    let through = |end: u8, longest: usize| rest.iter().take(longest).position(|&byte| byte == end).map(|at| at + 1);
    let is_name = |name: &[u8]| name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'#');
    match rest {
        // `<rRR>` is no tag.
        [b'<', b'/' | b'a'..=b'z', ..] => {
            through(b'>', LONGEST_TAG).filter(|&end| !is_moves(&rest[1..end - 1])).unwrap_or(0)
        }
        [b'&', ..] => through(b';', LONGEST_ENTITY).filter(|&end| is_name(&rest[1..end - 1])).unwrap_or(0),
        [b'=', high, low, ..] if is_quoted_printable && high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => 3,
        [b'=' | b'\\', padding @ ..] if padding.iter().all(|&byte| byte == b' ') => 1,
        _ => 0,
    }
}

fn is_moves(name: &[u8]) -> bool {
    name.len() > 2 && name.iter().all(|byte| b"lurdLURD".contains(byte))
}

/// Such as `> > `, `| ` or `Bo> `.
fn quote_prefix(line: &[u8]) -> Range<usize> {
    let name = line.iter().take(LONGEST_PREFIX).take_while(|byte| byte.is_ascii_alphabetic()).count();
    let start = if line.get(name) == Some(&b'>') { name } else { 0 };
    0..start + line[start..].iter().take_while(|byte| b" \t>|".contains(byte)).count()
}
