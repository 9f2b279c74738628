//! An answer as it was written, and the way from its steps back to its text.

use std::borrow::Cow;

use super::extract::marked_answer;
use super::notation::{Action, Cause, Notation, Sink, Unreadable};
use super::{numbers, words};
use crate::board::Step;
use crate::format::text::single_list;
use crate::level::MoveList;
use crate::limits::{Limit, MOVE_LIST_STEPS};
use crate::lint::{Problem, malformed};
use crate::source::Span;

/// Moves in some notation. Their spans are places in the text that they were read from.
pub(crate) struct Answer<'a>(Written<'a>);

enum Written<'a> {
    Lurd(Cow<'a, MoveList>),
    /// `part` of `text` holds the moves.
    Other {
        text: &'a str,
        part: Span,
        notation: Notation,
    },
}

/// The steps of an answer. LURD stays as it is, so that a long list is played without a copy.
pub(super) enum Steps {
    Lurd(Vec<Step>),
    Actions(Vec<Action>),
}

impl<'a> Answer<'a> {
    pub(crate) fn of_list(list: &'a MoveList) -> Self {
        Self(Written::Lurd(Cow::Borrowed(list)))
    }

    /// All of `text` or, with `extract`, its last marked answer if it has one.
    pub(crate) fn of_text(text: &'a str, notation: Notation, extract: bool) -> Self {
        let marked = if extract { marked_answer(text) } else { None };
        let part = marked.unwrap_or(Span::new(0, text.len()));
        if notation != Notation::Lurd {
            return Self(Written::Other { text, part, notation });
        }
        let mut list = MoveList::default();
        list.extent = part;
        list.append(&text[part.range()], part);
        Self(Written::Lurd(Cow::Owned(list)))
    }

    /// Like [`Answer::of_text`], but a file of LURD may have a title and comments.
    pub(crate) fn of_file(text: &'a str, notation: Notation, extract: bool) -> Self {
        if notation != Notation::Lurd || extract && marked_answer(text).is_some() {
            return Self::of_text(text, notation, extract);
        }
        Self(Written::Lurd(Cow::Owned(single_list(text))))
    }

    /// The title of a stored solution.
    pub(crate) fn title(&self) -> Option<&str> {
        match &self.0 {
            Written::Lurd(list) => list.title(),
            Written::Other { .. } => None,
        }
    }

    pub(super) fn notation(&self) -> Notation {
        match self.0 {
            Written::Lurd(_) => Notation::Lurd,
            Written::Other { notation, .. } => notation,
        }
    }

    pub(super) fn steps(&self) -> Result<Steps, Box<Problem>> {
        if let Written::Lurd(list) = &self.0 {
            return list.steps().map(Steps::Lurd).map_err(|error| Box::new(malformed(list, &error)));
        }
        let mut actions = Vec::new();
        let read = self.read_actions(&mut |action, span| {
            if actions.len() as u64 == MOVE_LIST_STEPS {
                return Err(Unreadable { cause: Cause::Limit(Limit::MoveListSteps), span });
            }
            actions.push(action);
            Ok(())
        });
        read.map_err(|Unreadable { cause, span }| {
            Box::new(Problem::new(span, cause.to_string()).help(self.notation().description()))
        })?;
        Ok(Steps::Actions(actions))
    }

    fn read_actions(&self, sink: Sink<'_>) -> Result<(), Unreadable> {
        let Written::Other { text, part, notation } = self.0 else { return Ok(()) };
        match notation.numbered_actions() {
            Some(actions) => numbers::read(text, part, actions, sink),
            None => words::read(text, part, notation, sink),
        }
    }

    /// The place of all the moves.
    pub(super) fn span(&self) -> Span {
        match &self.0 {
            Written::Lurd(list) => list.span(),
            Written::Other { part, .. } => *part,
        }
    }

    /// The place of the step at `index`, from 0. The text is read again, which spares a span for every step.
    pub(super) fn span_of_step(&self, index: usize) -> Span {
        if let Written::Lurd(list) = &self.0 {
            return list.span_of_step(index);
        }
        let mut count = 0;
        let mut found = None;
        let read = self.read_actions(&mut |_, span| {
            if count == index {
                found = Some(span);
            }
            count += 1;
            Ok(())
        });
        read.ok().and(found).unwrap_or(self.span())
    }
}
