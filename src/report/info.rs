//! The report of `info`.

use serde::Serialize;

use super::json_list::Version;
use super::table::{Align, table};
use super::{Failure, JsonList, ListFormat, Palette, Tone, clean};
use crate::board::{Board, Tile};
use crate::format::Document;
use crate::level::Level;
use crate::wording::{counted, shortened};

/// The output of `sokotool info --output-format json`.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct InfoReport<'a> {
    version: Version,
    levels: &'a [LevelRecord],
    failures: &'a [Failure],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct LevelRecord {
    path: String,
    /// The level's position in its file, from 1.
    level: usize,
    title: Option<String>,
    /// The level's own author, or else the pack's.
    author: Option<String>,
    /// The 64-bit FNV-1a hash of `rows` in UTF-8, each followed by a line feed, as 16 hex digits.
    id: String,
    width: usize,
    height: usize,
    boxes: usize,
    goals: usize,
    /// Stored move lists that claim to win. They are not replayed here.
    solution_count: usize,
    /// XSB, with spaces for floor, and without the common indent or trailing floor.
    rows: Vec<String>,
    /// Why the level cannot be played, if it cannot.
    unplayable: Option<String>,
}

impl LevelRecord {
    pub(crate) fn of(document: &Document, level: &Level) -> Self {
        let (board, rows) = (level.board(), level.rows());
        Self {
            path: document.name().to_owned(),
            level: level.number(),
            title: level.title().map(str::to_owned),
            author: level.author().map(str::to_owned),
            id: Board::id_of(&rows),
            width: board.width(),
            height: board.height(),
            boxes: board.count(Tile::has_box),
            goals: board.count(Tile::has_goal),
            solution_count: level.solutions().count(),
            rows,
            unplayable: level.puzzle().err().map(|why| why.to_string()),
        }
    }
}

pub(crate) struct InfoWriter {
    json: Option<JsonList>,
    palette: Palette,
    rows: Vec<[String; 9]>,
    files: usize,
}

impl InfoWriter {
    pub(crate) fn new(format: ListFormat, palette: Palette) -> Self {
        let json =
            (format != ListFormat::Full).then(|| JsonList::new::<InfoReport<'_>>(format == ListFormat::JsonLines));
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
        let gap = if self.files > 0 { "\n" } else { "" };
        *out += &format!(
            "{gap}{}:{title} {}\n",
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
        self.json.inspect(|json| json.finish(out, &InfoReport { failures, ..InfoReport::default() }));
    }
}
