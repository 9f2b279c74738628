//! A part of a JSON or TOML document with the place of every value, from which serde fills the model.

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, Error, IntoDeserializer, Unexpected, Visitor};

use crate::format::mismatch::Mismatch;
use crate::level::{Fault, FaultKind};
use crate::limits::{Limit, WRITTEN_ROWS};
use crate::source::Span;

/// How deep a level lies: in a list, in the pack's table.
pub(super) const LEVEL_DEPTH: usize = 2;

/// What a value stands in. The root counts as standing in a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parent {
    List,
    Table,
}

/// How many items other than tables a list keeps. That is enough to show that it has too many rows,
/// or that it does not fit the model, which has no list in a list.
pub(super) fn max_items(parent: Parent) -> usize {
    if parent == Parent::List { 1 } else { WRITTEN_ROWS + 1 }
}

pub(super) fn too_deep(span: Span) -> Fault {
    Fault::new(FaultKind::Limit(Limit::Nesting), span)
}

#[derive(Debug)]
pub(super) struct Node {
    pub(super) span: Span,
    pub(super) value: Value,
}

#[derive(Debug)]
pub(super) enum Value {
    Null,
    Number(u64),
    Text(String),
    List(Vec<Node>),
    /// Keys and values, in file order.
    Table(Vec<(Node, Node)>),
    /// A kind of value that the model has no use for.
    Other(&'static str),
}

impl Node {
    pub(super) fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub(super) fn entries(&self) -> &[(Self, Self)] {
        if let Value::Table(entries) = &self.value { entries } else { &[] }
    }

    pub(super) fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    pub(super) fn get(&self, wanted: &str) -> Option<&Self> {
        self.entries().iter().find(|(key, _)| key.text() == Some(wanted)).map(|(_, value)| value)
    }

    pub(super) fn items_of(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], Self::items)
    }

    /// The span with all that belongs to it. That of a TOML table is only its header.
    pub(super) fn extent(&self) -> Span {
        let children = self.entries().iter().map(|(_, value)| value).chain(self.items());
        children.map(Self::extent).fold(self.span, Span::to)
    }

    /// The error for this value where `expected` belongs, which serde would call a sequence or a map.
    fn wrong_type(&self, expected: &str) -> Mismatch {
        let found = match &self.value {
            Value::Null => Unexpected::Unit,
            Value::Number(number) => Unexpected::Unsigned(*number),
            Value::Text(text) => Unexpected::Str(text),
            Value::List(_) => Unexpected::Seq,
            Value::Table(_) => Unexpected::Map,
            Value::Other(kind) => Unexpected::Other(kind),
        };
        Mismatch::invalid_type(found, &expected).within(self.span)
    }
}

impl<'de> IntoDeserializer<'de, Mismatch> for &'de Node {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for &'de Node {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        let result = match &self.value {
            Value::Null => visitor.visit_unit(),
            Value::Number(number) => visitor.visit_u64(*number),
            Value::Text(text) => visitor.visit_borrowed_str(text),
            Value::List(items) => SeqDeserializer::new(items.iter()).deserialize_any(visitor),
            Value::Table(entries) => {
                MapDeserializer::new(entries.iter().map(|(key, value)| (key, value))).deserialize_any(visitor)
            }
            Value::Other(kind) => Err(Mismatch::invalid_type(Unexpected::Other(kind), &visitor)),
        };
        result.map_err(|error: Mismatch| error.within(self.span))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if matches!(self.value, Value::List(_)) {
            self.deserialize_any(visitor)
        } else {
            Err(self.wrong_type("a list"))
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if matches!(self.value, Value::Table(_)) {
            self.deserialize_any(visitor)
        } else {
            Err(self.wrong_type("a table"))
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if matches!(self.value, Value::Null) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    /// serde would also fill a struct from a list, field by field.
    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Mismatch> {
        if matches!(self.value, Value::List(_)) {
            return Err(Mismatch::invalid_type(Unexpected::Other("list"), &visitor).within(self.span));
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct newtype_struct
        tuple tuple_struct enum identifier
    }
}
