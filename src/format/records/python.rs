//! The lists and dictionaries that Python prints, as pandas leaves them in the cells of a table.

use super::value::is_list_or_object;
use crate::format::literal::Literal;
use crate::source::Span;

const SPELLINGS: [(&str, &str); 5] = [("True", "true"), ("False", "false"), ("None", "null"), ("(", "["), (")", "]")];

/// `cell` in the spelling of JSON, if it may be a Python literal and is not JSON as it stands.
pub(super) fn as_json(cell: &Literal) -> Option<Literal> {
    let mut rest = cell.value.trim();
    if !rest.starts_with(['[', '{']) || !rest.contains(['\'', '(']) || is_list_or_object(rest) {
        return None;
    }
    let mut json = Literal::at(cell.span.start());
    let mut open_quote = None;
    while let Some(first) = rest.chars().next() {
        let same = |count: usize| {
            let part = &rest[..rest.char_indices().nth(count).map_or(rest.len(), |(end, _)| end)];
            (part, part)
        };
        let (written, meant) = match (open_quote, first) {
            (None, '\'' | '"') => {
                open_quote = Some(first);
                (&rest[..1], "\"")
            }
            (None, _) => SPELLINGS.into_iter().find(|(python, _)| rest.starts_with(python)).unwrap_or_else(|| same(1)),
            (Some(quote), _) if first == quote => {
                open_quote = None;
                (&rest[..1], "\"")
            }
            (_, '"') => ("\"", "\\\""),
            (_, '\\') if rest.starts_with("\\'") => ("\\'", "'"),
            (_, '\\') => same(2),
            _ => same(1),
        };
        let (part, after) = rest.split_at(written.len());
        json.push(meant, cell.place(Span::within(&cell.value, part)));
        rest = after;
    }
    Some(json)
}
