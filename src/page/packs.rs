//! Opening, listing and saving packs.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::export::file_stem;
use super::host::{PackFile, SaveError};
use super::protocol::{Bytes, Download, LevelSummary, Library, Opened, PackInfo, PackSource, Saved, Texts};
use super::tools::Ratings;
use super::{Backend, Refused, pictures};
use crate::board::Tile;
use crate::format::{Document, Format, Legend, ParseOptions, link};
use crate::level::{Fault, FaultKind, Level, Metadata, MoveList};
use crate::lint::{Settings, Severity, file_error};
use crate::session::{Draft, Playlist};
use crate::wording::sentence;

/// The largest file that the page opens by itself.
pub(crate) const MAX_FILE_BYTES: usize = 64 << 20;
const NEW_NAME: &str = "new.sok";
pub(super) const MAX_LEVELS_AT_ONCE: usize = 200;
/// Editing and exporting hold all the boards of a pack at once.
const MAX_EXPANSION: u64 = 8_000_000;

pub(super) struct OpenPack {
    /// From the name and the bytes that it was opened with, so it is the same after a reload.
    pub(super) id: String,
    pub(super) draft: Draft,
    pub(super) file: Option<Box<dyn PackFile>>,
    pub(super) ratings: Ratings,
}

impl Backend {
    /// Opens a pack that the host has read.
    #[cfg(feature = "web")]
    pub(crate) fn add_file(&mut self, document: Document, settings: Settings, file: Option<Box<dyn PackFile>>) {
        self.add(id_of(document.name(), &[]), Draft::new(document, settings)).file = file;
    }

    /// The unsaved work of all packs, as the names and bytes of files.
    #[cfg(feature = "web")]
    pub(crate) fn unsaved_work(&self) -> Vec<(String, Vec<u8>)> {
        let mut files = Vec::new();
        for pack in self.packs.iter().filter(|pack| pack.draft.is_changed()) {
            let rescue = pack.draft.rescue();
            files.push((pack.file_name().to_owned(), rescue.document.to_bytes()));
            files.push((format!("{}.unfinished.txt", pack.file_name()), rescue.unwritten_text.into_bytes()));
        }
        files.retain(|(_, bytes)| !bytes.trim_ascii().is_empty());
        files
    }

    pub(super) fn pack(&self, id: &str) -> Result<&OpenPack, Refused> {
        Ok(&self.packs[self.position(id)?])
    }

    pub(super) fn pack_mut(&mut self, id: &str) -> Result<&mut OpenPack, Refused> {
        let position = self.position(id)?;
        Ok(&mut self.packs[position])
    }

    fn position(&self, id: &str) -> Result<usize, Refused> {
        self.packs.iter().position(|pack| pack.id == id).ok_or_else(|| "that pack is no longer open".into())
    }

    pub(super) fn library(&mut self) -> Library {
        self.progress.refresh();
        for pack in &mut self.packs {
            if !pack.draft.is_changed() && pack.file.as_ref().is_some_and(|file| file.has_changed()) {
                // A file that is gone leaves the pack as it is, and saving says so.
                let _ = pack.reload();
            }
        }
        Library {
            packs: self.packs.iter().map(OpenPack::info).collect(),
            legends: Legend::built_in().map(|(name, _)| name.to_owned()).collect(),
            max_file_bytes: MAX_FILE_BYTES,
            notice: self.progress.take_notice(),
        }
    }

    pub(super) fn revisions(&self) -> Vec<(String, u32)> {
        self.packs.iter().map(|pack| (pack.id.clone(), pack.draft.revision() as u32)).collect()
    }

    pub(super) fn open(&mut self, source: PackSource) -> Result<Opened, Refused> {
        let mut notice = None;
        let pack = match source {
            PackSource::Starter => self.open_file("starter.sok", Playlist::STARTER.into(), true)?,
            PackSource::Empty => self.add(id_of("", &[]), draft_of(Document::parse(NEW_NAME, ""))),
            PackSource::File { name, bytes, keeps_edits } => self.open_file(&name, bytes.0, keeps_edits)?,
            PackSource::Text { text } if link::is_link(&text) => self.open_text("linked", link::read(&text)?)?,
            PackSource::Text { text } => self.open_text("pasted", text)?,
            PackSource::Backup { backup } => self.add(backup.id.clone(), backup.into_draft()?),
            PackSource::CopyOf { pack, legend } => {
                let original = self.pack(&pack)?;
                let reread = legend.map(|legend| original.read_with(&legend)).transpose()?;
                let Download { name, bytes, losses } = reread.as_ref().unwrap_or(original).as_sok()?;
                notice = losses.map(|losses| format!("The copy lacks {losses}."));
                let copy = self.open_file(&name, bytes.0, false)?;
                copy.draft.mark_unsaved();
                copy
            }
        };
        Ok(Opened { pack: pack.info(), notice })
    }

    fn open_text(&mut self, stem: &str, text: String) -> Result<&mut OpenPack, Refused> {
        let document = Document::parse("", text.as_str());
        if !document.claims_levels() {
            return Err("no level was found in that text".into());
        }
        // SOK holds whatever is added to a text pack.
        let format = if document.format.is_text() { Format::Sok } else { document.format };
        self.open_file(&format!("{stem}.{}", format.extension()), text.into(), true)
    }

    fn open_file(&mut self, name: &str, bytes: Vec<u8>, keeps_edits: bool) -> Result<&mut OpenPack, Refused> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(format!("{name} is larger than the limit of 64 MiB for this page").into());
        }
        let id = id_of(name, &bytes);
        let is_same = |pack: &OpenPack| {
            pack.id == id && (keeps_edits || pack.draft.base().to_bytes() == bytes && pack.is_as_opened())
        };
        if let Some(position) = self.packs.iter().position(is_same) {
            return Ok(&mut self.packs[position]);
        }
        let document = Document::parse(name, bytes);
        if let Some(FaultKind::NotText(what)) = document.header.faults.first().map(|fault| &fault.kind) {
            return Err(Refused { error: format!("{name} is no level file: it is {what}.") });
        }
        check_expansion(&document)?;
        Ok(self.add(id, draft_of(document)))
    }

    /// Adds a pack under `id`, or under a variation of it if that is taken.
    fn add(&mut self, id: String, draft: Draft) -> &mut OpenPack {
        let mut ids = std::iter::once(id.clone()).chain((2..).map(|number| format!("{id}-{number}")));
        let id = ids.find(|id| self.position(id).is_err()).unwrap_or_default();
        self.packs.push(OpenPack { id, draft, file: None, ratings: Ratings::default() });
        let last = self.packs.len() - 1;
        &mut self.packs[last]
    }

    pub(super) fn close(&mut self, id: &str) -> Result<Library, Refused> {
        self.packs.remove(self.position(id)?);
        Ok(self.library())
    }

    pub(super) fn levels(&self, id: &str, first: usize, count: usize) -> Result<Vec<LevelSummary>, Refused> {
        let OpenPack { draft, ratings, .. } = self.pack(id)?;
        let progress = self.progress.progress();
        let summary = |level: Level| {
            let board = level.board().clone();
            let title = level.title().unwrap_or_default().to_owned();
            let difficulty = ratings.of(&level).and_then(|rating| rating.difficulty);
            let findings = draft.findings_of(level);
            let errors = findings.iter().filter(|finding| finding.severity() == Severity::Error).count();
            LevelSummary {
                title,
                rows: pictures::preview(&board),
                boxes: board.count(Tile::has_box),
                is_solved: progress.is_solved(&board),
                is_begun: progress.has_saved_position(&board),
                errors,
                warnings: findings.len() - errors,
                difficulty,
            }
        };
        let indices = (first..draft.level_count()).take(count.min(MAX_LEVELS_AT_ONCE));
        Ok(indices.filter_map(|index| draft.level_at(index)).map(summary).collect())
    }

    pub(super) fn next_to_play(&self, id: &str) -> Result<usize, Refused> {
        let draft = &self.pack(id)?.draft;
        Ok(self.progress.progress().next_to_play((0..).map_while(|index| draft.level_at(index))))
    }
}

impl OpenPack {
    pub(super) fn info(&self) -> PackInfo {
        let draft = &self.draft;
        PackInfo {
            id: self.id.clone(),
            name: draft.base().name().to_owned(),
            texts: texts(draft.metadata()),
            level_count: draft.level_count(),
            revision: draft.revision() as u32,
            is_changed: draft.is_changed(),
            is_built_in: draft.base().text() == Playlist::STARTER && self.is_as_opened(),
            has_file: self.file.is_some(),
            can_undo: draft.can_undo(),
            can_redo: draft.can_redo(),
            is_unread: draft.has_unread_text(),
            read_error: self.read_error(),
            read_only: self.read_only().map(sentence),
        }
    }

    fn read_error(&self) -> Option<String> {
        let base = self.draft.base();
        let is_cut_short = !base.is_empty() && base.header.faults.iter().any(Fault::is_misreading);
        is_cut_short.then(|| file_error(base)).flatten().map(|problem| sentence(problem.message))
    }

    /// The same file, read in other symbols.
    fn read_with(&self, legend: &str) -> Result<Self, Refused> {
        let options = ParseOptions::default().with_legend(legend.trim_matches(['\n', '\r']))?;
        let document = Document::parse_with(self.file_name(), self.draft.preview()?.document.to_bytes(), &options);
        if document.is_empty() {
            return Err("no level was found in those symbols".into());
        }
        Ok(Self { id: String::new(), draft: draft_of(document), file: None, ratings: Ratings::default() })
    }

    /// The solutions in files beside the pack's, which count only while it has one level.
    pub(super) fn side_solutions(&self) -> Vec<MoveList> {
        let file = self.file.as_ref().filter(|_| self.draft.level_count() == 1);
        file.map(|file| file.side_solutions()).unwrap_or_default()
    }

    /// The name for a download. A new pack is named after its title.
    pub(super) fn download_name(&self) -> String {
        let title = self.draft.metadata().title().map(file_stem).filter(|stem| !stem.is_empty());
        let is_new = self.file.is_none() && self.file_name() == NEW_NAME;
        title.filter(|_| is_new).map_or_else(|| self.file_name().to_owned(), |stem| format!("{stem}.sok"))
    }

    /// Why no change can be made to the file.
    pub(super) fn read_only(&self) -> Option<&'static str> {
        if self.draft.is_foreign() {
            Some("this is a program's own file, which is never changed")
        } else {
            self.draft
                .base()
                .source()
                .is_lossy()
                .then_some("some bytes of this file mean nothing in its encoding, so it is not changed")
        }
    }

    /// The name without its folders.
    pub(super) fn file_name(&self) -> &str {
        self.draft.base().name().rsplit(['/', '\\']).next().unwrap_or_default()
    }

    fn is_as_opened(&self) -> bool {
        !self.draft.is_changed() && !self.draft.can_undo()
    }

    pub(super) fn save(&mut self) -> Result<Saved, Refused> {
        let document = self.draft.to_document().map_err(|error| format!("not saved: {error}"))?;
        let download = Download { name: self.download_name(), bytes: Bytes(document.to_bytes()), losses: None };
        let Some(file) = &mut self.file else {
            self.draft.mark_saved();
            return Ok(Saved::Download { pack: self.info(), file: download });
        };
        if !self.draft.is_changed() && !file.has_changed() {
            return Ok(Saved::Written { pack: self.info(), warning: None });
        }
        Ok(match file.save(&mut self.draft) {
            Ok(warning) => Saved::Written { pack: self.info(), warning },
            Err(SaveError::ChangedOnDisk) => Saved::ChangedOnDisk { file: download },
            Err(SaveError::Other(reason)) => Saved::Failed { reason: sentence(reason), file: download },
        })
    }

    pub(super) fn reload(&mut self) -> Result<PackInfo, Refused> {
        let document = self.file.as_mut().ok_or("this pack has no file")?.read_again()?;
        self.draft.reload(document);
        Ok(self.info())
    }
}

pub(super) fn holds_levels(text: &str) -> bool {
    link::is_link(text) || Document::parse("", text).claims_levels()
}

pub(super) fn texts(metadata: &Metadata) -> Texts {
    Texts {
        title: metadata.title().unwrap_or_default().to_owned(),
        author: metadata.author().unwrap_or_default().to_owned(),
        notes: metadata.free_text(),
    }
}

fn id_of(name: &str, bytes: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    (name, bytes).hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

fn draft_of(document: Document) -> Draft {
    Draft::new(document, Settings::default())
}

/// Fails for a small text that stands for more than the page could hold.
pub(super) fn check_expansion(document: &Document) -> Result<(), Refused> {
    if document.expanded() > MAX_EXPANSION {
        return Err("its run-length encoding expands past the limit of 8 million cells and steps for this page".into());
    }
    Ok(())
}
