//! The help screen: an introduction and a table of keys. It scrolls if the terminal is too short.

use std::cell::Cell;

use anstyle::AnsiColor;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::Appearance;
use super::chrome::KeyHints;
use super::key::Key;
use crate::board::Direction;

#[derive(Default)]
pub(super) struct Help {
    first_line: u16,
    /// The lines that did not fit when it was last drawn.
    overflow: Cell<u16>,
}

impl Help {
    /// Returns whether `key` scrolled. Any other key is meant to close the help.
    pub(super) fn scroll(&mut self, key: Key) -> bool {
        let overflow = self.overflow.get();
        self.first_line = match key.direction().filter(|_| overflow > 0) {
            Some(Direction::Down) => (self.first_line + 1).min(overflow),
            Some(Direction::Up) => self.first_line.min(overflow).saturating_sub(1),
            _ => return false,
        };
        true
    }

    pub(super) fn draw(&self, frame: &mut Frame<'_>, appearance: Appearance, intro: Vec<Line<'_>>, keys: KeyHints) {
        let width = keys.iter().map(|(key, _)| key.len()).max().unwrap_or(0);
        let rows = keys.iter().map(|(key, action)| {
            Line::from(vec![
                Span::styled(format!("  {key:width$}  "), appearance.style(AnsiColor::Cyan).bold()),
                Span::raw(*action),
            ])
        });
        let lines: Vec<_> = intro.into_iter().chain([Line::default()]).chain(rows).collect();
        let height = lines.len() as u16;
        let [body, end] = Layout::vertical([Constraint::Max(height + 1), Constraint::Length(1)]).areas(frame.area());
        let overflow = height.saturating_sub(body.height);
        self.overflow.set(overflow);
        frame.render_widget(Paragraph::new(lines).scroll((self.first_line.min(overflow), 0)), body);
        let advice = if overflow > 0 { "Up and down scroll; others go back." } else { "Any key goes back." };
        frame.render_widget(Line::raw(advice).dim(), end);
    }
}
