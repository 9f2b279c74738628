//! Which field holds the boards, as the first records show.

use super::board::{BoardReader, Likeness};
use super::export::{self, is_export};
use super::fields::{self, SEARCH_DEPTH, children, joined};
use super::places::{Places, Record};
use super::value::{Fields, Value};
use crate::format::Legend;
use crate::level::Fault;
use crate::source::Span;
use crate::wording::{listed, shortened};

/// The survey ends after this many records with a board, or this many in all.
const ENOUGH_BOARDS: usize = 32;
const MAX_RECORDS: usize = 1000;
/// The items of a list within a record that are looked at.
const FIRST_ITEMS: usize = 4;
const MAX_CANDIDATES: usize = 12;

/// How the records of one file are read.
#[derive(Debug)]
pub(super) struct Layout {
    /// The path of the board. It is empty if the records are bare boards.
    pub(super) field: String,
    pub(super) legend: Option<Legend>,
    pub(super) is_export: bool,
}

/// A field that holds a board in some record.
struct Candidate {
    path: String,
    likeness: Likeness,
    is_in_list: bool,
    span: Span,
}

pub(super) struct Survey<'a> {
    boards: BoardReader<'a>,
    /// The field that the options name.
    field: Option<&'a str>,
    candidates: Vec<Candidate>,
    records_with_board: usize,
    has_bare_board: bool,
    is_export: bool,
    /// The place of the first value of `field`, and whether it is lists of numbers.
    named: Option<(Span, bool)>,
    /// Some board has a number of several digits that the legend names.
    has_long_number: bool,
    first_fault: Option<Fault>,
}

/// Whether `is_board` holds for `value`, or for a value at most `depth` lists and objects within it.
pub(super) fn holds_board(value: Value<'_>, depth: usize, is_board: &dyn Fn(Value<'_>) -> bool) -> bool {
    let holds = |child: Value<'_>| holds_board(child, depth - 1, is_board);
    is_board(value) || depth > 0 && (value.any_item(holds) || value.fields().iter().any(|(_, child)| holds(*child)))
}

impl<'a> Survey<'a> {
    pub(super) fn of(places: &Places, boards: BoardReader<'a>, field: Option<&'a str>) -> Self {
        let mut survey = Self {
            boards,
            field,
            candidates: Vec::new(),
            records_with_board: 0,
            has_bare_board: false,
            is_export: matches!(places, Places::Csv(table) if table.is_export),
            named: None,
            has_long_number: false,
            first_fault: None,
        };
        for index in 0..places.len().min(MAX_RECORDS) {
            match places.with_record(boards.text, index, |record| survey.take(record)) {
                Ok(has_board) => survey.records_with_board += usize::from(has_board),
                Err(fault) => survey.first_fault = survey.first_fault.or(Some(fault)),
            }
            if survey.records_with_board >= ENOUGH_BOARDS && field.is_some() == survey.named.is_some() {
                break;
            }
        }
        survey
    }

    /// Returns whether the record has a board.
    fn take(&mut self, record: Record<'_>) -> bool {
        match record {
            Record::Fields(fields) => {
                let is_export = is_export(fields.iter().map(|(key, _)| &**key));
                self.is_export |= is_export;
                if let Some(value) = self.field.and_then(|field| fields::find(&fields, field)) {
                    self.named.get_or_insert((value.span(), is_numbers(value)));
                    self.note_numbers(value);
                }
                self.search(&fields, "", false, SEARCH_DEPTH) || is_export
            }
            Record::Bare(value) if self.boards.likeness(value) > Likeness::None => {
                self.note_numbers(value);
                self.has_bare_board = true;
                true
            }
            Record::Bare(value) => self.search(&children(value, FIRST_ITEMS), "", true, SEARCH_DEPTH),
        }
    }

    /// Returns whether a board was found.
    fn search(&mut self, fields: &Fields<'_>, parent: &str, is_in_list: bool, depth: usize) -> bool {
        let mut is_found = false;
        for (key, value) in fields {
            let path = joined(parent, key);
            let likeness = self.boards.likeness(*value);
            if likeness > Likeness::None {
                is_found = true;
                self.note_numbers(*value);
                self.add(Candidate { path, likeness, is_in_list, span: value.span() });
            } else if depth > 0 {
                is_found |=
                    self.search(&children(*value, FIRST_ITEMS), &path, is_in_list || value.is_list(), depth - 1);
            }
        }
        is_found
    }

    fn add(&mut self, found: Candidate) {
        let is_full = self.candidates.iter().filter(|known| known.likeness >= found.likeness).count() >= MAX_CANDIDATES;
        match self.candidates.iter_mut().find(|known| known.path == found.path) {
            Some(known) => known.likeness = known.likeness.max(found.likeness),
            None if is_full => {}
            None => self.candidates.push(found),
        }
    }

    fn note_numbers(&mut self, board: Value<'_>) {
        let Some(legend) = self.boards.legend else { return };
        let is_long = |cell: Value<'_>| legend.is_long_number(&cell.text());
        self.has_long_number = self.has_long_number || board.any_item(|row| row.any_item(is_long));
    }

    /// Whether boards are found only in lists within the records, so that each item is a record of its own.
    pub(super) fn has_only_lists(&self) -> bool {
        let best = self.best();
        self.field.is_none() && !best.is_empty() && best.iter().all(|candidate| candidate.is_in_list)
    }

    /// A room without pieces, such as gym's `room_fixed`, is no rival to a level.
    fn best(&self) -> Vec<&Candidate> {
        let most = self.candidates.iter().map(|candidate| candidate.likeness).max();
        self.candidates.iter().filter(|candidate| Some(candidate.likeness) == most).collect()
    }

    /// Fails with the reason why no field can be chosen, which is none if nothing in the records is a board.
    pub(super) fn layout(&self) -> Result<Layout, Option<Fault>> {
        let field = match (self.field, &self.best()[..]) {
            (Some(field), best) => self.checked(field, best)?,
            _ if self.is_export => export::BOARD,
            (None, [only]) => &only.path,
            (None, []) if self.has_bare_board => "",
            (None, []) => return Err(self.first_fault.clone()),
            (None, several @ [first, ..]) => {
                let message = format!("several fields hold boards: {}", paths(several));
                let help = format!("choose one, as in `--field {}`", shortened(&first.path, 60));
                return Err(Some(Fault::needs_option(message, help, first.span.part(0..0))));
            }
        };
        let legend = self.boards.legend.filter(|_| !self.is_export || field != export::BOARD);
        let legend = legend.map(|legend| if self.has_long_number { legend.whole_numbers() } else { legend.clone() });
        Ok(Layout { field: field.to_owned(), legend, is_export: self.is_export })
    }

    fn checked(&self, field: &'a str, best: &[&Candidate]) -> Result<&'a str, Fault> {
        let name = shortened(field, 60);
        match self.named {
            Some((span, true)) if self.boards.legend.is_none() => {
                let help = "say what they mean with `--legend`, such as `--legend gym` or `--legend wall=1,floor=0`";
                Err(Fault::needs_option(format!("the boards in `{name}` are numbers"), help, span.part(0..0)))
            }
            Some(_) => Ok(field),
            None => Err(self.first_fault.clone().filter(|_| best.is_empty()).unwrap_or_else(|| {
                let help = match best {
                    [] => "give `--field` the key or column that holds the boards, as in `--field a.b`".to_owned(),
                    _ => format!("boards are in {}; give that to `--field`", paths(best)),
                };
                Fault::needs_option(format!("no field `{name}` was found"), help, Span::default())
            })),
        }
    }
}

fn paths(candidates: &[&Candidate]) -> String {
    listed(&candidates.iter().map(|candidate| format!("`{}`", shortened(&candidate.path, 60))).collect::<Vec<_>>())
}

fn is_numbers(board: Value<'_>) -> bool {
    board.any_item(|row| row.any_item(|cell| !cell.is_json_string() && cell.text().parse::<f64>().is_ok()))
}
