//! Run-length encoding, for boards and moves: `sequence = ( count? ( symbol | "(" sequence ")" ) )*`.
//!
//! Groups are tracked on a stack of our own, so no input can exhaust the real one.

use nom::branch::alt;
use nom::bytes::complete::take_till1;
use nom::character::complete::{char, digit1, none_of};
use nom::combinator::{opt, recognize};
use nom::{IResult, Parser};

use crate::limits::NESTING;

/// What is wrong with run-length text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum RunLengthError {
    #[error("a count of zero repeats nothing")]
    ZeroCount,
    #[error("this count has nothing after it to repeat")]
    DanglingCount,
    #[error("this bracket is never closed")]
    Unclosed,
    #[error("this bracket closes no group")]
    Unopened,
    #[error("the groups nest too deeply")]
    TooDeep,
    #[error("the text expands too far")]
    TooLong,
}

/// A flaw, and the bytes of the text that show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RunLengthErrorAt {
    pub(crate) error: RunLengthError,
    pub(crate) at: std::ops::Range<usize>,
}

#[derive(Clone, Copy)]
enum Token<'a> {
    /// Symbols, each of them `count` times. With a count above one there is a single symbol.
    Symbols {
        count: u64,
        symbols: &'a str,
    },
    Open {
        count: u64,
    },
    Close,
    Dangling,
}

fn is_syntax(character: char) -> bool {
    character.is_ascii_digit() || character == '(' || character == ')'
}

fn count(input: &str) -> IResult<&str, u64, ()> {
    digit1.map(|digits: &str| digits.parse().unwrap_or(u64::MAX)).parse(input)
}

fn token(input: &str) -> IResult<&str, Token<'_>, ()> {
    alt((
        take_till1(is_syntax).map(|symbols| Token::Symbols { count: 1, symbols }),
        (count, recognize(none_of("()"))).map(|(count, symbols)| Token::Symbols { count, symbols }),
        (opt(count), char('(')).map(|(count, _)| Token::Open { count: count.unwrap_or(1) }),
        char(')').map(|_| Token::Close),
        count.map(|_| Token::Dangling),
    ))
    .parse(input)
}

/// Every character belongs to some token, so nothing is left over.
fn tokens(text: &str) -> impl Iterator<Item = (std::ops::Range<usize>, Token<'_>)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let start = text.len() - rest.len();
        let (after, token) = token(rest).ok()?;
        rest = after;
        Some((start..text.len() - rest.len(), token))
    })
}

/// A group whose closing bracket is still to come.
struct OpenGroup {
    /// The opening bracket, with its count.
    bracket: std::ops::Range<usize>,
    count: u64,
    length_before: u64,
}

/// Checks the syntax and returns the number of symbols after expansion, without expanding.
pub(crate) fn measure(text: &str, limit: u64) -> Result<u64, RunLengthErrorAt> {
    let mut groups: Vec<OpenGroup> = Vec::new();
    let mut length = 0_u64;
    for (mut at, token) in tokens(text) {
        let fail = |error| Err(RunLengthErrorAt { error, at: at.clone() });
        match token {
            Token::Symbols { count: 0, .. } | Token::Open { count: 0 } => {
                return fail(RunLengthError::ZeroCount);
            }
            Token::Dangling => return fail(RunLengthError::DanglingCount),
            Token::Open { .. } if groups.len() == NESTING => return fail(RunLengthError::TooDeep),
            Token::Open { count } => groups.push(OpenGroup { bracket: at.clone(), count, length_before: length }),
            Token::Symbols { count, symbols } => {
                length = length.saturating_add(count.saturating_mul(symbols.chars().count() as u64));
            }
            Token::Close => {
                let Some(OpenGroup { bracket, count, length_before }) = groups.pop() else {
                    return fail(RunLengthError::Unopened);
                };
                length = length_before.saturating_add((length - length_before).saturating_mul(count));
                at = bracket.start..at.end;
            }
        }
        if length > limit {
            return Err(RunLengthErrorAt { error: RunLengthError::TooLong, at });
        }
    }
    groups
        .pop()
        .map_or(Ok(length), |group| Err(RunLengthErrorAt { error: RunLengthError::Unclosed, at: group.bracket }))
}

/// Expands text that [`measure`] accepted. `read` gets each symbol with its offset, and may skip it.
pub(crate) fn expand<T: Copy>(text: &str, out: &mut Vec<T>, read: impl Fn(char, usize) -> Option<T>) {
    let mut groups = Vec::new();
    for (at, token) in tokens(text) {
        let (start, count) = match token {
            Token::Symbols { count, symbols } => {
                let start = out.len();
                let offset = at.end - symbols.len();
                out.extend(symbols.char_indices().filter_map(|(index, symbol)| read(symbol, offset + index)));
                (start, count)
            }
            Token::Open { count } => {
                groups.push((out.len(), count));
                continue;
            }
            Token::Close | Token::Dangling => groups.pop().unwrap_or((out.len(), 1)),
        };
        let end = start + (out.len() - start) * count as usize;
        while out.len() < end {
            out.extend_from_within(start..start + (out.len() - start).min(end - out.len()));
        }
    }
}

/// The offset of the symbol that the expansion has at `index`, among those that `counts`.
pub(crate) fn locate(text: &str, mut index: usize, counts: impl Fn(char) -> bool) -> Option<usize> {
    // An index in a later round of a group is moved into the first round, and looked for again.
    'again: loop {
        let mut groups = Vec::new();
        let mut length = 0;
        for (at, token) in tokens(text) {
            match token {
                Token::Symbols { count, symbols } => {
                    for (offset, _) in symbols.char_indices().filter(|&(_, symbol)| counts(symbol)) {
                        length += count as usize;
                        if length > index {
                            return Some(at.end - symbols.len() + offset);
                        }
                    }
                }
                Token::Open { count } => groups.push((length, count as usize)),
                Token::Close | Token::Dangling => {
                    let (start, count) = groups.pop()?;
                    let round = length - start;
                    length = start + round * count;
                    if length > index {
                        index = start + (index - start) % round;
                        continue 'again;
                    }
                }
            }
        }
        return None;
    }
}

/// `text` with each run of one character as a count and that character.
pub(crate) fn compress(text: &str) -> String {
    let mut short = String::new();
    for run in text.as_bytes().chunk_by(|a, b| a == b) {
        if run.len() > 1 {
            short += &run.len().to_string();
        }
        short.push(char::from(run[0]));
    }
    short
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(text: &str) -> Vec<(char, usize)> {
        let mut out = Vec::new();
        expand(text, &mut out, |symbol, offset| Some((symbol, offset)));
        assert_eq!(measure(text, 1000), Ok(out.len() as u64));
        out
    }

    #[test]
    fn groups_nest() {
        assert_eq!(expanded("2(r2(Ul))3d()").iter().map(|pair| pair.0).collect::<String>(), "rUlUlrUlUlddd");
    }

    #[test]
    fn every_expanded_symbol_is_found_again() {
        let text = "ab3(c2(de)4f)g12h";
        for (index, (_, offset)) in expanded(text).into_iter().enumerate() {
            assert_eq!(locate(text, index, |_| true), Some(offset));
        }
    }

    #[test]
    fn each_flaw_is_placed() {
        let error = |text| measure(text, 1000).map_err(|found| (found.error, found.at));
        assert_eq!(error("r0l"), Err((RunLengthError::ZeroCount, 1..3)));
        assert_eq!(error("r12"), Err((RunLengthError::DanglingCount, 1..3)));
        assert_eq!(error("(r2)"), Err((RunLengthError::DanglingCount, 2..3)));
        assert_eq!(error("r2(l"), Err((RunLengthError::Unclosed, 1..3)));
        assert_eq!(error("rl)"), Err((RunLengthError::Unopened, 2..3)));
        assert_eq!(error("r99(99l)"), Err((RunLengthError::TooLong, 1..8)));
        assert_eq!(error("99999999999999999999999r"), Err((RunLengthError::TooLong, 0..24)));
    }
}
