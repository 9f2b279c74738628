//! A table in JSON whose records are not objects, as pandas and data set libraries write it: an object of columns, or
//! a list of names with lists of cells.

use super::board::{BoardReader, Likeness};
use super::fields::find;
use super::value::{Fields, Value};
use crate::source::Span;

#[derive(Debug)]
pub(super) struct Columns {
    names: Vec<String>,
    /// For each column, the place of each cell. All are equally long.
    cells: Vec<Vec<Span>>,
    /// The column that holds the boards.
    of_boards: usize,
}

impl Columns {
    /// `None` unless `root` is such a table, with levels in just one of its columns.
    pub(super) fn of(root: Value<'_>, boards: BoardReader<'_>) -> Option<Self> {
        let fields = root.fields();
        let (names, columns) = split(&fields).or_else(|| by_name(&fields))?;
        let has_level =
            |column: &[Value<'_>]| column.iter().take(8).any(|&cell| boards.likeness(cell) == Likeness::Level);
        let with_levels: Vec<usize> = (0..columns.len()).filter(|&index| has_level(&columns[index])).collect();
        let ([of_boards], 2..) = (&with_levels[..], columns.len()) else { return None };
        let cells = columns.iter().map(|column| column.iter().map(|cell| cell.extent()).collect()).collect();
        Some(Self { names, cells, of_boards: *of_boards })
    }

    pub(super) fn len(&self) -> usize {
        self.cells[self.of_boards].len()
    }

    pub(super) fn span(&self, index: usize) -> Span {
        self.cells[self.of_boards][index]
    }

    pub(super) fn fields<'a>(&'a self, text: &'a str, index: usize) -> Fields<'a> {
        let values = self.cells.iter().map(|column| Value::of_valid(text, &text[column[index].range()]));
        self.names.iter().map(Into::into).zip(values).collect()
    }
}

type Table<'a> = (Vec<String>, Vec<Vec<Value<'a>>>);

/// `{"columns": [names], "index": [labels], "data": [rows]}`.
fn split<'a>(fields: &Fields<'a>) -> Option<Table<'a>> {
    if !fields.iter().all(|(key, _)| ["columns", "index", "data"].contains(&&**key)) {
        return None;
    }
    let names = find(fields, "columns")?.first_items(usize::MAX);
    let mut columns = vec![Vec::new(); names.len()];
    for row in find(fields, "data")?.first_items(usize::MAX) {
        let cells = Some(row.first_items(usize::MAX)).filter(|cells| cells.len() == names.len())?;
        columns.iter_mut().zip(cells).for_each(|(column, cell)| column.push(cell));
    }
    Some((names.iter().map(|name| name.text().into_owned()).collect(), columns))
}

/// Lists of one length, or objects with the same keys.
fn by_name<'a>(fields: &Fields<'a>) -> Option<Table<'a>> {
    let [(_, first), _, ..] = fields[..] else { return None };
    let columns: Vec<Vec<Value<'a>>> = if fields.iter().all(|(_, value)| value.is_list()) {
        fields.iter().map(|(_, list)| list.first_items(usize::MAX)).collect()
    } else {
        let labels = first.fields();
        let cells = |object: Value<'a>| {
            let cells = object.fields();
            let is_aligned = cells.iter().map(|(label, _)| label).eq(labels.iter().map(|(label, _)| label));
            is_aligned.then(|| cells.into_iter().map(|(_, cell)| cell).collect())
        };
        fields.iter().map(|&(_, object)| cells(object)).collect::<Option<_>>()?
    };
    let is_rectangle = columns.iter().all(|column| column.len() == columns[0].len());
    is_rectangle.then(|| (fields.iter().map(|(name, _)| name.to_string()).collect(), columns))
}
