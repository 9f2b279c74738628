//! The lines of a text.

/// The lines of a text, without their ends: LF, CRLF or CR.
#[derive(Clone)]
pub(crate) struct Lines<'a> {
    pub(crate) rest: &'a str,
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
        // Most lines are too short for a call of `memchr` to pay off.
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

/// Where the line that holds `offset` ends. A closing Ctrl-Z is not part of it.
pub(crate) fn line_end(text: &str, offset: usize) -> usize {
    let end = offset + lines(&text[offset..]).next().map_or(0, str::len);
    text[..end].trim_end_matches('\u{1A}').len()
}

/// The lines of a text, each with its end.
pub(crate) fn lines_with_ends(text: &str) -> impl Iterator<Item = &str> {
    let mut cursor = lines(text);
    std::iter::from_fn(move || {
        let rest = cursor.rest;
        cursor.next().map(|_| &rest[..rest.len() - cursor.rest.len()])
    })
}

/// `text` with a line feed for each of its line ends.
pub(crate) fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
