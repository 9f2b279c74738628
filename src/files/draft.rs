//! Saving the editor's draft to its file.

use std::path::PathBuf;

use super::{Expecting, Input, is_special, write};
use crate::format::Document;
use crate::report::Failure;
use crate::session::{Draft, EditError};
use crate::wording::listed;

/// The file that a draft was opened from, or is to create.
pub(crate) struct DraftFile {
    input: Input,
    /// What the file holds now; `None` until it exists.
    on_disk: Option<Vec<u8>>,
    /// A side file of bare moves applies only to a file with one level.
    opened_with_one_level: bool,
}

pub(crate) enum Saved {
    Cleanly,
    /// A stored solution no longer wins in the levels with these numbers.
    WithBrokenSolutions(Vec<usize>),
    /// The file has gained levels, so its side file no longer applies.
    WithOrphanedSideFile,
    /// A side file has solutions for a level that was changed or deleted.
    WithOrphanedSections,
}

impl Saved {
    /// What the user should know, to follow "Saved, but".
    pub(crate) fn warning(&self) -> Option<String> {
        match self {
            Self::Cleanly => None,
            Self::WithOrphanedSideFile => Some("its side file counts only beside a file with one level".to_owned()),
            Self::WithOrphanedSections => {
                Some("its side file has solutions for a level that is changed or gone".to_owned())
            }
            Self::WithBrokenSolutions(numbers) => {
                let numbers: Vec<String> = numbers.iter().map(usize::to_string).collect();
                Some(format!("a stored solution no longer wins in level {}", listed(&numbers)))
            }
        }
    }
}

pub(crate) enum NotSaved {
    Refused(EditError),
    Failed(Failure),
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
        write(&self.path(), &bytes, self.expecting()).map_err(NotSaved::Failed)?;
        self.on_disk = Some(bytes.clone());
        draft.mark_saved();
        // An edit may also have broken the solution in a side file.
        let with_side_files = self.input.interpret(bytes);
        Ok(self.check_solutions(draft, with_side_files.as_ref().unwrap_or(&document)))
    }

    /// Lets the next save create the file, if it has been removed. Returns whether it has.
    #[cfg(feature = "web")]
    pub(crate) fn note_removal(&mut self) -> bool {
        self.path().symlink_metadata().is_err() && self.on_disk.take().is_some()
    }

    /// Whether the file differs from what was last read or written.
    #[cfg(feature = "web")]
    pub(crate) fn has_changed(&self) -> bool {
        super::write::ensure_unchanged(&self.path(), self.expecting()).is_err()
    }

    #[cfg(feature = "web")]
    pub(crate) fn read_again(&mut self) -> Result<Document, Failure> {
        let unusable = || Failure::at(self.name(), "the file on disk can no longer be read as levels");
        let is_file = !is_special(&self.path());
        let loaded = if is_file { self.input.load_alone()? } else { None };
        let document =
            loaded.filter(|document| document.is_blank() || !document.text().is_empty()).ok_or_else(unusable)?;
        self.on_disk = Some(document.to_bytes());
        Ok(document)
    }

    /// The solutions in the side files, if the file has one level.
    #[cfg(feature = "web")]
    pub(crate) fn side_solutions(&self) -> Vec<crate::level::MoveList> {
        let document = self.on_disk.clone().and_then(|bytes| self.input.interpret(bytes).ok());
        let lists = document
            .iter()
            .filter(|document| document.len() == 1)
            .flat_map(Document::levels)
            .flat_map(|level| level.moves);
        lists.filter(|list| list.extent.file > 0).collect()
    }

    fn expecting(&self) -> Expecting<'_> {
        self.on_disk.as_deref().map_or(Expecting::NoFile, Expecting::Bytes)
    }

    fn check_solutions(&self, draft: &Draft, saved: &Document) -> Saved {
        let broken = draft.levels_with_broken_solutions(saved);
        if !broken.is_empty() {
            Saved::WithBrokenSolutions(broken)
        } else if saved.len() > 1
            && self.opened_with_one_level
            && self.input.side_files().len() >= saved.sources().len()
        {
            Saved::WithOrphanedSideFile
        } else if saved.orphan_sections().next().is_some() {
            Saved::WithOrphanedSections
        } else {
            Saved::Cleanly
        }
    }

    /// Writes a draft that could not be saved to a new file beside this one. Returns what to tell the user.
    #[cfg(feature = "tui")]
    pub(crate) fn rescue(&self, draft: &Draft) -> String {
        let rescue = draft.rescue();
        let bytes = match &rescue.unwritten_text[..] {
            "" => rescue.document.to_bytes(),
            rest => format!("{}\n{rest}", rescue.document.text()).trim_start_matches('\n').into(),
        };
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
