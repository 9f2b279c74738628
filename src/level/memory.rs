//! Estimates of the bytes that a level holds, for the limit on undo.

use super::{Level, Metadata, MoveList, Note};

impl Level {
    pub(crate) fn memory(&self) -> usize {
        let board = size_of_val(self.board().tiles()) + self.parsed.map.memory() + size_of_val(self.faults());
        let moves: usize = self.moves.iter().map(MoveList::memory).sum();
        size_of::<Self>() + board + moves + self.metadata.memory() + size_of_val(&self.suppressions[..])
    }
}

impl Metadata {
    pub(crate) fn memory(&self) -> usize {
        self.title().map_or(0, str::len) + self.author().map_or(0, str::len) + notes_memory(&self.notes)
    }
}

impl MoveList {
    fn memory(&self) -> usize {
        let texts = self.text().len() + self.title().map_or(0, str::len) + notes_memory(&self.notes);
        size_of::<Self>() + texts + self.map.memory() + size_of_val(&self.lines[..])
    }
}

fn notes_memory(notes: &[Note]) -> usize {
    let text_length = |note: &Note| match note {
        Note::Line(text) | Note::Block(text) | Note::Remark(text) => text.len(),
        Note::Property { key, value } => key.len() + value.len(),
    };
    size_of_val(notes) + notes.iter().map(text_length).sum::<usize>()
}
