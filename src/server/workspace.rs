//! The files that are open in the editor, and which of them must be checked again.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use lsp_types::{TextDocumentContentChangeEvent as Change, TextDocumentItem, Uri};
use url::Url;

use super::checked::CheckedFile;
use super::text::{Encoding, Text};

/// The language that editors give a buffer which is meant for levels, whatever its name.
const LANGUAGE: &str = "sokoban";

pub(super) struct OpenFile {
    pub(super) uri: Uri,
    /// `None` for a buffer that is no file.
    pub(super) path: Option<PathBuf>,
    pub(super) is_sokoban: bool,
    pub(super) version: i32,
    pub(super) text: String,
    /// `None` after a change.
    checked: Option<Rc<CheckedFile>>,
    /// The files that `checked` depends on, as they were before it was made.
    stamps: Vec<Stamp>,
    is_published: bool,
}

impl OpenFile {
    pub(super) fn to_text(&self, encoding: Encoding) -> Text {
        Text::new(self.uri.clone(), Some(self.version), &self.text, encoding)
    }

    fn invalidate(&mut self) {
        self.checked = None;
        self.is_published = false;
    }
}

/// What shows that a file has been written, created or removed.
#[derive(PartialEq, Eq)]
pub(super) struct Stamp {
    path: PathBuf,
    modified_and_size: Option<(SystemTime, u64)>,
}

impl Stamp {
    pub(super) fn of(path: PathBuf) -> Self {
        let modified_and_size = path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
        Self { path, modified_and_size }
    }

    fn is_outdated(&self) -> bool {
        *self != Self::of(self.path.clone())
    }
}

#[derive(Default)]
pub(super) struct Workspace {
    /// The file that was changed last comes last.
    files: Vec<OpenFile>,
}

impl Workspace {
    pub(super) fn open(&mut self, item: TextDocumentItem) {
        self.close(&item.uri);
        let url = Url::parse(item.uri.as_ref()).ok().filter(|url| url.scheme() == "file");
        self.add(OpenFile {
            path: url.and_then(|url| url.to_file_path().ok()),
            uri: item.uri,
            is_sokoban: item.language_id.as_str() == LANGUAGE,
            version: item.version,
            text: item.text,
            checked: None,
            stamps: Vec::new(),
            is_published: false,
        });
    }

    pub(super) fn change(&mut self, uri: &Uri, version: i32, changes: Vec<Change>, encoding: Encoding) {
        let Some(mut file) = self.close(uri) else { return };
        for change in changes {
            file.text = match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => whole.text,
                Change::TextDocumentContentChangePartial(part) => file.to_text(encoding).edited(part.range, &part.text),
            };
        }
        file.version = version;
        file.invalidate();
        self.add(file);
    }

    pub(super) fn close(&mut self, uri: &Uri) -> Option<OpenFile> {
        let file = self.files.remove(self.index_of(uri)?);
        self.invalidate_dependents(&file);
        Some(file)
    }

    fn add(&mut self, file: OpenFile) {
        self.invalidate_dependents(&file);
        self.files.push(file);
    }

    fn index_of(&self, uri: &Uri) -> Option<usize> {
        self.files.iter().position(|file| file.uri == *uri)
    }

    pub(super) fn file_at(&self, path: &Path) -> Option<&OpenFile> {
        self.files.iter().find(|file| file.path.as_deref() == Some(path))
    }

    fn invalidate_dependents(&mut self, changed: &OpenFile) {
        self.invalidate_where(|stamp| Some(&stamp.path) == changed.path.as_ref());
    }

    pub(super) fn notice_changes_on_disk(&mut self) {
        self.invalidate_where(Stamp::is_outdated);
    }

    fn invalidate_where(&mut self, has_changed: impl Fn(&Stamp) -> bool) {
        self.files.iter_mut().filter(|file| file.stamps.iter().any(&has_changed)).for_each(OpenFile::invalidate);
    }

    /// The file as it is now, if it is open.
    pub(super) fn checked(&mut self, uri: &Uri, encoding: Encoding) -> Option<Rc<CheckedFile>> {
        let index = self.index_of(uri)?;
        if self.files[index].checked.is_none() {
            let mut stamps = Vec::new();
            let checked = CheckedFile::of(&self.files[index], self, encoding, &mut stamps);
            self.files[index].checked = Some(Rc::new(checked));
            self.files[index].stamps = stamps;
        }
        self.files[index].checked.clone()
    }

    /// A file whose findings the editor does not have yet. They count as published from now on.
    pub(super) fn next_unpublished(&mut self, encoding: Encoding) -> Option<Rc<CheckedFile>> {
        let file = self.files.iter_mut().rfind(|file| !file.is_published)?;
        file.is_published = true;
        let uri = file.uri.clone();
        self.checked(&uri, encoding)
    }
}
