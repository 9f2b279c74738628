//! From JSON text to trees, through serde_json.
//!
//! The tree of jsonc-parser has spans too, but it is all or nothing: after a syntax error there are no levels, and a
//! list cannot be cut short, so a board of three million rows takes eight times the memory.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::tree::{LEVEL_DEPTH, Node, Parent, Value, max_items, too_deep};
use crate::format::json_syntax::{self, Cause};
use crate::level::Fault;
use crate::limits::NESTING;
use crate::source::Span;

/// The head of a pack and the places of its levels, as far as the syntax holds.
pub(super) struct Index {
    pub(super) header: Result<Node, Fault>,
    pub(super) levels: Vec<Span>,
    pub(super) stop: Option<Fault>,
}

pub(super) fn index(text: &str) -> Index {
    let body = text.trim_ascii();
    if !body.starts_with('{') {
        let root = serde_json::from_str::<&RawValue>(text).map_err(|error| fault(text, text, &error));
        let header = root.and_then(|root| node(text, root.get(), 0, Parent::Table));
        return Index { stop: header.as_ref().err().cloned(), header, levels: Vec::new() };
    }
    let mut root = Root { text, entries: Vec::new(), levels: Vec::new() };
    let mut parser = serde_json::Deserializer::from_str(text);
    let outcome = parser.deserialize_map(&mut root).and_then(|()| parser.end());
    let header = root.table().map(|value| Node { span: Span::within(text, body), value });
    Index { header, levels: root.levels, stop: outcome.err().map(|error| fault(text, text, &error)) }
}

pub(super) fn level(text: &str, span: Span) -> Result<Node, Fault> {
    node(text, &text[span.range()], LEVEL_DEPTH, Parent::List)
}

/// `error` is from parsing `part`, a slice of `text`.
fn fault(text: &str, part: &str, error: &serde_json::Error) -> Fault {
    let at = text.floor_char_boundary(Span::within(text, part).start() + json_syntax::offset(part.as_bytes(), error));
    let words = match json_syntax::cause(part.as_bytes(), error) {
        Cause::Unclosed(what) => format!("the file ends inside {what}"),
        Cause::Invalid(what) => what.to_owned(),
    };
    let help = if text.trim_start().starts_with('{') {
        "mend the JSON here"
    } else {
        "a pack in JSON begins with `{`; a title or note belongs in its `title` or `notes`"
    };
    Fault::malformed(format!("the JSON is broken: {words}"), help, Span::new(at, at))
}

/// The tree of `raw`, a slice of `text` that is one value.
fn node(text: &str, raw: &str, depth: usize, parent: Parent) -> Result<Node, Fault> {
    let span = Span::within(text, raw);
    let broken = |error| fault(text, raw, &error);
    let value = match raw.as_bytes().first() {
        Some(b'[' | b'{') if depth == NESTING => return Err(too_deep(span.part(0..1))),
        Some(b'[') => {
            let items = kept_items(raw, max_items(parent)).map_err(broken)?;
            Value::List(
                items.into_iter().map(|item| node(text, item, depth + 1, Parent::List)).collect::<Result<_, _>>()?,
            )
        }
        Some(b'{') => {
            let entries = serde_json::Deserializer::from_str(raw).deserialize_map(Entries::new()).map_err(broken)?;
            let child = |raw: &RawValue| node(text, raw.get(), depth + 1, Parent::Table);
            let entries = entries.into_iter().map(|(key, value)| Ok((child(key)?, child(value)?)));
            Value::Table(entries.collect::<Result<_, _>>()?)
        }
        Some(b'"') => Value::Text(serde_json::from_str(raw).map_err(broken)?),
        Some(b'n') => Value::Null,
        Some(b't' | b'f') => Value::Other("boolean"),
        _ => raw.parse().map_or(Value::Other("number"), Value::Number),
    };
    Ok(Node { span, value })
}

/// The items of `list`, until there are `most` that are no tables.
fn kept_items(list: &str, most: usize) -> Result<Vec<&str>, serde_json::Error> {
    let mut items = Vec::new();
    let mut room = most;
    let keep = |item| {
        if room > 0 {
            items.push(item);
            room -= usize::from(!str::starts_with(item, '{'));
        }
    };
    EachItem(keep).deserialize(&mut serde_json::Deserializer::from_str(list))?;
    Ok(items)
}

/// The keys and values of an object in the order they are written, with any repeats.
pub(crate) struct Entries<K, V>(PhantomData<(K, V)>);

impl<K, V> Entries<K, V> {
    pub(crate) fn new() -> Self {
        Self(PhantomData)
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for Entries<K, V> {
    type Value = Vec<(K, V)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

/// Calls a function with the text of each item of a list.
struct EachItem<F>(F);

impl<'de, F: FnMut(&'de str)> Visitor<'de> for EachItem<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element::<&RawValue>()? {
            self.0(item.get());
        }
        Ok(())
    }
}

impl<'de, F: FnMut(&'de str)> DeserializeSeed<'de> for EachItem<F> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_seq(self)
    }
}

/// Takes in the pack's object, and still has what came before a syntax fault.
struct Root<'a> {
    text: &'a str,
    /// Keys and values as they are written. The list of levels has no value here.
    entries: Vec<(&'a str, Option<&'a str>)>,
    levels: Vec<Span>,
}

impl Root<'_> {
    fn begins_levels(&self, key: &str) -> bool {
        let rest = self.text[Span::within(self.text, key).end()..].trim_ascii_start();
        rest.strip_prefix(':').is_some_and(|value| value.trim_ascii_start().starts_with('['))
            && serde_json::from_str::<String>(key).is_ok_and(|name| name == "levels")
    }

    fn table(&self) -> Result<Value, Fault> {
        let mut entries = Vec::new();
        for &(key, value) in &self.entries {
            let key = node(self.text, key, 1, Parent::Table)?;
            let value = match value {
                Some(value) => node(self.text, value, 1, Parent::Table)?,
                None => Node { span: key.span, value: Value::List(Vec::new()) },
            };
            entries.push((key, value));
        }
        Ok(Value::Table(entries))
    }
}

impl<'de> Visitor<'de> for &mut Root<'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<&RawValue>()? {
            if self.begins_levels(key.get()) {
                self.entries.push((key.get(), None));
                map.next_value_seed(EachItem(|level| self.levels.push(Span::within(self.text, level))))?;
            } else {
                self.entries.push((key.get(), Some(map.next_value::<&RawValue>()?.get())));
            }
        }
        Ok(())
    }
}
