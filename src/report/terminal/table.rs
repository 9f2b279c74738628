//! Columns of text.

use unicode_width::UnicodeWidthStr;

use super::palette::{Palette, Tone};

#[derive(Clone, Copy)]
pub(in crate::report) enum Align {
    Left,
    Right,
}

/// Lays out `rows` under their headings. Columns that are empty throughout are left out.
pub(in crate::report) fn table<const N: usize>(
    columns: [(&str, Align); N],
    rows: &[[String; N]],
    palette: Palette,
) -> String {
    let widths: [usize; N] = std::array::from_fn(|column| {
        let widest = rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        if widest == 0 { 0 } else { widest.max(columns[column].0.len()) }
    });
    let line = |cells: [&str; N]| {
        let used = cells.into_iter().zip(widths).zip(columns).filter(|&((_, width), _)| width > 0);
        let padded = used.map(|((cell, width), (_, align))| match (align, " ".repeat(width - cell.width())) {
            (Align::Left, padding) => format!("{cell}{padding}"),
            (Align::Right, padding) => format!("{padding}{cell}"),
        });
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    let heading = palette.paint(Tone::Strong, line(columns.map(|(heading, _)| heading)));
    std::iter::once(heading)
        .chain(rows.iter().map(|row| line(row.each_ref().map(String::as_str))))
        .map(|line| line + "\n")
        .collect()
}
