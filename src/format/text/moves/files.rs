//! Side files, which hold solutions and no board.

use super::labels::announces_moves;
use crate::format::text::gap;
use crate::format::text::gap::Context;
use crate::format::text::notes::Collector;
use crate::level::{Level, MoveList, Note};

/// The solutions in a side file. Text in which none is found is one broken list.
pub(crate) fn solutions(text: &str) -> Vec<MoveList> {
    let mut collected = Level::default();
    let mut collector = Collector::new(text, &mut collected);
    gap::items(text, Context { only_moves: true, ..Context::default() }).iter().for_each(|item| collector.take(item));
    let mut lists = if collected.moves.is_empty() { vec![MoveList::new(text)] } else { collected.moves };
    let preface = collected.metadata.title.map(|title| Note::property("Title", title)).into_iter();
    let preface = preface.chain(collected.metadata.author.map(|author| Note::property("Author", author)));
    lists[0].notes.splice(0..0, preface.chain(collected.metadata.notes));
    for list in &mut lists {
        list.must_win |= !list.title().is_some_and(announces_moves);
    }
    lists
}
