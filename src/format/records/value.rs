//! A JSON value or a cell of a table, with its place in the file. It is parsed a level at a time, as far as it is used.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::format::json_syntax::{self, Cause};
use crate::format::literal::Literal;
use crate::level::{Fault, FaultKind};
use crate::limits::{Limit, NESTING};
use crate::source::{Span, lines};

/// Keys and values in the order in which they are written, with any repeats.
pub(in crate::format) type Fields<'a> = Vec<(Cow<'a, str>, Value<'a>)>;

/// The text that some JSON is a slice of.
#[derive(Clone, Copy)]
enum Frame<'a> {
    File(&'a str),
    Cell(&'a Literal),
}

#[derive(Clone, Copy)]
pub(in crate::format) struct Value<'a> {
    /// Valid JSON within the limit on nesting. It is empty for a cell that holds only text.
    json: &'a str,
    frame: Frame<'a>,
    /// The text of the cell, if the value is a whole one.
    cell: Option<&'a Literal>,
}

impl<'a> Value<'a> {
    /// `json` is a slice of `text`, without white space around it.
    pub(in crate::format) fn parse(text: &'a str, json: &'a str) -> Result<Self, Fault> {
        check_nesting(json, Frame::File(text))?;
        serde_json::from_str::<IgnoredAny>(json).map_err(|error| broken(text, json, &error))?;
        Ok(Self::of_valid(text, json))
    }

    /// `json` is a slice of `text`, and is known to be valid and within the limit on nesting.
    pub(super) fn of_valid(text: &'a str, json: &'a str) -> Self {
        Self { json, frame: Frame::File(text), cell: None }
    }

    /// Like [`Value::of_valid`], if it may be nested too deep.
    pub(super) fn checked_for_nesting(text: &'a str, json: &'a str) -> Result<Self, Fault> {
        check_nesting(json, Frame::File(text)).map(|()| Self::of_valid(text, json))
    }

    /// The fields of the object `json`, in one pass where [`Value::parse`] and [`Value::fields`] take two.
    pub(super) fn parse_fields(text: &'a str, json: &'a str) -> Result<Fields<'a>, Fault> {
        check_nesting(json, Frame::File(text))?;
        let mut parser = serde_json::Deserializer::from_str(json);
        let fields = parser.deserialize_map(FieldsIn(Frame::File(text)));
        fields.and_then(|fields| parser.end().map(|()| fields)).map_err(|error| broken(text, json, &error))
    }

    /// A value that is only text.
    pub(in crate::format) fn of_text(cell: &'a Literal) -> Self {
        Self { json: "", frame: Frame::Cell(cell), cell: Some(cell) }
    }

    /// The value of `cell`, which is a list or an object as well if `json`, its text as JSON, is one.
    pub(super) fn of_cell(cell: &'a Literal, json: &'a Literal) -> Result<Self, Fault> {
        let text = json.value.trim();
        if !is_list_or_object(text) {
            return Ok(Self::of_text(cell));
        }
        check_nesting(text, Frame::Cell(json))?;
        Ok(Self { json: text, frame: Frame::Cell(json), cell: Some(cell) })
    }

    fn part(frame: Frame<'a>, raw: &'a RawValue) -> Self {
        Self { json: raw.get(), frame, cell: None }
    }

    pub(super) fn is_object(self) -> bool {
        self.json.starts_with('{')
    }

    pub(in crate::format) fn is_list(self) -> bool {
        self.json.starts_with('[')
    }

    /// Whether its JSON stands in the file as it is, and not within a cell.
    pub(super) fn is_in_file(self) -> bool {
        matches!(self.frame, Frame::File(_))
    }

    pub(super) fn is_null(self) -> bool {
        self.json == "null"
    }

    pub(super) fn is_json_string(self) -> bool {
        self.json.starts_with('"')
    }

    /// What stands between the quotes of a string, or else all of the JSON.
    fn content(self) -> &'a str {
        if self.is_json_string() { &self.json[1..self.json.len() - 1] } else { self.json }
    }

    /// The place of the value, with any quotes that JSON puts around it.
    pub(super) fn extent(self) -> Span {
        self.cell.map_or_else(|| self.frame.span_of(self.json), |cell| cell.span)
    }

    /// The place of the value, without quotes.
    pub(in crate::format) fn span(self) -> Span {
        self.cell.map_or_else(|| self.frame.span_of(self.content()), |cell| cell.span)
    }

    /// The text of a string or a cell.
    pub(in crate::format) fn string(self) -> Option<Cow<'a, str>> {
        match self.cell {
            Some(cell) => Some(Cow::Borrowed(&cell.value)),
            None => self.is_json_string().then(|| self.unescaped()),
        }
    }

    /// A string with half a surrogate pair in it is kept as it is written.
    fn unescaped(self) -> Cow<'a, str> {
        let written = self.content();
        let decoded = written.as_bytes().contains(&b'\\').then(|| serde_json::from_str(self.json).ok()).flatten();
        decoded.map_or(Cow::Borrowed(written), Cow::Owned)
    }

    /// The text of a string or a cell, or else the JSON on one line.
    pub(in crate::format) fn text(self) -> Cow<'a, str> {
        match self.string() {
            Some(string) => string,
            None if self.json.contains(['\n', '\r']) => lines(self.json).map(str::trim).collect(),
            None => Cow::Borrowed(self.json),
        }
    }

    /// The text of a string or a cell, with the place of each character.
    pub(super) fn literal(self) -> Option<Literal> {
        if let Some(cell) = self.cell {
            return Some(cell.clone());
        }
        let value = self.string()?;
        let in_frame = |text| Literal::of_quoted(text, Span::within(text, self.json), &value);
        Some(match self.frame {
            Frame::File(text) => in_frame(text),
            Frame::Cell(cell) => in_frame(&cell.value).within(cell),
        })
    }

    /// Empty unless the value is an object.
    pub(in crate::format) fn fields(self) -> Fields<'a> {
        if !self.is_object() {
            return Fields::new();
        }
        serde_json::Deserializer::from_str(self.json).deserialize_map(FieldsIn(self.frame)).unwrap_or_default()
    }

    /// Whether the value is a list with an item that `test` holds for. No item after that one is parsed.
    pub(in crate::format) fn any_item(self, mut test: impl FnMut(Self) -> bool) -> bool {
        let mut is_found = false;
        let goes_on = |raw| {
            is_found = test(Self::part(self.frame, raw));
            !is_found
        };
        if self.is_list() {
            // The JSON is valid, so the only error is that the list was left before its end.
            serde_json::Deserializer::from_str(self.json).deserialize_seq(ItemsWhile(goes_on)).ok();
        }
        is_found
    }

    /// Calls `take` with each item of a list, until it fails.
    pub(in crate::format) fn try_items<E>(self, mut take: impl FnMut(Self) -> Result<(), E>) -> Result<(), E> {
        let mut outcome = Ok(());
        self.any_item(|item| {
            outcome = take(item);
            outcome.is_err()
        });
        outcome
    }

    /// At most `count` items of a list.
    pub(super) fn first_items(self, count: usize) -> Vec<Self> {
        let mut items = Vec::new();
        self.any_item(|item| {
            items.push(item);
            items.len() >= count
        });
        items
    }
}

impl Frame<'_> {
    fn span_of(self, part: &str) -> Span {
        match self {
            Self::File(text) => Span::within(text, part),
            Self::Cell(cell) => cell.place(Span::within(&cell.value, part)),
        }
    }
}

pub(super) fn is_list_or_object(text: &str) -> bool {
    text.starts_with(['[', '{']) && serde_json::from_str::<IgnoredAny>(text).is_ok()
}

/// `error` is from parsing `json`, a slice of `text`.
pub(super) fn broken(text: &str, json: &str, error: &serde_json::Error) -> Fault {
    let at = text.floor_char_boundary(Span::within(text, json).start() + json_syntax::offset(json.as_bytes(), error));
    let words = match json_syntax::cause(json.as_bytes(), error) {
        Cause::Unclosed(what) => format!("it ends inside {what}"),
        Cause::Invalid(what) => what.to_owned(),
    };
    let near = &text[text.floor_char_boundary(at.saturating_sub(1))..];
    let is_float = |name: &&str| near.starts_with(name) || text[at..].starts_with(name);
    let help = match ["NaN", "Infinity"].into_iter().find(is_float) {
        Some(name) => format!("Python writes `{name}`, but JSON has no such value; write `null` for it"),
        None => "mend the JSON here; what is not in a whole record was not checked".to_owned(),
    };
    Fault::malformed(format!("the JSON is broken: {words}"), help, Span::new(at, at))
}

/// serde_json has no limit for the values that it skips.
fn check_nesting(json: &str, frame: Frame<'_>) -> Result<(), Fault> {
    // `[` and `{` differ in one bit, and sums that fit a byte are added many at a time.
    let openings = |chunk: &[u8]| usize::from(chunk.iter().fold(0, |sum, byte| sum + u8::from(byte | 0x20 == b'{')));
    if json.as_bytes().chunks(224).map(openings).sum::<usize>() <= NESTING {
        return Ok(());
    }
    match json_syntax::first_bracket_past(json.as_bytes(), NESTING) {
        Some(at) => Err(Fault::new(FaultKind::Limit(Limit::Nesting), frame.span_of(&json[at..=at]))),
        None => Ok(()),
    }
}

struct FieldsIn<'a>(Frame<'a>);

impl<'a> Visitor<'a> for FieldsIn<'a> {
    type Value = Fields<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Fields<'a>, A::Error> {
        let mut fields = Fields::with_capacity(14);
        while let Some((key, value)) = map.next_entry()? {
            fields.push((Value::part(self.0, key).unescaped(), Value::part(self.0, value)));
        }
        Ok(fields)
    }
}

/// Calls a function with each item of a list, while it returns true.
struct ItemsWhile<F>(F);

impl<'a, F: FnMut(&'a RawValue) -> bool> Visitor<'a> for ItemsWhile<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<(), A::Error> {
        while items.next_element()?.is_some_and(&mut self.0) {}
        Ok(())
    }
}
