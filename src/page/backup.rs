//! A pack with its unsaved work, in the form that the page stores, and back.

use super::Refused;
use super::packs::{OpenPack, texts};
use super::protocol::{Backup, Bytes, Texts, UnwrittenLevel, UnwrittenMoves};
use crate::board::Board;
use crate::format::{Document, ParseOptions};
use crate::level::{Level, Metadata, MoveList, Note};
use crate::lint::Settings;
use crate::session::{Draft, Field, Recovered, Unwritten};

const VERSION: u32 = 1;

impl OpenPack {
    pub(super) fn backup(&self) -> Result<Backup, Refused> {
        let draft = &self.draft;
        let preview = draft.preview()?;
        let level = |unwritten: &Unwritten| {
            let level = draft.level_at(unwritten.index).unwrap_or_default();
            let keys = level.metadata().properties().map(|(key, value)| (key.to_owned(), value.to_owned()));
            UnwrittenLevel {
                index: unwritten.index,
                is_new: unwritten.is_new,
                rows: level.board().rows(),
                texts: texts(level.metadata()),
                keys: keys.collect(),
                move_lists: level.move_lists().iter().map(UnwrittenMoves::of).collect(),
            }
        };
        Ok(Backup {
            version: VERSION,
            id: self.id.clone(),
            name: self.file_name().to_owned(),
            bytes: Bytes(preview.document.to_bytes()),
            encoding: preview.document.source().charset().name().to_owned(),
            is_changed: draft.is_changed(),
            is_foreign: draft.is_foreign(),
            texts: texts(draft.metadata()),
            unwritten: preview.unwritten.iter().map(level).collect(),
            unwritten_text: draft.rescue().unwritten_text,
        })
    }
}

impl Backup {
    pub(super) fn into_draft(self) -> Result<Draft, Refused> {
        if self.version > VERSION {
            return Err(format!("the work on {} is from a newer sokotool, and was left alone", self.name).into());
        }
        let options = ParseOptions::default().with_encoding(&self.encoding)?;
        let levels = self.unwritten.into_iter().map(|level| Ok((level.index, level.is_new, level.into_level()?)));
        let recovered = Recovered {
            document: Document::parse_with(&self.name, self.bytes.0, &options),
            metadata: self.texts.into_metadata(),
            unwritten: levels.collect::<Result<_, Refused>>()?,
            is_changed: self.is_changed,
            is_foreign: self.is_foreign,
        };
        Ok(Draft::recover(recovered, Settings::default()))
    }
}

impl UnwrittenLevel {
    fn into_level(self) -> Result<Level, Refused> {
        let mut level = Level::new(Board::of_rows(&self.rows).ok_or("the stored board is too large")?);
        level.metadata = self.texts.into_metadata();
        level.metadata.notes.extend(self.keys.into_iter().map(|(key, value)| Note::property(key, value)));
        level.moves = self.move_lists.into_iter().map(UnwrittenMoves::into_list).collect();
        Ok(level)
    }
}

impl UnwrittenMoves {
    fn of(list: &MoveList) -> Self {
        Self {
            title: list.title.clone(),
            moves: list.text().to_owned(),
            notes: list.notes(),
            is_solution: list.must_win,
        }
    }

    fn into_list(self) -> MoveList {
        let mut list = MoveList::new(&self.moves);
        list.title = self.title;
        list.notes = self.notes.lines().map(|line| Note::Line(line.to_owned())).collect();
        list.must_win = self.is_solution;
        list
    }
}

impl Texts {
    fn into_metadata(self) -> Metadata {
        let mut metadata = Metadata::default();
        Field::Title.set(&mut metadata, &self.title);
        Field::Author.set(&mut metadata, &self.author);
        Field::Notes.set(&mut metadata, &self.notes);
        metadata
    }
}
