//! Recovery from the faults of hand-edited JSON whose meaning is not in doubt: a comment, a comma
//! before a closing bracket, and a comma that is missing at the end of a line.

use jsonc_parser::Scanner;
use jsonc_parser::tokens::Token;

use crate::level::Fault;
use crate::source::Span;

/// Further faults are repaired without a finding of their own.
const MAX_FAULTS: usize = 100;

pub(super) struct Repair {
    /// The text without the faults, with everything else at its old offset.
    pub(super) text: String,
    pub(super) faults: Vec<Fault>,
}

impl Repair {
    fn overwrite(&mut self, span: Span, filler: &str) {
        self.text.replace_range(span.range(), &filler.repeat(span.range().len()));
    }

    fn report(&mut self, span: Span, what: &str, help: &str) {
        if self.faults.len() < MAX_FAULTS {
            self.faults.push(Fault::malformed(format!("the JSON is broken: {what}"), help, span));
        }
    }
}

/// `None` if `text` has no such fault before its end, or before the first thing that is no token.
pub(super) fn repair(text: &str) -> Option<Repair> {
    // A lone CR ends a comment too.
    let text = text.replace('\r', "\n");
    let mut repair = Repair { text: text.clone(), faults: Vec::new() };
    let mut scanner = Scanner::new(&text, &Default::default());
    let mut previous = None;
    while let Ok(Some(token)) = scanner.scan() {
        let span = Span::new(scanner.token_start(), scanner.token_end());
        match (&previous, &token) {
            (_, Token::CommentLine(_) | Token::CommentBlock(_)) => {
                repair.overwrite(span, " ");
                repair.report(span, "it allows no comments", "move the words into `notes`");
                continue;
            }
            (&Some((Token::Comma, comma)), Token::CloseBrace | Token::CloseBracket) => {
                repair.overwrite(comma, " ");
                repair.report(comma, "it allows no comma before a closing bracket", "remove the comma");
            }
            (&Some((ref last, value)), Token::String(_) | Token::OpenBrace) if ends_value(last) => {
                let end = Span::end(value);
                if text[end..span.start()].contains('\n') && text.is_char_boundary(end + 1) {
                    repair.overwrite(Span::new(end, end + 1), ",");
                    repair.report(Span::new(end, end), "a comma is missing", "add a comma");
                }
            }
            _ => {}
        }
        previous = Some((token, span));
    }
    (!repair.faults.is_empty()).then_some(repair)
}

fn ends_value(token: &Token<'_>) -> bool {
    matches!(token, Token::String(_) | Token::Number(_) | Token::Null | Token::CloseBrace | Token::CloseBracket)
}
