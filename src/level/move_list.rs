//! Move lists as files hold them, checked and expanded only when they are played.

use super::run_length::{RunLengthError, RunLengthErrorAt};
use super::{Note, flatten, run_length};
use crate::board::{Step, Symmetry};
use crate::limits::{Limit, MOVE_LIST_STEPS};
use crate::source::{Span, SpanMap};
use crate::wording::shown;

/// Marks the current position of a saved game.
const MARKER: char = '*';

/// Why the text of a move list gives no steps.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct MalformedMoves {
    pub(crate) cause: MovesErrorKind,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum MovesErrorKind {
    #[error("{} is not a move", shown(*.0))]
    Letter(char),
    #[error(transparent)]
    RunLength(RunLengthError),
    #[error(transparent)]
    Limit(Limit),
}

/// A stored solution or saved game, or moves from any other text.
#[derive(Clone, Debug, Default)]
pub struct MoveList {
    pub(crate) title: Option<String>,
    pub(crate) notes: Vec<Note>,
    pub(crate) must_win: bool,
    /// The moves as written, without white space and commas.
    text: String,
    pub(super) map: SpanMap,
    pub(crate) title_span: Option<Span>,
    /// The list with its title and notes.
    pub(crate) extent: Span,
    /// In plain text: the title and each line of moves, without the remarks beside them.
    pub(crate) lines: Vec<Span>,
    /// White space or commas were left out of the text.
    had_spaces: bool,
    /// Not expanded, because the file is over the expansion limit.
    pub(crate) exceeds_file_limit: bool,
}

impl MoveList {
    /// Takes LURD text, which may have run-length groups, white space and commas.
    pub fn new(text: &str) -> Self {
        let span = Span::new(0, text.len());
        let mut list = Self { extent: span, ..Self::default() };
        list.append(text, span);
        list
    }

    /// A solution with a title that gives its counts.
    pub(crate) fn solution(steps: &[Step]) -> Self {
        let pushes = steps.iter().filter(|step| step.is_push()).count();
        let title = Some(format!("Solution {}/{pushes}", steps.len()));
        Self { title, must_win: true, ..Self::new(&Step::lurd(steps)) }
    }

    /// Adds `text`, which the source holds byte for byte at `span`.
    pub(crate) fn append(&mut self, text: &str, span: Span) {
        let mut add = |part: &str| {
            self.map.push(part.len(), span.part(Span::within(text, part).range()));
            self.text.push_str(part);
        };
        if text.bytes().fold(true, |plain, byte| plain & byte.is_ascii_graphic() & (byte != b',')) && !text.is_empty() {
            add(text);
        } else {
            text.split(is_ignored).filter(|part| !part.is_empty()).for_each(add);
            self.had_spaces |= text.trim().contains(is_ignored);
        }
    }

    /// Adds a character that the source spells another way, as an escape.
    pub(crate) fn append_escaped(&mut self, character: char, span: Span) {
        self.had_spaces |= is_ignored(character);
        if !is_ignored(character) {
            self.map.push(character.len_utf8(), span);
            self.text.push(character);
        }
    }

    /// The title, if the list has one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The notes below the list, joined by line feeds.
    pub fn notes(&self) -> String {
        flatten(&self.notes)
    }

    /// The moves as written, without white space and commas.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the list claims to win. Any other list is a saved game, which need only be legal.
    pub fn is_solution(&self) -> bool {
        self.must_win && !self.is_reverse()
    }

    /// Whether the list is reverse-mode play, which is kept but never judged.
    pub fn is_reverse(&self) -> bool {
        self.text.trim_start_matches(MARKER).starts_with('[')
    }

    /// The same list with other moves.
    pub(crate) fn with_text(&self, text: &str) -> Self {
        Self {
            title: self.title.clone(),
            notes: self.notes.clone(),
            must_win: self.must_win,
            exceeds_file_limit: self.exceeds_file_limit,
            ..Self::new(text)
        }
    }

    /// Writes runs out or, with `run_length_form`, makes them. A list that is flawed stays as it is.
    pub(crate) fn set_run_length(&mut self, run_length_form: bool) {
        if (run_length_form || !self.is_plain())
            && !self.exceeds_file_limit
            && !self.is_reverse()
            && !self.has_other_characters()
            && run_length::measure(&self.text, MOVE_LIST_STEPS).is_ok()
        {
            let mut plain = Vec::new();
            run_length::expand(&self.text, &mut plain, |symbol, _| Some(symbol as u8));
            let plain = String::from_utf8_lossy(&plain);
            *self = self.with_text(&if run_length_form { run_length::compress(&plain) } else { plain.into_owned() });
        }
    }

    /// The same moves on a board that was turned or mirrored.
    pub(crate) fn transformed(&self, symmetry: Symmetry) -> Self {
        if self.has_other_characters() {
            return self.clone();
        }
        let turn = |letter: char| {
            if is_step(letter) {
                symmetry.apply_to_step(Step::from_checked_letter(letter as u8)).letter()
            } else {
                letter
            }
        };
        self.with_text(&self.text.chars().map(turn).collect::<String>())
    }

    /// Whether notes may stand between the lines of the list.
    pub(crate) fn has_remarks_within(&self) -> bool {
        !self.notes.is_empty() && self.lines.iter().filter(|line| line.end() > self.span().start()).count() > 1
    }

    /// Whether the text is no move list of any kind.
    fn has_other_characters(&self) -> bool {
        !self.is_plain() && self.text.contains(|character| !is_notation(character) && !"[]".contains(character))
    }

    /// Whether the text is words that would run together if it were written as moves are.
    pub(crate) fn would_lose_spaces(&self) -> bool {
        self.had_spaces && self.has_other_characters()
    }

    fn is_plain(&self) -> bool {
        self.text.as_bytes().chunks(256).all(|chunk| chunk.iter().fold(true, |all, &byte| all & Step::is_letter(byte)))
    }

    /// The number of steps that run-length encoding stands for; 0 if there is none or it is flawed.
    pub(crate) fn expansion(&self) -> u64 {
        if self.is_plain() || self.is_reverse() {
            0
        } else {
            run_length::measure(&self.text, MOVE_LIST_STEPS).unwrap_or(0)
        }
    }

    /// The steps, expanded.
    pub fn steps(&self) -> Result<Vec<Step>, MalformedMoves> {
        let malformed = |cause, at| MalformedMoves { cause, span: self.span_of(at) };
        if self.text.len() as u64 <= MOVE_LIST_STEPS && self.is_plain() {
            return Ok(self.text.bytes().map(Step::from_checked_letter).collect());
        }
        if let Some((offset, character)) = self.text.char_indices().find(|&(_, character)| !is_notation(character)) {
            return Err(malformed(MovesErrorKind::Letter(character), offset..offset + character.len_utf8()));
        }
        if self.exceeds_file_limit {
            return Err(malformed(MovesErrorKind::Limit(Limit::FileExpansion), 0..self.text.len()));
        }
        let length =
            run_length::measure(&self.text, MOVE_LIST_STEPS).map_err(|RunLengthErrorAt { error, at }| match error {
                RunLengthError::TooDeep => malformed(MovesErrorKind::Limit(Limit::Nesting), at),
                RunLengthError::TooLong => malformed(MovesErrorKind::Limit(Limit::MoveListSteps), at),
                _ => malformed(MovesErrorKind::RunLength(error), at),
            })?;
        let mut steps = Vec::with_capacity(length as usize);
        run_length::expand(&self.text, &mut steps, |letter, _| {
            is_step(letter).then(|| Step::from_checked_letter(letter as u8))
        });
        Ok(steps)
    }

    /// The place of all the moves.
    pub(crate) fn span(&self) -> Span {
        self.span_of(0..self.text.len())
    }

    /// The place of the letter that gives the step at `index`, from 0.
    pub(crate) fn span_of_step(&self, index: usize) -> Span {
        run_length::locate(&self.text, index, is_step).map_or(self.span(), |offset| self.span_of(offset..offset + 1))
    }

    /// The offset in [`MoveList::text`] of the letter behind each step, for a list that has steps.
    pub(crate) fn letter_offsets(&self) -> Vec<u32> {
        let mut offsets = Vec::new();
        run_length::expand(&self.text, &mut offsets, |letter, offset| is_step(letter).then_some(offset as u32));
        offsets
    }

    /// The offset in [`MoveList::text`] of the byte at `offset` in the source `file`.
    #[cfg(feature = "server")]
    pub(crate) fn offset_at(&self, file: u32, offset: usize) -> Option<usize> {
        let mut segments = self.map.segments();
        let (range, span) = segments.find(|(_, span)| span.file == file && span.range().contains(&offset))?;
        Some(if range.len() == span.range().len() { range.start + offset - span.start() } else { range.start })
    }

    /// The place of a range of [`MoveList::text`].
    pub(crate) fn span_of(&self, range: std::ops::Range<usize>) -> Span {
        self.map.span_of(range.start..range.end.max(1)).unwrap_or(self.extent)
    }

    pub(crate) fn move_to_file(&mut self, file: u32) {
        self.map.move_to_file(file);
        let spans = self.lines.iter_mut().chain(&mut self.title_span).chain([&mut self.extent]);
        spans.for_each(|span| span.file = file);
    }
}

pub(crate) fn is_step(character: char) -> bool {
    u8::try_from(character).is_ok_and(Step::is_letter)
}

/// Whether a list that can be played may hold `character`.
fn is_notation(character: char) -> bool {
    is_step(character) || matches!(character, '0'..='9' | '(' | ')' | MARKER)
}

fn is_ignored(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | '\u{FEFF}' | '\u{1A}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_may_be_split_over_lines() {
        let list = MoveList::new("u1\n2r, *D");
        assert_eq!(Step::lurd(&list.steps().unwrap()), "urrrrrrrrrrrrD");
        assert_eq!(list.span_of_step(12).range(), 4..5);
        assert_eq!(list.span_of_step(13).range(), 8..9);
    }

    #[test]
    fn a_wrong_letter_is_placed() {
        let error = MoveList::new("rr é").steps().unwrap_err();
        assert_eq!((error.cause, error.span.range()), (MovesErrorKind::Letter('é'), 3..5));
    }
}
