//! Making one pack of several.

use super::{Metadata, Note, Pack, Scope, Suppression, flatten};
use crate::source::Span;

impl Pack {
    /// One pack of several. Where their headers differ, authors go to the levels and titles to the notes.
    /// Levels keep their numbers, so that a message names them as their own files do.
    pub(crate) fn merged(packs: Vec<Self>) -> Self {
        let title = shared(&packs, Metadata::title);
        let author = shared(&packs, Metadata::author);
        let mut whole = Self { metadata: Metadata { title, author, ..Metadata::default() }, ..Self::default() };
        let are_several = packs.len() > 1;
        let mut previous_header = None;
        for mut pack in packs {
            if whole.metadata.author.is_none() {
                pack.give_author_to_levels();
            }
            if are_several {
                pack.give_suppressions_to_levels();
            }
            if previous_header.as_ref() != Some(&pack.metadata) {
                whole.add_header_as_notes(&pack.metadata);
            }
            whole.levels.append(&mut pack.levels);
            whole.losses.absorb(&pack.losses);
            previous_header = Some(pack.metadata);
        }
        whole
    }

    fn give_author_to_levels(&mut self) {
        for level in self.levels.iter_mut().filter(|level| level.metadata.author.is_none()) {
            level.metadata.author.clone_from(&self.metadata.author);
        }
    }

    /// A suppression for one file must not reach the levels of the others.
    fn give_suppressions_to_levels(&mut self) {
        for note in self.metadata.notes.extract_if(.., |note| is_file_suppression(note)) {
            let note = Note::Line(flatten([&note]).replace("ignore-file", "ignore"));
            self.levels.iter_mut().for_each(|level| level.metadata.notes.push(note.clone()));
        }
    }

    fn add_header_as_notes(&mut self, header: &Metadata) {
        if let Some(title) = header.title().filter(|_| self.metadata.title.is_none()) {
            self.metadata.notes.push(Note::Line(format!("Includes {title}")));
        }
        self.metadata.notes.extend_from_slice(&header.notes);
    }
}

/// The title or author that all `packs` have.
fn shared(packs: &[Pack], name: fn(&Metadata) -> Option<&str>) -> Option<String> {
    let first = name(&packs.first()?.metadata)?;
    packs.iter().all(|pack| name(&pack.metadata) == Some(first)).then(|| first.to_owned())
}

fn is_file_suppression(note: &Note) -> bool {
    let (Note::Line(line) | Note::Remark(line)) = note else { return false };
    Suppression::parse(line.trim(), |_| Span::default()).is_some_and(|found| found.scope == Scope::File)
}
