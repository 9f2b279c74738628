//! A JSON line in exactly the layout that we write.
//!
//! Three quarters of it repeat the board, and a JSON parser takes longer over those than checking the level does. Here
//! they are only matched against their fixed form. Any other line is left to the parser.

use serde::de::IgnoredAny;

use super::export::BOARD;
use super::value::{Fields, Value};

/// The fields of `line`, a slice of `text`, without most of those that are derived from the board.
pub(super) fn fields<'a>(text: &'a str, line: &'a str) -> Option<Fields<'a>> {
    let mut cursor = Cursor { text, rest: line };
    let mut fields = Fields::with_capacity(8);
    cursor.skip("{\"source\":")?.value()?;
    cursor.skip(",\"level\":")?.number()?.skip(",\"id\":")?.plain_string()?;
    fields.push(("title".into(), cursor.skip(",\"title\":")?.value()?));
    fields.push(("author".into(), cursor.skip(",\"author\":")?.value()?));
    cursor.skip(",\"width\":")?.number()?.skip(",\"height\":")?.number()?;
    let rows = cursor.skip(",\"rows\":")?.rest;
    cursor.list(Cursor::plain_string)?;
    fields.push((BOARD.into(), cursor.since(rows)));
    cursor.skip(",\"player\":")?.place()?;
    cursor.skip(",\"boxes\":")?.list(Cursor::place)?;
    cursor.skip(",\"goals\":")?.list(Cursor::place)?;
    fields.push(("solutions".into(), cursor.skip(",\"solutions\":")?.value()?));
    fields.push(("properties".into(), cursor.skip(",\"properties\":")?.value()?));
    fields.push(("notes".into(), cursor.skip(",\"notes\":")?.value()?));
    if cursor.skip(",\"grid\":").is_some() {
        cursor.list(|row| row.list(Cursor::number))?;
    }
    (cursor.rest == "}").then_some(fields)
}

/// Each method passes over valid JSON of one form, or fails.
struct Cursor<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    fn skip(&mut self, expected: &str) -> Option<&mut Self> {
        self.rest = self.rest.strip_prefix(expected)?;
        Some(self)
    }

    /// A whole number from 0.
    #[inline(always)]
    fn number(&mut self) -> Option<&mut Self> {
        let digits = self.rest.bytes().position(|byte| !byte.is_ascii_digit())?;
        let is_valid = digits == 1 || digits > 1 && !self.rest.starts_with('0');
        self.rest = &self.rest[digits..];
        is_valid.then_some(self)
    }

    /// A string without escapes.
    #[inline(always)]
    fn plain_string(&mut self) -> Option<&mut Self> {
        let content = self.rest.strip_prefix('"')?;
        let end = content.bytes().position(|byte| matches!(byte, b'"' | b'\\' | ..b' '))?;
        self.rest = content[end..].strip_prefix('"')?;
        Some(self)
    }

    #[inline(always)]
    fn place(&mut self) -> Option<&mut Self> {
        self.skip("{\"row\":")?.number()?.skip(",\"column\":")?.number()?.skip("}")
    }

    #[inline(always)]
    fn list(&mut self, item: impl Fn(&mut Self) -> Option<&mut Self>) -> Option<&mut Self> {
        item(self.skip("[")?)?;
        while self.skip(",").is_some() {
            item(self)?;
        }
        self.skip("]")
    }

    fn value(&mut self) -> Option<Value<'a>> {
        let start = self.rest;
        if ["null", "[]", "{}"].iter().any(|empty| self.skip(empty).is_some()) || self.plain_string().is_some() {
            return Some(self.since(start));
        }
        let mut values = serde_json::Deserializer::from_str(start).into_iter::<IgnoredAny>();
        values.next()?.ok()?;
        let (json, rest) = start.split_at(values.byte_offset());
        self.rest = rest;
        Value::checked_for_nesting(self.text, json.trim_ascii_start()).ok()
    }

    /// The value that was passed over from `start` on.
    fn since(&self, start: &'a str) -> Value<'a> {
        Value::of_valid(self.text, &start[..start.len() - self.rest.len()])
    }
}

#[test]
fn it_takes_our_own_line_and_nothing_that_is_no_json() {
    const LINE: &str = r######"{"source":null,"level":10,"id":"f0","title":"a\"b","author":"Ann","width":5,"height":3,"rows":["#####","#@$.#","#####"],"player":{"row":2,"column":2},"boxes":[{"row":2,"column":3}],"goals":[{"row":2,"column":4}],"solutions":[{"moves":"R"}],"properties":{},"notes":null,"grid":[[0,1],[2]]}"######;
    let texts = |fields: Fields<'_>| -> Vec<String> {
        let kept = fields.iter().filter(|(key, _)| key == BOARD || !super::export::is_derived(key));
        kept.map(|(key, value)| format!("{key}={}", value.text())).collect()
    };
    assert!(fields(LINE, LINE).is_some());
    for (at, new) in (0..LINE.len()).flat_map(|at| ["", "0", "\"", "\\", ",", " ", "é", "}", "\t"].map(|new| (at, new)))
    {
        for line in [[&LINE[..at], new, &LINE[at..]].concat(), [&LINE[..at], new, &LINE[at + 1..]].concat()] {
            if let Some(quick) = fields(&line, &line) {
                assert_eq!(Some(texts(quick)), Value::parse_fields(&line, &line).ok().map(texts), "{line}");
            }
        }
    }
}
