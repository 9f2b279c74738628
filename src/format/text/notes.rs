//! From the lines around a board to its metadata and move lists.

use super::escape::unescaped;
use super::gap::{Item, LineKind};
use super::marks::is_key;
use super::moves::labels::claims_to_win;
use super::moves::lines::MoveLine;
use crate::level::{Level, MoveList, Note, Scope, Suppression};
use crate::source::Span;

/// What the next note is about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic {
    Level,
    /// The last move list.
    List,
    /// A list that followed a key. The keys directly after it are still the level's.
    KeyedList,
}

/// Gives a level what the lines that belong to it say.
pub(super) struct Collector<'a, 'l> {
    text: &'a str,
    level: &'l mut Level,
    moves_title: Option<&'a str>,
    topic: Topic,
    blank_pending: bool,
}

impl<'a, 'l> Collector<'a, 'l> {
    pub(super) fn new(text: &'a str, level: &'l mut Level) -> Self {
        Self { text, level, moves_title: None, topic: Topic::Level, blank_pending: false }
    }

    pub(super) fn take_title(&mut self, title: &'a str) {
        self.level.metadata.title = Some(title.to_owned());
        self.level.title_span = Some(Span::within(self.text, title));
    }

    /// Ends the lines above the board.
    pub(super) fn pass_board(&mut self) {
        self.level.metadata.above = self.level.metadata.notes.len();
        self.topic = Topic::Level;
        self.blank_pending = false;
    }

    pub(super) fn take(&mut self, item: &Item<'a>) {
        let span = Span::within(self.text, item.line);
        match &item.kind {
            LineKind::Blank => return self.blank_pending = true,
            LineKind::Key { key, value } => self.take_key(key, value, span),
            LineKind::Block(lines) => {
                lines.iter().for_each(|line| self.take_directive(line));
                let lines: Vec<&str> = lines.iter().map(|line| unescaped(line.trim_end())).collect();
                self.note(Note::Block(lines.join("\n")), span);
            }
            LineKind::Text | LineKind::Comment | LineKind::Decoration => {
                self.note(Note::Line(item.line.to_owned()), span)
            }
            LineKind::Code => self.note(Note::Line(item.line.trim_start().to_owned()), span),
            LineKind::Suppression => {
                self.take_directive(item.line);
                self.note(Note::Line(item.line.to_owned()), span);
            }
            LineKind::MovesTitle => self.moves_title = Some(item.line),
            LineKind::Moves { key, moves } => self.start_moves(*key, moves),
            LineKind::MoreMoves => self.add_moves(item.line, None),
        }
        self.level.extent = self.level.extent.to(span);
    }

    fn take_key(&mut self, key: &'a str, value: &'a str, span: Span) {
        let is_of_level = self.topic == Topic::Level || self.topic == Topic::KeyedList && !self.blank_pending;
        let metadata = &mut self.level.metadata;
        if is_key(key, "Title") && metadata.title.is_none() && !value.is_empty() {
            self.take_title(value);
        } else if is_key(key, "Author") && metadata.author.is_none() && !value.is_empty() && is_of_level {
            metadata.author = Some(value.to_owned());
        } else {
            if is_key(key, "Game") {
                self.level.game_span.get_or_insert(span);
            }
            if is_of_level && self.topic == Topic::KeyedList {
                self.level.metadata.notes.push(Note::property(key, value));
            } else {
                self.note(Note::property(key, value), span);
            }
        }
    }

    fn take_directive(&mut self, line: &'a str) {
        let suppression = Suppression::parse(line.trim(), |part| Span::within(self.text, part));
        self.level.suppressions.extend(suppression.filter(|suppression| suppression.scope != Scope::File));
    }

    fn note(&mut self, note: Note, span: Span) {
        let (notes, first) = match self.level.moves.last_mut().filter(|_| self.topic != Topic::Level) {
            Some(list) => {
                list.extent = list.extent.to(span);
                (&mut list.notes, 0)
            }
            None => (&mut self.level.metadata.notes, self.level.metadata.above),
        };
        if std::mem::take(&mut self.blank_pending) && notes.len() > first {
            notes.push(Note::Line(String::new()));
        }
        notes.push(note);
    }

    fn start_moves(&mut self, key: Option<&'a str>, moves: &'a str) {
        let heading = self.moves_title.take();
        let title = key.or(heading).map(|line| line.trim_start_matches([';', ' ', '\t']).trim_end_matches([':', ' ']));
        let mut list = MoveList::default();
        list.title = title.map(str::to_owned);
        list.title_span = title.map(|title| Span::within(self.text, title));
        list.must_win = title.is_some_and(claims_to_win);
        list.lines.extend(heading.map(|line| Span::within(self.text, line)));
        list.extent = Span::within(self.text, key.or(heading).unwrap_or(moves));
        self.level.moves.push(list);
        self.topic = if key.is_some() { Topic::KeyedList } else { Topic::List };
        self.blank_pending = false;
        self.add_moves(moves, key);
    }

    fn add_moves(&mut self, text: &'a str, key: Option<&'a str>) {
        let line = MoveLine::of(text);
        let place = |part| Span::within(self.text, part);
        if let Some(list) = self.level.moves.last_mut() {
            list.append(line.moves, place(line.moves));
            list.lines.push(place(key.unwrap_or(line.written)).to(place(line.written)));
            list.extent = list.extent.to(place(text));
            list.notes.extend((!line.remark.is_empty()).then(|| Note::Line(line.remark.to_owned())));
        }
    }
}
