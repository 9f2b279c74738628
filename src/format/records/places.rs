//! Where the records of a file are.

use std::collections::BTreeMap;

use super::columns::Columns;
use super::csv::Table;
use super::value::{Fields, Value};
use crate::level::Fault;
use crate::source::Span;

pub(super) enum Record<'a> {
    Fields(Fields<'a>),
    /// A board with nothing beside it.
    Bare(Value<'a>),
}

#[derive(Debug, Default)]
pub(super) struct JsonPlaces {
    pub(super) spans: Vec<Span>,
    /// The key that a record stands under, by the record's index.
    pub(super) keys: BTreeMap<usize, String>,
}

#[derive(Debug)]
pub(super) enum Places {
    Json(JsonPlaces),
    Columns(Columns),
    Csv(Table),
}

impl Places {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Json(places) => places.spans.len(),
            Self::Columns(columns) => columns.len(),
            Self::Csv(table) => table.len(),
        }
    }

    pub(super) fn span(&self, index: usize) -> Span {
        match self {
            Self::Json(places) => places.spans[index],
            Self::Columns(columns) => columns.span(index),
            Self::Csv(table) => table.span(index),
        }
    }

    pub(super) fn key(&self, index: usize) -> Option<&str> {
        match self {
            Self::Json(places) => places.keys.get(&index).map(String::as_str),
            Self::Columns(_) | Self::Csv(_) => None,
        }
    }

    /// Parses the record at `index`, and calls `take` with it.
    pub(super) fn with_record<T>(
        &self,
        text: &str,
        index: usize,
        take: impl FnOnce(Record<'_>) -> T,
    ) -> Result<T, Fault> {
        match self {
            Self::Json(places) => match &text[places.spans[index].range()] {
                json if json.starts_with('{') => Ok(take(Record::Fields(Value::parse_fields(text, json)?))),
                json => Ok(take(Record::Bare(Value::parse(text, json)?))),
            },
            Self::Columns(columns) => Ok(take(Record::Fields(columns.fields(text, index)))),
            Self::Csv(table) => table.with_fields(text, index, |fields| take(Record::Fields(fields))),
        }
    }
}
