//! Boards in a terminal. Every theme reads without colour too.

use anstyle::{AnsiColor, Style};

use super::{Look, View};
use crate::board::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Theme {
    /// The symbols of XSB
    Ascii,
    /// Blocks and shapes, two columns a cell
    Unicode,
}

impl Theme {
    /// Two columns, so that a cell looks square.
    pub(crate) fn glyph(self, look: Look) -> &'static str {
        let (ascii, unicode) = match look {
            Look::Outside | Look::Floor => ("  ", "  "),
            Look::Dead => ("x ", "░░"),
            Look::Wall => ("##", "██"),
            Look::Goal => (". ", "╺╸"),
            Look::Box => ("$ ", "[]"),
            Look::DeadBox => ("$!", "><"),
            Look::BoxOnGoal => ("* ", "▐▌"),
            Look::Player => ("@ ", "◖◗"),
            Look::PlayerOnGoal => ("+ ", "◀▶"),
            Look::Unknown => ("? ", "??"),
        };
        if self == Self::Ascii { ascii } else { unicode }
    }
}

impl Look {
    pub(crate) fn color(self) -> Option<AnsiColor> {
        match self {
            Self::Outside | Self::Floor => None,
            Self::Wall => Some(AnsiColor::BrightBlack),
            Self::Dead | Self::DeadBox | Self::Unknown => Some(AnsiColor::Red),
            Self::Goal => Some(AnsiColor::Magenta),
            Self::Box => Some(AnsiColor::Yellow),
            Self::BoxOnGoal => Some(AnsiColor::Green),
            Self::Player | Self::PlayerOnGoal => Some(AnsiColor::Cyan),
        }
    }
}

/// How a board is printed.
#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub(crate) theme: Theme,
    pub(crate) colored: bool,
    pub(crate) coordinates: bool,
}

impl Pen {
    pub(crate) fn draw(self, view: &View) -> String {
        let (width, height) = (view.board.width(), view.board.height());
        // In print, `ascii` is plain XSB that can be pasted into a pack.
        let columns = if self.theme == Theme::Ascii { 1 } else { 2 };
        let margin = height.to_string().len();
        let mut lines: Vec<String> = Vec::new();
        if self.coordinates {
            lines.extend(ruler(1..width + 1, columns).into_iter().map(|line| format!("{:margin$} {line}", "")));
        }
        for row in 0..height {
            let mut line = if self.coordinates { format!("{:margin$} ", row + 1) } else { String::new() };
            let looks = Vec::from_iter((0..width).map(|column| view.look(Cell::new(row, column))));
            for run in looks.chunk_by(|a, b| a == b) {
                let style = Style::new().fg_color(run[0].color().filter(|_| self.colored).map(Into::into));
                line += &format!(
                    "{style}{}{style:#}",
                    String::from_iter(self.theme.glyph(run[0]).chars().take(columns)).repeat(run.len())
                );
            }
            lines.push(line);
        }
        lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}

/// Column numbers, written downwards with a line for each digit.
pub(crate) fn ruler(numbers: std::ops::Range<usize>, columns: usize) -> Vec<String> {
    let digits = numbers.end.saturating_sub(1).to_string().len();
    let line = |place: usize| {
        numbers.clone().map(|number| format!("{:columns$}", &format!("{number:digits$}")[place..=place])).collect()
    };
    (0..digits).map(line).collect()
}
