//! The separator of a table, its row of column names, and its records.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::cells::{Rows, WrittenCell};
use crate::format::literal::Literal;
use crate::format::records::board::{BoardReader, Likeness};
use crate::format::records::export::is_export;
use crate::format::records::fields::{SEARCH_DEPTH, path_within};
use crate::format::records::metadata::is_usual_name;
use crate::format::records::python;
use crate::format::records::survey::holds_board;
use crate::format::records::value::{Fields, Value};
use crate::level::{Fault, Note};
use crate::source::{Span, lines};

const SEPARATORS: [u8; 3] = *b"\t;,";
/// The rows among which the column names and the first board are looked for.
const FIRST_ROWS: usize = 200;
const BOARD_NAMES: [&str; 8] = ["board", "grid", "layout", "level", "map", "puzzle", "rows", "state"];

#[derive(Debug)]
pub(in crate::format::records) struct Table {
    names: BTreeMap<usize, String>,
    /// The cells of all records.
    cells: Vec<WrittenCell>,
    /// For each record, the index in `cells` after its last cell.
    ends: Vec<usize>,
    pub(in crate::format::records) is_export: bool,
}

/// How a table begins.
struct Head {
    separator: u8,
    /// The rows above the column names, such as a title.
    above: usize,
    /// Empty if the table has no row of them.
    names: BTreeMap<usize, String>,
}

impl Table {
    /// The table in `body`, and the text above it. `None` if no column holds boards or is `field`.
    pub(in crate::format::records) fn read(
        body: &str,
        boards: BoardReader<'_>,
        field: Option<&str>,
    ) -> Option<(Self, Vec<Note>)> {
        let text = boards.text;
        // A row may begin with empty cells, and a tab may be what parts them.
        let start = text[..Span::within(text, body).start()].trim_end_matches(['\t', ' ']).len();
        let (separators, body) = separators(&text[start..Span::within(text, body).end()]);
        let heads = separators.into_iter().filter_map(|separator| Head::find(body, separator, boards, field));
        let Head { separator, above, names } = heads.max_by_key(|head| head.names.len())?;
        let mut rows = Rows::new(text, body, separator);
        let notes = rows.by_ref().take(above).map(|row| Note::Line(words(text, &row).join(" "))).collect();
        let rows = rows.skip(usize::from(!names.is_empty()));
        let is_export = is_export(names.values().map(String::as_str));
        let mut table = Self { names, cells: Vec::new(), ends: Vec::new(), is_export };
        for row in rows {
            table.cells.extend(row);
            table.ends.push(table.cells.len());
        }
        Some((table, notes))
    }

    pub(in crate::format::records) fn len(&self) -> usize {
        self.ends.len()
    }

    fn row(&self, index: usize) -> &[WrittenCell] {
        &self.cells[index.checked_sub(1).map_or(0, |above| self.ends[above])..self.ends[index]]
    }

    pub(in crate::format::records) fn span(&self, index: usize) -> Span {
        self.row(index).iter().map(|cell| cell.span).reduce(Span::to).unwrap_or_default()
    }

    fn name(&self, column: usize) -> Cow<'_, str> {
        match self.names.get(&column).map(String::as_str) {
            // pandas leaves its index without a name, and gives it this one when it reads the table again.
            None | Some("Unnamed: 0") if column == 0 && !self.names.is_empty() => "index".into(),
            Some(name) => name.into(),
            None => format!("column {}", column + 1).into(),
        }
    }

    /// Calls `take` with the fields of the record at `index`.
    pub(in crate::format::records) fn with_fields<T>(
        &self,
        text: &str,
        index: usize,
        take: impl FnOnce(Fields<'_>) -> T,
    ) -> Result<T, Fault> {
        let row = self.row(index);
        let cells = row.iter().map(|&cell| CellText::of(text, cell, self.is_export)).collect::<Result<Vec<_>, _>>()?;
        let fields = row.iter().zip(&cells).map(|(written, cell)| Ok((self.name(written.column()), cell.value()?)));
        Ok(take(fields.collect::<Result<_, _>>()?))
    }
}

/// The text that the value of a cell borrows from.
struct CellText {
    literal: Literal,
    respelt: Option<Literal>,
}

impl CellText {
    fn of(text: &str, cell: WrittenCell, is_guarded: bool) -> Result<Self, Fault> {
        let literal = cell.literal(text, is_guarded)?;
        Ok(Self { respelt: python::as_json(&literal), literal })
    }

    fn value(&self) -> Result<Value<'_>, Fault> {
        Value::of_cell(&self.literal, self.respelt.as_ref().unwrap_or(&self.literal))
    }
}

/// The separators that `body` may have, and the rest of it after Excel's line `sep=;`.
fn separators(body: &str) -> (Vec<u8>, &str) {
    let mut cursor = lines(body);
    match cursor.next().unwrap_or_default().trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] => (vec![*separator], cursor.rest),
        _ => (SEPARATORS.to_vec(), body),
    }
}

fn words(text: &str, row: &[WrittenCell]) -> Vec<String> {
    let word = |cell: &WrittenCell| match cell.literal(text, false) {
        Ok(literal) => literal.value.trim().to_owned(),
        Err(_) => text[cell.span.range()].to_owned(),
    };
    row.iter().map(word).collect()
}

fn names(text: &str, row: &[WrittenCell]) -> BTreeMap<usize, String> {
    row.iter().map(|cell| cell.column()).zip(words(text, row)).collect()
}

impl Head {
    fn find(body: &str, separator: u8, boards: BoardReader<'_>, field: Option<&str>) -> Option<Self> {
        let text = boards.text;
        let is_field = |name: &String| field.is_some_and(|field| field == name || path_within(field, name).is_some());
        let mut above = Vec::new();
        for row in Rows::new(text, body, separator).take(FIRST_ROWS) {
            let names = names(text, &row);
            if names.values().any(is_field) || is_export(names.values().map(String::as_str)) {
                return Some(Self { separator, above: above.len(), names });
            }
            if let Some(board) = row.iter().find(|&&cell| has_board(cell, boards)) {
                return Some(Self::above_board(separator, above, board.column()));
            }
            above.push(names);
        }
        None
    }

    /// `rows` are those above the first board, which is in `column`.
    fn above_board(separator: u8, mut rows: Vec<BTreeMap<usize, String>>, column: usize) -> Self {
        // A board that is too broken to be recognised still begins the records.
        let is_name = |name: &String| !name.contains(['\n', '\r', '[']) && !name.contains("##");
        rows.truncate(rows.iter().position(|row| !row.get(&column).is_none_or(is_name)).unwrap_or(rows.len()));
        let is_usual =
            |name: &&String| is_usual_name(name) || BOARD_NAMES.iter().any(|usual| name.eq_ignore_ascii_case(usual));
        // The first column does not count, since an index has no name.
        let rank = |&index: &usize| {
            (rows[index].values().filter(is_usual).count(), rows[index].range(1..).count(), Reverse(index))
        };
        match (0..rows.len()).filter(|&index| rows[index].contains_key(&column)).max_by_key(rank) {
            Some(index) => Self { separator, above: index, names: rows.swap_remove(index) },
            None => {
                let above = rows.iter().take_while(|row| row.len() == 1).count();
                Self { separator, above, names: BTreeMap::new() }
            }
        }
    }
}

fn has_board(cell: WrittenCell, boards: BoardReader<'_>) -> bool {
    let Ok(cell) = CellText::of(boards.text, cell, false) else { return false };
    cell.value().is_ok_and(|value| holds_board(value, SEARCH_DEPTH, &|value| boards.likeness(value) > Likeness::None))
}
