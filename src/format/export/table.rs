//! Records as CSV, in which text stays text for a spreadsheet.

use std::io::Read;

use csv::StringRecord;

use super::record::{ExportedLevel, filled};
use crate::level::{Losses, Lost};

const COLUMNS: &str = "source,level,id,title,author,width,height,rows,player,boxes,goals,solutions,properties,notes";

/// Makes a spreadsheet take a cell as text.
const GUARD: char = '\'';
/// What begins a formula, and the guard itself, so that a reader can always take one guard off.
const GUARDED: [char; 7] = ['=', '+', '-', '@', '\t', '\r', GUARD];
/// A file with these is taken as binary, or as ending there. CSV has no escape for them.
const UNWRITABLE: [char; 2] = ['\0', '\u{1A}'];

pub(super) fn header(has_grid: bool) -> Vec<u8> {
    format!("{COLUMNS}{}\n", if has_grid { ",grid" } else { "" }).into_bytes()
}

/// Reduces `record` to what a table can hold.
pub(super) fn reduce(record: &mut ExportedLevel, losses: &mut Losses) {
    for field in [&mut record.title, &mut record.author, &mut record.notes] {
        if let Some(text) = field.take_if(|text| text.contains(UNWRITABLE)) {
            *field = filled(&text.replace(UNWRITABLE, ""));
            losses.add(Lost::ControlCharacters);
        }
    }
}

/// The rows that follow `header`, or the number of a level that does not read back.
pub(super) fn write(records: &[ExportedLevel], header: &[u8]) -> Result<Vec<u8>, usize> {
    let Some(last) = records.last() else { return Ok(Vec::new()) };
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in records {
        let cells = to_cells(record).map_err(|_| record.level)?;
        writer.write_record(cells).map_err(|_| record.level)?;
    }
    let bytes = writer.into_inner().map_err(|_| last.level)?;
    let mut rows = csv::Reader::from_reader(header.chain(&bytes[..])).into_records();
    for record in records {
        let read = rows.next().and_then(|row| from_cells(&row.ok()?));
        if read.as_ref() != Some(record) {
            return Err(record.level);
        }
    }
    Ok(bytes)
}

fn to_cells(record: &ExportedLevel) -> serde_json::Result<Vec<String>> {
    let optional = |text: &Option<String>| guarded(text.as_deref().unwrap_or_default());
    let mut cells = vec![
        optional(&record.source),
        record.level.to_string(),
        record.id.clone(),
        optional(&record.title),
        optional(&record.author),
        record.width.to_string(),
        record.height.to_string(),
        guarded(&record.rows.join("\n")),
        serde_json::to_string(&record.player)?,
        serde_json::to_string(&record.boxes)?,
        serde_json::to_string(&record.goals)?,
        serde_json::to_string(&record.solutions)?,
        serde_json::to_string(&record.properties)?,
        optional(&record.notes),
    ];
    cells.extend(record.grid.as_ref().map(serde_json::to_string).transpose()?);
    Ok(cells)
}

fn from_cells(row: &StringRecord) -> Option<ExportedLevel> {
    let mut cells = row.iter().map(|cell| cell.strip_prefix(GUARD).unwrap_or(cell));
    Some(ExportedLevel {
        source: filled(cells.next()?),
        level: cells.next()?.parse().ok()?,
        id: cells.next()?.to_owned(),
        title: filled(cells.next()?),
        author: filled(cells.next()?),
        width: cells.next()?.parse().ok()?,
        height: cells.next()?.parse().ok()?,
        rows: cells.next()?.lines().map(str::to_owned).collect(),
        player: serde_json::from_str(cells.next()?).ok()?,
        boxes: serde_json::from_str(cells.next()?).ok()?,
        goals: serde_json::from_str(cells.next()?).ok()?,
        solutions: serde_json::from_str(cells.next()?).ok()?,
        properties: serde_json::from_str(cells.next()?).ok()?,
        notes: filled(cells.next()?),
        grid: cells.next().map(serde_json::from_str).transpose().ok()?,
    })
}

fn guarded(text: &str) -> String {
    if text.starts_with(GUARDED) { format!("{GUARD}{text}") } else { text.to_owned() }
}
