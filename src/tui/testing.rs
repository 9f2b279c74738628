//! Driving a screen without a terminal.

use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;

use super::Appearance;
use super::key::Key;
use super::terminal::{Flow, Screen};
use crate::render::Theme;

pub(super) const PLAIN: Appearance = Appearance { theme: Theme::Ascii, colored: false, coordinates: false };

/// Types `keys`, with a line feed for Enter and `^` before a control key. Returns what the last one did.
pub(super) fn press(screen: &mut impl Screen, keys: &str) -> Flow {
    let mut letters = keys.chars();
    let mut flow = Flow::Continue;
    while let Some(letter) = letters.next() {
        flow = screen.key(match letter {
            '\n' => Key::Enter,
            '\t' => Key::Tab,
            '\x1b' => Key::Escape,
            '^' => Key::Control(letters.next().unwrap()),
            _ => Key::Char(letter),
        });
    }
    flow
}

/// Waits for a search in the background to show its result.
pub(super) fn finish_jobs(screen: &mut impl Screen) {
    let is_done = |_| {
        std::thread::sleep(Duration::from_millis(2));
        screen.tick(Duration::ZERO)
    };
    assert!((0..30_000).any(is_done), "no result came");
}

pub(super) fn screenshot(screen: &impl Screen, width: u16, height: u16) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| screen.draw(frame)).unwrap();
    let rows = terminal.backend().buffer().content.chunks(usize::from(width.max(1)));
    rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n").collect()
}
