//! From JSON or TOML text to a tree.

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::tree::{Node, Value};
use crate::format::fault::{Fault, FaultKind};
use crate::format::kind::Format;
use crate::format::span::Span;
use crate::limits::{Limit, NESTING};

pub(super) fn tree(text: &str, format: Format) -> Result<Node, Fault> {
    // DOS ends a file with Ctrl-Z.
    let body = text.trim_end_matches(['\u{1A}', '\0']);
    if format == Format::Json {
        let root = serde_json::from_str(body).map_err(|error| json_fault(text, body, &error))?;
        return json_node(text, root, 0);
    }
    // TOML does not know a lone CR as a line end.
    let lone_cr = body.contains('\r') && !body.contains('\n');
    let body = if lone_cr { std::borrow::Cow::Owned(body.replace('\r', "\n")) } else { body.into() };
    let root = DeTable::parse(&body).map_err(|error| {
        let span = error.span().map_or(Span::default(), |span| {
            Span::new(text.floor_char_boundary(span.start), text.floor_char_boundary(span.end))
        });
        let help = "mend the TOML here; text that is no key belongs in `title`, `notes` or a `#` comment";
        if error.message().contains("recurs") {
            too_deep(span)
        } else {
            Fault::malformed(format!("the TOML is broken: {}", error.message()), help, span)
        }
    })?;
    Ok(Node { span: Span::default(), value: toml_table(root.get_ref(), 0)? })
}

fn too_deep(span: Span) -> Fault {
    Fault::new(FaultKind::Limit(Limit::Nesting), span)
}

fn json_fault(text: &str, part: &str, error: &serde_json::Error) -> Fault {
    let line_start: usize = part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = text.floor_char_boundary(Span::within(text, part).start() + line_start + error.column().saturating_sub(1));
    let words = error.to_string();
    let words =
        words.split(" at line ").next().unwrap_or_default().replace("EOF while parsing", "the file ends inside");
    let help = if text.trim_start().starts_with('{') {
        "mend the JSON here; it allows no comments, and no comma before a closing bracket"
    } else {
        "a pack in JSON begins with `{`; a title or note belongs in its `title` or `notes`"
    };
    Fault::malformed(format!("the JSON is broken: {words}"), help, Span::new(at, at))
}

/// The keys and values of a JSON object as they are written.
struct Entries;

impl<'de> Visitor<'de> for Entries {
    type Value = Vec<(&'de RawValue, &'de RawValue)>;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

fn json_node(text: &str, raw: &RawValue, depth: usize) -> Result<Node, Fault> {
    let (raw, span) = (raw.get(), Span::within(text, raw.get()));
    let (fault, child) = (|error| json_fault(text, raw, &error), |raw| json_node(text, raw, depth + 1));
    let value = match raw.as_bytes().first() {
        Some(b'[' | b'{') if depth == NESTING => return Err(too_deep(span.part(0..1))),
        Some(b'[') => Value::List(
            serde_json::from_str::<Vec<&RawValue>>(raw)
                .map_err(fault)?
                .into_iter()
                .map(child)
                .collect::<Result<_, _>>()?,
        ),
        Some(b'{') => {
            let entries = serde_json::Deserializer::from_str(raw).deserialize_map(Entries).map_err(fault)?;
            Value::Table(
                entries.into_iter().map(|(key, value)| Ok((child(key)?, child(value)?))).collect::<Result<_, _>>()?,
            )
        }
        Some(b'"') => Value::Text(serde_json::from_str(raw).map_err(fault)?),
        Some(b'n') => Value::Null,
        Some(b't' | b'f') => Value::Other("boolean"),
        _ => raw.parse().map_or(Value::Other("number"), Value::Number),
    };
    Ok(Node { span, value })
}

fn toml_table(table: &DeTable<'_>, depth: usize) -> Result<Value, Fault> {
    let key = |key: &toml::Spanned<toml::de::DeString<'_>>| Node {
        span: Span::new(key.span().start, key.span().end),
        value: Value::Text(key.get_ref().to_string()),
    };
    let mut entries = table
        .iter()
        .map(|(name, value)| Ok((key(name), toml_node(value, depth + 1)?)))
        .collect::<Result<Vec<_>, _>>()?;
    entries.sort_by_key(|(key, _)| key.span);
    Ok(Value::Table(entries))
}

fn toml_node(value: &toml::Spanned<DeValue<'_>>, depth: usize) -> Result<Node, Fault> {
    let span = Span::new(value.span().start, value.span().end);
    let value = match value.get_ref() {
        DeValue::Array(_) | DeValue::Table(_) if depth >= NESTING => return Err(too_deep(span)),
        DeValue::Array(items) => {
            Value::List(items.iter().map(|item| toml_node(item, depth + 1)).collect::<Result<_, _>>()?)
        }
        DeValue::Table(table) => toml_table(table, depth)?,
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Integer(number) => {
            u64::from_str_radix(number.as_str(), number.radix()).map_or(Value::Other("number"), Value::Number)
        }
        other => Value::Other(other.type_str()),
    };
    Ok(Node { span, value })
}

/// The comments of TOML text, each from its `#` on.
pub(super) fn toml_comments(text: &str) -> Vec<Span> {
    let comments = toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    comments.map(|token| Span::new(token.span().start(), token.span().end())).collect()
}
