//! Finding the levels in TOML from its tokens alone. Whether each part is valid is left to the parser.

use toml_parser::lexer::TokenKind;

use crate::source::Span;

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub(super) kind: TokenKind,
    pub(super) span: Span,
}

impl Token {
    /// The depth of brackets after this token, given that before it.
    pub(super) fn depth_after(self, depth: usize) -> usize {
        match self.kind {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth + 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => depth.saturating_sub(1),
            _ => depth,
        }
    }

    pub(super) fn is_trivia(self) -> bool {
        matches!(self.kind, TokenKind::Whitespace | TokenKind::Comment | TokenKind::Newline)
    }

    /// Whether the parser need not see this token. It must report a lone CR, or a control character in a comment.
    pub(super) fn is_valid_trivia(self, text: &str) -> bool {
        let written = &text[self.span.range()];
        match self.kind {
            TokenKind::Comment => !written.contains(|found: char| found.is_ascii_control() && found != '\t'),
            _ => self.is_trivia() && written != "\r",
        }
    }

    fn is_levels_key(self, text: &str) -> bool {
        let key = &text[self.span.range()];
        key == "levels" || toml::de::DeValue::parse(key).is_ok_and(|name| name.get_ref().as_str() == Some("levels"))
    }
}

pub(super) fn tokens(text: &str, span: Span) -> impl Iterator<Item = Token> + '_ {
    let lexer = toml_parser::Source::new(&text[span.range()]).lex().filter(|token| token.kind() != TokenKind::Eof);
    lexer.map(move |token| Token { kind: token.kind(), span: span.part(token.span().start()..token.span().end()) })
}

/// Each header, and each key with its value, from its first token through its line end.
fn statements(text: &str) -> impl Iterator<Item = Span> + '_ {
    let mut tokens = tokens(text, Span::new(0, text.len()));
    std::iter::from_fn(move || {
        let first = tokens.find(|token| !token.is_trivia())?;
        let mut depth = first.depth_after(0);
        let last = tokens.find(|token| {
            depth = token.depth_after(depth);
            depth == 0 && token.kind == TokenKind::Newline
        });
        Some(Span::new(first.span.start(), last.map_or(text.len(), |last| last.span.end())))
    })
}

enum Statement {
    /// `[[levels]]`
    LevelHeader,
    /// `[levels.properties]` or `[[levels.solutions]]`
    LevelTableHeader,
    OtherHeader,
    /// `levels = [`, with the offset after the bracket.
    LevelList(usize),
    OtherKey,
}

fn classify(text: &str, statement: Span) -> Statement {
    use TokenKind::{Dot, Equals, LeftSquareBracket as Open};
    let start: Vec<Token> = tokens(text, statement).filter(|token| !token.is_trivia()).take(4).collect();
    let kinds: Vec<TokenKind> = start.iter().map(|token| token.kind).collect();
    let names_levels = |index: usize| start[index].is_levels_key(text);
    match kinds[..] {
        [Open, Open, _, Dot] if names_levels(2) => Statement::LevelTableHeader,
        [Open, Open, _, ..] if names_levels(2) => Statement::LevelHeader,
        [Open, _, Dot, ..] if names_levels(1) => Statement::LevelTableHeader,
        [Open, ..] => Statement::OtherHeader,
        [_, Equals, Open, ..] if names_levels(0) => Statement::LevelList(start[2].span.end()),
        _ => Statement::OtherKey,
    }
}

/// Which text is the pack's own, and which is each level's.
#[derive(Debug, Default)]
pub(super) struct Sections {
    /// All that comes before the first level, with that level's header if it has one.
    start: Span,
    /// The pack's own text after that, which may stand between the tables of one level.
    rest: Vec<Span>,
    pub(super) levels: Vec<Span>,
    is_inline: bool,
}

impl Sections {
    pub(super) fn of(text: &str) -> Self {
        let mut is_at_root = true;
        let mut statements = statements(text);
        while let Some(statement) = statements.next() {
            match classify(text, statement) {
                Statement::LevelHeader => return Self::under_headers(text, statement, statements),
                Statement::LevelTableHeader | Statement::OtherHeader => is_at_root = false,
                Statement::LevelList(start) if is_at_root => match Self::in_list(text, start) {
                    Some(sections) => return sections,
                    None => break,
                },
                Statement::LevelList(_) | Statement::OtherKey => {}
            }
        }
        Self { start: Span::new(0, text.len()), ..Self::default() }
    }

    /// The head keeps the first header, so that the parser sees any clash with another `levels`.
    fn under_headers(text: &str, first: Span, statements: impl Iterator<Item = Span>) -> Self {
        let mut sections = Self { start: Span::new(0, first.end()), levels: vec![first], ..Self::default() };
        let mut is_in_level = true;
        for statement in statements {
            match classify(text, statement) {
                Statement::LevelList(_) | Statement::OtherKey => {}
                header => {
                    sections.extend_last(is_in_level, statement.start());
                    is_in_level = !matches!(header, Statement::OtherHeader);
                    match header {
                        Statement::LevelHeader => sections.levels.push(statement),
                        Statement::OtherHeader => sections.rest.push(statement),
                        _ => {}
                    }
                }
            }
        }
        sections.extend_last(is_in_level, text.len());
        sections
    }

    fn extend_last(&mut self, is_in_level: bool, end: usize) {
        let spans = if is_in_level { &mut self.levels } else { &mut self.rest };
        if let Some(last) = spans.last_mut() {
            *last = Span::new(last.start(), end);
        }
    }

    /// The items of the list whose inside begins at `start` are the levels. `None` if it is never closed.
    fn in_list(text: &str, start: usize) -> Option<Self> {
        let mut levels = Vec::new();
        let mut item: Option<Span> = None;
        let mut depth = 1;
        for token in tokens(text, Span::new(start, text.len())).filter(|token| !token.is_valid_trivia(text)) {
            depth = token.depth_after(depth);
            if depth == 0 {
                levels.extend(item);
                let rest = vec![Span::new(token.span.start(), text.len())];
                return Some(Self { start: Span::new(0, start), rest, levels, is_inline: true });
            }
            if depth == 1 && token.kind == TokenKind::Comma {
                levels.push(item.take()?);
            } else {
                item = Some(item.map_or(token.span, |item| item.to(token.span)));
            }
        }
        None
    }

    /// Whether the levels are values in a list, not tables under headers.
    pub(super) fn is_inline(&self) -> bool {
        self.is_inline
    }

    pub(super) fn header(&self) -> Vec<Span> {
        [&[self.start], &self.rest[..]].concat()
    }

    /// The text of a level under a header, without any of the pack's own tables.
    pub(super) fn level(&self, index: usize) -> Vec<Span> {
        let level = self.levels[index];
        let later = &self.rest[self.rest.partition_point(|table| *table < level)..];
        let mut spans = Vec::new();
        let mut start = level.start();
        for table in later.iter().take_while(|table| table.start() < level.end()) {
            spans.push(Span::new(start, table.start()));
            start = table.end();
        }
        spans.push(Span::new(start, level.end()));
        spans
    }
}
