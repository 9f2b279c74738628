//! The pieces that the game's and the editor's screens share.

use anstyle::AnsiColor;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::Looks;
use crate::report::clean;

/// Keys with what they do.
pub(super) type Keys<'a> = &'a [(&'a str, &'a str)];

/// A line under the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Message {
    Plain(String),
    Good(String),
    Doubtful(String),
    Bad(String),
}

impl Message {
    pub(super) fn text(&self) -> &str {
        let (Self::Plain(text) | Self::Good(text) | Self::Doubtful(text) | Self::Bad(text)) = self;
        text
    }

    fn line(&self, looks: Looks) -> Line<'static> {
        let color = match self {
            Self::Plain(_) => None,
            Self::Good(_) => Some(AnsiColor::Green),
            Self::Doubtful(_) => Some(AnsiColor::Yellow),
            Self::Bad(_) => Some(AnsiColor::Red),
        };
        Line::styled(clean(self.text()).into_owned(), looks.style(color))
    }
}

/// What stands above and below the middle of a screen.
pub(super) struct Chrome<'a> {
    pub(super) title: String,
    pub(super) corner: String,
    pub(super) status: String,
    pub(super) messages: Vec<Message>,
    /// The lines that are kept for messages, so that the board does not jump when one comes.
    pub(super) message_lines: u16,
    pub(super) keys: Keys<'a>,
}

impl Chrome<'_> {
    /// Returns the area that is left in the middle.
    pub(super) fn draw(self, frame: &mut Frame<'_>, looks: Looks) -> Rect {
        let lines = self.message_lines.min(frame.area().height / 3);
        let [title, status, middle, messages, keys] = Layout::vertical([
            Constraint::Length(1),
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(lines),
            Constraint::Length(1),
        ])
        .areas(frame.area());
        let corner = Line::raw(format!(" {}", clean(&self.corner)));
        let [title, right] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length((corner.width() as u16).min(title.width / 2))])
                .areas(title);
        frame.render_widget(Line::raw(clean(&self.title)).bold(), title);
        frame.render_widget(corner, right);
        frame.render_widget(Line::raw(clean(&self.status)), status);
        frame.render_widget(
            Paragraph::new(Vec::from_iter(self.messages.iter().map(|message| message.line(looks))))
                .wrap(Wrap { trim: false }),
            messages,
        );
        let hints = self.keys.iter().flat_map(|&(key, action)| {
            [Span::styled(key, looks.style(AnsiColor::Cyan).bold()), Span::raw(format!(" {action}  "))]
        });
        frame.render_widget(Line::from_iter(hints), keys);
        middle
    }
}
