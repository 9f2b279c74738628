//! Ratings, as a table for each file or as JSON.

use super::file_tables::{FileTables, name_cell, number_cell};
use crate::format::Document;
use crate::rate::Measures;
use crate::report::json_list::{JsonList, ListFormat};
use crate::report::records::Failure;
use crate::report::records::rate::{RateRecord, RateReport};
use crate::report::terminal::Align::{self, Left, Right};
use crate::report::terminal::Palette;

const COLUMNS: [(&str, Align); 11] = [
    ("level", Right),
    ("title", Left),
    ("difficulty", Right),
    ("forward", Right),
    ("backward", Right),
    ("moves", Right),
    ("pushes", Right),
    ("detour", Right),
    ("box changes", Right),
    ("work", Right),
    ("not solved", Left),
];

pub(crate) struct RateWriter {
    json: Option<JsonList>,
    tables: FileTables<{ COLUMNS.len() }>,
}

impl RateWriter {
    pub(crate) fn new(format: ListFormat, palette: Palette) -> Self {
        Self { json: JsonList::for_format::<RateReport<'_>>(format), tables: FileTables::new(COLUMNS, palette) }
    }

    pub(crate) fn level(&mut self, out: &mut String, record: RateRecord) {
        if let Some(json) = &mut self.json {
            return json.item(out, &record);
        }
        let measure = |of: fn(Measures) -> u64| number_cell(record.measures.map(of));
        self.tables.rows.push([
            record.level.to_string(),
            name_cell(record.title.as_deref()),
            number_cell(record.difficulty.map(|difficulty| format!("{difficulty:.1}"))),
            measure(|measures| measures.forward_positions),
            measure(|measures| measures.backward_positions),
            measure(|measures| measures.moves as u64),
            measure(|measures| measures.pushes as u64),
            measure(|measures| measures.detour as u64),
            measure(|measures| measures.box_changes as u64),
            measure(|measures| measures.work),
            record.message.unwrap_or_default(),
        ]);
    }

    pub(crate) fn file_done(&mut self, out: &mut String, document: &Document) {
        self.tables.file_done(out, document);
    }

    pub(crate) fn finish(self, out: &mut String, failures: &[Failure]) {
        if let Some(json) = &self.json {
            json.finish(out, &RateReport::without_items(failures));
        }
    }
}
