//! Files that hold moves and no board.

use super::labels::announces_moves;
use super::lines::{Likeness, after_key, likeness};
use crate::format::text::gap;
use crate::format::text::gap::Context;
use crate::format::text::marks::{bare, is_comment};
use crate::format::text::notes::Collector;
use crate::level::{Level, MoveList, Note};
use crate::source::{Span, lines};

/// The solutions in a side file. Text in which none is found is one broken list.
pub(crate) fn solutions(text: &str) -> Vec<MoveList> {
    let mut holder = Level::default();
    let mut collector = Collector::new(text, &mut holder);
    gap::items(text, Context { only_moves: true, ..Context::default() }).iter().for_each(|item| collector.take(item));
    let mut lists = if holder.moves.is_empty() { vec![MoveList::new(text)] } else { holder.moves };
    let preface = holder.metadata.title.map(|title| Note::property("Title", title)).into_iter();
    let preface = preface.chain(holder.metadata.author.map(|author| Note::property("Author", author)));
    lists[0].notes.splice(0..0, preface.chain(holder.metadata.notes));
    for list in &mut lists {
        list.must_win |= !list.title().is_some_and(announces_moves);
    }
    lists
}

/// All the moves in a file as one list. Comments and a title before them are passed over; any other
/// text counts as moves, and so makes the list malformed.
pub(crate) fn single_list(text: &str) -> MoveList {
    let mut list = MoveList::new("");
    let mut filled =
        lines(text).map(|line| bare(line).trim_start()).filter(|line| !line.is_empty() && !is_comment(line)).peekable();
    while let Some(line) = filled.next() {
        let is_title = || likeness(line) == Likeness::None && (line.contains(' ') || announces_moves(line));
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
