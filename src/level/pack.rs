//! Levels with the metadata of their collection.

use std::sync::Arc;

use super::{Level, Losses, Metadata, unless_blank};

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

    /// The same pack with this title, or with none if it is blank.
    #[must_use]
    pub fn with_title(mut self, title: impl Into<String>) -> Self {
        self.metadata.title = unless_blank(title.into());
        self
    }

    /// The same pack with this author, who counts for each level that names none. A blank author is none.
    #[must_use]
    pub fn with_author(mut self, author: impl Into<String>) -> Self {
        self.metadata.author = unless_blank(author.into());
        let author = self.metadata.author().map(Arc::from);
        self.levels.iter_mut().for_each(|level| level.pack_author.clone_from(&author));
        self
    }

    /// The title, author and notes of the pack as a whole.
    pub fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    /// The levels, in order.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The levels, to choose among them or put them in another order.
    pub fn levels_mut(&mut self) -> &mut Vec<Level> {
        &mut self.levels
    }

    /// The boards alone, without a name, a note or a move.
    #[cfg(feature = "cli")]
    pub(crate) fn into_boards(self) -> Self {
        let bare = |level: Level| Level { number: level.number, parsed: level.parsed, ..Level::default() };
        Self { levels: self.levels.into_iter().map(bare).collect(), ..Self::default() }
    }

    pub(crate) fn metadata_mut(&mut self) -> impl Iterator<Item = &mut Metadata> {
        std::iter::once(&mut self.metadata).chain(self.levels.iter_mut().map(|level| &mut level.metadata))
    }
}
