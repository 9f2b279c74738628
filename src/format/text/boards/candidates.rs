//! Where boards begin and end in a sequence of lines that might all be rows.
//!
//! Sure rows come in blocks. A doubtful line between two blocks, or at the edge of one, is decided by two facts: a
//! level has one player, and its wall is closed.

use super::shape::{Line, Shape, SymbolCounts};
use crate::board::{Board, Tile};
use crate::format::text::marks::bare;
use crate::level::cells::{ascii_equivalent, letter_meaning};
use crate::level::interior::interior;
use crate::limits::BOARD_SIDE;
use crate::source::Span;

/// A board has at least this many rows.
pub(in crate::format) const MIN_ROWS: usize = 3;

/// Rows that were found together.
pub(in crate::format::text) enum FoundRows {
    Board(Span),
    /// Too few for a board, or cut off from one.
    Stray(Span),
}

/// The edge of a block of rows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Top,
    Bottom,
}

/// What the floor around the pieces meets in the outermost row of a side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum EdgeState {
    Closed,
    /// Boxes on goals, which are a wall if they are frozen.
    Boxes,
    Open,
}

/// Where the players are, seen from the doubtful lines between two blocks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Players {
    /// Both above and below, so the lines probably separate two levels.
    OnBothSides,
    OnOneSideAtMost,
}

/// A board whose end has not been found yet.
struct Unfinished {
    start: usize,
    last_block: Span,
    has_player: bool,
}

pub(in crate::format::text) struct CandidateLines<'a> {
    text: &'a str,
    span: Span,
    /// Besides [`Shape::Row`], the shape of the sure rows here: a board may have no `#` at all.
    row_shape: Shape,
    /// The start of the last line that holds a player.
    last_player: usize,
    /// The length of the longest line that is no divider.
    width: usize,
}

impl<'a> CandidateLines<'a> {
    /// `span` holds only lines for which there is a [`Line`].
    pub(in crate::format::text) fn new(text: &'a str, span: Span) -> Self {
        let mut candidates = Self { text, span, row_shape: Shape::Row, last_player: 0, width: 0 };
        let has = |shape| candidates.lines(span).any(|line| line.shape == shape);
        candidates.row_shape =
            [Shape::Row, Shape::LetterRow].into_iter().find(|&shape| has(shape)).unwrap_or(Shape::Cells);
        let last_player = candidates.lines(span).rfind(|line| candidates.is_sure(line) && line.counts.players > 0);
        candidates.last_player = last_player.map_or(0, |line| candidates.place(&line).start());
        let rows = candidates.lines(span).filter(|line| !matches!(line.shape, Shape::Repeated | Shape::Floor));
        candidates.width = rows.map(|line| line.text.len()).max().unwrap_or(0);
        candidates
    }

    /// Reports the boards and the stray rows, in order.
    pub(in crate::format::text) fn divide(&self, found: &mut impl FnMut(FoundRows)) {
        let mut board: Option<Unfinished> = None;
        for block in self.blocks() {
            let has_player = self.counts(block).players > 0;
            let mut unassigned = Span::new(self.span.start(), block.start());
            let mut players = Players::OnOneSideAtMost;
            if let Some(above) = &mut board {
                unassigned = Span::new(above.last_block.end(), block.start());
                if above.has_player && self.last_player >= block.start() {
                    players = Players::OnBothSides;
                }
                if self.joins(above.last_block, unassigned, block, players) {
                    above.last_block = block;
                    above.has_player |= has_player;
                    continue;
                }
                unassigned = self.finish(above, unassigned, players, found);
            }
            let start = self.outermost(block, Side::Top, unassigned, players).start();
            self.report_cut_off(Span::new(unassigned.start(), start), found);
            board = Some(Unfinished { start, last_block: block, has_player });
        }
        if let Some(last) = board {
            let unassigned =
                self.finish(&last, Span::new(last.last_block.end(), self.span.end()), Players::OnOneSideAtMost, found);
            self.report_cut_off(unassigned, found);
        }
    }

    fn lines(&self, span: Span) -> impl DoubleEndedIterator<Item = Line<'a>> + use<'a> {
        self.text[span.range()].split(['\n', '\r']).filter_map(Line::of)
    }

    /// The lines of `span`, beginning at one side.
    fn lines_from(&self, span: Span, side: Side) -> impl Iterator<Item = Line<'a>> + use<'a> {
        let mut lines = self.lines(span);
        std::iter::from_fn(move || if side == Side::Top { lines.next() } else { lines.next_back() })
    }

    fn place(&self, line: &Line<'_>) -> Span {
        Span::within(self.text, line.text)
    }

    fn counts(&self, span: Span) -> SymbolCounts {
        let mut sum = SymbolCounts::default();
        self.lines(span).for_each(|line| sum += line.counts);
        sum
    }

    fn is_sure(&self, line: &Line<'_>) -> bool {
        line.shape == self.row_shape
    }

    /// The groups of sure rows that follow each other directly.
    fn blocks(&self) -> impl Iterator<Item = Span> {
        let mut lines = self.lines(self.span).peekable();
        std::iter::from_fn(move || {
            let first = lines.find(|line| self.is_sure(line))?;
            let mut block = self.place(&first);
            if !first.is_whole_board() || !lines.peek().is_some_and(Line::is_whole_board) {
                while let Some(line) = lines.next_if(|line| self.is_sure(line)) {
                    block = block.to(self.place(&line));
                }
            }
            Some(block)
        })
    }

    /// Whether the doubtful lines `between` make one board of two blocks.
    fn joins(&self, above: Span, between: Span, below: Span, players: Players) -> bool {
        let has_player_on_both_sides = players == Players::OnBothSides;
        let lines = || self.lines(between);
        let both_are_open = |least| {
            self.edge_state(above, Side::Bottom, Tile::Wall) >= least
                && self.edge_state(below, Side::Top, Tile::Wall) >= least
        };
        let is_text = |line: Line<'_>| matches!(line.shape, Shape::Heading | Shape::LetterRow) || line.is_wordy();
        let is_typo = |line: Line<'_>| line.counts.walls >= 2 && line.counts.wrong() == 1;
        if lines().next().is_none() || has_player_on_both_sides && lines().any(|line| line.shape == Shape::Floor) {
            false
        } else if lines().any(is_text) {
            // Two levels walled with boxes both look open here; a title between them must not join them.
            let separates_levels = has_player_on_both_sides && lines().any(|line| line.shape == Shape::Repeated);
            !has_player_on_both_sides && lines().all(is_typo) || !separates_levels && both_are_open(EdgeState::Open)
        } else {
            !has_player_on_both_sides || both_are_open(EdgeState::Boxes)
        }
    }

    /// The last of the doubtful lines in `unassigned` that belongs to `block`, or else the block itself.
    fn outermost(&self, block: Span, side: Side, unassigned: Span, players: Players) -> Span {
        let has_player_on_both_sides = players == Players::OnBothSides;
        let nearest = if side == Side::Top { Side::Bottom } else { Side::Top };
        let mut lines = self.lines_from(unassigned, nearest).peekable();
        let Some(mut edge) = lines.peek().and_then(|_| self.lines_from(block, side).next()) else { return block };
        let edge_state = self.edge_state(block, side, Tile::Floor);
        let margin = self.lines(block).map(|line| line.indent()).min().unwrap_or(0);
        let mut outermost = block;
        while let Some(line) = lines.next() {
            let is_first = outermost == block;
            let is_boxes = line.counts.pieces() == 0;
            let belongs = match line.shape {
                Shape::Floor if has_player_on_both_sides => false,
                Shape::Floor => continue,
                Shape::Cells => is_boxes || edge_state == EdgeState::Open,
                Shape::Repeated => {
                    let closes = edge_state == EdgeState::Open || edge_state == EdgeState::Boxes && is_boxes;
                    let is_doubled = lines.peek().is_some_and(|next| next.body() == line.body());
                    let decorates =
                        is_boxes && (is_doubled || line.indent() > margin || edge.counts.boxes_on_goals > 0);
                    // A line much longer than the board is a divider.
                    let fits = bare(line.text).len() <= self.width.max(edge.text.len()) + 2;
                    closes && (is_first || fits) || decorates && fits && !has_player_on_both_sides
                }
                _ => is_first && is_mostly_wall(&line) && self.edge_state(block, side, Tile::Wall) == EdgeState::Open,
            };
            if !belongs {
                break;
            }
            outermost = self.place(&line);
            edge = line;
        }
        outermost
    }

    /// With walls `outside` the rows, an opening in another side does not count. A block without pieces proves
    /// nothing, and counts as open.
    fn edge_state(&self, block: Span, side: Side, outside: Tile) -> EdgeState {
        let board = as_board(self.lines_from(block, side), outside);
        let cells = interior(&board);
        let in_edge = cells.iter().filter(|cell| cell.row() == 0);
        let widest =
            in_edge.map(|&cell| if board.at(cell) == Tile::BoxOnGoal { EdgeState::Boxes } else { EdgeState::Open });
        widest.max().unwrap_or(if cells.is_empty() { EdgeState::Open } else { EdgeState::Closed })
    }

    /// Ends `board` somewhere in `unassigned`, and returns what is left of that.
    fn finish(
        &self,
        board: &Unfinished,
        unassigned: Span,
        players: Players,
        found: &mut impl FnMut(FoundRows),
    ) -> Span {
        let end = self.outermost(board.last_block, Side::Bottom, unassigned, players).end();
        self.classify(Span::new(board.start, end)).into_iter().for_each(found);
        Span::new(end, unassigned.end())
    }

    /// Reports pieces just outside a closed wall as stray rows.
    fn report_cut_off(&self, unassigned: Span, found: &mut impl FnMut(FoundRows)) {
        let has_pieces = |line: &Line<'_>| line.shape == Shape::Cells && line.text.contains(['@', '$', '.']);
        let rows = self.lines(unassigned).filter(has_pieces).map(|line| self.place(&line));
        rows.reduce(Span::to).map(FoundRows::Stray).into_iter().for_each(found);
    }

    /// What rows that belong together are; `None` for a banner or other text.
    fn classify(&self, span: Span) -> Option<FoundRows> {
        let lines = || self.lines(span);
        let counts = self.counts(span);
        let is_solid = lines().all(|line| line.body().chars().all(|symbol| symbol == '#' || symbol == '*'));
        if is_solid || self.is_text(span, counts) {
            return None;
        }
        let height: usize = lines().map(|line| 1 + line.counts.bars - usize::from(line.body().ends_with('|'))).sum();
        let repeats_rows = lines().any(|line| line.counts.bars > 0 && line.text.contains('('));
        let has_room = |line: Line<'_>| line.counts.any_walls() >= 2 && line.body().contains(' ');
        if height >= MIN_ROWS || repeats_rows {
            Some(FoundRows::Board(span))
        } else {
            (counts.pieces() > 0 || lines().any(has_room)).then_some(FoundRows::Stray(span))
        }
    }

    fn is_text(&self, span: Span, counts: SymbolCounts) -> bool {
        let lines = || self.lines(span);
        if counts.any_walls() == 0 {
            return counts.players == 0 || counts.boxes == 0 && self.row_shape == Shape::Cells;
        }
        // `#` also begins the comments of many other files, where a full stop is no goal.
        let has_player_or_box = |line: Line<'_>| {
            line.text.contains(['@', '+', '$', '*']) || line.counts.invalid == 0 && line.counts.players > 0
        };
        let is_walled = lines().any(|line| line.counts.any_walls() >= 2);
        let is_prose = !lines().any(has_player_or_box) && (!is_walled || counts.invalid > 0);
        let is_banner = lines().any(|line| line.is_wordy()) || counts.contents() == 0 && counts.wrong() > 0;
        let is_filled = |line: Line<'_>| !line.is_wordy() && line.shape != Shape::Heading && line.counts.contents() > 0;
        let is_encoded = counts.invalid == 0 && counts.bars >= 2 && !self.text[span.range()].contains("| ");
        is_prose || is_banner && !lines().any(is_filled) && !is_encoded
    }
}

fn is_mostly_wall(line: &Line<'_>) -> bool {
    let walls = line.counts.any_walls() + line.counts.boxes_on_goals;
    line.shape != Shape::LetterRow && walls > 0 && line.counts.wrong() <= walls
}

/// The rows as a board, with `outside` before and after each but the first.
fn as_board<'a>(lines: impl Iterator<Item = Line<'a>>, outside: Tile) -> Board {
    const MAX_COLUMNS: usize = 2 * BOARD_SIDE;
    let lines: Vec<Line<'_>> = lines.take(BOARD_SIDE).collect();
    let width = lines.iter().map(|line| line.text.len().min(MAX_COLUMNS)).max().unwrap_or(0);
    let mut board = Board::floor(width, lines.len());
    for (index, line) in lines.iter().enumerate() {
        let row = board.row_mut(index);
        row.fill(if index == 0 { Tile::Floor } else { outside });
        for (tile, symbol) in row.iter_mut().zip(bare(line.text).chars()).skip(line.indent()) {
            *tile = Tile::from_symbol(ascii_equivalent(symbol).or(letter_meaning(symbol)).unwrap_or(symbol));
        }
    }
    board
}
