//! Writing a pack. Nothing is handed out that has not been read back.

pub(super) mod text;

use super::document::Document;
use super::kind::Format;
use super::options::ParseOptions;
use super::target::{Refusal, Target, WriteError};
use super::{native, slc};
use crate::level::{Level, Losses, Lost, Pack};

/// Fails for a file that was not read to its end.
impl TryFrom<&Document> for Pack {
    type Error = WriteError;

    fn try_from(document: &Document) -> Result<Self, WriteError> {
        if document.header.faults.iter().any(crate::level::Fault::is_misreading) {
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
        if document.header.has_instructions {
            losses.add(Lost::Instructions);
        }
        Self { metadata: document.metadata().clone(), levels, losses }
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

    /// Reduces the pack to what `target` can hold, and notes what that loses.
    pub(super) fn reduce_to_format(&mut self, target: Target<'_>) -> Result<(), Refusal> {
        if let Some(level) = self.levels.iter().find(|level| level.is_misread()) {
            return Err(Refusal::Misread(level.number()));
        }
        for list in self.levels.iter_mut().flat_map(|level| &mut level.moves) {
            list.set_run_length(target.run_length);
            if list.would_lose_spaces() {
                self.losses.add(Lost::Spaces);
            }
        }
        let mut losses = std::mem::take(&mut self.losses);
        match target.format {
            Format::Xsb | Format::Sok | Format::Grid => text::reduce_to_format(self, &mut losses),
            Format::Slc => slc::reduce_to_format(self, &mut losses),
            Format::Json | Format::Toml => native::reduce_to_format(self, target.format),
        }
        self.losses = losses;
        Ok(())
    }

    /// The bytes of the file, and what is not in them.
    pub(crate) fn into_bytes(mut self, target: Target<'_>) -> Result<(Vec<u8>, Losses), Refusal> {
        self.levels.iter_mut().for_each(|level| level.numbers_line = None);
        self.into_fixpoint_bytes(target)
    }

    /// Writes and reads the pack until the bytes stop changing, since a note may be read back in another place or form,
    /// which is then laid out differently.
    pub(super) fn into_fixpoint_bytes(mut self, target: Target<'_>) -> Result<(Vec<u8>, Losses), Refusal> {
        const MAX_ROUNDS: usize = 5;
        let mut previous = None;
        for _ in 0..MAX_ROUNDS {
            self.reduce_to_format(target)?;
            let bytes = self.encoded(target)?;
            let format = self.levels.is_empty().then_some(target.format);
            let parse_options =
                ParseOptions { charset: Some(target.charset()), format, legend: target.legend.cloned(), field: None };
            let written = Document::read("", bytes.clone(), &parse_options);
            if self.has_same_layout(&written) || previous.as_ref() == Some(&bytes) {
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
        Ok(match target.style_of {
            Some(source) => source.rewritten(&text)?,
            None => text.into_bytes(),
        })
    }

    fn has_same_layout(&self, written: &Document) -> bool {
        self.levels.len() == written.len()
            && self.metadata == *written.metadata()
            && self.levels.iter().zip(written.levels()).all(|(level, read)| level.has_same_layout(&read))
    }

    /// Checks that `written` holds this pack.
    pub(crate) fn confirm(&self, written: &Document, format: Format) -> Result<(), Refusal> {
        let differs = |&(index, level): &(usize, &Level)| {
            index >= written.len() || !level.has_same_content(&written.level(index))
        };
        match self.levels.iter().enumerate().find(differs) {
            Some((_, level)) => Err(Refusal::Changed(level.number(), format)),
            None if written.len() != self.levels.len() || !self.metadata.has_same_content(written.metadata()) => {
                Err(Refusal::ChangedHeader(format))
            }
            None => Ok(()),
        }
    }
}
