//! Changes to the board of the current level.

use super::drawing::{Drawing, Selection};
use super::edit::CursorEdit;
use super::{Applied, Draft, EditError, Placement, canvas};
use crate::board::{Board, Cell, Direction, Symmetry, Tile};
use crate::format::Refusal;
use crate::limits::BOARD_SIDE;

impl Draft {
    /// Why the board of the current level cannot be drawn on, if it cannot.
    pub(crate) fn refuses_drawing(&self) -> Option<EditError> {
        let level = self.uncropped();
        if self.is_foreign {
            Some(Refusal::ForeignFile.into())
        } else if self.has_unread_text() {
            Some(EditError::NoLevelRead)
        } else if level.is_variant() {
            Some(EditError::Variant)
        } else {
            level.is_unreadable().then_some(EditError::UnreadableBoard)
        }
    }

    /// The rows of a part of the board, with `-` for floor so that no program trims them.
    pub(crate) fn copy(&self, selection: Selection) -> Result<String, EditError> {
        let part = self.drawing().part(selection)?;
        let symbol = |&tile: &Tile| if tile == Tile::Floor { '-' } else { tile.symbol() };
        Ok((0..part.height()).flat_map(|row| part.row(row).iter().map(symbol).chain(['\n'])).collect())
    }

    fn drawing(&self) -> Drawing {
        Drawing::of(self.uncropped().board(), self.origin(self.index()))
    }

    pub(super) fn draw(
        &mut self,
        change: impl FnOnce(&mut Drawing) -> Result<Applied, EditError>,
    ) -> Result<Applied, EditError> {
        self.refuses_drawing().map_or(Ok(()), Err)?;
        let mut drawing = self.drawing();
        let applied = change(&mut drawing)?;
        let (board, corner) = drawing.to_board()?;
        self.change_level(|level, origin| {
            level.redraw(board);
            *origin = corner;
        })?;
        Ok(applied)
    }

    pub(super) fn stamp(
        &mut self,
        board: &Board,
        Placement { corner, symmetry }: Placement,
    ) -> Result<Applied, EditError> {
        let board = &symmetry.apply_to_board(board);
        let old_origin = self.origin(self.index());
        let applied = self.draw(|drawing| {
            drawing.make_way_for(board);
            drawing.stamp(board, corner);
            Ok(Applied::selection(Selection::of(board, corner)))
        })?;
        // The cursor stays on its tile, as far as the canvas still reaches.
        let cursor = old_origin.plus(self.state.cursor.into()).minus(self.origin(self.index()));
        self.state.cursor = cursor.cell().unwrap_or(Cell::new(0, 0));
        Ok(applied)
    }

    pub(super) fn move_selection(
        &mut self,
        selection: Selection,
        to: Placement,
        copies: bool,
    ) -> Result<Applied, EditError> {
        self.draw(|drawing| {
            let part = to.symmetry.apply_to_board(&drawing.part(selection)?);
            if copies {
                drawing.make_way_for(&part);
            } else {
                drawing.clear(selection);
            }
            drawing.stamp(&part, to.corner);
            Ok(Applied::selection(Selection::of(&part, to.corner)))
        })
    }

    pub(super) fn transform_level(&mut self, symmetry: Symmetry) -> Result<Applied, EditError> {
        self.refuses_drawing().map_or(Ok(()), Err)?;
        let old = self.uncropped();
        let applied = self.change_level(|level, origin| {
            *origin = Selection::of(level.board(), *origin).transformed(symmetry).corner;
            level.transform(symmetry);
        })?;
        // The cursor stays on its tile, or on the nearest one.
        let board = old.board();
        if board.width() > 0 && board.height() > 0 {
            let cursor = self.state.cursor;
            let nearest = Cell::new(cursor.row().min(board.height() - 1), cursor.column().min(board.width() - 1));
            self.state.cursor = symmetry.apply_to_cell(nearest, board.width(), board.height());
        }
        Ok(applied)
    }

    /// Drawing at the cursor does nothing past the size limit of a board, or on a level for another game.
    pub(super) fn edit_at_cursor(&mut self, edit: CursorEdit) -> Result<Applied, EditError> {
        match edit {
            CursorEdit::Place(cell) => Ok(self.place_cursor(cell)),
            CursorEdit::Move(direction) => self.move_cursor(direction),
            CursorEdit::Put(tile) if self.uncropped().board().at(self.state.cursor) == tile => Ok(Applied::default()),
            CursorEdit::Put(tile) => self.redraw(|board, cursor| canvas::with_tile(board, cursor, tile)),
            CursorEdit::InsertRow => self.redraw(canvas::with_row),
            CursorEdit::DeleteRow => self.redraw(canvas::without_row),
            CursorEdit::InsertColumn => self.redraw(canvas::with_column),
            CursorEdit::DeleteColumn => self.redraw(canvas::without_column),
        }
    }

    /// Replaces the canvas with what `change` makes of it and the cursor.
    fn redraw(&mut self, change: impl FnOnce(&Board, Cell) -> Board) -> Result<Applied, EditError> {
        let cursor = self.state.cursor;
        if self.uncropped().is_variant() {
            return Ok(Applied::default());
        }
        self.change_level(|level, _| level.redraw(change(level.board(), cursor)))
    }

    fn place_cursor(&mut self, cell: Cell) -> Applied {
        self.state.cursor = Cell::new(cell.row().min(BOARD_SIDE - 1), cell.column().min(BOARD_SIDE - 1));
        Applied::default()
    }

    fn move_cursor(&mut self, direction: Direction) -> Result<Applied, EditError> {
        if let Some(cell) = self.state.cursor.toward(direction) {
            return Ok(self.place_cursor(cell));
        }
        let (board, corner) = canvas::cropped(self.uncropped().board());
        let touches_edge = board.height() > 0 && corner.toward(direction).is_none();
        if !touches_edge {
            return Ok(Applied::default());
        }
        self.redraw(if direction == Direction::Up { canvas::with_row } else { canvas::with_column })
    }
}
