//! A board on the screen, scrolled so that one cell stays in sight.

use std::collections::HashMap;

use anstyle::AnsiColor;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::widgets::Widget;

use super::game::Game;
use crate::board::{Cell, Direction};
use crate::render::{Excerpt, Look, Theme, View, ruler};

/// How boards and text are drawn.
#[derive(Clone, Copy)]
pub(crate) struct Looks {
    pub(crate) theme: Theme,
    pub(crate) colored: bool,
    pub(crate) coordinates: bool,
}

impl Looks {
    pub(super) fn style(self, color: impl Into<Option<AnsiColor>>) -> Style {
        color.into().filter(|_| self.colored).map_or(Style::new(), |color| Style::new().fg(Color::Indexed(color as u8)))
    }

    pub(super) fn switch_theme(&mut self) {
        self.theme = if self.theme == Theme::Ascii { Theme::Unicode } else { Theme::Ascii };
    }
}

/// Each mark changes the cell's form as well as its colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Fault,
    Push(Direction),
    Cursor,
}

pub(super) struct BoardView<'a> {
    pub(super) view: &'a View,
    pub(super) looks: Looks,
    pub(super) focus: Cell,
    pub(super) marks: HashMap<Cell, Mark>,
    /// In the middle of its area, or else at the top left, where it stays put as it grows.
    pub(super) centred: bool,
}

impl<'a> BoardView<'a> {
    pub(super) fn of_game(game: &'a Game, looks: Looks) -> Self {
        Self {
            view: &game.view,
            looks,
            focus: game.player(),
            marks: game.stuck.iter().map(|&cell| (cell, Mark::Fault)).collect(),
            centred: true,
        }
    }

    fn cell(&self, cell: Cell) -> (&'static str, Style) {
        let (look, Looks { theme, .. }) = (self.view.look(cell), self.looks);
        let (glyph, style, danger) =
            (theme.glyph(look), self.looks.style(look.color()), self.looks.style(AnsiColor::Red).bold());
        match (self.marks.get(&cell), look) {
            (None, _) => (glyph, style),
            (Some(Mark::Fault), Look::Box) => (theme.glyph(Look::DeadBox), danger),
            (Some(Mark::Fault), Look::Floor | Look::Outside) => ("!!", danger),
            (Some(Mark::Fault), _) => (glyph, danger.reversed()),
            (Some(&Mark::Push(way)), _) => (
                (if theme == Theme::Ascii {
                    ["^^", ">>", "vv", "<<"]
                } else {
                    ["↑↑", "→→", "↓↓", "←←"]
                })[way as usize],
                style.bold().reversed(),
            ),
            // A full block would look the same in reverse, or vanish.
            (Some(Mark::Cursor), Look::Wall) => (Theme::Ascii.glyph(look), Style::new().reversed()),
            (Some(Mark::Cursor), _) => (glyph, Style::new().reversed()),
        }
    }
}

impl Widget for BoardView<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (width, height) =
            (self.view.board.width().max(self.focus.column() + 1), self.view.board.height().max(self.focus.row() + 1));
        let digits = |number: usize| number.to_string().len();
        let (left, top) = if self.looks.coordinates { (digits(height) + 1, digits(width)) } else { (0, 0) };
        let (room_x, room_y) =
            (usize::from(area.width).saturating_sub(left + 2), usize::from(area.height).saturating_sub(top));
        let (columns, rows) = (
            Excerpt::window(self.focus.column(), width, room_x / 2),
            Excerpt::window(self.focus.row(), height, room_y),
        );
        let (x, y) = if self.centred {
            (1 + left + (room_x - 2 * columns.len()) / 2, top + (room_y - rows.len()) / 2)
        } else {
            (1 + left, top)
        };
        let mut put = |x: usize, y: usize, text: &str, style: Style| {
            if x < usize::from(area.width) && y < usize::from(area.height) {
                buffer.set_stringn(area.x + x as u16, area.y + y as u16, text, usize::from(area.width) - x, style);
            }
        };
        let dim = Style::new().dim();
        for (line, numbers) in ruler(columns.start + 1..columns.end + 1, 2).iter().rev().enumerate().take(top) {
            put(x, y - 1 - line, numbers, dim);
        }
        for (row, y) in rows.clone().zip(y..) {
            if self.looks.coordinates {
                put(x - left, y, &format!("{:1$}", row + 1, left - 1), dim);
            }
            for (column, x) in columns.clone().zip((x..).step_by(2)) {
                let (glyph, style) = self.cell(Cell::new(row, column));
                put(x, y, glyph, style);
            }
        }
        // Signs in the margin tell where the board goes on.
        let (far, middle, last) = (x + 2 * columns.len(), y + rows.len() / 2, (y + rows.len()).saturating_sub(1));
        let beyond = [
            (columns.start > 0, 0, middle, "<"),
            (columns.end < width, far, middle, ">"),
            (rows.start > 0, far, y, "^"),
            (rows.end < height, far, last, "v"),
        ];
        beyond.into_iter().filter(|sign| sign.0).for_each(|(_, x, y, sign)| put(x, y, sign, Style::new().bold()));
    }
}
