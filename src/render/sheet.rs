//! The layout and the captions of a contact sheet, for SVG and PNG alike.

use std::borrow::Cow;

use super::art::{Rgb, TILE};
use crate::board::Board;
use crate::wording::shortened;

pub(super) const TEXT_COLOR: Rgb = 0x222222;
pub(super) const HEADING_BASELINE: f32 = SPACING + 20.0;
/// Where the first row begins.
pub(super) const HEADING_HEIGHT: f32 = HEADING_BASELINE + SPACING;
/// The side of the square that each board is fitted into, unless a cell size is given.
const THUMBNAIL_SIZE: f32 = 240.0;
const LARGEST_FITTED_CELL: f32 = 0.75 * TILE;
/// Leaves room for a caption under boards of any size.
const NARROWEST_COLUMN: f32 = 176.0;
const SPACING: f32 = 24.0;
const CAPTION_HEIGHT: f32 = 26.0;
const CAPTION_CHARACTER_WIDTH: f32 = 8.0;

/// A board's columns and rows.
#[derive(Clone, Copy)]
pub(crate) struct BoardSize {
    pub(super) width: usize,
    pub(super) height: usize,
}

impl BoardSize {
    pub(crate) fn of(board: &Board) -> Self {
        Self { width: board.width(), height: board.height() }
    }
}

/// How large the cells of a sheet are.
#[derive(Clone, Copy)]
pub(super) enum Scale {
    /// Each board is fitted into the same square.
    Fitted,
    /// Likewise, with whole pixels to a cell wherever a cell gets one.
    #[cfg(feature = "raster")]
    FittedToPixels,
    /// Every cell has this side.
    Fixed(usize),
}

impl Scale {
    fn cell_size(self, board: BoardSize) -> f32 {
        let fitted = (THUMBNAIL_SIZE / board.width.max(board.height) as f32).min(LARGEST_FITTED_CELL);
        match self {
            #[cfg(feature = "raster")]
            Self::FittedToPixels if fitted >= 1.0 => fitted.floor(),
            Self::Fixed(size) => size as f32,
            _ => fitted,
        }
    }
}

/// The place of one board on the sheet.
pub(super) struct Thumbnail {
    /// Of the board, among all on the sheet.
    pub(super) index: usize,
    pub(super) left: f32,
    pub(super) top: f32,
    pub(super) cell_size: f32,
    /// Of its column, where the caption is centred.
    pub(super) middle: f32,
}

/// Boards that stand on one line, with their captions below it.
pub(super) struct Row {
    pub(super) thumbnails: Vec<Thumbnail>,
    pub(super) caption_baseline: f32,
    /// Where the next row begins.
    pub(super) end: f32,
}

pub(super) struct Layout {
    pub(super) rows: Vec<Row>,
    columns: usize,
    column_width: f32,
}

impl Layout {
    /// Enough for a square, but at most six.
    pub(super) fn usual_columns(boards: usize) -> usize {
        (boards as f32).sqrt().ceil().clamp(1.0, 6.0) as usize
    }

    pub(super) fn new(boards: &[BoardSize], scale: Scale, columns: usize) -> Self {
        let width = |&board: &BoardSize| board.width as f32 * scale.cell_size(board);
        let height = |&board: &BoardSize| board.height as f32 * scale.cell_size(board);
        let column_width = match scale {
            Scale::Fixed(_) => boards.iter().map(width).fold(NARROWEST_COLUMN, f32::max),
            _ => THUMBNAIL_SIZE,
        };
        let mut layout = Self { rows: Vec::new(), columns, column_width };
        for (row, boards) in boards.chunks(columns).enumerate() {
            let bottom = layout.height() + boards.iter().map(height).fold(0.0, f32::max).ceil();
            let thumbnail = |(column, board): (usize, &BoardSize)| {
                let middle = SPACING + column as f32 * (column_width + SPACING) + column_width / 2.0;
                Thumbnail {
                    index: row * columns + column,
                    left: (middle - width(board) / 2.0).round(),
                    top: (bottom - height(board)).round(),
                    cell_size: scale.cell_size(*board),
                    middle,
                }
            };
            layout.rows.push(Row {
                thumbnails: boards.iter().enumerate().map(thumbnail).collect(),
                caption_baseline: bottom + CAPTION_HEIGHT - 7.0,
                end: bottom + CAPTION_HEIGHT + SPACING,
            });
        }
        layout
    }

    pub(super) fn width(&self) -> f32 {
        SPACING + self.columns as f32 * (self.column_width + SPACING)
    }

    pub(super) fn height(&self) -> f32 {
        self.rows.last().map_or(HEADING_HEIGHT, |row| row.end)
    }

    /// As much of `caption` as a column has room for.
    pub(super) fn fit_caption<'a>(&self, caption: &'a str) -> Cow<'a, str> {
        shortened(caption, self.caption_length())
    }

    /// As much of `heading` as the sheet has room for. Its letters are half as large again as a caption's.
    pub(super) fn fit_heading<'a>(&self, heading: &'a str) -> Cow<'a, str> {
        shortened(heading, self.columns * self.caption_length() * 2 / 3)
    }

    fn caption_length(&self) -> usize {
        (self.column_width / CAPTION_CHARACTER_WIDTH) as usize
    }
}

/// `12. Cellar`, or the title alone if it begins with the level's number already.
pub(crate) fn numbered_caption(number: usize, title: &str) -> String {
    if begins_with_number(title, number) { title.to_owned() } else { format!("{number}. {title}") }
}

/// As `12`, `Level 012` and `#12: Cellar` do, but not `12th` or `12-3`.
fn begins_with_number(title: &str, number: usize) -> bool {
    let title = title.to_lowercase();
    let unlabelled = ["level", "no."].iter().find_map(|label| title.strip_prefix(label)).unwrap_or(&title);
    let word = unlabelled.trim_start_matches([' ', '#', '_', '-']).split_whitespace().next().unwrap_or_default();
    word.trim_end_matches(['.', ':', ')', ',']).parse() == Ok(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_caption_gives_the_number_once() {
        for title in ["12", "012", "Level 12", "level12", "LEVEL #12", "No. 12", "12. Cellar", "#12: Cellar"] {
            assert_eq!(numbered_caption(12, title), title);
        }
        for title in ["Cellar", "Level 7", "120", "12th", "12-3", "12.5", "Room 12", "Level"] {
            assert_eq!(numbered_caption(12, title), format!("12. {title}"));
        }
    }
}
