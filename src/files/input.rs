//! Reading one file.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folders::Folder;
use super::{names, stream};
use crate::config::Profile;
use crate::format::{Document, ParseOptions};
use crate::limits::{FILE_BYTES, Limit};
use crate::report::Failure;
use crate::source::{Charset, SNIFF_BYTES, Source, binary_kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Levels,
    /// A `.txt` that a walk found, which need not hold a level.
    MaybeLevels,
    /// A solution file that belongs to no level.
    Orphan,
}

/// A file to work on, with its settings.
#[derive(Clone, Debug)]
pub(crate) struct Input {
    /// `None` for standard input.
    pub(crate) path: Option<PathBuf>,
    pub(crate) name: String,
    pub(crate) role: Role,
    /// The user named this file or standard input; false for a file that a walk found.
    pub(crate) is_named: bool,
    /// In bytes, as far as is known before it is read.
    pub(crate) size: u64,
    pub(crate) profile: Profile,
    pub(super) folder: Arc<Folder>,
}

impl Input {
    /// The file with its side files; `None` for a `.txt` without levels that a walk found.
    pub(crate) fn load(&self) -> Result<Option<Document>, Failure> {
        self.load_alone()?.map(|document| self.with_side_files(document, &self.side_files())).transpose()
    }

    /// Like [`Input::load`], without the side files.
    pub(crate) fn load_alone(&self) -> Result<Option<Document>, Failure> {
        let path = self.path.as_deref().unwrap_or(Path::new("-"));
        let mut document = match read(path, &self.name, self.profile.parse_options.charset)? {
            Some(bytes) => Document::read(&self.name, bytes, &self.profile.parse_options),
            None => Document::too_large(&self.name),
        };
        document.may_be_empty = self.role == Role::MaybeLevels && !document.claims_levels();
        // Stray rows may be a broken level, so such a file is kept and reported.
        Ok((!document.may_be_empty || document.stray_rows().is_some()).then_some(document))
    }

    /// Like [`Input::load`], for bytes that have been read already.
    pub(crate) fn interpret(&self, bytes: Vec<u8>) -> Result<Document, Failure> {
        self.with_side_files(Document::read(&self.name, bytes, &self.profile.parse_options), &self.side_files())
    }

    /// For a file that the legend may not be meant for: reads `document` again without it, and takes that if it has
    /// plain boards.
    pub(crate) fn prefer_standard_symbols(&self, document: &mut Document) -> Result<(), Failure> {
        if self.profile.parse_options.legend.is_none() {
            return Ok(());
        }
        let mut plain = self.clone();
        plain.profile.parse_options = ParseOptions { legend: None, ..plain.profile.parse_options };
        let plain = plain.interpret(document.source().bytes())?;
        let is_misread = |document: &Document| document.levels().any(|level| level.is_misread());
        if !plain.is_empty() && (document.is_empty() || !is_misread(&plain) || is_misread(document)) {
            *document = plain;
        }
        Ok(())
    }

    /// Whether `other` is this same file, once links are followed.
    pub(crate) fn is_file(&self, other: &Path) -> bool {
        self.path
            .as_ref()
            .and_then(|path| path.canonicalize().ok())
            .is_some_and(|path| other.canonicalize().is_ok_and(|other| path == other))
    }

    /// The file's name without its folders and its extension. Standard input has none.
    pub(crate) fn stem(&self) -> Option<String> {
        self.path.as_deref().filter(|path| !stream::is_stream(path)).map(names::stem)
    }
}

/// A file, or standard input for `-`, with its size where that is known.
pub(crate) fn open(path: &Path) -> io::Result<(Box<dyn Read>, u64)> {
    if path == Path::new("-") {
        return Ok((Box::new(io::stdin()), 0));
    }
    let file = stream::open_for_reading(path)?;
    let size = file.metadata()?.len();
    Ok((Box::new(file), size))
}

/// The bytes, or `None` if they are past the limit. Only the start of a binary file is read, unless a `charset` is
/// given.
pub(super) fn read(path: &Path, name: &str, charset: Option<Charset>) -> Result<Option<Vec<u8>>, Failure> {
    let attempt = || {
        let (mut reader, size) = open(path)?;
        if size > FILE_BYTES {
            return Ok(None);
        }
        let mut bytes = Vec::with_capacity(SNIFF_BYTES);
        reader.by_ref().take(SNIFF_BYTES as u64).read_to_end(&mut bytes)?;
        if bytes.len() == SNIFF_BYTES && (charset.is_some() || binary_kind(&bytes).is_none()) {
            bytes.try_reserve_exact((size as usize + 1).saturating_sub(SNIFF_BYTES))?;
            reader.take(FILE_BYTES).read_to_end(&mut bytes)?;
        }
        Ok((bytes.len() as u64 <= FILE_BYTES).then_some(bytes))
    };
    attempt().map_err(|error| Failure::io(name, "read it", &error))
}

/// A text file other than a level file, such as a config or a list of moves.
pub(crate) fn read_text(path: &Path) -> Result<Source, Failure> {
    let name = names::shown(path);
    let bytes = read(path, &name, None)?.ok_or_else(|| Failure::at(&name, Limit::FileBytes.to_string()))?;
    match binary_kind(&bytes) {
        Some(what) => Err(Failure::at(&name, format!("cannot read it: it is {what}"))),
        None => Ok(Source::new(name, bytes, None)),
    }
}
