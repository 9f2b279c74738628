//! Boards in a terminal. Every theme reads without colour too.

use anstyle::{AnsiColor, Style};

use super::{Look, View};
use crate::board::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Theme {
    /// The symbols of XSB.
    Ascii,
    /// Blocks and shapes, two columns a cell.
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
pub(crate) struct Printer {
    pub(crate) theme: Theme,
    pub(crate) colored: bool,
    pub(crate) coordinates: bool,
}

impl Printer {
    pub(crate) fn draw(self, view: &View) -> String {
        let margin = view.board.height().to_string().len();
        let mut lines = Vec::new();
        if self.coordinates {
            let ruler = ruler(1..view.board.width() + 1, self.cell_width());
            lines.extend(ruler.into_iter().map(|line| format!("{:margin$} {line}", "")));
        }
        for row in 0..view.board.height() {
            let cells = self.row(view, row);
            lines.push(if self.coordinates { format!("{:margin$} {cells}", row + 1) } else { cells });
        }
        lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }

    /// One column for ASCII, so that it is plain XSB that can be pasted into a pack.
    fn cell_width(self) -> usize {
        if self.theme == Theme::Ascii { 1 } else { 2 }
    }

    fn row(self, view: &View, row: usize) -> String {
        let looks: Vec<_> = (0..view.board.width()).map(|column| view.look(Cell::new(row, column))).collect();
        looks.chunk_by(|a, b| a == b).map(|run| self.run(run[0], run.len())).collect()
    }

    /// `length` equal cells, under one escape sequence.
    fn run(self, look: Look, length: usize) -> String {
        let style = Style::new().fg_color(look.color().filter(|_| self.colored).map(Into::into));
        let glyph: String = self.theme.glyph(look).chars().take(self.cell_width()).collect();
        format!("{style}{}{style:#}", glyph.repeat(length))
    }
}

/// Column numbers, written downwards with a line for each digit.
pub(crate) fn ruler(numbers: std::ops::Range<usize>, cell_width: usize) -> Vec<String> {
    let digits = numbers.end.saturating_sub(1).to_string().len();
    let digit = |number: usize, place: usize| format!("{:cell_width$}", &format!("{number:digits$}")[place..=place]);
    (0..digits).map(|place| numbers.clone().map(|number| digit(number, place)).collect()).collect()
}
