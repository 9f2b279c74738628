//! Side files, which hold solutions and no board.
//!
//! Beside a file of one level, bare moves will do. Among several, each level has a section under its id, which stays
//! the same when levels are inserted or reordered:
//!
//! ```text
//! Level-Id: 8b4b1afd0534a3cd (Porch)
//! Solution 1/1
//! R
//! ```

use super::labels::announces_moves;
use crate::format::text::gap;
use crate::format::text::gap::{Context, LineKind};
use crate::format::text::marks::{bare, is_key};
use crate::format::text::notes::Collector;
use crate::level::{Level, MoveList, Note};
use crate::source::{Charset, Span, lines};
use crate::wording::shortened;

const HEADING_KEY: &str = "Level-Id";
const ID_DIGITS: usize = 16;

/// The part of a side file that is for one level.
#[derive(Debug)]
pub(crate) struct Section {
    /// The id in its heading. What stands above the first heading has none.
    pub(crate) id: Option<Span>,
    /// From its heading up to the next.
    pub(crate) extent: Span,
    pub(crate) lists: Vec<MoveList>,
}

/// The id in `line` if that is a heading, even where it is no id at all.
fn id_in_heading(line: &str) -> Option<&str> {
    let (key, value) = bare(line).trim_start().split_once(':')?;
    value.trim_start().split([' ', '\t']).next().filter(|_| is_key(key, HEADING_KEY))
}

/// Whether a side file names the levels that its lists are for.
pub(crate) fn has_sections(text: &str) -> bool {
    let is_id = |id: &str| id.len() == ID_DIGITS && id.bytes().all(|byte| byte.is_ascii_hexdigit());
    lines(text).filter_map(id_in_heading).any(is_id)
}

/// The heading for `level`. Its title is only for the reader, and so is cut to what the line and `charset` can hold.
pub(in crate::format) fn section_heading(level: &Level, charset: Charset) -> String {
    let written = |character: char| if character.is_control() || !charset.has(character) { ' ' } else { character };
    let title: String = shortened(level.title().unwrap_or_default(), 80).chars().map(written).collect();
    match title.trim() {
        "" => format!("{HEADING_KEY}: {}", level.id()),
        title => format!("{HEADING_KEY}: {} ({title})", level.id()),
    }
}

/// The sections of a side file. The first has no heading, and is all of a file without any.
pub(in crate::format) fn sections(text: &str) -> Vec<Section> {
    if !has_sections(text) {
        return vec![Section { id: None, extent: Span::within(text, text), lists: solutions(text) }];
    }
    // A heading with a slip in its id still counts, or its lists would be judged on the level above.
    let headings = lines(text).filter_map(|line| Some((Span::within(text, line), id_in_heading(line)?)));
    let mut sections = Vec::new();
    let mut heading = Span::default();
    let mut id = None;
    let end = (Span::new(text.len(), text.len()), &text[..0]);
    for (next, next_id) in headings.chain([end]) {
        let body = text[heading.end()..next.start()].trim();
        let mut lists = lists_in(text, body);
        if lists.is_empty() && id.is_some() && has_words(body) {
            lists.push(broken_list(text, body));
        }
        sections.push(Section { id, extent: Span::new(heading.start(), next.start()), lists });
        heading = next;
        id = Some(Span::within(text, next_id));
    }
    sections
}

/// The solutions in a file of moves. Text in which none is found is one broken list.
fn solutions(text: &str) -> Vec<MoveList> {
    let (lists, preface) = collect(text, text);
    finished(if lists.is_empty() { vec![MoveList::new(text)] } else { lists }, preface)
}

/// The lists in `part`, which is a slice of `text`.
fn lists_in(text: &str, part: &str) -> Vec<MoveList> {
    let (lists, preface) = collect(text, part);
    finished(lists, preface)
}

fn context() -> Context {
    Context { only_moves: true, ..Context::default() }
}

/// Whether `part` is more than comments and keys.
fn has_words(part: &str) -> bool {
    gap::items(part, context()).iter().any(|item| item.kind == LineKind::Text)
}

fn broken_list(text: &str, part: &str) -> MoveList {
    let mut list = MoveList::default();
    list.must_win = true;
    list.extent = Span::within(text, part);
    list.append(part, list.extent);
    list
}

/// The lists in `part`, and the notes above the first.
fn collect(text: &str, part: &str) -> (Vec<MoveList>, Vec<Note>) {
    let mut collected = Level::default();
    let mut collector = Collector::new(text, &mut collected);
    gap::items(part, context()).iter().for_each(|item| collector.take(item));
    let preface = collected.metadata.title.map(|title| Note::property("Title", title)).into_iter();
    let preface = preface.chain(collected.metadata.author.map(|author| Note::property("Author", author)));
    (collected.moves, preface.chain(collected.metadata.notes).collect())
}

fn finished(mut lists: Vec<MoveList>, preface: Vec<Note>) -> Vec<MoveList> {
    if let Some(first) = lists.first_mut() {
        first.notes.splice(0..0, preface);
    }
    for list in &mut lists {
        list.must_win |= !list.title().is_some_and(announces_moves);
    }
    lists
}

#[test]
fn a_heading_with_a_slip_still_ends_the_section_above() {
    let text = "; ours\nLevel-Id: 8b4b1afd0534a3cd (One)\nR\n\nrR\n\nlevel-id: 8b4\r\nL\nLevel-Id:\n; none yet\n";
    let summary = |section: &Section| (section.id.map(|id| &text[id.range()]), section.lists.len());
    let found: Vec<_> = sections(text).iter().map(summary).collect();
    assert_eq!(found, [(None, 0), (Some("8b4b1afd0534a3cd"), 2), (Some("8b4"), 1), (Some(""), 0)]);
    assert!(!has_sections("Level-Id: 12\nR\n"));
}
