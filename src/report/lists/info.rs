//! Levels, as a table for each file or as JSON.

use crate::format::Document;
use crate::report::json_list::{JsonList, ListFormat};
use crate::report::records::Failure;
use crate::report::records::info::{InfoReport, LevelRecord};
use crate::report::terminal::{Align, Palette, Tone, clean, table};
use crate::wording::{counted, shortened};

pub(crate) struct InfoWriter {
    json: Option<JsonList>,
    palette: Palette,
    rows: Vec<[String; 9]>,
    files: usize,
}

impl InfoWriter {
    pub(crate) fn new(format: ListFormat, palette: Palette) -> Self {
        let json = JsonList::for_format::<InfoReport<'_>>(format);
        Self { json, palette, rows: Vec::new(), files: 0 }
    }

    pub(crate) fn level(&mut self, out: &mut String, record: LevelRecord) {
        if let Some(json) = &mut self.json {
            return json.item(out, &record);
        }
        let text = |text: Option<String>| text.map_or(String::new(), |text| clean(&shortened(&text, 40)).into_owned());
        self.rows.push([
            record.level.to_string(),
            text(record.title),
            text(record.author),
            format!("{}×{}", record.width, record.height),
            record.boxes.to_string(),
            record.goals.to_string(),
            record.solution_count.to_string(),
            record.id,
            record.unplayable.unwrap_or_default(),
        ]);
    }

    pub(crate) fn file_done(&mut self, out: &mut String, document: &Document) {
        use Align::{Left, Right};
        if self.rows.is_empty() {
            return;
        }
        let title = document
            .metadata()
            .title()
            .map_or(String::new(), |title| format!(" \"{}\",", clean(&shortened(title, 60))));
        let separator = if self.files > 0 { "\n" } else { "" };
        *out += &format!(
            "{separator}{}:{title} {}\n",
            self.palette.paint(Tone::Hint, clean(document.name())),
            counted(document.len(), "level")
        );
        let columns = [
            ("level", Right),
            ("title", Left),
            ("author", Left),
            ("size", Right),
            ("boxes", Right),
            ("goals", Right),
            ("solutions", Right),
            ("id", Left),
            ("unplayable", Left),
        ];
        *out += &table(columns, &std::mem::take(&mut self.rows), self.palette);
        self.files += 1;
    }

    pub(crate) fn finish(self, out: &mut String, failures: &[Failure]) {
        if let Some(json) = &self.json {
            json.finish(out, &InfoReport::without_items(failures));
        }
    }
}
