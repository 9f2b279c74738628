//! Reading and writing packs. `sokotool.Pack` is a [`Header`] with a list of levels.

use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyType;

use super::errors::{ReadError, WriteError};
use super::level::{PyLevel, named};
use super::waiting::interruptible;
use super::{invalid, message_of};
use crate::config::Profile;
use crate::files::advice::orphans_note;
use crate::files::{self, ConfigChoice, Encoder, Expecting, Finder, Input, file_failure, not_written};
use crate::format::export::Writable;
use crate::format::{Document, Format, Legend, ParseOptions, Refusal, Target};
use crate::level::{Level, Lost, Pack};
use crate::render::{Svg, numbered_caption};
use crate::report::Failure;
use crate::solve::Cancel;

/// The options of `sokotool.Reading`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Reading {
    legend: Option<String>,
    field: Option<String>,
    encoding: Option<String>,
    isolated: bool,
}

impl Reading {
    fn apply(&self, profile: &mut Profile) -> Result<(), String> {
        let legend = self.legend.as_deref().map(|name| profile.legend(name)).transpose()?;
        let charset = self.encoding.as_deref().map(str::parse).transpose()?;
        let options = &mut profile.parse_options;
        options.legend = legend.or(options.legend.take());
        options.charset = charset.or(options.charset);
        options.field = self.field.clone().or(options.field.take());
        Ok(())
    }

    pub(super) fn default_profile(&self) -> PyResult<Profile> {
        let mut profile = Profile::default();
        self.apply(&mut profile).map_err(invalid)?;
        Ok(profile)
    }

    pub(super) fn finder<'a>(&'a self, adjust: impl Fn(&mut Profile) + 'a) -> Finder<'a> {
        let config = if self.isolated { ConfigChoice::Isolated } else { ConfigChoice::Nearest };
        Finder::new(&config, Box::new(move |profile| self.apply(profile).map(|()| adjust(profile))))
    }
}

/// What a file holds.
#[derive(FromPyObject)]
pub(super) enum Content {
    #[pyo3(annotation = "str")]
    Text(String),
    #[pyo3(annotation = "bytes")]
    Bytes(PyBackedBytes),
}

impl Content {
    pub(super) fn into_document(self, name: &str, options: &ParseOptions) -> Document {
        match self {
            Self::Text(text) => Document::of_text(name, &text, options),
            Self::Bytes(bytes) => Document::read(name, bytes.to_vec(), options),
        }
    }
}

/// The file that a pack was read from.
#[derive(Clone)]
struct Origin {
    /// Free of links.
    path: PathBuf,
    bytes: Vec<u8>,
    /// Why it must not be replaced.
    refusal: Option<Refusal>,
}

/// All of a pack but its levels.
#[pyclass(module = "sokotool._native")]
#[derive(Clone, Default)]
pub(super) struct Header {
    pack: Pack,
    /// The author when it was read. A level that has this one from its pack is one of its own.
    first_author: Option<String>,
    origin: Option<Origin>,
}

/// A pack, with warnings about what its file holds besides.
type Loaded = (Header, Vec<PyLevel>, Vec<String>);

fn loaded(document: &Document, input: Option<&Input>) -> Loaded {
    let path = input.and_then(|input| input.path.as_ref()?.canonicalize().ok());
    let refusal = document.refuses_rewrite();
    let stray = refusal.as_ref().filter(|refusal| matches!(refusal, Refusal::StrayRows(_))).map(Refusal::to_string);
    let in_file =
        stray.into_iter().chain(document.notice.clone()).map(|note| format!("In {}, {note}.", document.name()));
    let warnings = in_file.chain(orphans_note(document)).collect();
    let header = Header {
        pack: Pack::of(document, Vec::new()),
        first_author: document.metadata().author.clone(),
        origin: path.map(|path| Origin { path, bytes: document.to_bytes(), refusal }),
    };
    (header, document.levels().map(PyLevel).collect(), warnings)
}

fn unread(failure: Failure) -> PyErr {
    ReadError::new_err(message_of(failure))
}

fn unwritten(failure: Failure) -> PyErr {
    WriteError::new_err(message_of(failure))
}

#[pyfunction]
pub(super) fn load(py: Python<'_>, path: PathBuf, reading: Reading) -> PyResult<Loaded> {
    let read = move || reading.finder(|_| {}).open(&path).map(|(input, document)| loaded(&document, Some(&input)));
    interruptible(py, &Cancel::default(), read)?.map_err(unread)
}

#[pyfunction]
pub(super) fn loads(py: Python<'_>, content: Content, name: String, reading: Reading) -> PyResult<Loaded> {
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

/// For pickling. JSON holds all of a pack.
pub(super) fn to_json(pack: Pack) -> PyResult<String> {
    let (bytes, _) =
        pack.into_bytes(Target::plain(Format::Json)).map_err(|why| WriteError::new_err(why.to_string()))?;
    String::from_utf8(bytes).map_err(invalid)
}

/// The options of `Pack.save` and `Pack.dumps`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Writing {
    format: Option<String>,
    legend: Option<String>,
    allow_loss: bool,
}

impl Writing {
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
        self.pack.metadata.title()
    }

    #[setter]
    fn set_title(&mut self, title: Option<&str>) {
        self.pack = self.pack.clone().with_title(title.unwrap_or_default());
    }

    #[getter]
    fn author(&self) -> Option<&str> {
        self.pack.metadata.author()
    }

    #[setter]
    fn set_author(&mut self, author: Option<&str>) {
        self.pack = self.pack.clone().with_author(author.unwrap_or_default());
    }

    #[getter]
    fn notes(&self) -> String {
        self.pack.metadata.notes()
    }

    /// The text of a file with `levels`.
    fn dumps(this: &Bound<'_, Self>, levels: Vec<PyRef<'_, PyLevel>>, writing: Writing) -> PyResult<String> {
        String::from_utf8(Self::encode(this, &levels, None, &writing)?).map_err(invalid)
    }

    fn save(this: &Bound<'_, Self>, levels: Vec<PyRef<'_, PyLevel>>, path: PathBuf, writing: Writing) -> PyResult<()> {
        let origin = this.try_borrow()?.origin_at(&path).cloned();
        if let Some(refusal) = origin.as_ref().and_then(|origin| origin.refusal.as_ref()) {
            return Err(unwritten(not_written(&format!("{refusal}; save the pack under another name"))));
        }
        let bytes = Self::encode(this, &levels, Some(&path), &writing)?;
        let expecting = origin.as_ref().map_or(Expecting::Anything, |origin| Expecting::Bytes(&origin.bytes));
        this.py().detach(|| files::write(&path, &bytes, expecting)).map_err(unwritten)?;
        if let Some(origin) = origin {
            this.try_borrow_mut()?.origin = Some(Origin { bytes, ..origin });
        }
        Ok(())
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (String, Option<String>))> {
        let header = this.try_borrow()?;
        Ok((this.get_type().getattr("_restore")?, (to_json(header.pack.clone())?, header.first_author.clone())))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, json: &str, first_author: Option<String>) -> Self {
        let document = Document::of_text("", json, &ParseOptions::default().with_format(Format::Json));
        Self { pack: Pack::of(&document, Vec::new()), first_author, origin: None }
    }
}

impl Header {
    fn origin_at(&self, path: &Path) -> Option<&Origin> {
        self.origin.as_ref().filter(|origin| path.canonicalize().is_ok_and(|path| path == origin.path))
    }

    fn with_levels(&self, levels: &[PyRef<'_, PyLevel>]) -> Pack {
        let placed = |(level, number): (&PyRef<'_, PyLevel>, usize)| {
            let is_own = level.0.pack_author.as_deref() == self.first_author.as_deref();
            Level { number, ..if is_own { level.0.clone() } else { named(&level.0) } }
        };
        let pack = Pack { levels: levels.iter().zip(1..).map(placed).collect(), ..self.pack.clone() };
        pack.with_author(self.author().unwrap_or_default())
    }

    fn encode(
        this: &Bound<'_, Self>,
        levels: &[PyRef<'_, PyLevel>],
        path: Option<&Path>,
        writing: &Writing,
    ) -> PyResult<Vec<u8>> {
        let encoder = writing.encoder(path)?;
        let format = encoder.format;
        if levels.is_empty() {
            return Err(unwritten(not_written("the pack has no level")));
        }
        let header = this.try_borrow()?;
        let pack = header.with_levels(levels);
        let replaces_origin = path.is_some_and(|path| header.origin_at(path).is_some());
        drop(header);
        let replaced = path.map(Path::to_owned);
        let encode = move || {
            let sources = vec![None; pack.levels.len()];
            encoder.encode(pack, &sources, replaced.as_deref())
        };
        let (bytes, mut losses) = interruptible(this.py(), &Cancel::default(), encode)?.map_err(unwritten)?;
        // Records are known to have no header.
        if !replaces_origin {
            losses.remove(Lost::Header);
        }
        if losses.is_empty() || writing.allow_loss {
            return Ok(bytes);
        }
        let why = format!("writing {format} would lose {losses}; pass `allow_loss=True` to write it anyway");
        Err(unwritten(not_written(&why)))
    }
}
