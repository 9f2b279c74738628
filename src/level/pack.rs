//! Levels with the metadata of their collection.

use super::{Directive, Level, Losses, Metadata, Note, Scope, flatten};
use crate::source::Span;

/// Levels with the metadata of their collection, ready to be written in any format.
///
/// ```
/// use sokotool::{Document, Format, Pack};
///
/// let pack = Pack::try_from(&Document::parse("pack.xsb", "; One\n#####\n#@$.#\n#####\n"))?;
/// assert!(pack.write(Format::Slc)?.contains(r#"<Level Id="One""#));
/// # Ok::<(), sokotool::WriteError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Pack {
    pub(crate) metadata: Metadata,
    pub(crate) levels: Vec<Level>,
    /// What was lost already in reading.
    pub(crate) losses: Losses,
}

impl Pack {
    /// The levels, to choose among them or put them in another order.
    pub fn levels_mut(&mut self) -> &mut Vec<Level> {
        &mut self.levels
    }

    /// One pack of several. Where their headers differ, authors go to the levels and titles to the notes.
    pub(crate) fn merged(mut packs: Vec<Self>) -> Self {
        let shared = |name: fn(&Metadata) -> Option<&str>| {
            let first = packs.first().and_then(|pack| name(&pack.metadata));
            first.filter(|_| packs.iter().all(|pack| name(&pack.metadata) == first)).map(str::to_owned)
        };
        let metadata =
            Metadata { title: shared(Metadata::title), author: shared(Metadata::author), ..Metadata::default() };
        let several = packs.len() > 1;
        let (mut whole, mut previous) = (Self { metadata, ..Self::default() }, None);
        for Self { metadata, levels, losses } in &mut packs {
            for level in
                levels.iter_mut().filter(|level| whole.metadata.author.is_none() && level.metadata.author.is_none())
            {
                level.metadata.author.clone_from(&metadata.author);
            }
            // A suppression for one file must not reach the levels of the others.
            let for_file = |note: &mut Note| {
                several
                    && matches!(note, Note::Line(line) | Note::Remark(line) if Directive::parse(line.trim(), |_| Span::default()).is_some_and(|found| found.scope == Scope::File))
            };
            for note in metadata.notes.extract_if(.., for_file) {
                let note = Note::Line(flatten([&note]).replace("ignore-file", "ignore"));
                levels.iter_mut().for_each(|level| level.metadata.notes.push(note.clone()));
            }
            if previous.replace(&*metadata) != Some(&*metadata) {
                let title = metadata.title.as_ref().filter(|_| whole.metadata.title.is_none());
                whole.metadata.notes.extend(
                    title
                        .map(|title| Note::Line(format!("Includes {title}")))
                        .into_iter()
                        .chain(metadata.notes.clone()),
                );
            }
            whole.levels.append(levels);
            whole.losses.absorb(losses);
        }
        whole
    }

    pub(crate) fn metadata_mut(&mut self) -> impl Iterator<Item = &mut Metadata> {
        std::iter::once(&mut self.metadata).chain(self.levels.iter_mut().map(|level| &mut level.metadata))
    }
}
