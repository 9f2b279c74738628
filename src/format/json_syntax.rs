//! Where and why JSON is broken.
//!
//! serde_json gives an error's position and category as data, but its cause only as text. So the cause is worked out
//! from what the grammar allows at that position. The errors of jsonc-parser have kinds, but it builds a tree of the
//! whole text to find one, and accepts some text that is not JSON.

use serde::de::IgnoredAny;

/// Why serde_json refused a text.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The text ends inside this, such as "a list".
    Unclosed(&'static str),
    Invalid(&'static str),
}

/// The offset in `text` of the byte at which `error` was found.
pub(super) fn offset(text: &[u8], error: &serde_json::Error) -> usize {
    line_start(text, error) + error.column().saturating_sub(1)
}

fn line_start(text: &[u8], error: &serde_json::Error) -> usize {
    text.split_inclusive(|&byte| byte == b'\n').take(error.line().saturating_sub(1)).map(<[u8]>::len).sum()
}

/// The cause of `error`, a syntax error from parsing `text`.
pub(crate) fn cause(text: &[u8], error: &serde_json::Error) -> Cause {
    if error.is_eof() {
        return Cause::Unclosed(ParserState::after(text).unclosed(text));
    }
    // serde_json reports column 0 for an error at the previous line end.
    let at = (line_start(text, error) + error.column()).saturating_sub(1);
    let (before, rest) = text.split_at(at.min(text.len()));
    Cause::Invalid(ParserState::after(before).invalid(before, rest))
}

/// The offset of the first bracket that opens inside `depth` others.
pub(super) fn first_bracket_past(text: &[u8], depth: usize) -> Option<usize> {
    let mut state = ParserState::after(&[]);
    text.iter().position(|&byte| {
        state.take(byte);
        state.open.len() > depth
    })
}

/// What the grammar allows next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expected {
    Value,
    Key,
    Colon,
    /// A comma, a closing bracket or the end of the text.
    Separator,
}

/// The state of a parser at the end of a text that is valid so far.
struct ParserState {
    /// The brackets that are open, from the outermost in.
    open: Vec<u8>,
    expected: Expected,
    /// The last byte that is neither white space nor within a string.
    last: u8,
    is_in_string: bool,
    is_escaped: bool,
    /// The length of the number or keyword with which the text ends.
    literal_len: usize,
}

const CONTROL_CHARACTER: &str = "control character (\\u0000-\\u001F) found while parsing a string";

impl ParserState {
    fn after(text: &[u8]) -> Self {
        let mut state = Self {
            open: Vec::new(),
            expected: Expected::Value,
            last: b' ',
            is_in_string: false,
            is_escaped: false,
            literal_len: 0,
        };
        text.iter().for_each(|&byte| state.take(byte));
        state
    }

    fn take(&mut self, byte: u8) {
        if self.is_in_string {
            self.is_in_string = self.is_escaped || byte != b'"';
            self.is_escaped = !self.is_escaped && byte == b'\\';
        } else {
            self.advance(byte);
        }
    }

    fn advance(&mut self, byte: u8) {
        let is_in_literal = byte.is_ascii_alphanumeric() || b"+-.".contains(&byte);
        self.literal_len = if is_in_literal { self.literal_len + 1 } else { 0 };
        if byte.is_ascii_whitespace() {
            return;
        }
        match byte {
            b'[' | b'{' => self.open.push(byte),
            b']' | b'}' => drop(self.open.pop()),
            b'"' => self.is_in_string = true,
            _ => {}
        }
        self.expected = match byte {
            b'{' | b',' if self.open.last() == Some(&b'{') => Expected::Key,
            b'[' | b',' | b':' => Expected::Value,
            b'"' if self.expected == Expected::Key => Expected::Colon,
            _ => Expected::Separator,
        };
        self.last = byte;
    }

    /// The number or keyword with which `text` ends.
    fn literal<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        &text[text.len() - self.literal_len..]
    }

    fn is_in_unfinished_literal(&self, text: &[u8]) -> bool {
        self.literal_len > 0 && serde_json::from_slice::<IgnoredAny>(self.literal(text)).is_err()
    }

    fn unclosed(&self, text: &[u8]) -> &'static str {
        match (self.open.last(), self.expected) {
            _ if self.is_in_string => "a string",
            _ if self.is_in_unfinished_literal(text) => "a value",
            (_, Expected::Value) if self.last != b'[' => "a value",
            (_, Expected::Key) if self.last == b',' && self.open.len() == 1 => "a value",
            (Some(b'['), _) => "a list",
            (Some(_), _) => "an object",
            (None, _) => "a value",
        }
    }

    /// What is wrong with the first byte of `rest`, which comes after `before`.
    fn invalid(&self, before: &[u8], rest: &[u8]) -> &'static str {
        let found = rest.first().copied().unwrap_or(b' ');
        if ends_bad_unicode_escape(before, found) {
            "invalid escape"
        } else if self.is_in_string {
            invalid_in_string(before, found, rest.get(1).copied())
        } else {
            self.invalid_literal(before, found).unwrap_or_else(|| self.invalid_token(found))
        }
    }

    fn invalid_literal(&self, before: &[u8], found: u8) -> Option<&'static str> {
        let is_unfinished = self.is_in_unfinished_literal(before);
        match self.literal(before).first() {
            Some(b't' | b'f' | b'n') if is_unfinished => Some("expected ident"),
            Some(b'-' | b'0'..=b'9') if is_unfinished || found.is_ascii_digit() => Some("invalid number"),
            _ => None,
        }
    }

    fn invalid_token(&self, found: u8) -> &'static str {
        match (self.expected, self.open.last(), found) {
            (Expected::Value, Some(b'['), b']') | (Expected::Key, _, b'}') => "trailing comma",
            (Expected::Value | Expected::Key, _, b'"') => CONTROL_CHARACTER,
            (Expected::Value, _, b'[' | b'{') => "recursion limit exceeded",
            (Expected::Value, ..) => "expected value",
            (Expected::Key, ..) => "key must be a string",
            (Expected::Colon, ..) => "expected `:`",
            (Expected::Separator, Some(b'['), _) => "expected `,` or `]`",
            (Expected::Separator, Some(_), _) => "expected `,` or `}`",
            (Expected::Separator, None, _) => "trailing characters",
        }
    }
}

/// serde_json takes all four bytes after `\u` before it looks at them, even a closing quote.
fn ends_bad_unicode_escape(before: &[u8], found: u8) -> bool {
    let [start @ .., b'u', a, b, c] = before else { return false };
    ends_in_escape(start) && ![*a, *b, *c, found].iter().all(u8::is_ascii_hexdigit)
}

fn invalid_in_string(before: &[u8], found: u8, next: Option<u8>) -> &'static str {
    // In a string that it skips, serde_json stops one byte short of a control character.
    let stops_short = found != b'"' && next.is_some_and(|next| next < b' ');
    let is_escaped = ends_in_escape(before);
    match found {
        _ if is_escaped && !b"\"\\/bfnrt".contains(&found) => "invalid escape",
        _ if found < b' ' || stops_short || is_escaped => CONTROL_CHARACTER,
        _ if str::from_utf8(before).is_err() => "invalid unicode code point",
        _ => "invalid escape",
    }
}

fn ends_in_escape(text: &[u8]) -> bool {
    text.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    /// serde_json stops at different places when it keeps a value and when it skips one.
    fn assert_cause(text: &str, expected: Cause) {
        let kept = serde_json::from_str::<serde_json::Value>(text).unwrap_err();
        let skipped = serde_json::from_str::<IgnoredAny>(text).unwrap_err();
        for error in [kept, skipped] {
            assert_eq!(cause(text.as_bytes(), &error), expected, "{text}");
        }
    }

    #[test]
    fn the_innermost_unclosed_value_is_named() {
        for (text, what) in [
            ("", "a value"),
            ("[", "a list"),
            ("[{}", "a list"),
            ("[1,", "a value"),
            ("[tr", "a value"),
            (r#"[{"a""#, "an object"),
            (r#"{"a":"#, "a value"),
            (r#"["]\""#, "a string"),
        ] {
            assert_cause(text, Cause::Unclosed(what));
        }
    }

    #[test]
    fn a_wrong_byte_is_explained_by_what_comes_before_it() {
        for (text, what) in [
            ("[#]", "expected value"),
            ("[1,\n2 3]", "expected `,` or `]`"),
            (r#"{"a\\":[] "b"}"#, "expected `,` or `}`"),
            (r#"{"é" 1}"#, "expected `:`"),
            ("{a:1}", "key must be a string"),
            ("[1,]", "trailing comma"),
            ("{} x", "trailing characters"),
            ("[nul\n]", "expected ident"),
            ("[01]", "invalid number"),
            ("[1.]", "invalid number"),
            (r#"["\x"]"#, "invalid escape"),
            (r#"["\u12g4"]"#, "invalid escape"),
            (r#"["\u1", 2]"#, "invalid escape"),
            ("[\"\n\"]", CONTROL_CHARACTER),
            ("[\"é\t\"]", CONTROL_CHARACTER),
            ("[\"\\\"\n\"]", CONTROL_CHARACTER),
        ] {
            assert_cause(text, Cause::Invalid(what));
        }
    }
}
