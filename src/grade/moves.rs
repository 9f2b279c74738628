//! The moves of an answer as JSON gives them: one string, or a list of strings or numbers.

use std::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Number;

use super::notation::Notation;

/// The default is an empty list.
#[derive(Default)]
pub(crate) struct Moves {
    /// In a list, each item is followed by a comma.
    text: String,
    is_string: bool,
    has_number: bool,
}

impl Moves {
    /// Adds an item to a list.
    pub(crate) fn push(&mut self, item: &str) {
        self.has_number |= item.trim().parse::<i64>().is_ok();
        self.text += item;
        self.text.push(',');
    }

    /// `None` for a list with numbers under a notation that has none. LURD would take them for counts.
    pub(crate) fn into_text(self, notation: Notation) -> Option<String> {
        if !self.is_string && notation.is_numeric() {
            // The brackets keep `[12]` from being read as two actions.
            return Some(format!("[{}]", self.text));
        }
        (!self.has_number).then_some(self.text)
    }
}

impl<'de> Deserialize<'de> for Moves {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(MovesVisitor)
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "an item of `moves` must be a string or a number")]
enum MovesItem {
    Text(String),
    Number(Number),
}

/// Joins the items of a list as they come, so that a long list takes no more memory than its text.
struct MovesVisitor;

impl<'de> Visitor<'de> for MovesVisitor {
    type Value = Moves;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("`moves` as a string or a list")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Moves, E> {
        Ok(Moves { text: text.to_owned(), is_string: true, has_number: false })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Moves, A::Error> {
        let mut moves = Moves::default();
        while let Some(item) = list.next_element()? {
            match item {
                MovesItem::Text(text) => moves.push(&text),
                MovesItem::Number(number) => moves.push(&number.to_string()),
            }
        }
        Ok(moves)
    }
}
