//! Saving the editor's draft to its file.

use std::path::PathBuf;

use super::{Expecting, Input, is_special, write};
use crate::format::Document;
use crate::report::Failure;
use crate::session::{Draft, EditError};

/// The file that a draft was opened from, or is to create.
pub(crate) struct DraftFile {
    input: Input,
    /// What the file holds now; `None` until it exists.
    on_disk: Option<Vec<u8>>,
    /// Side files apply only to a file with one level.
    opened_with_one_level: bool,
}

pub(crate) enum Saved {
    Cleanly,
    /// A stored solution no longer wins in the levels with these numbers.
    WithBrokenSolutions(Vec<usize>),
    /// The file has gained levels, so its side file no longer applies.
    WithOrphanedSideFile,
}

pub(crate) enum NotSaved {
    Refused(EditError),
    /// `rescue` tells the user where the draft was written instead.
    Failed {
        failure: Failure,
        rescue: String,
    },
}

impl DraftFile {
    pub(crate) fn new(input: Input, opened: &Document, exists: bool) -> Self {
        Self { input, on_disk: exists.then(|| opened.source().bytes()), opened_with_one_level: opened.len() == 1 }
    }

    pub(crate) fn name(&self) -> &str {
        &self.input.name
    }

    fn path(&self) -> PathBuf {
        self.input.path.clone().unwrap_or_default()
    }

    /// Writes the draft, unless the file has changed on disk.
    pub(crate) fn save(&mut self, draft: &mut Draft) -> Result<Saved, NotSaved> {
        let document = draft.to_document().map_err(NotSaved::Refused)?;
        let bytes = document.source().bytes();
        let expecting = self.on_disk.as_deref().map_or(Expecting::NoFile, Expecting::Bytes);
        write(&self.path(), &bytes, expecting)
            .map_err(|failure| NotSaved::Failed { failure, rescue: self.rescue(draft) })?;
        self.on_disk = Some(bytes.clone());
        draft.mark_saved();
        // An edit may also have broken the solution in a side file.
        let with_side_files = self.input.interpret(bytes).unwrap_or(document);
        Ok(self.check_solutions(draft, &with_side_files))
    }

    fn check_solutions(&self, draft: &Draft, saved: &Document) -> Saved {
        let broken = draft.levels_with_broken_solutions(saved);
        if !broken.is_empty() {
            Saved::WithBrokenSolutions(broken)
        } else if saved.len() > 1 && self.opened_with_one_level && !self.input.side_files().is_empty() {
            Saved::WithOrphanedSideFile
        } else {
            Saved::Cleanly
        }
    }

    /// Writes a draft that could not be saved to a new file beside this one. Returns what to tell the user.
    pub(crate) fn rescue(&self, draft: &Draft) -> String {
        let bytes = draft.to_bytes().unwrap_or_else(|_| {
            let boards: String = draft.edited_boards().map(|(_, board)| format!("{board}\n\n")).collect();
            boards.into_bytes()
        });
        let is_free =
            |name: &String| !is_special(name.as_ref()) && std::fs::read(name).ok().is_none_or(|old| old == bytes);
        let mut names = (1..).map(|number| format!("{}.unsaved-{number}", self.path().display()));
        let name = names.find(is_free).unwrap_or_default();
        match write(name.as_ref(), &bytes, Expecting::Anything) {
            Ok(()) => format!("Your version is in {name}."),
            Err(failure) => format!("Nor could {name} be written: {}.", failure.message),
        }
    }
}
