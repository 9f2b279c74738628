//! Moves as words, letters and arrows, in the lists that language models write.
//!
//! Every token must be a move or belong to the list around the moves. What can be read in two ways is refused.

use super::notation::{Action, Cause, Notation, Sink, Unreadable};
use super::tokens::{Token, Tokens, is_one_of};
use crate::board::Direction;
use crate::source::Span;

/// In the order of [`Direction::ALL`].
const WORDS: [&str; 4] = ["up", "right", "down", "left"];
/// What may stand before the number of an item, as in `Step 1:`.
const ITEM_WORDS: [&str; 3] = ["step", "move", "action"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spelling {
    Word,
    Letter,
    Arrow,
    Emoji,
}

/// The last token that was more than white space or markup.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Previous {
    Move(Spelling),
    Connector,
    Other,
}

struct Reader<'a, 's> {
    text: &'a str,
    tokens: Tokens<'a>,
    notation: Notation,
    sink: Sink<'s>,
    /// The moves so far in each spelling, with the place of the first.
    spelled: [(Vec<Direction>, Span); 4],
    /// What the whole answer holds decides whether `→` is a move.
    has_names: bool,
    has_emoji: bool,
    has_arrow_not_right: bool,
    previous: Previous,
    starts_line: bool,
    last_item_number: Option<usize>,
    /// The number of an item that has no move yet.
    empty_item: Option<Span>,
}

/// Reads `part` of `text` as [`Notation::Words`] or [`Notation::Wasd`].
pub(super) fn read(text: &str, part: Span, notation: Notation, sink: Sink<'_>) -> Result<(), Unreadable> {
    let mut reader = Reader {
        text,
        tokens: Tokens::of(text, part),
        notation,
        sink,
        spelled: Default::default(),
        has_names: notation == Notation::Wasd,
        has_emoji: false,
        has_arrow_not_right: false,
        previous: Previous::Other,
        starts_line: true,
        last_item_number: None,
        empty_item: None,
    };
    reader.survey();
    while let Some((token, span)) = reader.tokens.next_visible() {
        reader.take(token, span)?;
    }
    reader.end_item()?;
    reader.refuse_restatement()
}

impl Reader<'_, '_> {
    fn survey(&mut self) {
        for (token, _) in self.tokens.clone() {
            self.has_names |= self.is_name(token);
            self.has_emoji |= matches!(token, Token::Emoji(_));
            self.has_arrow_not_right |=
                matches!(token, Token::Arrow(direction) | Token::Emoji(direction) if direction != Direction::Right);
        }
    }

    fn letter(&self, letter: u8) -> Option<Direction> {
        let letters = if self.notation == Notation::Wasd { b"wdsa" } else { b"urdl" };
        letters.iter().position(|known| known.eq_ignore_ascii_case(&letter)).map(|index| Direction::ALL[index])
    }

    /// The move, if `token` is exactly one.
    fn single_move(&self, token: Token<'_>) -> Option<(Direction, Spelling)> {
        match token {
            Token::Word(word) if word.len() == 1 => Some((self.letter(word.as_bytes()[0])?, Spelling::Letter)),
            _ if self.notation == Notation::Wasd => None,
            Token::Word(word) => {
                let index = WORDS.iter().position(|known| known.eq_ignore_ascii_case(word))?;
                Some((Direction::ALL[index], Spelling::Word))
            }
            Token::Arrow(direction) => Some((direction, Spelling::Arrow)),
            Token::Emoji(direction) => Some((direction, Spelling::Emoji)),
            _ => None,
        }
    }

    /// Whether `token` is a direction word, or letters that are all moves.
    fn is_name(&self, token: Token<'_>) -> bool {
        let Token::Word(word) = token else { return false };
        self.single_move(token).is_some() || word.bytes().all(|letter| self.letter(letter).is_some())
    }

    fn take(&mut self, token: Token<'_>, span: Span) -> Result<(), Unreadable> {
        match token {
            Token::Arrow(Direction::Right) if self.has_names || self.has_emoji => return self.arrow_between(span),
            Token::Emoji(Direction::Right) if self.has_names => return self.arrow_between(span),
            _ => {}
        }
        if let Some((direction, spelling)) = self.single_move(token) {
            self.add(direction, spelling, span)?;
            return self.skip_gloss(direction, spelling);
        }
        match token {
            Token::Word(letters) if self.is_name(token) => {
                for (offset, letter) in letters.bytes().enumerate() {
                    if let Some(direction) = self.letter(letter) {
                        self.add(direction, Spelling::Letter, span.part(offset..offset + 1))?;
                    }
                }
            }
            Token::Word(word) if is_one_of(word, &ITEM_WORDS) => match self.tokens.next_visible() {
                Some((Token::Number(digits), number)) => self.begin_item(digits, number)?,
                _ => return Err(Unreadable::not_a_move(self.text, span)),
            },
            Token::Number(digits) => self.begin_item(digits, span)?,
            // Anywhere else, `->` may be meant as a move to the right.
            Token::Connector if self.has_moves() && self.previous != Previous::Connector => {
                self.previous = Previous::Connector;
            }
            // A block quote.
            Token::Connector if self.starts_line && self.text[span.start()..].starts_with("> ") => {}
            Token::LineBreak => self.starts_line = true,
            Token::Separator | Token::Bullet | Token::FullStop | Token::Open => self.previous = Previous::Other,
            Token::Close => {}
            _ => return Err(Unreadable::not_a_move(self.text, span)),
        }
        Ok(())
    }

    fn has_moves(&self) -> bool {
        self.spelled.iter().any(|(moves, _)| !moves.is_empty())
    }

    fn add(&mut self, direction: Direction, spelling: Spelling, span: Span) -> Result<(), Unreadable> {
        (self.sink)(Action::Go(direction), span)?;
        let (moves, first) = &mut self.spelled[spelling as usize];
        if moves.is_empty() {
            *first = span;
        }
        moves.push(direction);
        self.previous = Previous::Move(spelling);
        self.starts_line = false;
        self.empty_item = None;
        Ok(())
    }

    /// Takes the arrow of `Up → Left` as a separator. It must stand between two names, and no arrow may be a move.
    fn arrow_between(&mut self, span: Span) -> Result<(), Unreadable> {
        let follows_name = matches!(self.previous, Previous::Move(Spelling::Word | Spelling::Letter));
        let is_blank = |token| matches!(token, Token::Space | Token::Markup | Token::LineBreak | Token::Open);
        let next = self.tokens.clone().find(|&(token, _)| !is_blank(token));
        // Any word will do: one that is no move is the better thing to report.
        if follows_name && matches!(next, Some((Token::Word(_), _))) && !self.has_arrow_not_right {
            self.previous = Previous::Connector;
            Ok(())
        } else {
            Err(Unreadable { cause: Cause::AmbiguousArrow, span })
        }
    }

    /// Passes over the brackets of `Right (R)`, which repeat the move before them.
    fn skip_gloss(&mut self, direction: Direction, spelling: Spelling) -> Result<(), Unreadable> {
        let mut ahead = self.tokens.clone();
        let Some((Token::Open, _)) = ahead.next_visible() else { return Ok(()) };
        let Some((token, span)) = ahead.next_visible() else { return Ok(()) };
        let Some((Token::Close, _)) = ahead.next_visible() else { return Ok(()) };
        match self.single_move(token) {
            Some(gloss) if gloss.0 == direction && gloss.1 != spelling => self.tokens = ahead,
            Some(_) => return Err(Unreadable { cause: Cause::AmbiguousBrackets, span }),
            None => {}
        }
        Ok(())
    }

    /// Takes the `2.` of a numbered list. A number out of sequence may be a count, as in `Right 3.`
    fn begin_item(&mut self, digits: &str, span: Span) -> Result<(), Unreadable> {
        self.end_item()?;
        let number = digits.parse::<usize>().ok().filter(|&number| match self.last_item_number {
            None => number <= 1 && !self.has_moves(),
            // Markdown lets every item be number 1.
            Some(last) => number == last + 1 || number == 1 && last == 1 && self.starts_line,
        });
        let mark = self.tokens.find(|&(token, _)| token != Token::Markup);
        if number.is_none() || !matches!(mark, Some((Token::FullStop | Token::Colon | Token::Close, _))) {
            return Err(Unreadable::not_a_move(self.text, span));
        }
        self.last_item_number = number;
        self.empty_item = Some(span);
        self.previous = Previous::Other;
        Ok(())
    }

    fn end_item(&self) -> Result<(), Unreadable> {
        self.empty_item.map_or(Ok(()), |number| Err(Unreadable::not_a_move(self.text, number)))
    }

    /// Refuses `Right, Down (RD)`, where the same moves stand in two spellings.
    fn refuse_restatement(&self) -> Result<(), Unreadable> {
        for (index, (moves, first)) in self.spelled.iter().enumerate().filter(|(_, (moves, _))| !moves.is_empty()) {
            if let Some((_, other)) = self.spelled[..index].iter().find(|(others, _)| others == moves) {
                return Err(Unreadable { cause: Cause::Restated, span: *first.max(other) });
            }
        }
        Ok(())
    }
}
