//! Finding the records of a JSON document: in lists, under names, or both, wherever a game keeps them.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::board::{BoardReader, Likeness};
use super::export::is_export;
use super::fields::{self, SEARCH_DEPTH, joined};
use super::places::JsonPlaces;
use super::survey::holds_board;
use super::value::{Fields, Value, broken, is_list_or_object};
use crate::level::Fault;
use crate::limits::NESTING;
use crate::source::Span;

/// Further syntax faults are passed over without a finding of their own.
const MAX_FAULTS: usize = 100;

pub(super) struct RecordFinder<'a> {
    boards: BoardReader<'a>,
    field: Option<&'a str>,
    pub(super) places: JsonPlaces,
    /// All that is in no record, by its path.
    pub(super) rest: Fields<'a>,
    pub(super) faults: Vec<Fault>,
}

impl<'a> RecordFinder<'a> {
    pub(super) fn new(boards: BoardReader<'a>, field: Option<&'a str>) -> Self {
        Self { boards, field, places: JsonPlaces::default(), rest: Fields::new(), faults: Vec::new() }
    }

    /// Takes the records of `json`, a slice of the file. If it is broken, they are those that are whole.
    pub(super) fn take(&mut self, json: &'a str) {
        match Value::parse(self.boards.text, json) {
            Ok(root) => self.visit(root, "", None, SEARCH_DEPTH),
            Err(fault) => {
                self.faults.push(fault);
                self.salvage(json);
            }
        }
    }

    fn salvage(&mut self, json: &'a str) {
        let text = self.boards.text;
        let mut last_fault = self.faults.last().map_or(0, |fault| fault.span.start());
        let mut failures = 0;
        let mut rest = json;
        while let Some(start) = rest.find('{') {
            let object = &rest[start..];
            rest = &object[1..];
            if !rest.trim_start().starts_with('"') {
                continue;
            }
            let parsed = match serde_json::Deserializer::from_str(object).into_iter::<&RawValue>().next() {
                Some(Ok(whole)) => {
                    rest = &object[whole.get().len()..];
                    Value::parse(text, whole.get())
                }
                Some(Err(error)) => Err(broken(text, object, &error)),
                None => return,
            };
            match parsed {
                Ok(value) => self.visit(value, "", None, SEARCH_DEPTH),
                Err(fault) if fault.span.start() > last_fault && self.faults.len() < MAX_FAULTS => {
                    last_fault = fault.span.start();
                    failures = 0;
                    self.faults.push(fault);
                }
                // Each object around a fault fails at the same place, and is parsed up to it.
                Err(_) if failures < NESTING => failures += 1,
                Err(_) => return,
            }
        }
    }

    fn add(&mut self, record: Value<'_>, key: Option<&str>) {
        self.places.keys.extend(key.map(|key| (self.places.spans.len(), key.to_owned())));
        self.places.spans.push(record.extent());
    }

    /// Whether `value` is a record whatever stands around it.
    fn is_surely_record(&self, value: Value<'_>) -> bool {
        match self.field {
            Some(field) => fields::find(&value.fields(), field).is_some(),
            None if value.is_object() => is_export(value.fields().iter().map(|(key, _)| &**key)),
            None => self.boards.likeness(value) > Likeness::None,
        }
    }

    fn holds(&self, value: Value<'_>, depth: usize) -> bool {
        holds_board(value, depth, &|value| self.is_surely_record(value))
    }

    fn holders<'v>(&self, fields: &Fields<'v>, depth: usize) -> Fields<'v> {
        fields.iter().filter(|(_, value)| self.holds(*value, depth)).cloned().collect()
    }

    /// Whether `value` is one record, and neither records by name nor what is wrapped around some.
    fn is_record(&self, value: Value<'_>, depth: usize) -> bool {
        if self.is_surely_record(value) {
            return true;
        }
        let Some(depth) = depth.checked_sub(1).filter(|_| self.field.is_none()) else { return false };
        let fields = value.fields();
        let holders = self.holders(&fields, depth);
        !holders.is_empty()
            && !is_by_name(&holders, fields.len())
            && holders.iter().all(|(_, holder)| self.is_record(*holder, depth))
    }

    /// The items of a list are alike, so one with several boards is a record too.
    fn is_listed_record(&self, item: Value<'_>, depth: usize) -> bool {
        self.is_surely_record(item)
            || self.field.is_none() && item.fields().iter().any(|(_, value)| self.is_record(*value, depth))
    }

    fn visit(&mut self, value: Value<'a>, path: &str, key: Option<&str>, depth: usize) {
        if self.is_record(value, depth) {
            self.add(value, key);
        } else if depth == 0 || !self.holds(value, depth) {
            self.rest.push((if path.is_empty() { "data" } else { path }.to_owned().into(), value));
        } else if value.is_list() {
            self.visit_list(value, path, depth - 1);
        } else {
            self.visit_object(value, path, depth - 1);
        }
    }

    fn visit_list(&mut self, list: Value<'a>, path: &str, depth: usize) {
        let has_records = list.any_item(|item| self.is_listed_record(item, depth));
        let mut index = 0;
        list.any_item(|item| {
            // Whatever could be a record is one, so that a missing or broken board is reported.
            let may_be_record = || item.is_object() || item.is_list() || item.text().contains('\n');
            if has_records && may_be_record() {
                self.add(item, None);
            } else {
                self.visit(item, &joined(path, &index.to_string()), None, depth);
            }
            index += 1;
            false
        });
    }

    fn visit_object(&mut self, object: Value<'a>, path: &str, depth: usize) {
        let fields = object.fields();
        let holders = self.holders(&fields, depth);
        let model = holders.first().map(|&(_, first)| first);
        let model = model.filter(|&first| is_by_name(&holders, fields.len()) && self.is_record(first, depth));
        let model_keys = model.map(keys).unwrap_or_default();
        let are_numbered = holders.iter().all(|(key, _)| is_numbered(key));
        for (key, value) in fields {
            let is_like = |model: Value<'_>| {
                let is_same_form = value.is_object() == model.is_object() && value.is_list() == model.is_list();
                let is_sibling = || value.is_object() && (!path.is_empty() || keys(value) == model_keys);
                is_same_form && if are_numbered { is_numbered(&key) } else { is_sibling() }
            };
            if model.is_some_and(is_like) && !self.holds(value, depth) {
                self.add(value, Some(&key));
            } else {
                self.visit(value, &joined(path, &key), Some(&key), depth);
            }
        }
    }
}

/// Whether an object of `size` fields, of which these hold boards, has a level under each name.
fn is_by_name(holders: &Fields<'_>, size: usize) -> bool {
    let is_all = holders.len() == size;
    if holders.iter().all(|(_, value)| value.is_object()) {
        return is_all || holders.len() > 1;
    }
    let are_boards = holders.iter().all(|(key, value)| !value.is_object() && key != "room_fixed");
    are_boards && holders.len() > 1 && (is_all || holders.iter().all(|(key, _)| is_numbered(key)))
}

fn is_numbered(key: &str) -> bool {
    key.contains(|found: char| found.is_ascii_digit())
}

fn keys(object: Value<'_>) -> Vec<Cow<'_, str>> {
    object.fields().into_iter().map(|(key, _)| key).collect()
}

/// The place of each line of `body` that is not blank.
pub(super) fn lines(text: &str, body: &str) -> JsonPlaces {
    let lines = crate::source::lines(body).map(|line| line.trim_start_matches('\u{FEFF}').trim_ascii());
    let spans = lines.filter(|line| !line.is_empty()).map(|line| Span::within(text, line)).collect();
    JsonPlaces { spans, ..JsonPlaces::default() }
}

/// Whether `body` has a value on each line. `is_named_so`: its extension says that it does.
pub(super) fn is_lines(text: &str, body: &str, is_named_so: bool) -> bool {
    if is_list_or_object(body) {
        return is_named_so && body.starts_with('{') && !body.contains(['\n', '\r']);
    }
    let is_object = |line: &str| line.starts_with('{') && Value::parse(text, line.trim_end()).is_ok();
    is_named_so || body.starts_with('{') && crate::source::lines(body).take(2).any(is_object)
}
