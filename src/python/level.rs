//! `sokotool.Level`

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use indexmap::IndexMap;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use super::boards::{level_in_legend, to_numpy};
use super::errors::LevelError;
use super::moves::winning_steps;
use crate::board::{Board, Puzzle, Tile};
use crate::format::{Document, Format, ParseOptions};
use crate::level::cells::ParsedBoard;
use crate::level::{Fault, Level, Pack};
use crate::render::Svg;
use crate::source::Span;
use crate::wording::{counted, shortened};

/// A board with its title, notes and solutions. It may have any fault, and never changes.
///
/// `board` is XSB as a string or a list of rows, a `State`, or an array of numbers under a `legend`.
#[pyclass(frozen, name = "Level", module = "sokotool")]
pub(super) struct PyLevel(pub(super) Level);

/// The arguments of [`PyLevel::_restore`]: the number, the rows, and all else as a pack in JSON.
type Pickled = (usize, String, String);

#[pymethods]
impl PyLevel {
    #[new]
    #[pyo3(signature = (board, *, legend=None, room_fixed=None, title=None, author=None))]
    fn new(
        board: &Bound<'_, PyAny>,
        legend: Option<&str>,
        room_fixed: Option<&Bound<'_, PyAny>>,
        title: Option<&str>,
        author: Option<&str>,
    ) -> PyResult<Self> {
        let mut level = level_in_legend(board, legend, room_fixed)?;
        if !level.is_misread() {
            level.redraw(level.board().cropped());
        }
        Ok(Self(level).replace(title, author))
    }

    /// The position in its file, from 1.
    #[getter]
    fn number(&self) -> usize {
        self.0.number()
    }

    #[getter]
    fn title(&self) -> Option<&str> {
        self.0.title()
    }

    /// The level's own author, or else that of its pack.
    #[getter]
    fn author(&self) -> Option<&str> {
        self.0.author()
    }

    /// The board in XSB, without floor at the ends of the rows.
    #[getter]
    fn rows(&self) -> Vec<String> {
        self.0.rows()
    }

    #[getter]
    fn width(&self) -> usize {
        self.0.board().width()
    }

    #[getter]
    fn height(&self) -> usize {
        self.0.board().height()
    }

    /// The id that `sokotool info` gives.
    #[getter]
    fn id(&self) -> String {
        self.0.id()
    }

    /// The stored solutions in LURD, whether or not they win.
    #[getter]
    fn solutions(&self) -> Vec<&str> {
        self.0.solutions().map(|list| list.text()).collect()
    }

    /// The other keys of the level. The values of a repeated key are joined by line feeds.
    #[getter]
    fn properties<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let mut values: IndexMap<&str, Vec<&str>> = IndexMap::new();
        self.0.metadata().properties().for_each(|(key, value)| values.entry(key).or_default().push(value));
        let properties = PyDict::new(py);
        values.iter().try_for_each(|(key, values)| properties.set_item(key, values.join("\n")))?;
        Ok(properties)
    }

    #[getter]
    fn notes(&self) -> String {
        self.0.metadata().notes()
    }

    /// This level with another title or author. An empty one removes it.
    #[pyo3(signature = (*, title=None, author=None))]
    fn replace(&self, title: Option<&str>, author: Option<&str>) -> Self {
        let mut level = self.0.clone();
        if let Some(title) = title {
            level = level.with_title(title);
        }
        if let Some(author) = author {
            level = level.with_author(author);
        }
        Self(level)
    }

    /// This level with one more solution, which must win.
    fn with_solution(&self, lurd: &str) -> PyResult<Self> {
        let mut level = self.0.clone();
        level.add_solution(&winning_steps(&puzzle_of(&self.0)?, lurd)?);
        Ok(Self(level))
    }

    /// The board as a numpy array, in the numbers of `legend`.
    #[pyo3(signature = (legend="gym"))]
    fn to_numpy<'py>(&self, py: Python<'py>, legend: &str) -> PyResult<Bound<'py, PyAny>> {
        to_numpy(py, self.0.board(), legend)
    }

    fn _repr_svg_(&self) -> String {
        Svg::new(self.0.board()).with_title(self.0.title().unwrap_or_default()).to_string()
    }

    fn __str__(&self) -> String {
        self.0.rows().join("\n")
    }

    fn __repr__(&self) -> String {
        let title = self.0.title().map_or(String::new(), |title| format!(" {:?}", shortened(title, 60)));
        let boxes = counted(self.0.board().count(Tile::has_box), "box");
        format!("<Level {}{title}: {} by {}, {boxes}>", self.0.number(), self.width(), self.height())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.rows() == other.0.rows() && named(&self.0).has_same_content(&named(&other.0))
    }

    fn __hash__(&self) -> u64 {
        hash_of(self.0.board())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let level = &this.get().0;
        // The rows go by themselves, since a pack refuses a board that was misread.
        let mut rest = Level { moves: level.moves.clone(), metadata: level.metadata.clone(), ..stand_in() };
        rest.moves.retain(|list| !list.text().is_empty());
        let mut pack = Pack { levels: vec![rest], ..Pack::default() };
        pack.metadata.author = level.pack_author.as_deref().map(str::to_owned);
        let pickled = (level.number(), level.rows().join("\n"), super::packs::to_json(pack)?);
        Ok((this.get_type().getattr("_restore")?, pickled))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, number: usize, rows: String, rest: &str) -> PyResult<Self> {
        let pack = Document::of_text("", rest, &ParseOptions::default().with_format(Format::Json));
        let rest = pack.level_by_number(1).ok_or_else(|| LevelError::new_err("this is no pickled level"))?;
        let parsed = if rows.is_empty() {
            let fault = Fault::malformed("the rows could not be read", "check their file", Span::default());
            ParsedBoard::unreadable(Span::default(), fault)
        } else {
            Document::of_rows(rows, None).level(0).parsed
        };
        let mut level = Level { number, parsed, ..rest };
        level.note_variant(None);
        Ok(Self(level))
    }
}

fn stand_in() -> Level {
    Document::of_rows("5#|#@$.#|5#".to_owned(), None).level(0)
}

/// `level` with the author of its pack as its own.
pub(super) fn named(level: &Level) -> Level {
    level.clone().with_author(level.author().unwrap_or_default())
}

/// The same in every process, unlike the hash of a string.
pub(super) fn hash_of(board: &Board) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(board)
}

pub(super) fn puzzle_of(level: &Level) -> PyResult<Puzzle> {
    level.puzzle().map_err(|why| LevelError::new_err(format!("the level cannot be played: {why}")))
}
