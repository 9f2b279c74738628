//! `sokotool.Level`

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use indexmap::IndexMap;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use super::boards::{level_in_legend, to_numpy};
use super::errors::LevelError;
use super::moves::{lurd_of, winning_steps};
use super::pickling::PickledLevel;
use super::{invalid, to_json};
use crate::board::{Board, Puzzle, Tile};
use crate::level::{Level, Metadata};
use crate::render::Svg;
use crate::wording::{counted, shortened};

/// A board with its title, notes and solutions. It may have any fault, and never changes.
///
/// `board` is XSB as a string or a list of rows, a `State`, or an array of numbers under a `legend`.
#[pyclass(frozen, name = "Level", module = "sokotool")]
pub(super) struct PyLevel(pub(super) Level);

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
        let rows = self.0.rows();
        // A character that a legend lacks may be a cell in XSB, and must not pass for one.
        let passes_as_read = self.0.is_misread() && rows.join("\n").parse::<Board>().is_ok();
        if passes_as_read { self.0.board().rows() } else { rows }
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
        properties_of(py, self.0.metadata())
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
    fn with_solution(&self, solution: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut level = self.0.clone();
        level.add_solution(&winning_steps(&puzzle_of(&self.0)?, &lurd_of(solution)?)?);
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
        self.rows().join("\n")
    }

    fn __repr__(&self) -> String {
        let title = self.0.title().map_or(String::new(), |title| format!(" {:?}", shortened(title, 60)));
        let boxes = counted(self.0.board().count(Tile::has_box), "box");
        format!("<Level {}{title}: {} by {}, {boxes}>", self.0.number(), self.width(), self.height())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.rows() == other.0.rows() && with_own_author(&self.0).has_same_content(&with_own_author(&other.0))
    }

    fn __hash__(&self) -> u64 {
        hash_of(self.0.board())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((this.get_type().getattr("_restore")?, (to_json(&PickledLevel::of(&this.get().0))?,)))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, json: &str) -> PyResult<Self> {
        let level = serde_json::from_str(json).ok().and_then(PickledLevel::restored);
        level.map(Self).ok_or_else(|| invalid("this is no level that this version has pickled"))
    }
}

/// `level` with the author of its pack as its own.
pub(super) fn with_own_author(level: &Level) -> Level {
    level.clone().with_author(level.author().unwrap_or_default())
}

/// The values of a repeated key are joined by line feeds.
pub(super) fn properties_of<'py>(py: Python<'py>, metadata: &Metadata) -> PyResult<Bound<'py, PyDict>> {
    let mut values: IndexMap<&str, Vec<&str>> = IndexMap::new();
    metadata.properties().for_each(|(key, value)| values.entry(key).or_default().push(value));
    let properties = PyDict::new(py);
    values.iter().try_for_each(|(key, values)| properties.set_item(key, values.join("\n")))?;
    Ok(properties)
}

/// The same in every process, unlike the hash of a string.
pub(super) fn hash_of(board: &Board) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(board)
}

pub(super) fn puzzle_of(level: &Level) -> PyResult<Puzzle> {
    level.puzzle().map_err(|why| LevelError::new_err(format!("the level cannot be played: {why}")))
}
