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
    /// A pack of these levels, which are numbered from 1.
    ///
    /// ```
    /// use sokotool::{Format, Level, MoveList, Pack};
    ///
    /// let mut level = Level::new("#####\n#@$.#\n#####".parse()?).with_title("One push");
    /// level.add_solution(&MoveList::new("R").steps()?);
    /// let text = Pack::new([level]).with_title("Lessons").write(Format::Sok)?;
    /// assert!(text.contains("Lessons") && text.contains("One push") && text.contains("Solution 1/1"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(levels: impl IntoIterator<Item = Level>) -> Self {
        let levels = levels.into_iter().zip(1..).map(|(mut level, number)| {
            level.number = number;
            // The level leaves the pack that named its author.
            level.metadata.author = level.author().map(str::to_owned);
            level
        });
        Self { levels: levels.collect(), ..Self::default() }
    }

    /// The same pack with this title.
    #[must_use]
    pub fn with_title(mut self, title: impl Into<String>) -> Self {
        self.metadata.title = Some(title.into());
        self
    }

    /// The same pack with this author, who counts for each level that names none.
    #[must_use]
    pub fn with_author(mut self, author: impl Into<String>) -> Self {
        self.metadata.author = Some(author.into());
        self
    }

    /// The levels, to choose among them or put them in another order.
    pub fn levels_mut(&mut self) -> &mut Vec<Level> {
        &mut self.levels
    }

    /// One pack of several. Where their headers differ, authors go to the levels and titles to the notes.
    pub fn merged(packs: Vec<Self>) -> Self {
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

    pub(crate) fn metadata_mut(&mut self) -> impl Iterator<Item = &mut Metadata> {
        std::iter::once(&mut self.metadata).chain(self.levels.iter_mut().map(|level| &mut level.metadata))
    }
}

/// The title or author that all `packs` have.
fn shared(packs: &[Pack], name: fn(&Metadata) -> Option<&str>) -> Option<String> {
    let first = name(&packs.first()?.metadata)?;
    packs.iter().all(|pack| name(&pack.metadata) == Some(first)).then(|| first.to_owned())
}

fn is_file_suppression(note: &Note) -> bool {
    let (Note::Line(line) | Note::Remark(line)) = note else { return false };
    Directive::parse(line.trim(), |_| Span::default()).is_some_and(|found| found.scope == Scope::File)
}
