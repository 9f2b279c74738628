//! Reading a level file and its side files while an editor holds newer text for some of them.

use std::path::{Path, PathBuf};

use super::input::Input;
use super::names;
use super::side_files::read_side_file;
use crate::config::Config;
use crate::format::Document;
use crate::report::Failure;
use crate::source::{Charset, Source};

impl Input {
    /// Like [`Input::load`]. `text_of` gives the text of each file that is open in the editor.
    pub(crate) fn load_unsaved<'a>(
        &self,
        text_of: impl Fn(&Path) -> Option<&'a str>,
    ) -> Result<Option<Document>, Failure> {
        let document = match self.path.as_deref().and_then(&text_of) {
            Some(text) => Some(Document::of_text(&self.name, text, &self.profile.parse_options)),
            None => self.load_alone()?,
        };
        let side = |path: PathBuf| match text_of(&path) {
            Some(text) => Ok(Source::new(names::shown(&path), text.into(), Some(Charset::UTF_8))),
            None => read_side_file(&path),
        };
        document.map(|document| self.with_side_sources(document, self.side_files().into_iter().map(side))).transpose()
    }

    /// Whether the name or the config says that the file is ours, whatever it holds.
    pub(crate) fn is_meant_for_levels(&self) -> bool {
        let Some(path) = &self.path else { return true };
        let is_included = self.folder.config.as_ref().is_ok_and(|config| config.includes(self.folder.resolve(path)));
        is_included || has_pack_name(path)
    }

    /// The level file and the side files, which may not exist yet.
    pub(crate) fn own_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.path.clone().into_iter().chain(self.side_files()).chain(self.new_side_files())
    }
}

/// Whether the name is that of a level file and of nothing else.
pub(crate) fn has_pack_name(path: &Path) -> bool {
    names::is_level_file(path) && !names::is_plain_text(path)
}

/// Each path at which a config would apply to the file at `path`.
pub(crate) fn config_paths(path: &Path) -> Vec<PathBuf> {
    names::absolute(names::folder_of(path)).ancestors().map(|folder| folder.join(Config::FILE_NAME)).collect()
}
