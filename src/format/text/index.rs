//! Finding the boards of a text pack, so that each level can then be read by itself.

use super::lines::{Lines, bare, lines, marker, skip_comment_block, unquoted};
use super::shape::{Kind, Shape};
use crate::board::Step;
use crate::format::cells::plain_twin;
use crate::format::span::Span;
use crate::limits::BOARD_SIDE;

/// A board has at least this many rows.
const LEAST_ROWS: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Index {
    /// From the start of each board's first line to the end of its last.
    pub(super) boards: Vec<Span>,
    pub(super) stray_rows: Vec<Span>,
    /// `Comment:` lines that read like a key, but open a block with a level in it.
    pub(super) hiding_blocks: Vec<Span>,
    /// Some line may be run-length encoded.
    pub(super) has_runs: bool,
}

const WALL: u8 = 1;
const INSIDE: u8 = 2;
const OTHER: u8 = 4;

/// What each byte adds to a line, for telling plain rows quickly.
static BYTE_CLASS: [u8; 256] = {
    let mut classes = [OTHER; 256];
    let (inside, mut index) = (b" @+$*.-_", 0);
    while index < inside.len() {
        classes[inside[index] as usize] = INSIDE;
        index += 1;
    }
    classes[b'#' as usize] = WALL;
    classes
};

impl Index {
    pub(super) fn of(text: &str) -> Self {
        let mut index = Self::default();
        let mut cursor = lines(text);
        while !cursor.rest.is_empty() {
            // Blank lines and plain comments are most of what stands between boards.
            if let [b'\n' | b'\r' | b';', ..] = cursor.rest.as_bytes()
                && let mut ahead = cursor.clone()
                && ahead.next().is_some_and(|line| line.bytes().all(|byte| byte != b'#'))
            {
                cursor = ahead;
                continue;
            }
            if let Some(board) = plain_board(&mut cursor) {
                index.boards.push(Span::within(text, board));
                continue;
            }
            let mut run = Vec::new();
            while let Some(line) = cursor.next() {
                if let Some(shape) = Shape::of(line) {
                    index.has_runs |= shape.counts.syntax > 0;
                    run.push(shape);
                    if run.len() > 64 * BOARD_SIDE {
                        index.drain_long_run(text, &mut run, &mut cursor);
                    }
                    continue;
                }
                index.has_runs = index.has_runs || may_be_run_length(line);
                let inside = cursor.rest;
                if skip_comment_block(line, &mut cursor) && marker(line).is_some_and(|(_, words)| !words.is_empty()) {
                    let hidden = Self::of(&inside[..inside.len() - cursor.rest.len()]);
                    let is_level = |board: &Span| inside[board.range()].contains(['@', '+']);
                    index.hiding_blocks.extend(hidden.boards.iter().any(is_level).then(|| Span::within(text, line)));
                }
                break;
            }
            index.add_run(text, run);
        }
        index
    }

    /// Keeps memory flat where lines that might be rows go on and on: what is finished is indexed,
    /// and a board that is far too tall is taken in one piece.
    fn drain_long_run<'a>(&mut self, text: &'a str, run: &mut Vec<Shape<'a>>, cursor: &mut Lines<'a>) {
        let before = self.boards.len();
        self.add_run(text, run.clone());
        let Some(last) = self.boards[before..].last_mut() else { return run.clear() };
        run.retain(|shape| Span::within(text, shape.line).start() >= last.start());
        if run.len() <= 2 * BOARD_SIDE {
            self.boards.pop();
            return;
        }
        run.clear();
        while let Some(shape) = cursor.clone().next().and_then(Shape::of).filter(|shape| shape.kind == Kind::Row) {
            *last = last.to(Span::within(text, shape.line));
            cursor.next();
        }
    }

    fn add_run(&mut self, text: &str, mut run: Vec<Shape<'_>>) {
        let walled = run.iter().any(|shape| shape.kind == Kind::Row);
        let indent =
            |shape: &Shape<'_>| shape.line.len() - shape.line.trim_start_matches([' ', '\t', '>', '-', '_']).len();
        let margin = run.iter().filter(|shape| shape.kind == Kind::Row).map(indent).min().unwrap_or(0);
        for index in 0..run.len() {
            let neighbours = [index.wrapping_sub(1), index + 1].map(|other| run.get(other).copied());
            let boxed =
                |other: &Shape<'_>| other.counts.stars > 0 && other.kind != Kind::Stars && other.kind != Kind::Heading;
            // Decoration is set in from the board's edge, and a divider is not.
            let indented = walled && indent(&run[index]) > margin;
            run[index].kind = match run[index].kind {
                Kind::LetterRow if walled => Kind::Heading,
                Kind::LetterRow => Kind::Row,
                Kind::Stars if (indented || neighbours.iter().flatten().any(boxed)) && !is_divider(&run, index) => {
                    Kind::NearRow
                }
                kind => kind,
            };
        }
        let mut rest = &run[..];
        while let Some(rows) = first_board(rest) {
            let (board, after) = (&rest[rows.clone()], &rest[rows.end..]);
            let span = Span::within(text, board[0].line).to(Span::within(text, board[board.len() - 1].line));
            match judge(board) {
                Verdict::Board => self.boards.push(span),
                Verdict::Stray => self.stray_rows.push(span),
                Verdict::Text => {}
            }
            rest = after;
        }
    }
}

/// Takes a board of plain rows that ends at a line which plainly is no row.
fn plain_board<'a>(cursor: &mut Lines<'a>) -> Option<&'a str> {
    let bytes = cursor.rest.as_bytes();
    let (mut start, mut end, mut rows, mut seen) = (0, 0, 0, 0);
    loop {
        let (mut class, mut at) = (0, start);
        while let Some(&found) =
            bytes.get(at).map(|&byte| &BYTE_CLASS[usize::from(byte)]).filter(|&&found| found != OTHER)
        {
            class |= found;
            at += 1;
        }
        if class & WALL == 0 || !matches!(bytes.get(at), None | Some(b'\n' | b'\r')) {
            break;
        }
        (end, rows, seen) = (at, rows + 1, seen | class);
        start = (at + if bytes[at..].starts_with(b"\r\n") { 2 } else { 1 }).min(bytes.len());
    }
    let (board, after) = (&cursor.rest[..end], &cursor.rest[start..]);
    if rows < LEAST_ROWS
        || seen & INSIDE == 0
        || !after.starts_with(['\n', '\r']) && lines(after).next().and_then(Shape::of).is_some()
    {
        return None;
    }
    cursor.rest = after;
    Some(board)
}

fn may_be_run_length(line: &str) -> bool {
    let repeats = |pair: &[u8]| pair[0].is_ascii_digit() && (Step::is_letter(pair[1]) || b"( ,*".contains(&pair[1]));
    !line.starts_with(';')
        && (line.as_bytes().windows(2).any(repeats) || line.ends_with(|last: char| last.is_ascii_digit()))
}

fn is_firm(shape: &Shape<'_>) -> bool {
    matches!(shape.kind, Kind::Row | Kind::NearRow)
}

fn has_player(rows: &[Shape<'_>]) -> bool {
    rows.iter().any(|shape| is_firm(shape) && shape.counts.players > 0)
}

/// Whether a player stands both above and below the line at `index`.
fn is_divider(run: &[Shape<'_>], index: usize) -> bool {
    let near = |rows: &mut dyn Iterator<Item = &Shape<'_>>| {
        rows.take_while(|shape| is_firm(shape)).take(BOARD_SIDE).any(|shape| shape.counts.players > 0)
    };
    near(&mut run[..index].iter().rev()) && near(&mut run[index + 1..].iter())
}

/// A line that is a whole run-length board: its first and last rows are wall.
fn stands_alone(shape: &Shape<'_>) -> bool {
    let line = bare(shape.line).trim_end_matches('|');
    let is_wall = |row: Option<&str>| {
        row.is_some_and(|row| {
            !row.contains(['@', '+', '$', '.'])
                && !row
                    .trim_matches([' ', '-', '_'])
                    .trim_start_matches(|first: char| first.is_ascii_digit() || first == '-')
                    .contains([' ', '-', '_'])
        })
    };
    let is_closed = is_wall(line.split('|').next()) && is_wall(line.rsplit('|').next());
    line.matches('|').count() >= 2
        && (is_closed && shape.counts.contents() > 0 || shape.counts.players > 0 && line == bare(shape.line))
}

/// The lines of the first thing in `run` that may be a board.
fn first_board(run: &[Shape<'_>]) -> Option<std::ops::Range<usize>> {
    let firm_from = |start: usize| start + run[start..].iter().take_while(|shape| is_firm(shape)).count();
    let mut start = run.iter().position(is_firm)?;
    if stands_alone(&run[start]) && run.get(start + 1).is_some_and(stands_alone) {
        return Some(start..start + 1);
    }
    let mut end = firm_from(start);
    while let Some(soft) = run[end..].iter().position(is_firm) {
        let next = end + soft;
        if !joins(&run[start.max(end.saturating_sub(BOARD_SIDE))..end], &run[end..next], &run[next..]) {
            break;
        }
        end = firm_from(next);
    }
    let mostly_walls = |shape: &Shape<'_>| {
        let walls = shape.counts.walls + shape.counts.letter_walls + shape.counts.stars;
        !matches!(shape.kind, Kind::Commented | Kind::Floor)
            && walls > 0
            && shape.counts.wrong() <= walls
            && shape.kind != Kind::Stars
    };
    if start > 0 && mostly_walls(&run[start - 1]) && leaks(run[start..end].iter()) {
        start -= 1;
    }
    if run.get(end).is_some_and(mostly_walls) && leaks(run[start..end].iter().rev()) {
        end += 1;
    }
    Some(start..end)
}

/// Whether the doubtful lines `between` are rows of one board with those above and below.
fn joins(above: &[Shape<'_>], between: &[Shape<'_>], below: &[Shape<'_>]) -> bool {
    let below = &below[..below.len().min(BOARD_SIDE)];
    let next = &below[..below.iter().take_while(|shape| is_firm(shape)).count()];
    let two_players = has_player(above) && has_player(below);
    let needed = || leaks(above.iter().rev()) && leaks(next.iter());
    if between.iter().all(|shape| shape.kind == Kind::Floor) {
        !two_players
    } else if between
        .iter()
        .any(|shape| matches!(shape.kind, Kind::Heading | Kind::Commented | Kind::Stars) || shape.is_wordy())
    {
        let framed = |shape: &Shape<'_>| shape.counts.walls >= 2 && shape.counts.wrong() == 1;
        needed() || !two_players && between.iter().all(framed)
    } else {
        !two_players || needed()
    }
}

/// Whether a piece could get to the first of `rows`, which is then no outer wall. Rows without
/// pieces prove nothing, and count as open.
fn leaks<'a>(rows: impl Iterator<Item = &'a Shape<'a>>) -> bool {
    let symbols = |shape: &Shape<'_>| {
        bare(shape.line).chars().take(2 * BOARD_SIDE).map(|found| plain_twin(found).unwrap_or(found)).collect()
    };
    let mut grid: Vec<Vec<char>> = rows.take(BOARD_SIDE).map(symbols).collect();
    let cells = grid
        .iter()
        .enumerate()
        .flat_map(|(row, line)| line.iter().enumerate().map(move |(column, &symbol)| (row, column, symbol)));
    let mut queue: Vec<_> =
        cells.filter(|cell| "@+$.pPb".contains(cell.2)).map(|(row, column, _)| (row, column)).collect();
    let had_pieces = !queue.is_empty();
    while let Some((row, column)) = queue.pop() {
        match grid.get_mut(row).and_then(|line| line.get_mut(column)) {
            None | Some('#' | 'W') => {}
            // A box on a goal may be part of the outer wall.
            Some('*') if row == 0 => {}
            Some(_) if row == 0 => return true,
            Some(symbol) => {
                *symbol = '#';
                queue.extend([(row + 1, column), (row, column + 1), (row, column.wrapping_sub(1)), (row - 1, column)]);
            }
        }
    }
    !had_pieces
}

enum Verdict {
    Board,
    Stray,
    Text,
}

fn judge(rows: &[Shape<'_>]) -> Verdict {
    let sum = |count: fn(&Shape<'_>) -> usize| rows.iter().map(count).sum::<usize>();
    let filled =
        rows.iter().any(|shape| !shape.is_wordy() && shape.kind != Kind::Heading && shape.counts.contents() > 0);
    let banner = rows.iter().any(Shape::is_wordy)
        || sum(|shape| shape.counts.contents()) == 0 && sum(|shape| shape.counts.wrong()) > 0;
    let solid =
        rows.iter().all(|shape| unquoted(bare(shape.line)).chars().all(|symbol| symbol == '#' || symbol == '*'));
    let repeats_rows = sum(|shape| usize::from(shape.counts.bars > 0 && shape.line.contains('('))) > 0;
    let height = sum(|shape| 1 + shape.counts.bars - usize::from(bare(shape.line).ends_with('|')));
    let pieces =
        sum(|shape| if shape.kind == Kind::Row { shape.counts.players + shape.line.matches('$').count() } else { 0 });
    let walls = sum(|shape| shape.counts.walls + shape.counts.letter_walls);
    let encoded_room = rows.iter().all(|shape| shape.counts.strays == 0)
        && sum(|shape| shape.counts.bars) >= 2
        && !rows[0].line.contains("| ");
    // `#` also begins the comments of many other files, where a full stop is no goal.
    let has_actors = rows
        .iter()
        .any(|shape| shape.line.contains(['@', '+', '$', '*']) || shape.counts.strays == 0 && shape.counts.players > 0);
    let is_walled = rows.iter().any(|shape| shape.counts.walls + shape.counts.letter_walls >= 2);
    let is_prose = !has_actors && (!is_walled || rows.iter().any(|shape| shape.counts.strays > 0));
    if solid || is_prose || banner && !filled && !encoded_room || walls == 0 && pieces == 0 {
        Verdict::Text
    } else if height >= LEAST_ROWS || repeats_rows {
        Verdict::Board
    } else if pieces > 0 && walls >= 2 {
        Verdict::Stray
    } else {
        Verdict::Text
    }
}
