//! How much one line, taken alone, looks like a row of a board.

use std::ops::AddAssign;

use crate::format::text::marks::{bare, is_comment, key_value, unquoted};
use crate::level::cells::{WALL_LETTER, ascii_equivalent, letter_meaning};
use crate::level::run_length;
use crate::level::run_length::RunLengthError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::format::text) enum Shape {
    /// A row wherever it stands, even if a character or two are wrong.
    Row,
    /// A row walled with `W`, unless its neighbours are walled with `#`.
    LetterRow,
    /// Cells without a wall, such as decoration or the edge of an open board.
    Cells,
    /// Only `-` and `_`: an empty row or a divider.
    Floor,
    /// One symbol over and over, like `*****`: a wall of boxes or a divider.
    Repeated,
    /// Walls among many wrong characters: a row if it stands between rows.
    Damaged,
    /// Like `#12` or `# My pack`: text, unless the board is open without it.
    Heading,
}

/// A line that might belong to a board.
#[derive(Clone, Copy, Debug)]
pub(in crate::format::text) struct Line<'a> {
    pub(in crate::format::text) text: &'a str,
    pub(in crate::format::text) shape: Shape,
    pub(in crate::format::text) counts: SymbolCounts,
}

/// The characters of some lines, by what they would mean in a board.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::format::text) struct SymbolCounts {
    pub(in crate::format::text) walls: usize,
    pub(in crate::format::text) letter_walls: usize,
    pub(in crate::format::text) boxes_on_goals: usize,
    pub(in crate::format::text) players: usize,
    pub(in crate::format::text) boxes: usize,
    pub(in crate::format::text) goals: usize,
    /// The digits, brackets and bars of run-length form.
    pub(in crate::format::text) syntax: usize,
    pub(in crate::format::text) bars: usize,
    pub(in crate::format::text) invalid: usize,
}

impl SymbolCounts {
    fn of(text: &str) -> Self {
        let mut counts = Self::default();
        for character in text.chars() {
            let meaning = letter_meaning(character);
            match meaning.or(ascii_equivalent(character)).unwrap_or(character) {
                '#' if meaning.is_some() => counts.letter_walls += 1,
                '#' => counts.walls += 1,
                '*' if meaning.is_none() => counts.boxes_on_goals += 1,
                '@' | '+' => counts.players += 1,
                '$' | '*' => counts.boxes += 1,
                '.' => counts.goals += 1,
                ' ' | '-' | '_' => {}
                '0'..='9' | '(' | ')' | '|' => counts.syntax += 1,
                _ => counts.invalid += 1,
            }
            counts.bars += usize::from(character == '|');
        }
        counts
    }

    /// Players, boxes and goals, without the boxes on goals.
    pub(in crate::format::text) fn pieces(self) -> usize {
        self.players + self.boxes + self.goals
    }

    pub(in crate::format::text) fn contents(self) -> usize {
        self.pieces() + self.boxes_on_goals
    }

    pub(in crate::format::text) fn any_walls(self) -> usize {
        self.walls + self.letter_walls
    }

    /// The characters that are wrong in a plain row.
    pub(in crate::format::text) fn wrong(self) -> usize {
        self.invalid + self.syntax
    }
}

impl AddAssign for SymbolCounts {
    fn add_assign(&mut self, other: Self) {
        self.walls += other.walls;
        self.letter_walls += other.letter_walls;
        self.boxes_on_goals += other.boxes_on_goals;
        self.players += other.players;
        self.boxes += other.boxes;
        self.goals += other.goals;
        self.syntax += other.syntax;
        self.bars += other.bars;
        self.invalid += other.invalid;
    }
}

impl<'a> Line<'a> {
    /// `None` for a line that is blank or plainly text.
    pub(in crate::format::text) fn of(text: &'a str) -> Option<Self> {
        let body = unquoted(bare(text));
        if body.trim().is_empty() || is_comment(body) && !body.contains('#') {
            return None;
        }
        let counts = SymbolCounts::of(body);
        let shape = if counts.wrong() == 0 { shape_of_cells(body, counts) } else { shape_of_mixture(body, counts)? };
        Some(Self { text, shape, counts })
    }

    /// The line without its indent, mail quotes and padding.
    pub(in crate::format::text) fn body(&self) -> &'a str {
        unquoted(bare(self.text))
    }

    pub(in crate::format::text) fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start_matches([' ', '\t', '>', '-', '_']).len()
    }

    /// Whether the line has words in it, as a banner does.
    pub(in crate::format::text) fn is_wordy(&self) -> bool {
        let is_word = |part: &str| part.chars().count() >= 3 && part.chars().any(|letter| !part.starts_with(letter));
        self.counts.invalid > 1 && self.text.split(|character: char| !character.is_alphabetic()).any(is_word)
    }

    /// Whether the line is a whole board in run-length form.
    pub(in crate::format::text) fn is_whole_board(&self) -> bool {
        let rows = self.body().trim_end_matches('|');
        let is_wall = |row: &str| {
            let cells = row.trim_start_matches(|first: char| first.is_ascii_digit() || " -_".contains(first));
            !cells.trim_end_matches([' ', '-', '_']).contains(['@', '+', '$', '.', ' ', '-', '_'])
        };
        let is_closed = rows.split('|').take(1).chain(rows.rsplit('|').take(1)).all(is_wall);
        // A bar at the end says that the board goes on in the next line.
        let is_finished = rows.len() == self.body().len();
        rows.matches('|').count() >= 2
            && (is_closed && self.counts.contents() > 0 || is_finished && self.counts.players > 0)
    }
}

/// The shape of a line in which every character is a cell.
fn shape_of_cells(body: &str, counts: SymbolCounts) -> Shape {
    if counts.walls > 0 {
        Shape::Row
    } else if counts.letter_walls >= 2 {
        Shape::LetterRow
    } else if counts.contents() + counts.letter_walls == 0 {
        Shape::Floor
    } else if is_repeated(body) {
        Shape::Repeated
    } else if body.len() > 1 && body.starts_with('*') && body.ends_with('*') && counts.pieces() > 0 {
        Shape::Row
    } else if body.contains(char::is_alphabetic) {
        Shape::Heading
    } else {
        Shape::Cells
    }
}

/// The shape of a line with characters that are no cells: run-length form, a row with a typo, or text.
fn shape_of_mixture(body: &str, counts: SymbolCounts) -> Option<Shape> {
    let SymbolCounts { walls, letter_walls, boxes_on_goals, bars, invalid, syntax, .. } = counts;
    let wrong = counts.wrong();
    if is_comment(body) {
        return (wrong == 1).then_some(Shape::Heading);
    }
    if invalid > 1 && key_value(body).is_some() {
        return None;
    }
    let is_heading = is_heading(body);
    let is_run_length =
        invalid == 0 && run_length::measure(body, u64::MAX).err().is_none_or(|at| at.error == RunLengthError::TooDeep);
    let is_letter_walled = body.starts_with(WALL_LETTER) && body.ends_with(WALL_LETTER);
    // The more walls a line has, the more typos it can have and still be a row.
    let max_typos = 1.max(walls / 4);
    match (walls, letter_walls) {
        // `5#|#@$x#|5#`
        (2.., _) if bars >= 2 && invalid <= 1 + walls / 4 => Some(Shape::Row),
        // `#@$.#|5#|` and `3-5#`
        (1.., _) if invalid == 0 && bars > 0 && syntax > 1 || is_run_length && !is_heading => Some(Shape::Row),
        (1.., _) if is_heading => Some(Shape::Heading),
        // `#@x.#`
        (2.., _) if wrong <= max_typos => Some(Shape::Row),
        (1.., _) => Some(Shape::Damaged),
        // `5W` and `WxyzW`
        (0, 1..) if is_run_length && body.trim_end_matches('|').ends_with(WALL_LETTER) => Some(Shape::LetterRow),
        (0, 2..) if wrong == 1 || is_letter_walled => Some(Shape::Damaged),
        // `7*|2*@$.2*|7*` and `7*`
        _ if is_run_length && bars >= 2 && counts.players > 0 && counts.contents() > 1 => Some(Shape::Row),
        _ if is_run_length && boxes_on_goals > 0 => Some(Shape::Damaged),
        // `12`, `**x*` and `x`
        _ if invalid == 0 || wrong == 1 && (boxes_on_goals > 0 || body.chars().count() == 1) => Some(Shape::Heading),
        _ => None,
    }
}

/// `*****` or `* * *`.
fn is_repeated(body: &str) -> bool {
    let bytes = body.as_bytes();
    let is_solid = bytes.len() >= 3 && bytes.iter().all(|&byte| byte == bytes[0]);
    let is_spaced = bytes.len() >= 5 && body.split(' ').all(|symbol| symbol.as_bytes() == &bytes[..1]);
    is_solid || is_spaced
}

/// `#12`, `## Part two`, `### A ###`, `Level #3`.
fn is_heading(body: &str) -> bool {
    let after_marks = body.trim_start_matches('#');
    let before_marks = after_marks.trim_end_matches('#');
    let words = before_marks.trim();
    let is_closed = before_marks.len() < after_marks.len();
    let is_spaced = after_marks.starts_with(' ') && (!is_closed || before_marks.ends_with(' '));
    let is_numbered =
        !is_closed && body.len() - after_marks.len() <= 2 && words.starts_with(|first: char| first.is_ascii_digit());
    let is_named = after_marks.len() == body.len() && body.chars().take(2).all(char::is_alphabetic);
    is_named || !words.contains('#') && (is_numbered || is_spaced && words.starts_with(char::is_alphanumeric))
}
