//! The records of one file, and the level that each of them holds.

use std::cell::Cell;
use std::sync::OnceLock;

use super::board::{BoardReader, Likeness};
use super::columns::Columns;
use super::csv::Table;
use super::json::{self, RecordFinder};
use super::metadata::Context;
use super::places::{Places, Record};
use super::survey::{Layout, Survey};
use super::value::{Fields, Value};
use super::{environments, export, fields, own_line};
use crate::format::ParseOptions;
use crate::format::data::{DataFile, DataLevels};
use crate::level::cells::ParsedBoard;
use crate::level::{Fault, FaultKind, Header, Level, Scope, Stray, Suppression};
use crate::limits::{FILE_EXPANSION, may_expand_when_over_limit};
use crate::source::Span;
use crate::wording::shortened;

/// What a file's name or beginning says that it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::format) enum Syntax {
    Json,
    JsonLines,
    Csv,
}

#[derive(Debug)]
pub(in crate::format) struct RecordPack {
    places: Places,
    layout: Layout,
    /// It takes a pass over all records, so it is found only once some run-length text grows much.
    expansion: OnceLock<u64>,
}

/// Reads `body`, a slice of `text`. `None` if nothing in it is a board, and no field is named.
pub(in crate::format) fn read(text: &str, body: &str, syntax: Syntax, options: &ParseOptions) -> Option<DataFile> {
    let boards = BoardReader::searching(text, options.legend.as_ref());
    let field = options.field.as_deref();
    let (places, mut header) = match syntax {
        Syntax::Csv => in_table(body, boards, field),
        _ if json::is_lines(text, body, syntax == Syntax::JsonLines) => in_lines(body, boards, field),
        _ => in_document(body, boards, field),
    };
    let layout = match Survey::of(&places, boards, field).layout() {
        Ok(layout) => layout,
        Err(fault) => {
            let faults = if header.faults.iter().any(Fault::is_misreading) { header.faults } else { vec![fault?] };
            return Some(DataFile { is_doubtful: field.is_none(), ..DataFile::refused(faults, options) });
        }
    };
    let pack = RecordPack { places, layout, expansion: OnceLock::new() };
    header.suppressions.extend(pack.file_suppressions(text));
    Some(DataFile {
        is_doubtful: field.is_none() && !header.faults.is_empty(),
        header,
        legend: pack.layout.legend.clone(),
        levels: DataLevels::Records(pack),
    })
}

fn in_table(body: &str, boards: BoardReader<'_>, field: Option<&str>) -> (Places, Header) {
    let mut header = Header::default();
    let Some((table, notes)) = Table::read(body, boards, field) else {
        return (Places::Json(Default::default()), header);
    };
    header.metadata.notes = notes;
    (Places::Csv(table), header)
}

fn in_lines(body: &str, boards: BoardReader<'_>, field: Option<&str>) -> (Places, Header) {
    let places = Places::Json(json::lines(boards.text, body));
    match &places {
        Places::Json(lines) if Survey::of(&places, boards, field).has_only_lists() => {
            in_documents(&lines.spans, boards, field)
        }
        _ => (places, Header::default()),
    }
}

fn in_document(body: &str, boards: BoardReader<'_>, field: Option<&str>) -> (Places, Header) {
    let root = body.starts_with('{').then(|| Value::parse(boards.text, body).ok()).flatten();
    match root.and_then(|root| Columns::of(root, boards)) {
        Some(columns) => (Places::Columns(columns), Header::default()),
        None => in_documents(&[Span::within(boards.text, body)], boards, field),
    }
}

fn in_documents(documents: &[Span], boards: BoardReader<'_>, field: Option<&str>) -> (Places, Header) {
    let mut finder = RecordFinder::new(boards, field);
    documents.iter().for_each(|span| finder.take(&boards.text[span.range()]));
    if finder.places.spans.is_empty() && field.is_some() {
        // The records show which fields there are instead.
        return in_documents(documents, boards, None);
    }
    let mut notes = Level::default();
    if !finder.places.spans.is_empty() {
        let stray = finder.rest.iter().find(|(_, value)| field.is_none() && boards.shows_level(*value));
        finder.faults.extend(stray.map(|(_, value)| Fault::new(FaultKind::Stray(Stray::AmongText), value.span())));
        Context::default().describe(finder.rest, &mut notes);
    }
    (Places::Json(finder.places), Header { faults: finder.faults, ..Header::from(notes) })
}

impl RecordPack {
    pub(in crate::format) fn len(&self) -> usize {
        self.places.len()
    }

    pub(in crate::format) fn level(&self, text: &str, index: usize) -> Level {
        let may_expand =
            |written, expanded| may_expand_when_over_limit(written, expanded) || self.expansion(text) <= FILE_EXPANSION;
        let mut level = self.read(text, index, &may_expand);
        level.suppressions.retain(|suppression| suppression.scope != Scope::File);
        level
    }

    /// The steps and cells that all run-length encoding in the records stands for.
    pub(in crate::format) fn expansion(&self, text: &str) -> u64 {
        *self.expansion.get_or_init(|| {
            let total = Cell::new(0);
            let count = |_, expanded| {
                total.set(total.get() + expanded);
                false
            };
            (0..self.len()).for_each(|index| drop(self.read(text, index, &count)));
            total.get()
        })
    }

    fn file_suppressions(&self, text: &str) -> Vec<Suppression> {
        let finder = memchr::memmem::Finder::new("ignore-file");
        let is_in = |part: &str| finder.find(part.as_bytes()).is_some();
        let searched = if is_in(text) { self.len() } else { 0 };
        let records = (0..searched).filter(|&index| is_in(&text[self.places.span(index).range()]));
        let found = records.flat_map(|index| self.read(text, index, &may_expand_when_over_limit).suppressions);
        found.filter(|suppression| suppression.scope == Scope::File).collect()
    }

    fn read(&self, text: &str, index: usize, may_expand: &dyn Fn(usize, u64) -> bool) -> Level {
        let Layout { field, legend, is_export } = &self.layout;
        let boards = BoardReader { text, legend: legend.as_ref(), may_expand };
        let context = Context { field, key: self.places.key(index), is_export: *is_export };
        let extent = self.places.span(index);
        let mut level = Level { extent, ..Level::default() };
        let mut take = |record: Record<'_>| {
            let (parsed, rest) = match record {
                Record::Fields(mut fields) => (take_board(&mut fields, context, boards, extent), fields),
                Record::Bare(value) => (boards.read(value).ok_or_else(|| no_board(value.span())), Fields::new()),
            };
            context.describe_level(rest, &mut level);
            parsed
        };
        let may_be_own_line = *is_export && field == export::BOARD && matches!(self.places, Places::Json(_));
        let parsed = match may_be_own_line.then(|| own_line::fields(text, &text[extent.range()])).flatten() {
            Some(fields) => Ok(take(Record::Fields(fields))),
            None => self.places.with_record(text, index, take),
        };
        level.parsed = parsed.flatten().unwrap_or_else(|fault| ParsedBoard::unreadable(extent, fault));
        for list in &mut level.moves {
            let expanded = list.expansion();
            list.exceeds_file_limit = expanded > 0 && !may_expand(list.text().len(), expanded);
        }
        level
    }
}

fn no_board(span: Span) -> Fault {
    let help = "a board is a string with line breaks, a list of strings, or lists of cells";
    Fault::malformed("this is no board", help, span)
}

/// Reads the board of the record at `extent`, and removes the fields that say no more than it does.
fn take_board(
    fields: &mut Fields<'_>,
    context: Context<'_>,
    boards: BoardReader<'_>,
    extent: Span,
) -> Result<ParsedBoard, Fault> {
    let field = context.field;
    fields::flatten(fields, |key| context.is_own(key));
    let own = fields::take(fields, field);
    if let Some(twin) = own.and_then(|_| fields::take(fields, field)) {
        let message = format!("this record has `{}` twice", shortened(field, 60));
        return Err(Fault::malformed(message, "give each field once", twin.span()));
    }
    let value = own.or_else(|| fields::find(fields, field));
    if context.is_export {
        fields.retain(|(key, _)| !export::is_derived(key));
    }
    let value = value.ok_or_else(|| {
        let place = if field.is_empty() { String::new() } else { format!(" in `{}`", shortened(field, 60)) };
        Fault::malformed(format!("this record has no board{place}"), "add its board, or remove it", extent.part(0..0))
    })?;
    let mut parsed = boards.read(value).ok_or_else(|| no_board(value.span()))?;
    if !parsed.faults.is_empty()
        && boards.likeness(value) == Likeness::None
        && let Some(embedded) = boards.embedded(value)
    {
        // The text around the board is kept.
        fields.push((field.to_owned().into(), value));
        parsed = embedded;
    }
    environments::join_layers(&mut parsed.board, field, fields, boards);
    Ok(parsed)
}
