//! Choosing from a list that scrolls: the levels of `play` and `edit`, and the solutions of a level.

use std::collections::HashMap;

use anstyle::AnsiColor;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Appearance;
use super::board_view::BoardView;
use super::key::Key;
use crate::board::{Board, Cell, Direction};
use crate::render::{Excerpt, Theme, View};
use crate::report::clean;

const PAGE: usize = 10;

/// A list of `count` items, with the cursor on the one at the index `chosen`.
#[derive(Clone, Copy)]
pub(super) struct Picker {
    pub(super) chosen: usize,
    pub(super) count: usize,
}

/// What a key does to a list.
pub(super) enum Pick {
    /// The cursor is now at this index.
    MoveTo(usize),
    Confirm,
    Cancel,
}

/// An item, which is shown with its number.
pub(super) struct Row {
    /// One character before the number.
    pub(super) mark: Span<'static>,
    pub(super) title: String,
    /// Shown at the right, where a long title does not hide it.
    pub(super) detail: String,
}

impl Picker {
    pub(super) fn key(self, key: Key) -> Pick {
        let chosen = match (key, key.direction_with_wasd()) {
            (Key::Enter, _) => return Pick::Confirm,
            (Key::Escape | Key::Tab | Key::Char('q'), _) => return Pick::Cancel,
            (_, Some(Direction::Up)) => self.chosen.saturating_sub(1),
            (_, Some(Direction::Down)) => self.chosen + 1,
            (Key::PageUp, _) | (_, Some(Direction::Left)) => self.chosen.saturating_sub(PAGE),
            (Key::PageDown, _) | (_, Some(Direction::Right)) => self.chosen + PAGE,
            (Key::Home, _) => 0,
            (Key::End, _) => usize::MAX,
            _ => self.chosen,
        };
        Pick::MoveTo(chosen.min(self.count.saturating_sub(1)))
    }

    /// `2 of 15`
    pub(super) fn position(self) -> String {
        format!("{} of {}", self.chosen + 1, self.count)
    }

    /// `row` is asked only for the items in sight.
    pub(super) fn draw(self, frame: &mut Frame<'_>, area: Rect, row: impl Fn(usize) -> Row) {
        let digits = self.count.to_string().len();
        for (index, area) in Excerpt::window(self.chosen, self.count, area.height.into()).zip(area.rows()) {
            let Row { mark, title, detail } = row(index);
            let cursor = Span::raw(if index == self.chosen { ">" } else { " " });
            let name = Span::raw(format!(" {:>digits$} {}", index + 1, clean(&title)));
            let detail = Line::raw(detail);
            let columns = [Constraint::Fill(1), Constraint::Length(detail.width() as u16)];
            let [left, right] = Layout::horizontal(columns).spacing(1).areas(area);
            frame.render_widget(Line::from(vec![cursor, mark, name]), left);
            frame.render_widget(detail, right);
            if index == self.chosen {
                frame.buffer_mut().set_style(area, Style::new().reversed());
            }
        }
    }
}

/// The mark of a level that is solved, or of moves that win.
pub(super) fn solved_mark(appearance: Appearance) -> Span<'static> {
    Span::styled(if appearance.theme == Theme::Ascii { "*" } else { "✓" }, appearance.style(AnsiColor::Green))
}

/// Draws `board` at the right of `area`, and returns the room for a list of at most `list_width` columns beside it.
pub(super) fn draw_side_preview(
    frame: &mut Frame<'_>,
    area: Rect,
    list_width: u16,
    board: &Board,
    appearance: Appearance,
) -> Rect {
    let [list, picture] = Layout::horizontal([Constraint::Max(list_width), Constraint::Fill(1)]).areas(area);
    draw_preview(frame, picture, board, Appearance { coordinates: false, ..appearance });
    list
}

pub(super) fn draw_preview(frame: &mut Frame<'_>, area: Rect, board: &Board, appearance: Appearance) {
    let focus = Cell::new(board.height() / 2, board.width() / 2);
    let view = &View::of(board);
    frame.render_widget(BoardView { view, appearance, focus, marks: HashMap::new(), centred: true }, area);
}
