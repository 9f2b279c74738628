//! Boards whose rows share their lines with other text, as in a log, a web page or a string.

use super::candidates::MIN_ROWS;
use crate::format::text::marks::{is_comment, is_key, key_value, skip_comment_block};
use crate::level::{Fault, FaultKind, Stray};
use crate::source::{Span, lines};

/// The rows in some lines that follow each other.
#[derive(Default)]
struct AdjacentRows {
    span: Option<Span>,
    count: usize,
    has_player: bool,
    has_box: bool,
}

impl AdjacentRows {
    fn into_board(self) -> Option<Fault> {
        let span = self.span.filter(|_| self.count >= MIN_ROWS && self.has_player && self.has_box)?;
        Some(Fault::new(FaultKind::Stray(Stray::AmongText), span))
    }
}

/// The boards in `part`, which is a slice of `text`.
pub(in crate::format::text) fn boards(text: &str, part: &str) -> Vec<Fault> {
    let mut found = Vec::new();
    if !part.contains('#') {
        return found;
    }
    let mut rows = AdjacentRows::default();
    let mut cursor = lines(part);
    while let Some(line) = cursor.next() {
        let before = rows.count;
        if !skip_comment_block(line, &mut cursor) && !is_comment(line.trim_start()) && !is_metadata(line) {
            for row in rows_in(line) {
                let span = Span::within(text, line);
                rows.span = Some(rows.span.unwrap_or(span).to(span));
                rows.count += 1;
                rows.has_player |= row.contains(['@', '+']);
                rows.has_box |= row.contains(['$', '*']);
            }
        }
        if rows.count == before {
            found.extend(std::mem::take(&mut rows).into_board());
        }
    }
    found.extend(rows.into_board());
    found
}

/// The sequences of cells that have two walls or more, written out or as a count.
fn rows_in(line: &str) -> impl Iterator<Item = &str> {
    let is_walled = |cells: &&str| {
        cells.matches('#').count() >= 2 || cells.as_bytes().windows(2).any(|pair| matches!(pair, [b'2'..=b'9', b'#']))
    };
    line.split(|found: char| !found.is_ascii_digit() && !"#@+$*. -_".contains(found)).filter(is_walled)
}

/// Whether `line` is a title, a name, or a property like `Start: 5#|#@$.#|5#`, and so holds no board of its own.
fn is_metadata(line: &str) -> bool {
    let Some((key, value)) = key_value(line) else { return false };
    let is_one_of = |names: &[&str]| names.iter().any(|name| is_key(key, name));
    is_one_of(&["title", "author", "collection"])
        || value.contains('|') && !is_one_of(&["board", "grid", "map", "puzzle", "rows"])
}
