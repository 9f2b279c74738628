//! A board on the screen, scrolled so that one cell stays in sight.

use std::collections::HashMap;
use std::ops::Range;

use anstyle::AnsiColor;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::Appearance;
use crate::board::{Cell, Direction};
use crate::render::{Excerpt, Look, Theme, View, ruler};
use crate::session::{Game, Hint};

/// Terminal columns to a cell.
const CELL_WIDTH: usize = 2;

/// Each mark changes the cell's form as well as its colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Error,
    Push(Direction),
    Cursor,
}

pub(super) struct BoardView<'a> {
    pub(super) view: &'a View,
    pub(super) appearance: Appearance,
    pub(super) focus: Cell,
    pub(super) marks: HashMap<Cell, Mark>,
    /// In the middle of its area, or else at the top left, where it stays put as it grows.
    pub(super) centred: bool,
}

/// The part of the board that is in sight, and where it is drawn.
struct Viewport {
    rows: Range<usize>,
    columns: Range<usize>,
    /// The place of the first visible cell in the widget's area.
    x: usize,
    y: usize,
}

/// Writes within an area, and drops whatever falls outside it.
struct Surface<'a> {
    area: Rect,
    buffer: &'a mut Buffer,
}

impl Surface<'_> {
    fn put(&mut self, x: usize, y: usize, text: &str, style: Style) {
        let width = usize::from(self.area.width);
        if x < width && y < usize::from(self.area.height) {
            self.buffer.set_stringn(self.area.x + x as u16, self.area.y + y as u16, text, width - x, style);
        }
    }
}

impl<'a> BoardView<'a> {
    pub(super) fn of_game(game: &'a Game, appearance: Appearance) -> Self {
        let deadlocked = game.deadlock().unwrap_or_default();
        let mut marks: HashMap<_, _> = deadlocked.iter().map(|&cell| (cell, Mark::Error)).collect();
        if let Some(&Hint::Push { from, direction, .. }) = game.hint() {
            marks.insert(from, Mark::Push(direction));
        }
        Self { view: game.view(), appearance, focus: game.position().player(), marks, centred: true }
    }

    /// In cells. The editor's cursor may lie beyond the board.
    fn width(&self) -> usize {
        self.view.board.width().max(self.focus.column() + 1)
    }

    fn height(&self) -> usize {
        self.view.board.height().max(self.focus.row() + 1)
    }

    fn viewport(&self, area: Rect) -> Viewport {
        let left = if self.appearance.coordinates { digits(self.height()) + 1 } else { 0 };
        let top = if self.appearance.coordinates { digits(self.width()) } else { 0 };
        // One column on each side is kept for the scroll signs.
        let room_x = usize::from(area.width).saturating_sub(left + 2);
        let room_y = usize::from(area.height).saturating_sub(top);
        let columns = Excerpt::window(self.focus.column(), self.width(), room_x / CELL_WIDTH);
        let rows = Excerpt::window(self.focus.row(), self.height(), room_y);
        let mut viewport = Viewport { rows, columns, x: 1 + left, y: top };
        if self.centred {
            viewport.x += (room_x - CELL_WIDTH * viewport.columns.len()) / 2;
            viewport.y += (room_y - viewport.rows.len()) / 2;
        }
        viewport
    }

    fn draw_coordinates(&self, surface: &mut Surface<'_>, Viewport { rows, columns, x, y }: &Viewport) {
        let dim = Style::new().dim();
        let ruler = ruler(columns.start + 1..columns.end + 1, CELL_WIDTH);
        for (numbers, y) in ruler.iter().rev().zip((0..*y).rev()) {
            surface.put(*x, y, numbers, dim);
        }
        let width = digits(self.height());
        for (row, y) in rows.clone().zip(*y..) {
            surface.put(x - width - 1, y, &format!("{:width$}", row + 1), dim);
        }
    }

    fn draw_cells(&self, surface: &mut Surface<'_>, viewport: &Viewport) {
        for (row, y) in viewport.rows.clone().zip(viewport.y..) {
            for (column, x) in viewport.columns.clone().zip((viewport.x..).step_by(CELL_WIDTH)) {
                let (glyph, style) = self.glyph(Cell::new(row, column));
                surface.put(x, y, glyph, style);
            }
        }
    }

    /// Points to each side on which the board goes on out of sight.
    fn draw_scroll_signs(&self, surface: &mut Surface<'_>, Viewport { rows, columns, x, y }: &Viewport) {
        let right = x + CELL_WIDTH * columns.len();
        let middle = y + rows.len() / 2;
        let bottom = (y + rows.len()).saturating_sub(1);
        for (is_cut_off, x, y, sign) in [
            (columns.start > 0, 0, middle, "<"),
            (columns.end < self.width(), right, middle, ">"),
            (rows.start > 0, right, *y, "^"),
            (rows.end < self.height(), right, bottom, "v"),
        ] {
            if is_cut_off {
                surface.put(x, y, sign, Style::new().bold());
            }
        }
    }

    fn glyph(&self, cell: Cell) -> (&'static str, Style) {
        let theme = self.appearance.theme;
        let look = self.view.look(cell);
        let glyph = theme.glyph(look);
        let style = self.appearance.style(look.color());
        let danger = self.appearance.style(AnsiColor::Red).bold();
        match (self.marks.get(&cell), look) {
            (None, _) => (glyph, style),
            (Some(Mark::Error), Look::Box) => (theme.glyph(Look::DeadBox), danger),
            (Some(Mark::Error), Look::Floor | Look::Outside) => ("!!", danger),
            (Some(Mark::Error), _) => (glyph, danger.reversed()),
            (Some(&Mark::Push(direction)), _) => (arrow(theme, direction), style.bold().reversed()),
            // A full block would look the same in reverse, or vanish.
            (Some(Mark::Cursor), Look::Wall) => (Theme::Ascii.glyph(look), Style::new().reversed()),
            (Some(Mark::Cursor), _) => (glyph, Style::new().reversed()),
        }
    }
}

impl Widget for BoardView<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let viewport = self.viewport(area);
        let mut surface = Surface { area, buffer };
        if self.appearance.coordinates {
            self.draw_coordinates(&mut surface, &viewport);
        }
        self.draw_cells(&mut surface, &viewport);
        self.draw_scroll_signs(&mut surface, &viewport);
    }
}

fn digits(number: usize) -> usize {
    number.to_string().len()
}

fn arrow(theme: Theme, direction: Direction) -> &'static str {
    let arrows = match theme {
        Theme::Ascii => ["^^", ">>", "vv", "<<"],
        Theme::Unicode => ["↑↑", "→→", "↓↓", "←←"],
    };
    arrows[direction as usize]
}
