//! Levels as JSON that holds all of them but their places in a file, for `pickle`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::board::{Board, Tile};
use crate::level::{Fault, FaultKind, Level, Metadata, MoveList, Note, Variant};
use crate::source::Span;

#[derive(Serialize, Deserialize)]
#[serde(remote = "Metadata")]
pub(super) struct PickledMetadata {
    title: Option<String>,
    author: Option<String>,
    notes: Vec<Note>,
    above: usize,
}

#[derive(Serialize, Deserialize)]
struct PickledList {
    text: String,
    title: Option<String>,
    notes: Vec<Note>,
    must_win: bool,
    exceeds_file_limit: bool,
    file: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct PickledLevel {
    number: usize,
    rows: Vec<String>,
    /// What the file has for each cell that is not known.
    invalid_characters: Vec<char>,
    is_misread: bool,
    is_variant: bool,
    #[serde(with = "PickledMetadata")]
    metadata: Metadata,
    pack_author: Option<String>,
    moves: Vec<PickledList>,
}

impl PickledList {
    fn of(list: &MoveList) -> Self {
        Self {
            text: list.text().to_owned(),
            title: list.title.clone(),
            notes: list.notes.clone(),
            must_win: list.must_win,
            exceeds_file_limit: list.exceeds_file_limit,
            file: list.extent.file,
        }
    }

    fn restored(self) -> MoveList {
        let mut list = MoveList::new(&self.text);
        list.title = self.title;
        list.notes = self.notes;
        list.must_win = self.must_win;
        list.exceeds_file_limit = self.exceeds_file_limit;
        list.move_to_file(self.file);
        list
    }
}

impl PickledLevel {
    pub(super) fn of(level: &Level) -> Self {
        let invalid_character = |fault: &Fault| match fault.kind {
            FaultKind::InvalidCharacter { found, .. } => Some(found),
            _ => None,
        };
        Self {
            number: level.number(),
            rows: full_rows(level.board()),
            invalid_characters: level.faults().iter().filter_map(invalid_character).collect(),
            is_misread: level.is_misread(),
            is_variant: level.is_variant(),
            metadata: level.metadata.clone(),
            pack_author: level.pack_author.as_deref().map(str::to_owned),
            moves: level.moves.iter().map(PickledList::of).collect(),
        }
    }

    pub(super) fn restored(self) -> Option<Level> {
        let mut level = Level {
            number: self.number,
            metadata: self.metadata,
            pack_author: self.pack_author.map(Arc::from),
            moves: self.moves.into_iter().map(PickledList::restored).collect(),
            ..Level::default()
        };
        let board = Board::of_rows(&self.rows)?;
        let invalid = board.cells_where(|tile| tile == Tile::Unknown).into_iter().zip(self.invalid_characters);
        let mut faults: Vec<FaultKind> =
            invalid.map(|(cell, found)| FaultKind::InvalidCharacter { found, cell }).collect();
        faults.extend(self.is_variant.then_some(FaultKind::Variant(Variant::HexobanFile)));
        faults.extend(self.is_misread.then_some(FaultKind::Malformed { message: String::new(), help: String::new() }));
        level.parsed.board = board;
        level.parsed.faults = faults.into_iter().map(|kind| Fault::new(kind, Span::default())).collect();
        Some(level)
    }
}

/// The rows with the floor at their ends.
pub(super) fn full_rows(board: &Board) -> Vec<String> {
    (0..board.height()).map(|row| board.row(row).iter().map(|tile| tile.symbol()).collect()).collect()
}
