//! Filling the config from parsed TOML. The toml crate could, but its errors are only text.

use serde::de::value::{MapAccessDeserializer, SeqDeserializer};
use serde::de::{DeserializeSeed, Deserializer, Error, IntoDeserializer, MapAccess, Unexpected, Visitor};
use serde_spanned::de::{SpannedDeserializer, is_spanned};
use toml::Spanned;
use toml::de::{DeInteger, DeTable, DeValue};

use crate::format::mismatch::Mismatch;
use crate::source::Span;

/// A TOML key or value whose errors are a [`Mismatch`].
pub(super) struct Value<'de> {
    span: Span,
    value: DeValue<'de>,
}

impl<'de> Value<'de> {
    pub(super) fn new<T>(spanned: Spanned<T>, to_value: fn(T) -> DeValue<'de>) -> Self {
        let range = spanned.span();
        Self { span: Span::new(range.start, range.end), value: to_value(spanned.into_inner()) }
    }

    fn fill<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Mismatch> {
        let span = self.span;
        seed.deserialize(self).map_err(|error| error.within(span))
    }

    /// The error for this value where `expected` belongs, which serde would call by the name of a Rust type.
    fn refused(&self, expected: &str) -> Mismatch {
        let found = match &self.value {
            DeValue::String(text) => Unexpected::Str(text),
            DeValue::Integer(number) => integer(number).map_or(Unexpected::Other("integer"), Unexpected::Signed),
            DeValue::Float(number) => number.as_str().parse().map_or(Unexpected::Other("float"), Unexpected::Float),
            DeValue::Boolean(truth) => Unexpected::Bool(*truth),
            DeValue::Datetime(_) => Unexpected::Other("date"),
            DeValue::Array(_) => Unexpected::Seq,
            DeValue::Table(_) => Unexpected::Map,
        };
        Mismatch::invalid_type(found, &expected).within(self.span)
    }
}

fn integer(number: &DeInteger<'_>) -> Option<i64> {
    i64::from_str_radix(number.as_str(), number.radix()).ok()
}

/// The entries of a table. It places the errors that a key or value gives after it has been read, such as a rule's
/// unknown name.
struct Entries<'de> {
    rest: <DeTable<'de> as IntoIterator>::IntoIter,
    value: Option<Value<'de>>,
}

impl<'de> MapAccess<'de> for Entries<'de> {
    type Error = Mismatch;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mismatch> {
        let Some((key, value)) = self.rest.next() else { return Ok(None) };
        self.value = Some(Value::new(value, |value| value));
        Value::new(key, DeValue::String).fill(seed).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Mismatch> {
        self.value.take().ok_or_else(|| Mismatch::custom("a value has no key"))?.fill(seed)
    }
}

impl<'de> IntoDeserializer<'de, Mismatch> for Value<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Value<'de> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        let result = match self.value {
            DeValue::String(text) => visitor.visit_str(&text),
            DeValue::Integer(number) => match integer(&number) {
                Some(number) => visitor.visit_i64(number),
                None => Err(Mismatch::custom("the number is too large")),
            },
            DeValue::Float(number) => {
                number.as_str().parse().map_err(Mismatch::custom).and_then(|number| visitor.visit_f64(number))
            }
            DeValue::Boolean(truth) => visitor.visit_bool(truth),
            DeValue::Datetime(_) => Err(Mismatch::invalid_type(Unexpected::Other("date"), &visitor)),
            DeValue::Array(items) => {
                let items = items.into_iter().map(|item| Self::new(item, |value| value));
                visitor.visit_seq(SeqDeserializer::new(items))
            }
            DeValue::Table(table) => visitor.visit_map(Entries { rest: table.into_iter(), value: None }),
        };
        result.map_err(|error| error.within(self.span))
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        const EXPECTED: &str = "a whole number from 0 up";
        let DeValue::Integer(number) = &self.value else { return Err(self.refused(EXPECTED)) };
        match integer(number).filter(|&number| number < 0) {
            Some(number) => Err(Mismatch::invalid_value(Unexpected::Signed(number), &EXPECTED).within(self.span)),
            None => match u64::from_str_radix(number.as_str(), number.radix()) {
                Ok(number) => visitor.visit_u64(number),
                Err(_) => self.deserialize_any(visitor),
            },
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        let is_number = self.value.is_integer() || self.value.is_float();
        if is_number { self.deserialize_any(visitor) } else { Err(self.refused("a number")) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.value.is_array() { self.deserialize_any(visitor) } else { Err(self.refused("a list")) }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.value.is_table() { self.deserialize_any(visitor) } else { Err(self.refused("a table")) }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_some(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        let range = self.span.range();
        if is_spanned(name) {
            visitor.visit_map(SpannedDeserializer::new(self, range))
        } else {
            self.deserialize_any(visitor)
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Mismatch> {
        let result = match self.value {
            DeValue::String(text) => visitor.visit_enum(text.into_deserializer()),
            DeValue::Table(table) if table.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(Entries { rest: table.into_iter(), value: None }))
            }
            _ => Err(self.refused("a string")),
        };
        result.map_err(|error| error.within(self.span))
    }

    /// `{ off = {} }` is another way to write `"off"`.
    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match &self.value {
            DeValue::Table(table) if table.is_empty() => visitor.visit_unit(),
            DeValue::Array(items) if items.is_empty() => visitor.visit_unit(),
            _ => Err(self.refused("an empty table")),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 f32 char str string bytes byte_buf unit_struct newtype_struct tuple
        tuple_struct identifier ignored_any
    }
}
