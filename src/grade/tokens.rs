//! The words, numbers, arrows and punctuation of an answer, with its Markdown and LaTeX.

use crate::board::Direction;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    Number(&'a str),
    Arrow(Direction),
    Emoji(Direction),
    /// An arrow that is never a move, such as `->`.
    Connector,
    /// A comma, `|`, "then" and the like.
    Separator,
    /// A hyphen, or a mark that begins an item of a list.
    Bullet,
    FullStop,
    Colon,
    Open,
    Close,
    LineBreak,
    Space,
    /// Quotes, emphasis, code fences and LaTeX commands that only set type.
    Markup,
    Other,
}

const SEPARATING_WORDS: [&str; 2] = ["then", "and"];
const LABELS: [&str; 5] = ["answer", "final answer", "moves", "actions", "solution"];
const FENCE_LANGUAGES: [&str; 10] =
    ["text", "txt", "plain", "plaintext", "markdown", "json", "python", "latex", "bash", "sh"];
pub(super) const TEXT_COMMANDS: [&str; 8] =
    ["text", "textbf", "textit", "texttt", "mathrm", "mathbf", "mathtt", "mathsf"];

/// The tokens of a part of a text. Every character belongs to one.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    rest: &'a str,
    after_space: bool,
}

impl<'a> Tokens<'a> {
    /// Starts after a label such as `Answer:`, if `part` begins with one.
    pub(super) fn of(text: &'a str, part: Span) -> Self {
        let rest = &text[part.range()];
        let labelled = rest.split_once(':').filter(|(label, _)| {
            is_one_of(label.trim_matches(|found: char| found.is_whitespace() || "*#".contains(found)), &LABELS)
        });
        Self { text, rest: labelled.map_or(rest, |(_, moves)| moves), after_space: true }
    }

    /// The next token that is neither a space nor markup.
    pub(super) fn next_visible(&mut self) -> Option<(Token<'a>, Span)> {
        self.find(|(token, _)| !matches!(token, Token::Space | Token::Markup))
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (Token<'a>, Span);

    fn next(&mut self) -> Option<Self::Item> {
        let (token, length) = first_token(self.rest, self.after_space)?;
        let (spelled, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.after_space = matches!(token, Token::Space | Token::LineBreak);
        Some((token, Span::within(self.text, spelled)))
    }
}

pub(super) fn is_one_of(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn leading(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|found| !belongs(found)).unwrap_or(text.len())]
}

/// The token that `text` begins with, and its length.
fn first_token(text: &str, after_space: bool) -> Option<(Token<'_>, usize)> {
    let first = text.chars().next()?;
    let after = &text[first.len_utf8()..];
    Some(match first {
        '0'..='9' => {
            let digits = leading(text, |found| found.is_ascii_digit());
            (Token::Number(digits), digits.len())
        }
        _ if first.is_alphabetic() => {
            let word = leading(text, char::is_alphabetic);
            (if is_one_of(word, &SEPARATING_WORDS) { Token::Separator } else { Token::Word(word) }, word.len())
        }
        '\\' => latex_command(after),
        '`' if text.starts_with("```") => (Token::Markup, fence_length(text)),
        '-' if text.starts_with("-->") => (Token::Connector, 3),
        '-' | '=' if after.starts_with('>') => (Token::Connector, 2),
        // An ellipsis stands for moves that are not given.
        '.' if after.starts_with('.') => (Token::Other, leading(text, |found| found == '.').len()),
        '*' | '+' if after_space && after.starts_with([' ', '\t']) => (Token::Bullet, 1),
        _ => (symbol(first), first.len_utf8()),
    })
}

fn symbol(character: char) -> Token<'static> {
    match character {
        '↑' => Token::Arrow(Direction::Up),
        '→' => Token::Arrow(Direction::Right),
        '↓' => Token::Arrow(Direction::Down),
        '←' => Token::Arrow(Direction::Left),
        '⬆' => Token::Emoji(Direction::Up),
        '➡' | '⮕' => Token::Emoji(Direction::Right),
        '⬇' => Token::Emoji(Direction::Down),
        '⬅' => Token::Emoji(Direction::Left),
        '>' | '⇒' | '⟶' | '⟹' | '➔' | '➜' => Token::Connector,
        ',' | ';' | '|' | '，' | '；' | '、' => Token::Separator,
        '-' | '–' | '—' | '•' | '·' => Token::Bullet,
        '.' | '!' | '。' => Token::FullStop,
        ':' => Token::Colon,
        '(' | '[' => Token::Open,
        ')' | ']' => Token::Close,
        '\n' | '\r' => Token::LineBreak,
        '*' | '_' | '`' | '$' | '{' | '}' | '"' | '\'' | '“' | '”' | '‘' | '’' => Token::Markup,
        // Variation selectors, the zero-width space and the byte order mark.
        '\u{FE0E}' | '\u{FE0F}' | '\u{200B}' | '\u{FEFF}' => Token::Markup,
        _ if character.is_whitespace() => Token::Space,
        _ => Token::Other,
    }
}

/// `text` follows a backslash, which the length includes.
fn latex_command(text: &str) -> (Token<'static>, usize) {
    let name = leading(text, |found| found.is_ascii_alphabetic());
    let token = match name {
        "" if text.starts_with([',', ';', ':', ' ', '\\']) => return (Token::Space, 2),
        "" if text.starts_with(['(', ')', '[', ']', '{', '}']) => return (Token::Markup, 2),
        "uparrow" => Token::Arrow(Direction::Up),
        "rightarrow" => Token::Arrow(Direction::Right),
        "downarrow" => Token::Arrow(Direction::Down),
        "leftarrow" => Token::Arrow(Direction::Left),
        "to" | "Rightarrow" | "longrightarrow" => Token::Connector,
        "quad" | "qquad" => Token::Space,
        // These size a bracket. Without one they may be meant as moves.
        "left" | "right" if text[name.len()..].starts_with(['(', ')', '[', ']']) => Token::Markup,
        _ if TEXT_COMMANDS.contains(&name) => Token::Markup,
        _ => Token::Other,
    };
    (token, 1 + name.len())
}

/// Only a known language belongs to the fence, since moves may stand in its place.
fn fence_length(text: &str) -> usize {
    let fence = leading(text, |found| found == '`').len();
    let language = leading(&text[fence..], char::is_alphabetic);
    let is_r = language == "r" && text[fence + 1..].starts_with(['\n', '\r']);
    fence + if is_r || is_one_of(language, &FENCE_LANGUAGES) { language.len() } else { 0 }
}
