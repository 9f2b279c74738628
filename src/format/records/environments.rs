//! Environments that keep a board in two fields: its walls and goals in one, and its pieces in the other.

use super::board::BoardReader;
use super::value::{Fields, Value};
use crate::board::{Board, Tile};

/// Completes `board`, which was read from `field`, and removes the other layer from `fields` if it says nothing else.
pub(super) fn join_layers(board: &mut Board, field: &str, fields: &mut Fields<'_>, boards: BoardReader<'_>) {
    if let Some(parent) = field.strip_suffix("room_state") {
        let fixed = format!("{parent}room_fixed");
        fields.retain(|(key, room)| *key != fixed || !add_goals(board, *room, boards));
    } else if let Some(parent) = field.strip_suffix("fixed_grid") {
        let variable = format!("{parent}variable_grid");
        fields.retain(|(key, pieces)| *key != variable || !add_pieces(board, *pieces, boards));
    }
}

/// gym-sokoban's `room_state` hides the goal under the player, and under a box that has not been pushed yet.
fn add_goals(board: &mut Board, room: Value<'_>, boards: BoardReader<'_>) -> bool {
    let is_same_size = |room: &Board| room.width() == board.width() && room.height() == board.height();
    let Some(room) = boards.read(room).map(|parsed| parsed.board).filter(is_same_size) else { return false };
    for cell in board.cells_where(|tile| matches!(tile, Tile::Player | Tile::Box)) {
        let tile = Tile::from_flags(board.at(cell).flags() | room.at(cell).flags() & Tile::GOAL);
        board.row_mut(cell.row())[cell.column()] = tile;
    }
    board.cells().all(|(cell, tile)| room.at(cell).flags() == tile.flags() & (Tile::WALL | Tile::GOAL))
}

/// jumanji's `variable_grid` has the player and the boxes. It is taken only if each of them stands on bare floor.
fn add_pieces(board: &mut Board, pieces: Value<'_>, boards: BoardReader<'_>) -> bool {
    let has_size =
        |rows: &Vec<Vec<Tile>>| rows.len() == board.height() && rows.iter().all(|row| row.len() == board.width());
    let Some(rows) = boards.tiles(pieces).filter(has_size) else { return false };
    let fits = board.cells().all(|(cell, under)| match rows[cell.row()][cell.column()] {
        Tile::Floor => true,
        Tile::Player | Tile::Box => matches!(under, Tile::Floor | Tile::Goal),
        _ => false,
    });
    for (index, row) in rows.iter().enumerate().filter(|_| fits) {
        for (under, piece) in board.row_mut(index).iter_mut().zip(row) {
            *under = Tile::from_flags(under.flags() | piece.flags());
        }
    }
    fits
}
