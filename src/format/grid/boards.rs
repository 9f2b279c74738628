//! Grouping rows into boards: a board is a rectangle of its own, and a label beside it is no part of it.

use super::{Legend, rows, scan};
use crate::board::Tile;
use crate::format::text::MIN_ROWS;
use crate::level::cells::{Glyph, ParsedBoard, ascii_equivalent};
use crate::level::interior::{interior, reaches_edge};
use crate::level::{Fault, FaultKind, Stray};
use crate::source::Span;

/// The boards of a text in a legend's symbols. Their cells are read when they are asked for.
#[derive(Debug)]
pub(in crate::format) struct Grids {
    legend: Legend,
    /// The rows of all boards.
    rows: Vec<Span>,
    /// For each board, the index in `rows` after its last row.
    ends: Vec<usize>,
    /// Comments that may stand between the rows of a board.
    pub(super) remarks: Vec<Span>,
    /// Some board is an array or a string.
    pub(super) has_code: bool,
}

impl Grids {
    /// The boards, and the faults that belong to none of them.
    pub(in crate::format) fn scan(text: &str, legend: &Legend) -> (Self, Vec<Fault>) {
        let grids =
            Self { legend: legend.clone(), rows: Vec::new(), ends: Vec::new(), remarks: Vec::new(), has_code: false };
        let mut builder = Builder { text, legend, pending: Vec::new(), grids, faults: Vec::new() };
        scan::scan(text, legend, &mut builder);
        builder.end_board();
        (builder.grids, builder.faults)
    }

    fn rows_of(&self, index: usize) -> &[Span] {
        &self.rows[index.checked_sub(1).map_or(0, |above| self.ends[above])..self.ends[index]]
    }

    pub(in crate::format) fn count(&self) -> usize {
        self.ends.len()
    }

    /// Each board, from its first cell to its last.
    pub(in crate::format) fn spans(&self) -> impl Iterator<Item = Span> {
        (0..self.ends.len()).filter_map(|index| self.rows_of(index).iter().copied().reduce(Span::to))
    }

    pub(in crate::format) fn parse_board(&self, text: &str, index: usize) -> ParsedBoard {
        rows::parse_board(text, self.rows_of(index), &self.legend)
    }

    pub(in crate::format) fn has_code(&self) -> bool {
        self.has_code
    }

    pub(in crate::format) fn remarks_in(&self, board: Span) -> &[Span] {
        let before = |offset: usize| self.remarks.partition_point(|remark| remark.start() < offset);
        &self.remarks[before(board.start())..before(board.end())]
    }
}

/// How a row is written. The rows of one board are written alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Plain,
    Quoted,
    Listed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Confidence {
    NotARow,
    /// A row if it stands between rows, or is as wide as they are.
    Doubtful,
    Row,
}

/// Text that may be a row, and what is in it.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    span: Span,
    pub(super) form: Form,
    pub(super) confidence: Confidence,
    is_separated: bool,
    width: u16,
    walls: u16,
    has_player: bool,
    has_box: bool,
    is_floor: bool,
}

impl Candidate {
    /// Whether a board could begin with this row.
    pub(super) fn is_outer_row(self) -> bool {
        self.walls >= 2 && !self.has_player
    }
}

/// Takes rows as they are found, and makes boards of those between two ends.
pub(super) struct Builder<'a> {
    text: &'a str,
    legend: &'a Legend,
    pub(super) pending: Vec<Candidate>,
    pub(super) grids: Grids,
    pub(super) faults: Vec<Fault>,
}

impl Builder<'_> {
    pub(super) fn candidate(&self, span: Span, form: Form) -> Candidate {
        let Self { text, legend, .. } = *self;
        let is_separated = rows::is_separated(&text[span.range()], legend);
        let row = rows::row(text, span, is_separated, legend);
        let tile = |glyph: &Glyph| match ascii_equivalent(glyph.character)
            .filter(|_| !legend.has(glyph.character))
            .unwrap_or(glyph.character)
        {
            ' ' if !legend.has(' ') => Tile::Floor,
            symbol => legend.tile(symbol),
        };
        let tiles: Vec<Tile> = row.glyphs.iter().skip_while(|glyph| glyph.character == ' ').map(tile).collect();
        let count = |wanted: Tile| tiles.iter().filter(|&&tile| tile == wanted).count();
        let width = row.glyphs.len() as u16;
        let has_player = tiles.iter().any(|tile| tile.has_player());
        let confidence = self.confidence(&row.glyphs, &tiles, is_separated);
        Candidate {
            span,
            form,
            confidence,
            is_separated,
            width,
            walls: count(Tile::Wall) as u16,
            has_player,
            has_box: tiles.iter().any(|tile| tile.has_box()),
            is_floor: count(Tile::Floor) == tiles.len(),
        }
    }

    /// How sure it is that `glyphs`, which read as `tiles`, are a row.
    fn confidence(&self, glyphs: &[Glyph], tiles: &[Tile], is_separated: bool) -> Confidence {
        let count = |wanted: Tile| tiles.iter().filter(|&&tile| tile == wanted).count();
        let is_walled_with_boxes = tiles.first() == Some(&Tile::BoxOnGoal) && tiles.last() == Some(&Tile::BoxOnGoal);
        let is_other_letter = |glyph: &Glyph| glyph.character.is_alphabetic() && !self.legend.has(glyph.character);
        let has_word = glyphs.windows(2).any(|pair| pair.iter().all(is_other_letter));
        // pandas writes the numbers of the columns above them.
        let is_heading = is_separated && glyphs.iter().zip('0'..='9').all(|(glyph, digit)| glyph.character == digit);
        match (count(Tile::Wall), count(Tile::Unknown)) {
            _ if is_heading => Confidence::NotARow,
            (0, 0) if is_walled_with_boxes && tiles.iter().any(|tile| tile.has_player()) => Confidence::Row,
            (1.., 0) => Confidence::Row,
            (0, 0) if !tiles.is_empty() => Confidence::Doubtful,
            (2.., wrong) if wrong <= 1.max(tiles.len() / 5) => Confidence::Row,
            (walls, _) if walls < 2 && has_word => Confidence::NotARow,
            (1.., wrong) if wrong * 2 <= tiles.len() => Confidence::Doubtful,
            (1.., _) if !has_word && self.pending.last().is_some_and(|above| above.width == glyphs.len() as u16) => {
                Confidence::Doubtful
            }
            _ => Confidence::NotARow,
        }
    }

    /// Adds a row or, if it is text, ends the board.
    pub(super) fn add(&mut self, row: Candidate) {
        if row.confidence == Confidence::NotARow || self.pending.last().is_some_and(|above| above.form != row.form) {
            self.end_board();
        }
        if row.confidence != Confidence::NotARow {
            self.pending.push(row);
        }
    }

    /// Puts the `...` at `span` between the rows of a board, which can then not be read.
    pub(super) fn add_ellipsis(&mut self, span: Span) {
        let above = self.pending.last().copied();
        match above {
            Some(above) => self.pending.push(Candidate { span, confidence: Confidence::Row, ..above }),
            None => self.faults.push(rows::truncated_array(span)),
        }
    }

    pub(super) fn end_board(&mut self) {
        self.end_before(self.pending.len());
    }

    /// Ends the board that has the first `count` pending rows.
    pub(super) fn end_before(&mut self, count: usize) {
        let rows: Vec<Candidate> = self.pending.drain(..count).collect();
        let last_player = rows.iter().rposition(|row| row.has_player).unwrap_or(0);
        let mut start = 0;
        let mut has_player = false;
        for (index, row) in rows.iter().enumerate() {
            // An all-floor row between two players separates two boards.
            if row.is_floor && has_player && index < last_player {
                self.add_rectangles(&rows[start..index]);
                start = index;
                has_player = false;
            }
            has_player |= row.has_player;
        }
        self.add_rectangles(&rows[start..]);
    }

    /// With a digit legend, a seed or index line looks like a row. A closed rectangle is split off from such lines.
    fn add_rectangles(&mut self, rows: &[Candidate]) {
        let mut done = 0;
        let mut start = 0;
        if self.legend.written(Tile::Wall).is_some_and(|wall| wall.starts_with(|first: char| first.is_ascii_digit())) {
            for rectangle in
                rows.chunk_by(|above, below| above.width == below.width && above.is_separated == below.is_separated)
            {
                if rectangle.len() < rows.len() && self.is_closed(rectangle) {
                    self.add_board(&rows[done..start]);
                    self.add_board(rectangle);
                    done = start + rectangle.len();
                }
                start += rectangle.len();
            }
        }
        self.add_board(&rows[done..]);
    }

    fn is_closed(&self, rows: &[Candidate]) -> bool {
        if rows.len() < MIN_ROWS || !rows.iter().any(|row| row.has_player) {
            return false;
        }
        let spans: Vec<Span> = rows.iter().map(|row| row.span).collect();
        let board = rows::parse_board(self.text, &spans, self.legend).board;
        board.height() > 0 && !reaches_edge(&board, &interior(&board))
    }

    fn add_board(&mut self, rows: &[Candidate]) {
        let Some(sure) = rows.iter().find(|row| row.confidence == Confidence::Row) else { return };
        let belongs = |row: &Candidate| row.confidence == Confidence::Row || row.width == sure.width;
        let rows = &rows[rows.iter().position(belongs).unwrap_or(0)..=rows.iter().rposition(belongs).unwrap_or(0)];
        if rows.len() < MIN_ROWS {
            return self.add_stray(rows);
        }
        let is_solid = |row: &Candidate| {
            usize::from(row.walls) >= self.text[row.span.range()].trim().chars().count() || row.walls == row.width
        };
        if !rows.iter().all(is_solid) {
            self.grids.rows.extend(rows.iter().map(|row| row.span));
            self.grids.ends.push(self.grids.rows.len());
            self.grids.has_code |= sure.form != Form::Plain;
        }
    }

    fn add_stray(&mut self, rows: &[Candidate]) {
        let is_number =
            matches!(rows, [only] if self.text[only.span.range()].trim().bytes().all(|byte| byte.is_ascii_digit()));
        let is_row =
            |row: &Candidate| row.confidence == Confidence::Row && row.walls >= 2 && (row.has_player || row.has_box);
        // A short list of small numbers is common in any program.
        let is_clearly_a_row = |row: &Candidate| is_row(row) && (rows.len() > 1 || row.has_player && row.has_box);
        let span = rows.iter().map(|row| row.span).reduce(Span::to);
        let stray = span.filter(|_| !is_number && rows.iter().any(is_clearly_a_row));
        self.faults.extend(stray.map(|span| Fault::new(FaultKind::Stray(Stray::Rows), span)));
    }
}
