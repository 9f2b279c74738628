//! The title, status, messages and key hints around the middle of a screen.

use anstyle::AnsiColor;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::Appearance;
use super::message::Message;
use crate::report::clean;

/// Keys with what they do.
pub(super) type KeyHints = &'static [(&'static str, &'static str)];

pub(super) struct Chrome {
    pub(super) title: String,
    /// Shown at the right of the title.
    pub(super) subtitle: String,
    pub(super) status: String,
    pub(super) messages: Vec<Message>,
    /// The lines that are kept for messages, so that the board does not jump when one comes.
    pub(super) message_lines: u16,
    pub(super) keys: KeyHints,
}

impl Chrome {
    /// Returns the area that is left in the middle.
    pub(super) fn draw(self, frame: &mut Frame<'_>, appearance: Appearance) -> Rect {
        let [title, status, middle, messages, keys] = Layout::vertical([
            Constraint::Length(1),
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(self.message_lines.min(frame.area().height / 3)),
            Constraint::Length(1),
        ])
        .areas(frame.area());
        self.draw_title(frame, title);
        frame.render_widget(Line::raw(clean(&self.status)), status);
        let lines: Vec<_> = self.messages.iter().map(|message| message.line(appearance)).collect();
        frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: false }), messages);
        frame.render_widget(self.key_line(appearance), keys);
        middle
    }

    fn draw_title(&self, frame: &mut Frame<'_>, area: Rect) {
        let subtitle = Line::raw(format!(" {}", clean(&self.subtitle)));
        let subtitle_width = (subtitle.width() as u16).min(area.width / 2);
        let [left, right] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(subtitle_width)]).areas(area);
        frame.render_widget(Line::raw(clean(&self.title)).bold(), left);
        frame.render_widget(subtitle, right);
    }

    fn key_line(&self, appearance: Appearance) -> Line<'static> {
        let style = appearance.style(AnsiColor::Cyan).bold();
        self.keys
            .iter()
            .flat_map(|&(key, action)| [Span::styled(key, style), Span::raw(format!(" {action}  "))])
            .collect()
    }
}
