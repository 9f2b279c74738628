//! Levels collected for writing. Nothing is handed out that has not been read back.

use super::decode::Charset;
use super::directive::{Directive, Reach};
use super::document::{Document, Reading};
use super::grid::Legend;
use super::kind::Format;
use super::level::Level;
use super::loss::{Losses, Lost};
use super::metadata::{Metadata, Note, flatten};
use super::source::{Source, Unencodable};
use super::span::Span;
use super::{native, slc, text};

/// Why a pack was not written.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct WriteError(#[from] pub(crate) Refusal);

#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("the file was not read to its end")]
    MisreadFile,
    #[error("level {0} could not be read properly")]
    Misread(usize),
    #[error("writing {0} would lose {1}")]
    Lossy(Format, Losses),
    #[error("level {0} would not read back the same from {1}")]
    Changed(usize, Format),
    #[error("the pack's own title and notes would not read back the same from {0}")]
    ChangedHeader(Format),
    #[error("the change would disturb level {0}")]
    Disturbed(usize),
    #[error("{0} has no place for solutions; convert the pack to SOK, JSON or TOML first")]
    NoSolutions(&'static str),
    #[error("it is a program's own file, which is read but never rewritten")]
    ProgramsOwn,
    #[error("the rows at line {0} belong to no board")]
    StrayRows(usize),
    #[error("it is laid out for a game's own loader, which may depend on that")]
    OwnLayout,
    #[error("a grid needs a legend")]
    NoLegend,
    #[error("level {0} has a cell `{1}`, for which the legend has no symbol")]
    NoSymbol(usize, &'static str),
    #[error(transparent)]
    Unencodable(#[from] Unencodable),
}

/// How to write.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    pub(crate) format: Format,
    pub(crate) legend: Option<&'a Legend>,
    /// Run-length encode moves and, in XSB and SOK, boards.
    pub(crate) runs: bool,
    /// A file whose encoding and line ends to use, in place of UTF-8 and line feeds.
    pub(crate) like: Option<&'a Source>,
}

impl Target<'_> {
    pub(crate) fn plain(format: Format) -> Self {
        Self { format, legend: None, runs: false, like: None }
    }

    pub(super) fn charset(self) -> Charset {
        self.like.map_or(Charset::UTF_8, Source::charset)
    }
}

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

/// Fails for a file that was not read to its end.
impl TryFrom<&Document> for Pack {
    type Error = WriteError;

    fn try_from(document: &Document) -> Result<Self, WriteError> {
        if document.head.faults.iter().any(super::Fault::is_misreading) {
            return Err(Refusal::MisreadFile.into());
        }
        Ok(Self::of(document, document.levels().collect()))
    }
}

impl Pack {
    /// Some levels of `document`, under its header.
    pub(crate) fn of(document: &Document, levels: Vec<Level>) -> Self {
        let mut losses = Losses::default();
        document.sources().iter().filter(|source| source.is_lossy()).for_each(|_| losses.add(Lost::Undecodable));
        if document.head.has_instructions {
            losses.add(Lost::Instructions);
        }
        Self { metadata: document.metadata().clone(), levels, losses }
    }

    /// The levels, to choose among them or put them in another order.
    pub fn levels_mut(&mut self) -> &mut Vec<Level> {
        &mut self.levels
    }

    /// The text of a file that holds this pack. It is refused if the format cannot hold all of it.
    pub fn write(&self, format: Format) -> Result<String, WriteError> {
        let (bytes, losses) = self.clone().into_bytes(Target::plain(format))?;
        if losses.is_empty() {
            Ok(String::from_utf8_lossy(&bytes).into_owned())
        } else {
            Err(Refusal::Lossy(format, losses).into())
        }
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
                    && matches!(note, Note::Line(line) | Note::Remark(line) if Directive::parse(line.trim(), |_| Span::default()).is_some_and(|found| found.reach == Reach::File))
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

    pub(super) fn metadata_mut(&mut self) -> impl Iterator<Item = &mut Metadata> {
        std::iter::once(&mut self.metadata).chain(self.levels.iter_mut().map(|level| &mut level.metadata))
    }

    /// Reduces the pack to what `target` can hold, and notes what that loses.
    pub(super) fn fit(&mut self, target: Target<'_>) -> Result<(), Refusal> {
        if let Some(level) = self.levels.iter().find(|level| level.is_misread()) {
            return Err(Refusal::Misread(level.number()));
        }
        for list in self.levels.iter_mut().flat_map(|level| &mut level.moves) {
            list.respell(target.runs);
            if list.has_words() {
                self.losses.add(Lost::Spaces);
            }
        }
        let mut losses = std::mem::take(&mut self.losses);
        match target.format {
            Format::Xsb | Format::Sok | Format::Grid => text::fit(self, &mut losses),
            Format::Slc => slc::fit(self, &mut losses),
            Format::Json | Format::Toml => native::fit(self, target.format),
        }
        self.losses = losses;
        Ok(())
    }

    /// The bytes of the file, and what is not in them.
    pub(crate) fn into_bytes(mut self, target: Target<'_>) -> Result<(Vec<u8>, Losses), Refusal> {
        self.levels.iter_mut().for_each(|level| level.numbers_line = None);
        self.into_settled_bytes(target)
    }

    /// A note may be read back in another place or form, which is then laid out otherwise. So the file is written until
    /// it gives itself again.
    pub(super) fn into_settled_bytes(mut self, target: Target<'_>) -> Result<(Vec<u8>, Losses), Refusal> {
        const MOST_ROUNDS: usize = 5;
        let mut previous = None;
        for _ in 0..MOST_ROUNDS {
            self.fit(target)?;
            let bytes = self.encoded(target)?;
            let format = self.levels.is_empty().then_some(target.format);
            let reading = Reading { charset: Some(target.charset()), format, legend: target.legend.cloned() };
            let written = Document::read("", bytes.clone(), &reading);
            if self.is_exactly(&written) || previous.as_ref() == Some(&bytes) {
                return Ok((bytes, self.losses));
            }
            self.confirm(&written, target.format)?;
            self.metadata = written.metadata().clone();
            self.levels = written.levels().collect();
            previous = Some(bytes);
        }
        Err(Refusal::ChangedHeader(target.format))
    }

    fn encoded(&self, target: Target<'_>) -> Result<Vec<u8>, Refusal> {
        let text = match target.format {
            Format::Xsb | Format::Sok | Format::Grid => text::write(self, target)?,
            Format::Slc => slc::write(self, target.charset()),
            Format::Json | Format::Toml => native::write(self, target.format),
        };
        Ok(match target.like {
            Some(source) => source.rewritten(&text)?,
            None => text.into_bytes(),
        })
    }

    fn is_exactly(&self, written: &Document) -> bool {
        self.levels.len() == written.len()
            && self.metadata == *written.metadata()
            && self.levels.iter().zip(written.levels()).all(|(level, read)| level.is_exactly(&read))
    }

    /// Checks that `written` holds this pack.
    pub(crate) fn confirm(&self, written: &Document, format: Format) -> Result<(), Refusal> {
        let differs =
            |&(index, level): &(usize, &Level)| index >= written.len() || !level.says_the_same(&written.level(index));
        match self.levels.iter().enumerate().find(differs) {
            Some((_, level)) => Err(Refusal::Changed(level.number(), format)),
            None if written.len() != self.levels.len() || !self.metadata.says_the_same(written.metadata()) => {
                Err(Refusal::ChangedHeader(format))
            }
            None => Ok(()),
        }
    }
}
