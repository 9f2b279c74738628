//! A table of levels for each file.

use crate::format::Document;
use crate::report::terminal::{Align, Palette, Tone, clean, table};
use crate::wording::{counted, shortened};

pub(super) struct FileTables<const N: usize> {
    columns: [(&'static str, Align); N],
    palette: Palette,
    /// Those of the open file.
    pub(super) rows: Vec<[String; N]>,
    files: usize,
}

impl<const N: usize> FileTables<N> {
    pub(super) fn new(columns: [(&'static str, Align); N], palette: Palette) -> Self {
        Self { columns, palette, rows: Vec::new(), files: 0 }
    }

    pub(super) fn file_done(&mut self, out: &mut String, document: &Document) {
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
        *out += &table(self.columns, &std::mem::take(&mut self.rows), self.palette);
        self.files += 1;
    }
}

/// A title or a name, as a cell of a table.
pub(super) fn name_cell(name: Option<&str>) -> String {
    name.map_or(String::new(), |name| clean(&shortened(name, 40)).into_owned())
}

pub(super) fn number_cell(number: Option<impl ToString>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}
