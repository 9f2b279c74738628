//! Adding and removing move lists in plain text, without touching the words around them.

use super::move_list_text;
use crate::format::text::marks::{is_key, key_value};
use crate::level::{MoveList, Suppression};
use crate::source::{Edit, Span, line_end, lines};

/// Makes a line a comment that is never a title.
pub(in crate::format) const COMMENT_MARK: &str = ":: ";

/// Puts `lists` after `owner`, with a blank line on either side of each.
fn addition(text: &str, owner: Span, lists: &[MoveList]) -> Edit {
    let at = line_end(text, owner.end());
    let touches_text_below =
        lines(&text[at..]).nth(1).is_some_and(|next| !next.trim_matches([' ', '\t', '\u{1A}', '>']).is_empty());
    let mut new_text: String = lists.iter().map(|list| format!("\n\n{}", move_list_text(list))).collect();
    if touches_text_below {
        new_text.push('\n');
    }
    Edit::new(Span::new(at, at).in_file(owner.file), new_text)
}

/// Adds the [`addition`] to `removals`, one of which may take the last line of `owner` with its line end.
pub(in crate::format) fn add_after_removals(removals: &mut Vec<Edit>, text: &str, owner: Span, lists: &[MoveList]) {
    let addition = addition(text, owner, lists);
    let at = addition.span.start();
    match removals.iter_mut().find(|removal| removal.span.start() < at && at < removal.span.end()) {
        Some(removal) => *removal = Edit::new(removal.span, format!("{}\n", &addition.text[1..])),
        None => removals.push(addition),
    }
}

/// Deletes the title and the moves of a list and, unless it has notes, the blank lines above them.
pub(in crate::format) fn removal(text: &str, list: &MoveList) -> Vec<Edit> {
    if !list.notes.is_empty() {
        return list.lines.iter().map(|&line| line_removal(text, line)).collect();
    }
    let above = text[..list.extent.start()].trim_end().len();
    let start = if above == 0 { 0 } else { line_end(text, above).min(list.extent.start()) };
    vec![Edit::new(Span::new(start, line_end(text, list.extent.end())).in_file(list.extent.file), "")]
}

/// Makes comments of those notes of a removed list that are `wanted`, so that they say nothing of what stands near.
pub(in crate::format) fn notes_as_comments(text: &str, list: &MoveList, wanted: fn(&str) -> bool) -> Vec<Edit> {
    // Of a line that is removed, only the remark at its end stays.
    let remainder = |line: Span| {
        let first_not_above = list.lines.partition_point(|own| own.end() <= line.start());
        match list.lines.get(first_not_above).filter(|own| own.start() < line.end()) {
            Some(own) => text[own.end().min(line.end())..line.end()].trim_start(),
            None => &text[line.range()],
        }
    };
    let is_directive = |words: &str| Suppression::parse(words, |part| Span::within(text, part)).is_some();
    let needs_mark = |words: &str| !words.trim().is_empty() && !words.starts_with("::") && !is_directive(words);
    let is_wanted = |words: &&str| needs_mark(words) && wanted(words);
    let words = lines(&text[list.extent.range()]).map(|line| remainder(Span::within(text, line))).filter(is_wanted);
    let words = words.map(|words| Span::within(text, words));
    words.map(|line| Edit::new(line.part(0..0).in_file(list.extent.file), COMMENT_MARK)).collect()
}

pub(in crate::format) fn is_author_key(line: &str) -> bool {
    key_value(line.trim_start()).is_some_and(|(key, _)| is_key(key, "Author"))
}

/// Deletes `part`, with its line unless a remark follows.
fn line_removal(text: &str, part: Span) -> Edit {
    let after = text[part.end()..].trim_start_matches([' ', '\t']);
    let (start, rest) = match after.strip_prefix("\r\n").or(after.strip_prefix(['\n', '\r'])) {
        Some(next_line) => (text[..part.start()].trim_end_matches([' ', '\t', '>']).len(), next_line),
        None => (part.start(), after),
    };
    Edit::new(Span::new(start, text.len() - rest.len()).in_file(part.file), "")
}
