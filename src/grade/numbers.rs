//! Actions by number, as learning environments take them.

use super::notation::{Action, Cause, Sink, Unreadable};
use super::tokens::{Token, Tokens};
use crate::board::Direction;
use crate::source::Span;

/// Reads `part` of `text`, in which a number is an index into `actions`.
pub(super) fn read(text: &str, part: Span, actions: &[Action], sink: Sink<'_>) -> Result<(), Unreadable> {
    let tokens = Tokens::of(text, part);
    // `12` alone is two actions. In a list it is twelve.
    let is_list = tokens.clone().filter(|(token, _)| matches!(token, Token::Number(_) | Token::Open)).nth(1).is_some();
    let mut starts_line = true;
    let mut is_separated = true;
    // Reading on after a full stop or a bracket would take `1.0`, or the item `1) 3`, for two actions.
    let mut has_ended = false;
    for (token, span) in tokens {
        match token {
            Token::Number(_) if has_ended => return Err(Unreadable { cause: Cause::AfterTheEnd, span }),
            Token::Number(digits) if is_separated && (digits.len() == 1 || !is_list) => {
                for (offset, digit) in digits.bytes().enumerate() {
                    let span = span.part(offset..offset + 1);
                    let action = actions.get(usize::from(digit - b'0'));
                    sink(*action.ok_or_else(|| Unreadable::not_a_move(text, span))?, span)?;
                }
                starts_line = false;
                is_separated = false;
            }
            Token::LineBreak => {
                starts_line = true;
                is_separated = true;
            }
            Token::Space | Token::Separator | Token::Connector | Token::Arrow(Direction::Right) => is_separated = true,
            Token::Bullet if starts_line && text[span.end()..].starts_with(' ') => {}
            Token::FullStop | Token::Close => has_ended = true,
            Token::Open if starts_line => {}
            Token::Markup => {}
            _ => return Err(Unreadable::not_a_move(text, span)),
        }
    }
    Ok(())
}
