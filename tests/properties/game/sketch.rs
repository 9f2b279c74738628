//! Boards as cells on an endless floor, and changes to them that leave the game as it is.

use std::collections::BTreeMap;

use proptest::prelude::*;
use sokotool::Document;

use crate::model::boards;

/// A row and a column.
pub type Cell = (i32, i32);

/// The symbol of every cell that is not empty floor.
#[derive(Clone)]
pub struct Sketch(BTreeMap<Cell, char>);

impl std::fmt::Debug for Sketch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "\n{}\n", self.rows().join("\n"))
    }
}

/// Where `cell` ends up under one of the eight symmetries, numbered from 0.
pub fn turned((row, column): Cell, symmetry: u8) -> Cell {
    let row = if symmetry & 1 == 0 { row } else { -row };
    let column = if symmetry & 2 == 0 { column } else { -column };
    if symmetry & 4 == 0 { (row, column) } else { (column, row) }
}

impl Sketch {
    fn of(text: &str) -> Self {
        let mut cells = BTreeMap::new();
        for (row, line) in (0..).zip(text.lines()) {
            cells.extend((0..).zip(line.chars()).map(|(column, symbol)| ((row, column), symbol)));
        }
        cells.retain(|_, symbol| *symbol != ' ');
        Self(cells)
    }

    /// The top left and the bottom right corner.
    pub fn bounds(&self) -> (Cell, Cell) {
        let rows = || self.0.keys().map(|cell| cell.0);
        let columns = || self.0.keys().map(|cell| cell.1);
        ((rows().min().unwrap(), columns().min().unwrap()), (rows().max().unwrap(), columns().max().unwrap()))
    }

    fn rows(&self) -> Vec<String> {
        let ((top, left), (bottom, right)) = self.bounds();
        let symbols = |row| (left..=right).map(|column| self.0.get(&(row, column)).unwrap_or(&'-')).collect();
        (top..=bottom).map(symbols).collect()
    }

    /// In JSON, so that no row depends on how a text pack is recognised.
    pub fn document(&self) -> Document {
        Document::parse("a.sok.json", serde_json::json!({"version": 1, "levels": [{"rows": self.rows()}]}).to_string())
    }

    pub fn turned(&self, symmetry: u8) -> Self {
        Self(self.0.iter().map(|(&cell, &symbol)| (turned(cell, symmetry), symbol)).collect())
    }

    /// Larger by floor below and to the right, which a lone wall in the far corner keeps from being trimmed.
    /// That wall is too far away to hinder a box that is pushed round the outside.
    pub fn with_floor(&self, (rows, columns): Cell) -> Self {
        let (_, (bottom, right)) = self.bounds();
        let mut padded = self.clone();
        padded.0.insert((bottom + 3 + rows, right + 3 + columns), '#');
        padded
    }

    /// With a door in the right wall, and behind it a corridor that goes down and then right.
    ///
    /// The solver cuts off what the player cannot reach, so only such padding changes its storage.
    /// No box gets past the first bend, so the length of the corridor does not matter to the game.
    pub fn with_corridor(&self, (rows, columns): Cell) -> Self {
        let (_, (_, right)) = self.bounds();
        let down = (1..=3 + rows).map(|row| (row, right + 1));
        let across = (1..=columns).map(|column| (3 + rows, right + 1 + column));
        let corridor: Vec<Cell> = down.chain(across).chain([(1, right)]).collect();
        let mut padded = self.clone();
        for (row, column) in &corridor {
            let around = (-1..=1).flat_map(|down| (-1..=1).map(move |across| (row + down, column + across)));
            padded.0.extend(around.filter(|&(_, column)| column >= right).map(|cell| (cell, '#')));
        }
        padded.0.retain(|cell, _| !corridor.contains(cell));
        padded
    }

    /// Writes each symbol over the cell that its index picks. A space clears the cell.
    fn with_edits(mut self, edits: &[(prop::sample::Index, char)], cells: &[Cell]) -> Self {
        self.0.extend(edits.iter().map(|(index, symbol)| (*index.get(cells), *symbol)));
        self.0.retain(|_, symbol| *symbol != ' ');
        self
    }
}

fn edits(symbols: &'static [char], most: usize) -> impl Strategy<Value = Vec<(prop::sample::Index, char)>> {
    prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(symbols)), 0..=most)
}

/// The cells of the outer wall, and those inside it.
fn rim_and_inside(sketch: &Sketch) -> (Vec<Cell>, Vec<Cell>) {
    let (_, (bottom, right)) = sketch.bounds();
    let cells = (0..=bottom).flat_map(|row| (0..=right).map(move |column| (row, column)));
    cells.partition(|&(row, column)| row == 0 || row == bottom || column == 0 || column == right)
}

/// Closed boards, some of which have the wrong number of boxes, goals or players.
pub fn closed_boards() -> impl Strategy<Value = Sketch> {
    (boards(), edits(&[' ', '#', '#', '$', '.', '*', '*', '@'], 3)).prop_map(|(text, edits)| {
        let sketch = Sketch::of(&text);
        let (_, inside) = rim_and_inside(&sketch);
        sketch.with_edits(&edits, &inside)
    })
}

/// Like [`closed_boards`], but most have gaps or pieces in the outer wall.
pub fn rough_boards() -> impl Strategy<Value = Sketch> {
    (closed_boards(), edits(&[' ', ' ', ' ', ' ', '$', '.', '*'], 4)).prop_map(|(sketch, edits)| {
        let (rim, _) = rim_and_inside(&sketch);
        sketch.with_edits(&edits, &rim)
    })
}

/// Rows and columns to add, on both sides of each size at which the storage of a board changes:
/// 64, 128, 256 and 512 cells, rows of 62, 64 and 128 cells, and the 16,384 cells of a huge board.
pub fn paddings() -> impl Strategy<Value = Cell> {
    prop_oneof![
        8 => (0..8, 0..8),
        6 => (0..24, 0..24),
        3 => (0..3, 48..60),
        2 => (0..3, 112..128),
        2 => (24..130, 0..3),
        1 => (120..130, 120..130),
    ]
}
