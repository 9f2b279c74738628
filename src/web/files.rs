//! The files that the server lends to the page: the packs that it was given, and the player's progress.

use std::path::PathBuf;

use crate::files::{DraftFile, Expecting, Input, NotSaved, ProgressFile, data_folder, write};
use crate::format::Document;
use crate::level::MoveList;
use crate::page::{Backend, PackFile, ProgressStore, SaveError};
use crate::report::Failure;
use crate::session::{Draft, Game, Progress};

/// Opens `document`, which was read from `input`.
pub(crate) fn add_file(backend: &mut Backend, input: Input, document: Document) {
    let settings = input.profile.settings.clone();
    let file = input.path.clone().map(|path| Box::new(DraftFile::new(input, &document, path.exists())) as _);
    backend.add_file(document, settings, file);
}

/// Writes work that was never saved to a new file in the user's data folder, and returns its path.
pub(crate) fn keep_unsaved_work(name: &str, bytes: &[u8]) -> Result<PathBuf, Failure> {
    let folder =
        data_folder().ok_or_else(|| Failure::at(name, "there is no home folder to keep it in"))?.join("unsaved");
    std::fs::create_dir_all(&folder).map_err(|error| Failure::io(&folder.to_string_lossy(), "create it", &error))?;
    // The name may be whatever the page was given.
    let name = name.replace(|character: char| !character.is_alphanumeric() && !"-.".contains(character), "_");
    let mut paths = (1..).map(|number| folder.join(format!("{number}-{}", crate::wording::shortened(&name, 60))));
    let path = paths.find(|path| !path.exists()).unwrap_or_default();
    write(&path, bytes, Expecting::NoFile).map(|()| path)
}

impl PackFile for DraftFile {
    fn save(&mut self, draft: &mut Draft) -> Result<Option<String>, SaveError> {
        let was_removed = self.note_removal();
        match Self::save(self, draft) {
            Ok(_) if was_removed => Ok(Some("The file had been removed, and is saved anew.".to_owned())),
            Ok(saved) => Ok(saved.warning().map(|warning| format!("Saved, but {warning}."))),
            Err(NotSaved::Failed(_)) if Self::has_changed(self) => Err(SaveError::ChangedOnDisk),
            Err(NotSaved::Failed(failure)) => Err(SaveError::Other(failure.message)),
            Err(NotSaved::Refused(error)) => Err(SaveError::Other(error.to_string())),
        }
    }

    fn has_changed(&self) -> bool {
        Self::has_changed(self)
    }

    fn read_again(&mut self) -> Result<Document, String> {
        Self::read_again(self).map_err(|failure| failure.message)
    }

    fn side_solutions(&self) -> Vec<MoveList> {
        Self::side_solutions(self)
    }
}

impl ProgressStore for ProgressFile {
    fn progress(&self) -> &Progress {
        Self::progress(self)
    }

    fn refresh(&mut self) {
        Self::refresh(self);
    }

    fn record(&mut self, game: &mut Game) {
        Self::record(self, game);
    }

    fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }
}
