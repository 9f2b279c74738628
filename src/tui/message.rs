//! The lines under the board.

use anstyle::AnsiColor;
use ratatui::text::Line;

use super::Appearance;
use crate::report::clean;
pub(super) use crate::wording::sentence;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Message {
    Info(String),
    Success(String),
    Warning(String),
    Error(String),
}

impl Message {
    pub(super) fn text(&self) -> &str {
        let (Self::Info(text) | Self::Success(text) | Self::Warning(text) | Self::Error(text)) = self;
        text
    }

    pub(super) fn line(&self, appearance: Appearance) -> Line<'static> {
        let color = match self {
            Self::Info(_) => None,
            Self::Success(_) => Some(AnsiColor::Green),
            Self::Warning(_) => Some(AnsiColor::Yellow),
            Self::Error(_) => Some(AnsiColor::Red),
        };
        Line::styled(clean(self.text()).into_owned(), appearance.style(color))
    }
}
