//! What other programs make of our titles and notes, and the backslash that keeps a note a note.
//!
//! YASC and JSoko know no comment blocks, and take any line of the right characters for a row or for moves.

use crate::board::Tile;
use crate::format::text::marks::{is_key, key_value, marker};
use crate::level::{is_step, letter_meaning};

/// Whether other programs read `line` as moves, even if it is a word like `Dull` or `L1`.
pub(super) fn looks_like_moves(line: &str) -> bool {
    line.contains(is_step)
        && line.chars().all(|found| is_step(found) || found.is_ascii_digit() || "()[]* \t".contains(found))
}

/// The letter for a wall is left out: adding it would change which backslashes in existing files are escapes.
fn is_row_character(found: char) -> bool {
    Tile::from_symbol(found) != Tile::Unknown
        || letter_meaning(found).is_some_and(|symbol| Tile::from_symbol(symbol) != Tile::Wall)
        || found.is_ascii_digit()
        || "()|\t".contains(found)
}

pub(super) fn looks_like_row(line: &str) -> bool {
    let body = line.trim_matches([' ', '\t', '-', '_']);
    (body.contains('#') || body.starts_with('*') && body.ends_with('*')) && body.chars().all(is_row_character)
}

/// For each of `lines`, whether other programs would read it as moves or as part of a board.
pub(super) fn misread_lines(lines: &[&str]) -> Vec<bool> {
    let is_row = |index: usize| lines.get(index).is_some_and(|line| looks_like_row(line));
    // One row is no board, unless it is in run-length form.
    let is_board = |index: usize| is_row(index.wrapping_sub(1)) || is_row(index + 1) || lines[index].contains('|');
    (0..lines.len()).map(|index| looks_like_moves(lines[index]) || is_row(index) && is_board(index)).collect()
}

fn is_title_key(line: &str) -> bool {
    key_value(line.trim_start()).is_some_and(|(key, _)| is_key(key, "Title"))
}

/// Whether a backslash before `line` is an escape, and no part of the note.
fn can_be_escaped(line: &str) -> bool {
    let line = line.trim_start_matches('\\');
    marker(line).is_some() || is_title_key(line) || looks_like_moves(line) || looks_like_row(line)
}

/// The lines of a comment block, with a backslash before each that any program would read as something else.
pub(super) fn escaped(lines: &[&str]) -> Vec<String> {
    let escape = |(line, would_be_misread): (&&str, bool)| {
        let is_special = marker(line).is_some() || is_title_key(line) || line.starts_with('\\') && can_be_escaped(line);
        if would_be_misread || is_special { format!("\\{line}") } else { (*line).to_owned() }
    };
    lines.iter().zip(misread_lines(lines)).map(escape).collect()
}

pub(super) fn unescaped(line: &str) -> &str {
    line.strip_prefix('\\').filter(|rest| can_be_escaped(rest.trim_end())).unwrap_or(line)
}
