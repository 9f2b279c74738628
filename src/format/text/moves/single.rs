//! A file that is given as the moves to replay.

use super::labels::announces_moves;
use super::lines::{MovesConfidence, after_key, confidence};
use crate::format::text::marks::{bare, is_comment};
use crate::level::MoveList;
use crate::source::{Span, lines};

/// All the moves in a file as one list. Comments and a title before them are passed over; any other
/// text counts as moves, and so makes the list malformed.
pub(crate) fn single_list(text: &str) -> MoveList {
    let mut list = MoveList::new("");
    let mut filled =
        lines(text).map(|line| bare(line).trim_start()).filter(|line| !line.is_empty() && !is_comment(line)).peekable();
    while let Some(line) = filled.next() {
        let is_title = || confidence(line) == MovesConfidence::None && (line.contains(' ') || announces_moves(line));
        let moves = match after_key(line) {
            Some((_, moves)) if list.text().is_empty() => moves,
            None if list.text().is_empty() && filled.peek().is_some() && is_title() => continue,
            _ => line,
        };
        let moves = moves.strip_suffix('\\').unwrap_or(moves);
        list.append(moves, Span::within(text, moves));
    }
    list
}
