//! The user's choices of how boards and text are drawn.

use anstyle::AnsiColor;
use ratatui::style::{Color, Style};

use crate::render::Theme;

#[derive(Clone, Copy)]
pub(crate) struct Appearance {
    pub(crate) theme: Theme,
    pub(crate) colored: bool,
    pub(crate) coordinates: bool,
}

impl Appearance {
    pub(super) fn style(self, color: impl Into<Option<AnsiColor>>) -> Style {
        match color.into() {
            Some(color) if self.colored => Style::new().fg(Color::Indexed(color as u8)),
            _ => Style::new(),
        }
    }

    pub(super) fn toggle_theme(&mut self) {
        self.theme = if self.theme == Theme::Ascii { Theme::Unicode } else { Theme::Ascii };
    }

    pub(super) fn toggle_coordinates(&mut self) {
        self.coordinates = !self.coordinates;
    }
}
