//! `sokotool.State`

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyType};

use super::boards::{level_in_legend, to_numpy};
use super::errors::{IllegalMoveError, LevelError};
use super::level::{hash_of, puzzle_of};
use super::moves::{legal_steps, notation_named, skips_blocked, text_of};
use super::pickling::full_rows;
use super::searching::{distance, optimal_named, search_of};
use crate::board::{Board, Cell, Direction, Illegal, Position, Puzzle, Step, Tile};
use crate::grade::Rules;
use crate::grade::notation::Notation;
use crate::level::Level;
use crate::render::Svg;
use crate::solve::Optimal;
use crate::wording::counted;

/// In the order of the letters of LURD.
const DIRECTIONS: [Direction; 4] = [Direction::Left, Direction::Up, Direction::Right, Direction::Down];

/// A position of play, with the steps that led to it. Two are equal if their boards are.
///
/// `board` is a `Level`, XSB as a string or a list of rows, or an array of numbers under a `legend`. `room_fixed` is
/// gym-sokoban's array of that name, which shows the goals that its `room_state` hides.
#[pyclass(module = "sokotool")]
#[derive(Clone)]
pub(super) struct State {
    position: Position,
    history: Vec<Step>,
}

/// The arguments of [`State::_restore`]: the rows at the start, all of full width, and the steps.
type Pickled = (Vec<String>, String);

#[pymethods]
impl State {
    #[new]
    #[pyo3(signature = (board, legend=None, room_fixed=None))]
    fn new(board: &Bound<'_, PyAny>, legend: Option<&str>, room_fixed: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        Self::of(&level_in_legend(board, legend, room_fixed)?)
    }

    /// Takes a step, or all of several, and returns them in LURD with pushes in upper case.
    ///
    /// A blocked step raises `IllegalMoveError` and changes nothing, unless `blocked` is "skip".
    #[pyo3(signature = (moves, *, notation="lurd", blocked="illegal"))]
    fn step(this: &Bound<'_, Self>, moves: &Bound<'_, PyAny>, notation: &str, blocked: &str) -> PyResult<String> {
        let rules = Rules { skip_blocked: skips_blocked(blocked)?, ..Rules::default() };
        if let Some(direction) = single_letter(moves).filter(|_| notation == "lurd") {
            return match this.try_borrow_mut()?.take(direction) {
                Ok(step) => Ok(step.letter().into()),
                Err(_) if rules.skip_blocked => Ok(String::new()),
                Err(why) => Err(IllegalMoveError::new_err(why.to_string())),
            };
        }
        let notation = notation_named(notation)?;
        // The moves may come from a generator that looks at this state.
        let text = text_of(moves, notation)?;
        this.try_borrow_mut()?.take_all(&text, notation, rules)
    }

    /// Takes back the last step and returns it, or None at the start.
    fn undo(&mut self) -> Option<char> {
        let step = self.history.pop()?;
        self.position.take_back(step);
        Some(step.letter())
    }

    /// Those of "l", "u", "r" and "d" that are not blocked.
    fn legal_moves(&mut self) -> Vec<char> {
        let is_legal = |direction: &Direction| {
            let pushed = self.position.step(*direction);
            pushed.map(|pushed| self.position.take_back(Step::walk(*direction).with_push(pushed))).is_ok()
        };
        DIRECTIONS.into_iter().filter(is_legal).map(|direction| Step::walk(direction).letter()).collect()
    }

    /// Whether every box is on a goal.
    #[getter]
    pub(super) fn is_won(&self) -> bool {
        self.position.boxes_on_goals() == self.position.boxes()
    }

    /// Whether a deadlock proves that the level is lost. False does not prove that it can be won; `distance` does.
    #[getter]
    fn is_deadlocked(&self) -> bool {
        !self.is_won() && self.board().deadlock().is_some()
    }

    /// The fewest "moves" or "pushes" that win: 0 when won, and None when lost. Raises `LimitError` at a limit.
    #[pyo3(signature = (metric="moves", **limits))]
    fn distance(this: &Bound<'_, Self>, metric: &str, limits: Option<&Bound<'_, PyDict>>) -> PyResult<Option<usize>> {
        let board = this.try_borrow()?.board();
        distance(this.py(), board, optimal_named(metric)?, search_of(limits)?)
    }

    /// Every legal move that begins a solution with the fewest moves. There is none when the level is won or lost.
    ///
    /// The limits hold for each of up to four searches.
    #[pyo3(signature = (**limits))]
    fn best_moves(this: &Bound<'_, Self>, limits: Option<&Bound<'_, PyDict>>) -> PyResult<Vec<char>> {
        let search = search_of(limits)?;
        let state = Self { position: this.try_borrow()?.position.clone(), history: Vec::new() };
        let mut distances = Vec::new();
        for direction in DIRECTIONS.into_iter().filter(|_| !state.is_won()) {
            let mut next = state.position.clone();
            if next.step(direction).is_ok() {
                let left = distance(this.py(), next.board(), Optimal::Moves, search.clone())?;
                distances.extend(left.map(|left| (left, Step::walk(direction).letter())));
            }
        }
        let least = distances.iter().map(|&(left, _)| left).min();
        Ok(distances.into_iter().filter(|&(left, _)| Some(left) == least).map(|(_, letter)| letter).collect())
    }

    /// The board in XSB, without floor at the ends of the rows.
    #[getter]
    fn rows(&self) -> Vec<String> {
        self.board().rows()
    }

    /// The steps so far, in LURD.
    #[getter]
    fn history(&self) -> String {
        Step::lurd(&self.history)
    }

    /// The player's row and column, from 0 as in `rows` and the array.
    #[getter]
    fn player(&self) -> (usize, usize) {
        indices(self.position.player())
    }

    #[getter]
    fn boxes(&self) -> Vec<(usize, usize)> {
        self.board().cells_where(Tile::has_box).into_iter().map(indices).collect()
    }

    #[getter]
    fn goals(&self) -> Vec<(usize, usize)> {
        self.board().cells_where(Tile::has_goal).into_iter().map(indices).collect()
    }

    /// The board as a numpy array, in the numbers of `legend`.
    #[pyo3(signature = (legend="gym"))]
    fn to_numpy<'py>(&self, py: Python<'py>, legend: &str) -> PyResult<Bound<'py, PyAny>> {
        to_numpy(py, &self.board(), legend)
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<&Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(super::invalid("the array of a state is always a copy"));
        }
        let array = self.to_numpy(py, "gym")?;
        dtype.map_or(Ok(array.clone()), |dtype| array.call_method1("astype", (dtype,)))
    }

    /// A state that goes on by itself, with the same history.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn _repr_svg_(&self) -> String {
        Svg::new(&self.board()).to_string()
    }

    fn __str__(&self) -> String {
        self.board().to_string()
    }

    fn __repr__(&self) -> String {
        let boxes = counted(self.position.boxes(), "box");
        format!(
            "<State after {}: {} of {boxes} on goals>",
            counted(self.history.len(), "step"),
            self.position.boxes_on_goals()
        )
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.board().cropped() == other.board().cropped()
    }

    fn __hash__(&self) -> u64 {
        hash_of(&self.board().cropped())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let state = this.try_borrow()?;
        let mut start = state.position.clone();
        state.history.iter().rev().for_each(|&step| start.take_back(step));
        Ok((this.get_type().getattr("_restore")?, (full_rows(&start.board()), state.history())))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, rows: Vec<String>, history: &str) -> PyResult<Self> {
        let board = Board::of_rows(&rows).ok_or_else(|| LevelError::new_err("this is no pickled state"))?;
        let mut state = Self::of(&Level::new(board))?;
        state.take_all(history, Notation::Lurd, Rules::default())?;
        Ok(state)
    }
}

impl State {
    fn of(level: &Level) -> PyResult<Self> {
        Ok(Self { position: puzzle_of(level)?.start(), history: Vec::new() })
    }

    pub(super) fn board(&self) -> Board {
        self.position.board()
    }

    fn take(&mut self, direction: Direction) -> Result<Step, Illegal> {
        let step = Step::walk(direction).with_push(self.position.step(direction)?);
        self.history.push(step);
        Ok(step)
    }

    /// Returns the steps that were taken, in LURD.
    fn take_all(&mut self, text: &str, notation: Notation, rules: Rules) -> PyResult<String> {
        let puzzle = Puzzle::new(self.board()).map_err(|why| LevelError::new_err(why.to_string()))?;
        let (steps, _) = legal_steps(&puzzle, text, notation, rules)?;
        for step in &steps {
            self.take(step.direction()).map_err(|why| IllegalMoveError::new_err(why.to_string()))?;
        }
        Ok(Step::lurd(&steps))
    }
}

fn single_letter(moves: &Bound<'_, PyAny>) -> Option<Direction> {
    match *moves.cast::<PyString>().ok()?.to_str().ok()?.as_bytes() {
        [letter] if Step::is_letter(letter) => Some(Step::from_checked_letter(letter).direction()),
        _ => None,
    }
}

fn indices(cell: Cell) -> (usize, usize) {
    (cell.row(), cell.column())
}
