//! Reading and writing packs. `sokotool.Pack` is a [`Header`] with a list of levels.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use serde::{Deserialize, Serialize};

use super::errors::{ReadError, WriteError};
use super::level::{PyLevel, properties_of, with_own_author};
use super::pickling::PickledMetadata;
use super::reading::{Content, ReadOptions};
use super::waiting::interruptible;
use super::{invalid, message_of, to_json};
use crate::files::advice::orphans_note;
use crate::files::{self, Encoder, Expecting, Input, file_failure, not_written};
use crate::format::export::Writable;
use crate::format::{Document, Legend, Refusal};
use crate::level::{Level, Losses, Lost, Metadata, Pack};
use crate::render::{Svg, numbered_caption};
use crate::report::Failure;
use crate::solve::Cancel;

/// The file that a pack was read from.
#[derive(Clone, Serialize, Deserialize)]
struct Origin {
    /// Free of links.
    path: std::ffi::OsString,
    /// Of its bytes.
    digest: u64,
    /// Why it must not be replaced.
    refusal: Option<String>,
    /// The move lists that stay in its side files, each with the id of its level.
    side_lists: HashSet<(String, String)>,
}

impl Origin {
    fn remove_side_lists(&self, level: &mut Level) {
        let id = level.id();
        level
            .moves
            .retain(|list| list.extent.file == 0 || !self.side_lists.contains(&(id.clone(), list.text().to_owned())));
    }
}

fn digest(bytes: &[u8]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes)
}

/// All of a pack but its levels.
#[pyclass(module = "sokotool._native")]
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Header {
    #[serde(with = "PickledMetadata")]
    metadata: Metadata,
    /// What was lost already in reading.
    losses: Losses,
    /// The author when it was read. A level that has this one from its pack is one of its own.
    first_author: Option<String>,
    origin: Option<Origin>,
}

/// A pack, with warnings about what its file holds besides.
type Loaded = (Header, Vec<PyLevel>, Vec<String>);

fn loaded(document: &Document, input: Option<&Input>) -> Loaded {
    let Pack { metadata, levels, losses } = Pack::of(document, document.levels().collect());
    let refusal = document.refuses_rewrite();
    let mut notes: Vec<String> = document.notice.iter().cloned().collect();
    notes.extend(refusal.iter().filter(|refusal| matches!(refusal, Refusal::StrayRows(_))).map(Refusal::to_string));
    notes.extend(document.source().is_lossy().then(|| "some bytes mean nothing in the encoding".to_owned()));
    let warnings = notes.iter().map(|note| format!("In {}, {note}.", document.name())).chain(orphans_note(document));
    let side_lists = levels.iter().flat_map(|level| {
        level.moves.iter().filter(|list| list.extent.file > 0).map(|list| (level.id(), list.text().to_owned()))
    });
    let origin = input.and_then(|input| input.path.as_ref()?.canonicalize().ok()).map(|path| Origin {
        path: path.into(),
        digest: digest(&document.to_bytes()),
        refusal: refusal.as_ref().map(Refusal::to_string),
        side_lists: side_lists.collect(),
    });
    let header = Header { first_author: metadata.author.clone(), metadata, losses, origin };
    (header, levels.into_iter().map(PyLevel).collect(), warnings.collect())
}

fn unread(failure: Failure) -> PyErr {
    ReadError::new_err(message_of(failure))
}

fn unwritten(failure: Failure) -> PyErr {
    WriteError::new_err(message_of(failure))
}

#[pyfunction]
pub(super) fn load(py: Python<'_>, path: PathBuf, reading: ReadOptions) -> PyResult<Loaded> {
    let read = move || reading.finder(|_| {}).open(&path).map(|(input, document)| loaded(&document, Some(&input)));
    interruptible(py, &Cancel::default(), read)?.map_err(unread)
}

#[pyfunction]
pub(super) fn loads(py: Python<'_>, content: Content, name: String, reading: ReadOptions) -> PyResult<Loaded> {
    let options = reading.default_profile()?.parse_options;
    let read = move || {
        let document = content.into_document(&name, &options);
        file_failure(&document).map_or_else(|| Ok(loaded(&document, None)), Err)
    };
    interruptible(py, &Cancel::default(), read)?.map_err(unread)
}

#[pyfunction]
pub(super) fn contact_sheet(heading: &str, levels: Vec<PyRef<'_, PyLevel>>) -> String {
    let picture = |(level, number): (&PyRef<'_, PyLevel>, usize)| {
        Svg::new(level.0.board()).with_title(numbered_caption(number, level.0.title().unwrap_or_default()))
    };
    Svg::contact_sheet(heading, &levels.iter().zip(1..).map(picture).collect::<Vec<_>>())
}

/// The options of `Pack.save` and `Pack.dumps`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct WriteOptions {
    format: Option<String>,
    legend: Option<String>,
    allow_loss: bool,
}

impl WriteOptions {
    fn encoder(&self, path: Option<&Path>) -> PyResult<Encoder> {
        let name =
            self.format.as_ref().map(|format| format!(".{format}")).or(path.map(|path| path.display().to_string()));
        let format = name.as_deref().and_then(Writable::of_name).ok_or_else(|| {
            invalid("name the format, or end the path with it: xsb, sok, slc, json, toml, grid, jsonl or csv")
        })?;
        let legend = self.legend.as_deref().map(str::parse::<Legend>).transpose().map_err(invalid)?;
        if legend.as_ref().is_some_and(|legend| !format.uses(legend)) {
            return Err(invalid("a legend is for the format grid, and one of numbers also for jsonl and csv"));
        }
        Ok(Encoder { format, legend, run_length: false, boards_only: false })
    }
}

#[pymethods]
impl Header {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    #[getter]
    fn title(&self) -> Option<&str> {
        self.metadata.title()
    }

    #[setter]
    fn set_title(&mut self, title: Option<&str>) {
        self.metadata.title = title.filter(|title| !title.trim().is_empty()).map(str::to_owned);
    }

    #[getter]
    fn author(&self) -> Option<&str> {
        self.metadata.author()
    }

    #[setter]
    fn set_author(&mut self, author: Option<&str>) {
        self.metadata.author = author.filter(|author| !author.trim().is_empty()).map(str::to_owned);
    }

    #[getter]
    fn notes(&self) -> String {
        self.metadata.notes()
    }

    #[getter]
    fn properties<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        properties_of(py, &self.metadata)
    }

    /// The text of a file with `levels`.
    fn dumps(this: &Bound<'_, Self>, levels: Vec<PyRef<'_, PyLevel>>, writing: WriteOptions) -> PyResult<String> {
        String::from_utf8(Self::encode(this, &levels, None, &writing)?).map_err(invalid)
    }

    fn save(
        this: &Bound<'_, Self>,
        levels: Vec<PyRef<'_, PyLevel>>,
        path: PathBuf,
        writing: WriteOptions,
    ) -> PyResult<()> {
        let origin = this.try_borrow()?.origin_at(&path).cloned();
        if let Some(refusal) = origin.as_ref().and_then(|origin| origin.refusal.as_ref()) {
            return Err(unwritten(not_written(&format!("{refusal}; save the pack under another name"))));
        }
        let bytes = Self::encode(this, &levels, Some(&path), &writing)?;
        let old = origin.as_ref().map(|_| std::fs::read(&path)).transpose()?;
        if old.as_deref().map(digest) != origin.as_ref().map(|origin| origin.digest) {
            return Err(unwritten(not_written("the file has changed on disk since it was read")));
        }
        let expecting = old.as_deref().map_or(Expecting::Anything, Expecting::Bytes);
        this.py().detach(|| files::write(&path, &bytes, expecting)).map_err(unwritten)?;
        if let Some(origin) = origin {
            this.try_borrow_mut()?.origin = Some(Origin { digest: digest(&bytes), ..origin });
        }
        Ok(())
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((this.get_type().getattr("_restore")?, (to_json(&*this.try_borrow()?)?,)))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, json: &str) -> PyResult<Self> {
        serde_json::from_str(json).map_err(|_| invalid("this is no pack that this version has pickled"))
    }
}

impl Header {
    fn origin_at(&self, path: &Path) -> Option<&Origin> {
        self.origin.as_ref().filter(|origin| path.canonicalize().is_ok_and(|path| path == origin.path))
    }

    fn with_levels(&self, levels: &[PyRef<'_, PyLevel>]) -> Pack {
        let placed = |(level, number): (&PyRef<'_, PyLevel>, usize)| {
            let is_own = level.0.pack_author.as_deref() == self.first_author.as_deref();
            Level { number, ..if is_own { level.0.clone() } else { with_own_author(&level.0) } }
        };
        let levels = levels.iter().zip(1..).map(placed).collect();
        let pack = Pack { metadata: self.metadata.clone(), levels, losses: self.losses.clone() };
        pack.with_author(self.author().unwrap_or_default())
    }

    fn encode(
        this: &Bound<'_, Self>,
        levels: &[PyRef<'_, PyLevel>],
        path: Option<&Path>,
        writing: &WriteOptions,
    ) -> PyResult<Vec<u8>> {
        let encoder = writing.encoder(path)?;
        let format = encoder.format;
        if levels.is_empty() {
            return Err(unwritten(not_written("the pack has no level")));
        }
        let header = this.try_borrow()?;
        let mut pack = header.with_levels(levels);
        let origin = path.and_then(|path| header.origin_at(path));
        origin.inspect(|origin| pack.levels.iter_mut().for_each(|level| origin.remove_side_lists(level)));
        let replaces_origin = origin.is_some();
        drop(header);
        let replaced = path.map(Path::to_owned);
        let encode = move || {
            let sources = vec![None; pack.levels.len()];
            encoder.encode(pack, &sources, replaced.as_deref())
        };
        let (bytes, mut losses) = interruptible(this.py(), &Cancel::default(), encode)?.map_err(unwritten)?;
        if !replaces_origin && losses.remove(Lost::Header) && !writing.allow_loss {
            let warning = c"JSON lines and CSV have no place for the pack's own title and notes, which stay behind.";
            PyErr::warn(this.py(), &this.py().get_type::<PyUserWarning>(), warning, 2)?;
        }
        if losses.is_empty() || writing.allow_loss {
            return Ok(bytes);
        }
        let why = format!("writing {format} would lose {losses}; pass `allow_loss=True` to write it anyway");
        Err(unwritten(not_written(&why)))
    }
}
