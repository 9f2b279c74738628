//! Levels, as a table for each file or as JSON.

use super::file_tables::{FileTables, name_cell, number_cell};
use crate::format::Document;
use crate::report::json_list::{JsonList, ListFormat};
use crate::report::records::Failure;
use crate::report::records::info::{InfoReport, LevelRecord};
use crate::report::terminal::Align::{self, Left, Right};
use crate::report::terminal::Palette;

const COLUMNS: [(&str, Align); 11] = [
    ("level", Right),
    ("title", Left),
    ("author", Left),
    ("size", Right),
    ("boxes", Right),
    ("goals", Right),
    ("solutions", Right),
    ("moves", Right),
    ("pushes", Right),
    ("id", Left),
    ("unplayable", Left),
];

pub(crate) struct InfoWriter {
    json: Option<JsonList>,
    tables: FileTables<{ COLUMNS.len() }>,
}

impl InfoWriter {
    pub(crate) fn new(format: ListFormat, palette: Palette) -> Self {
        Self { json: JsonList::for_format::<InfoReport<'_>>(format), tables: FileTables::new(COLUMNS, palette) }
    }

    pub(crate) fn level(&mut self, out: &mut String, record: LevelRecord) {
        if let Some(json) = &mut self.json {
            return json.item(out, &record);
        }
        self.tables.rows.push([
            record.level.to_string(),
            name_cell(record.title.as_deref()),
            name_cell(record.author.as_deref()),
            format!("{}×{}", record.width, record.height),
            record.boxes.to_string(),
            record.goals.to_string(),
            record.solution_count.to_string(),
            number_cell(record.best_moves),
            number_cell(record.best_pushes),
            record.id,
            record.unplayable.unwrap_or_default(),
        ]);
    }

    pub(crate) fn file_done(&mut self, out: &mut String, document: &Document) {
        self.tables.file_done(out, document);
    }

    pub(crate) fn finish(self, out: &mut String, failures: &[Failure]) {
        if let Some(json) = &self.json {
            json.finish(out, &InfoReport::without_items(failures));
        }
    }
}
