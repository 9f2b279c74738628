//! From the lines around a board to its metadata and move lists.

use super::gap::{Item, What};
use super::lines::{is_key, marker};
use super::move_lines::{before_remark, claims_to_win};
use crate::format::directive::{Directive, Reach};
use crate::format::level::Level;
use crate::format::metadata::Note;
use crate::format::moves::MoveList;
use crate::format::span::Span;

/// Gives a level what the lines that belong to it say.
pub(super) struct Collector<'a, 'l> {
    text: &'a str,
    level: &'l mut Level,
    moves_title: Option<&'a str>,
    /// The last list followed a key, so that the keys after it are still the level's.
    among_keys: bool,
    blank_pending: bool,
}

impl<'a, 'l> Collector<'a, 'l> {
    pub(super) fn new(text: &'a str, level: &'l mut Level) -> Self {
        Self { text, level, moves_title: None, among_keys: false, blank_pending: false }
    }

    pub(super) fn take_title(&mut self, title: &'a str) {
        self.level.metadata.title = Some(title.to_owned());
        self.level.title_span = Some(Span::within(self.text, title));
    }

    /// Ends the lines above the board.
    pub(super) fn pass_board(&mut self) {
        self.level.metadata.above = self.level.metadata.notes.len();
        self.blank_pending = false;
    }

    pub(super) fn take(&mut self, item: &Item<'a>) {
        let span = Span::within(self.text, item.line);
        match &item.what {
            What::Blank => return self.blank_pending = true,
            What::Key { key, value } => self.take_key(key, value, span),
            What::Block(lines) => {
                lines.iter().for_each(|line| self.take_directive(line));
                self.note(Note::Block(Vec::from_iter(lines.iter().map(|line| unescaped(line))).join("\n")), span);
            }
            What::Text | What::Comment | What::Aside => self.note(Note::Line(item.line.to_owned()), span),
            What::Directive => {
                self.take_directive(item.line);
                self.note(Note::Line(item.line.to_owned()), span);
            }
            What::MovesTitle => self.moves_title = Some(item.line),
            What::Moves { key, moves } => self.start_moves(*key, moves),
            What::MoreMoves => self.add_moves(item.line),
        }
        self.level.extent = self.level.extent.to(span);
    }

    fn take_key(&mut self, key: &'a str, value: &'a str, span: Span) {
        let of_level = self.level.moves.is_empty() || self.among_keys && !self.blank_pending;
        let metadata = &mut self.level.metadata;
        if is_key(key, "Title") && metadata.title.is_none() && !value.is_empty() {
            self.take_title(value);
        } else if is_key(key, "Author") && metadata.author.is_none() && !value.is_empty() && of_level {
            metadata.author = Some(value.to_owned());
        } else {
            if is_key(key, "Game") {
                self.level.game_span.get_or_insert(span);
            }
            if of_level && !self.level.moves.is_empty() {
                self.level.metadata.notes.push(Note::property(key, value));
            } else {
                self.note(Note::property(key, value), span);
            }
        }
    }

    fn take_directive(&mut self, line: &'a str) {
        let directive = Directive::parse(line.trim(), |part| Span::within(self.text, part));
        self.level.directives.extend(directive.filter(|directive| directive.reach != Reach::File));
    }

    fn note(&mut self, note: Note, span: Span) {
        let (notes, started) = match self.level.moves.last_mut() {
            Some(list) => {
                list.extent = list.extent.to(span);
                (&mut list.notes, 0)
            }
            None => (&mut self.level.metadata.notes, self.level.metadata.above),
        };
        if std::mem::take(&mut self.blank_pending) && notes.len() > started {
            notes.push(Note::Line(String::new()));
        }
        notes.push(note);
    }

    fn start_moves(&mut self, key: Option<&'a str>, moves: &'a str) {
        let line = key.or(self.moves_title.take());
        let title = line.map(|line| line.trim_start_matches([';', ' ', '\t']).trim_end_matches([':', ' ']));
        let span = Span::within(self.text, moves);
        let mut list = MoveList::default();
        list.title = title.map(str::to_owned);
        list.title_span = title.map(|title| Span::within(self.text, title));
        list.must_win = title.is_some_and(claims_to_win);
        list.extent = line.map_or(span, |line| span.to(Span::within(self.text, line)));
        self.level.moves.push(list);
        (self.among_keys, self.blank_pending) = (key.is_some(), false);
        self.add_moves(moves);
    }

    fn add_moves(&mut self, line: &'a str) {
        let (moves, remark) = before_remark(line);
        if let Some(list) = self.level.moves.last_mut() {
            list.append(moves, Span::within(self.text, moves));
            list.extent = list.extent.to(Span::within(self.text, line));
            list.notes.extend((!remark.is_empty()).then(|| Note::Line(remark.to_owned())));
        }
    }
}

/// Inside a block, a backslash keeps a line from being read as a block's marker.
fn unescaped(line: &str) -> &str {
    line.strip_prefix('\\').filter(|rest| needs_escape(rest)).unwrap_or(line)
}

pub(super) fn needs_escape(line: &str) -> bool {
    marker(line.trim_start_matches('\\')).is_some()
}
