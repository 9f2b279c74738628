//! From parts of TOML text to trees, through the toml crate.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::toml_split::{Token, tokens};
use super::tree::{LEVEL_DEPTH, Node, Parent, Value, max_items, too_deep};
use crate::format::literal::Literal;
use crate::level::Fault;
use crate::limits::NESTING;
use crate::source::Span;

pub(super) fn header(text: &str, spans: &[Span]) -> Result<Node, Fault> {
    let reduced = ReducedToml::of(text, spans);
    let root = DeTable::parse(&reduced.kept.value).map_err(|error| reduced.fault(&error))?;
    Ok(Node { span: Span::default(), value: reduced.table(root.get_ref(), 0)? })
}

/// The level whose text, from its `[[levels]]` on, is at `spans`.
pub(super) fn level(text: &str, spans: &[Span]) -> Result<Node, Fault> {
    let reduced = ReducedToml::of(text, spans);
    let root = DeTable::parse(&reduced.kept.value).map_err(|error| reduced.fault(&error))?;
    match root.get_ref().get("levels").and_then(|levels| levels.get_ref().get(0)) {
        Some(level) => reduced.node(level, LEVEL_DEPTH),
        None => Ok(Node { span: reduced.kept.span, value: Value::Null }),
    }
}

pub(super) fn inline_level(text: &str, span: Span) -> Result<Node, Fault> {
    let reduced = ReducedToml::of(text, &[span]);
    let level = DeValue::parse(&reduced.kept.value).map_err(|error| reduced.fault(&error))?;
    reduced.node(&level, LEVEL_DEPTH)
}

/// The text that the parser is given. It spends some fifty bytes on a token, so this has neither
/// the lines without a key or value nor the items of a list past [`max_items`].
struct ReducedToml {
    kept: Literal,
    /// The first bracket or dot that nests past the limit.
    too_deep: Option<Span>,
}

impl ReducedToml {
    fn of(text: &str, spans: &[Span]) -> Self {
        let mut kept = Literal::at(spans.first().map_or(0, |span| span.start()));
        let mut lists = ListCutter::default();
        let mut is_at_line_start = true;
        let mut too_deep = None;
        for &span in spans {
            let mut start = span.start();
            for token in tokens(text, span) {
                let is_kept = lists.keeps(token);
                if lists.depth() > NESTING {
                    too_deep.get_or_insert(token.span);
                }
                if is_kept && !(is_at_line_start && token.is_valid_trivia(text)) {
                    is_at_line_start = text[token.span.range()].ends_with('\n');
                    continue;
                }
                if start < token.span.start() {
                    kept.push(&text[start..token.span.start()], Span::new(start, token.span.start()));
                }
                start = token.span.end();
            }
            kept.push(&text[start..span.end()], Span::new(start, span.end()));
        }
        Self { kept, too_deep }
    }

    /// The place in the file of a range of the excerpt.
    fn span(&self, range: Range<usize>) -> Span {
        if range.is_empty() {
            return self.kept.span_of_range(range.start..range.start + 1).part(0..0);
        }
        self.kept.span_of_range(range)
    }

    fn fault(&self, error: &toml::de::Error) -> Fault {
        let span = self.span(error.span().unwrap_or_default());
        if let Some(deep) = self.too_deep.filter(|deep| deep.start() <= span.start() || error.span().is_none()) {
            return too_deep(deep);
        }
        let help = "mend the TOML here; text that is no key belongs in `title`, `notes` or a `#` comment";
        Fault::malformed(format!("the TOML is broken: {}", error.message()), help, span)
    }

    fn table(&self, table: &DeTable<'_>, depth: usize) -> Result<Value, Fault> {
        let mut entries = Vec::new();
        for (name, value) in table {
            let key = Node { span: self.span(name.span()), value: Value::Text(name.get_ref().to_string()) };
            entries.push((key, self.node(value, depth + 1)?));
        }
        entries.sort_by_key(|(key, _)| key.span);
        Ok(Value::Table(entries))
    }

    fn node(&self, value: &Spanned<DeValue<'_>>, depth: usize) -> Result<Node, Fault> {
        let span = self.span(value.span());
        let value = match value.get_ref() {
            DeValue::Array(_) | DeValue::Table(_) if depth >= NESTING => return Err(too_deep(span)),
            DeValue::Array(items) => {
                Value::List(items.iter().map(|item| self.node(item, depth + 1)).collect::<Result<_, _>>()?)
            }
            DeValue::Table(table) => self.table(table, depth)?,
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Integer(number) => {
                u64::from_str_radix(number.as_str(), number.radix()).map_or(Value::Other("number"), Value::Number)
            }
            other => Value::Other(other.type_str()),
        };
        Ok(Node { span, value })
    }
}

/// Follows the tokens of a part, and tells which are past the items that a list keeps.
#[derive(Default)]
struct ListCutter {
    /// For each open bracket, how many more items it keeps. An inline table keeps all.
    open: Vec<Option<usize>>,
    /// The depth of brackets within the list that is being cut, counting its own.
    cut_depth: usize,
    is_after_table: bool,
    /// The dots in the key so far, each of which opens a table.
    dots: usize,
}

impl ListCutter {
    fn depth(&self) -> usize {
        self.open.len() + self.dots
    }

    fn keeps(&mut self, token: Token) -> bool {
        if self.cut_depth > 0 {
            self.cut_depth = token.depth_after(self.cut_depth);
            if self.cut_depth > 0 {
                return false;
            }
        }
        match token.kind {
            TokenKind::LeftSquareBracket => {
                let parent = if matches!(self.open.last(), Some(Some(_))) { Parent::List } else { Parent::Table };
                self.open.push(Some(max_items(parent)));
            }
            TokenKind::LeftCurlyBracket => self.open.push(None),
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                self.open.pop();
            }
            TokenKind::Comma if !self.is_after_table => {
                if let Some(Some(room)) = self.open.last_mut() {
                    *room = room.saturating_sub(1);
                    self.cut_depth = usize::from(*room == 0);
                }
            }
            _ => {}
        }
        match token.kind {
            TokenKind::Dot => self.dots += 1,
            TokenKind::Equals | TokenKind::Comma | TokenKind::Newline => self.dots = 0,
            _ => {}
        }
        if !token.is_trivia() {
            self.is_after_table = token.kind == TokenKind::RightCurlyBracket;
        }
        true
    }
}
