//! Adding and removing move lists in plain text, without touching the words around them.

use super::lines::{is_comment, line_end, lines};
use super::write::move_list_text;
use crate::format::moves::MoveList;
use crate::format::span::{Edit, Span};

/// Makes a line a comment that is never a title.
pub(in crate::format) const COMMENT_MARK: &str = ":: ";

/// Puts a list after `owner`, with a blank line on either side.
pub(in crate::format) fn addition(text: &str, owner: Span, list: &MoveList) -> Edit {
    let at = line_end(text, owner.end());
    let runs_on =
        lines(&text[at..]).nth(1).is_some_and(|next| !next.trim_matches([' ', '\t', '\u{1A}', '>']).is_empty());
    let new_text = format!("\n\n{}{}", move_list_text(list, false), if runs_on { "\n" } else { "" });
    Edit::new(Span::new(at, at).in_file(owner.file), new_text)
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

/// Writes the title and the moves of `new` where those of `old` are, so that its notes stay those of a list.
pub(in crate::format) fn replacement(text: &str, old: &MoveList, new: &MoveList) -> Vec<Edit> {
    let title = new.title().unwrap_or_default();
    let bare = move_list_text(&MoveList::new(new.text()), false);
    let is_keyed = old.lines.first().is_some_and(|first| first.end() > old.span().start());
    let new_lines = match old.title() {
        None => vec![bare],
        Some(_) if is_keyed => vec![format!("{title}: {}", new.text())],
        Some(_) => vec![title.to_owned(), bare],
    };
    let mut new_lines = new_lines.into_iter();
    let edit = |&line: &Span| new_lines.next().map_or_else(|| line_removal(text, line), |new| Edit::new(line, new));
    old.lines.iter().map(edit).collect()
}

/// Makes comments of the notes of a list that is removed, so that none is read as a title or as the level's author.
pub(in crate::format) fn notes_as_comments(text: &str, list: &MoveList) -> Vec<Edit> {
    let is_removed = |line: Span| {
        let first_not_above = list.lines.partition_point(|own| own.end() <= line.start());
        list.lines.get(first_not_above).is_some_and(|own| own.start() < line.end())
    };
    let words = lines(&text[list.extent.range()]).filter(|line| !line.trim().is_empty() && !is_comment(line));
    let words = words.map(|line| Span::within(text, line)).filter(|&line| !is_removed(line));
    words.map(|line| Edit::new(line.part(0..0).in_file(list.extent.file), COMMENT_MARK)).collect()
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
