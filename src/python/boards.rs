//! Boards from Python's strings, lists and arrays, and back to arrays.

use pyo3::exceptions::{PyImportError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PySequence, PyString};

use super::errors::LevelError;
use super::invalid;
use super::level::PyLevel;
use super::state::State;
use crate::board::{Board, Cell, Tile};
use crate::format::{Document, Legend};
use crate::level::Level;
use crate::limits::{BOARD_SIDE, Limit};
use crate::source::lines;

const EXPECTED: &str = "a board is a string, a list of strings, or rows of numbers under a legend";

/// A `Level` as it is, or else a level with the board of a `State`, of rows or of an array.
pub(super) fn level_of(given: &Bound<'_, PyAny>) -> PyResult<Level> {
    level_in_legend(given, None, None)
}

/// Like [`level_of`]. `room_fixed` is a second layer, which adds its goals and walls.
pub(super) fn level_in_legend(
    given: &Bound<'_, PyAny>,
    legend_name: Option<&str>,
    room_fixed: Option<&Bound<'_, PyAny>>,
) -> PyResult<Level> {
    let is_ours = given.is_instance_of::<PyLevel>() || given.is_instance_of::<State>();
    if is_ours && (legend_name.is_some() || room_fixed.is_some()) {
        return Err(PyTypeError::new_err("`legend` and `room_fixed` are for rows and arrays"));
    } else if let Ok(level) = given.cast::<PyLevel>() {
        return Ok(level.get().0.clone());
    } else if let Ok(state) = given.cast::<State>() {
        return Ok(Level::new(state.try_borrow()?.board()));
    }
    let legend = legend_name.map(str::parse::<Legend>).transpose().map_err(invalid)?;
    let mut board = board_of(given, legend.as_ref())?;
    match room_fixed {
        Some(fixed) => add_layer(&mut board, &board_of(fixed, legend.as_ref())?)?,
        None if legend_name.is_some_and(|name| name.eq_ignore_ascii_case("gym")) => ensure_no_hidden_goal(&board)?,
        None => {}
    }
    Ok(Level::new(board))
}

/// gym-sokoban's `room_state` shows no goal under the player, or under a box that has not moved yet.
fn ensure_no_hidden_goal(board: &Board) -> PyResult<()> {
    if board.count(Tile::has_goal) < board.count(Tile::has_box) {
        let why = "there are more boxes than goals, since `room_state` hides some; pass `room_fixed` too";
        return Err(LevelError::new_err(why));
    }
    Ok(())
}

fn add_layer(board: &mut Board, layer: &Board) -> PyResult<()> {
    if (board.width(), board.height()) != (layer.width(), layer.height()) {
        return Err(LevelError::new_err("`room_fixed` has another shape than the board"));
    }
    // A board with walls shows every fixed cell that nothing stands on.
    let shows_fixed_cells = board.count(|tile| tile == Tile::Wall) > 0;
    for (cell, added) in layer.cells() {
        let own = board.at(cell);
        let tile = Tile::from_flags(own.flags() | added.flags());
        let differs = own.has_goal() && !added.has_goal()
            || shows_fixed_cells && !own.has_box() && !own.has_player() && own != added;
        if tile == Tile::Unknown || added.has_box() || added.has_player() || differs {
            return Err(LevelError::new_err(format!("`room_fixed` does not fit the board at {cell}")));
        }
        board.row_mut(cell.row())[cell.column()] = tile;
    }
    Ok(())
}

fn board_of(given: &Bound<'_, PyAny>, legend: Option<&Legend>) -> PyResult<Board> {
    if let Ok(text) = given.cast::<PyString>() {
        return board_of_text(&text.to_cow()?, legend);
    }
    let rows = items(given, Limit::BoardHeight)?;
    let mut texts = Vec::new();
    let mut numbers = Vec::new();
    for row in &rows {
        if let Ok(text) = row.cast::<PyString>() {
            texts.push(text.to_cow()?.trim_end_matches(['\n', '\r']).to_owned());
            continue;
        }
        let cells = items(row, Limit::BoardWidth)?;
        if cells.first().is_some_and(|cell| cell.is_instance_of::<PyString>()) {
            texts.push(cells.iter().map(|cell| cell.extract::<char>().map_err(no_board)).collect::<Result<_, _>>()?);
        } else {
            numbers
                .push(cells.iter().map(|cell| cell.extract::<f64>().map_err(no_board)).collect::<Result<Vec<_>, _>>()?);
        }
    }
    match legend {
        _ if numbers.is_empty() => board_of_text(&texts.join("\n"), legend),
        Some(legend) if texts.is_empty() => board_of_numbers(&numbers, legend),
        None if texts.is_empty() => {
            Err(LevelError::new_err("numbers need a legend, as in `State(array, legend=\"gym\")` or `Level(…)`"))
        }
        _ => Err(PyTypeError::new_err(EXPECTED)),
    }
}

fn no_board(_: PyErr) -> PyErr {
    PyTypeError::new_err(EXPECTED)
}

/// The items of a list or an array, unless they are past `limit`.
fn items<'py>(given: &Bound<'py, PyAny>, limit: Limit) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let is_sequence = given.cast::<PySequence>().is_ok() && !given.is_instance_of::<PyBytes>();
    let is_array = !is_sequence && given.hasattr("tolist")?;
    match given.len() {
        Ok(length) if length > BOARD_SIDE => Err(LevelError::new_err(limit.to_string())),
        Ok(length) if is_sequence || is_array => given.try_iter()?.take(length).collect(),
        _ => Err(PyTypeError::new_err(EXPECTED)),
    }
}

fn board_of_text(text: &str, legend: Option<&Legend>) -> PyResult<Board> {
    if legend.is_none() {
        return text.parse::<Board>().map_err(|why| LevelError::new_err(why.to_string()));
    }
    let level = Document::of_rows(text.to_owned(), legend).level(0);
    // The reader of grids looks for boards among other text, and so passes over rows that it does not understand.
    let rows = lines(text).filter(|line| !line.trim().is_empty()).count();
    if level.is_misread() || rows == 0 || level.board().height() != rows {
        return Err(LevelError::new_err("the rows are not one board in the legend's symbols"));
    }
    Ok(level.board().clone())
}

/// The board keeps the shape of the array, with any floor around it.
fn board_of_numbers(rows: &[Vec<f64>], legend: &Legend) -> PyResult<Board> {
    let width = rows.first().map_or(0, Vec::len);
    if rows.iter().any(|row| row.len() != width) {
        return Err(LevelError::new_err("the rows of numbers differ in length"));
    }
    let mut board = Board::floor(width, rows.len());
    for (row, numbers) in rows.iter().enumerate() {
        for (column, &number) in numbers.iter().enumerate() {
            let tile = if number.fract() == 0.0 { legend.tile_of_number(number as i64) } else { Tile::Unknown };
            if tile == Tile::Unknown {
                let cell = Cell::new(row, column);
                return Err(LevelError::new_err(format!("the legend has no number {number}, which stands at {cell}")));
            }
            board.row_mut(row)[column] = tile;
        }
    }
    Ok(board)
}

/// A numpy array of 64-bit integers, with a row for each of the board's.
pub(super) fn to_numpy<'py>(py: Python<'py>, board: &Board, legend: &str) -> PyResult<Bound<'py, PyAny>> {
    let numpy = py.import("numpy").map_err(|_| PyImportError::new_err("an array needs numpy: `pip install numpy`"))?;
    let legend: Legend = legend.parse().map_err(invalid)?;
    let mut bytes = Vec::with_capacity(size_of::<i64>() * board.width() * board.height());
    for (cell, tile) in board.cells() {
        let missing = || invalid(format!("the legend has no number for `{}`, which stands at {cell}", tile.symbol()));
        bytes.extend(legend.number(tile).ok_or_else(missing)?.to_ne_bytes());
    }
    let flat = numpy.call_method1("frombuffer", (PyByteArray::new(py, &bytes), "int64"))?;
    flat.call_method1("reshape", (board.height(), board.width()))
}
