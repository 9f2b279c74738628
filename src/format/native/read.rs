//! Reading a pack in JSON or TOML. A level that does not fit the model hides none of the others.

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::model::{LevelEntry, PackEntry, VERSION};
use super::parse;
use super::tree::{Mismatch, Node, Value};
use crate::format::cells::Drawing;
use crate::format::document::Head;
use crate::format::fault::Fault;
use crate::format::kind::Format;
use crate::format::level::Level;
use crate::format::literal::{self, Literal};
use crate::format::metadata::Note;
use crate::format::moves::MoveList;
use crate::format::span::Span;
use crate::format::syntax_error;
use crate::format::text::lines;

#[derive(Debug, Default)]
pub(in crate::format) struct NativePack(Vec<Level>);

impl NativePack {
    pub(in crate::format) fn len(&self) -> usize {
        self.0.len()
    }

    pub(in crate::format) fn level(&self, _text: &str, index: usize) -> Level {
        self.0[index].clone()
    }

    pub(in crate::format) fn expansion(&self) -> u64 {
        self.0.iter().flat_map(Level::move_lists).map(MoveList::expansion).sum()
    }
}

pub(in crate::format) fn read(text: &str, format: Format) -> (Head, NativePack) {
    let refused = |fault| (Head { faults: vec![fault], ..Head::default() }, NativePack::default());
    let root = match parse::tree(text, format) {
        Ok(root) => root,
        Err(fault) => return refused(fault),
    };
    if let Some(&Node { span, value: Value::Number(version) }) = root.get("version")
        && version != VERSION
    {
        let message =
            format!("this pack has version {version} of the format, and this sokotool reads version {VERSION}");
        return refused(Fault::malformed(message, "if the number is right, update sokotool", span));
    }
    let mut pack = Level::default();
    let fault = PackEntry::<IgnoredAny>::deserialize(&root).map_err(fault).and_then(|entry| {
        pack.metadata.notes.extend(entry.schema.map(|address| Note::property("$schema", address)));
        describe(text, &root, entry.properties, &mut pack)
    });
    let mut levels: Vec<Level> = root.items_of("levels").iter().map(|node| level(text, node)).collect();
    if format == Format::Toml {
        attach_comments(text, &mut pack, &mut levels);
    }
    levels.iter_mut().for_each(|level| literal::lift_file_directives(&mut level.directives, &mut pack.directives));
    let mut head = Head::from(pack);
    head.faults.extend(fault.err());
    (head, NativePack(levels))
}

fn fault(mismatch: Mismatch) -> Fault {
    let (message, help) = syntax_error::explained(&mismatch.message);
    let help = help.unwrap_or_else(|| {
        "a pack has `version` and `levels`, and each level has `rows`, a list of strings".to_owned()
    });
    Fault::malformed(message, help, mismatch.span.unwrap_or_default())
}

fn literal_of(text: &str, node: Option<&Node>) -> Option<Literal> {
    Some(Literal::of_quoted(text, node?.span, node?.text()?))
}

/// Takes what a pack and a level both have.
fn describe(text: &str, node: &Node, properties: IndexMap<String, String>, owner: &mut Level) -> Result<(), Fault> {
    let field = |key| literal_of(text, node.get(key)).filter(|literal| !literal.value.trim().is_empty());
    (owner.metadata.title, owner.title_span) = field("title").map(|title| (title.value, title.span)).unzip();
    owner.metadata.author = field("author").map(|author| author.value);
    if let Some(table) = node.get("properties").filter(|table| table.entries().len() > properties.len()) {
        return Err(Fault::malformed("a key is given twice in these properties", "give each key once", table.span));
    }
    owner.metadata.notes.extend(properties.into_iter().map(|(key, value)| Note::Property { key, value }));
    if let Some(notes) = field("notes") {
        owner.metadata.notes.extend(notes.notes());
        owner.directives.extend(notes.directives());
    }
    Ok(())
}

fn level(text: &str, node: &Node) -> Level {
    let mut level = Level { extent: node.extent(), ..Level::default() };
    let (properties, mismatch) = match LevelEntry::deserialize(node) {
        Ok(entry) => (entry.properties, None),
        Err(mismatch) => (IndexMap::new(), Some(fault(mismatch))),
    };
    let described = describe(text, node, properties, &mut level);
    let rows: Option<Vec<Literal>> = node.items_of("rows").iter().map(|row| literal_of(text, Some(row))).collect();
    level.drawing = match (rows.filter(|rows| !rows.is_empty()), mismatch.or(described.err())) {
        (None, Some(fault)) => Drawing::unreadable(node.span, fault),
        (rows, fault) => {
            let mut drawing = literal::drawing(&rows.unwrap_or_default(), node.span.part(0..1));
            drawing.faults.extend(fault);
            drawing
        }
    };
    for (key, must_win) in [("solutions", true), ("snapshots", false)] {
        level.moves.extend(node.items_of(key).iter().filter_map(|node| move_list(text, node, must_win)));
    }
    level
}

fn move_list(text: &str, node: &Node, must_win: bool) -> Option<MoveList> {
    let mut list = literal_of(text, node.get("moves"))?.moves();
    (list.title, list.title_span) = literal_of(text, node.get("title"))
        .filter(|title| !title.value.is_empty())
        .map(|title| (title.value, title.span))
        .unzip();
    list.notes.extend(literal_of(text, node.get("notes")).iter().flat_map(Literal::notes));
    list.must_win = must_win;
    Some(list)
}

/// A comment belongs to the level that holds it, or else to the next one if a blank line is above it.
/// Before the first level, only those directly above its header belong to it.
fn attach_comments(text: &str, pack: &mut Level, levels: &mut [Level]) {
    let comments = parse::toml_comments(text);
    for level in levels.iter_mut() {
        for comment in
            comments[..comments.partition_point(|comment| comment.end() <= level.extent.start())].iter().rev()
        {
            let between = text[comment.end()..level.extent.start()].trim_matches([' ', '\t']);
            if !["\n", "\r\n", "\r"].contains(&between)
                || !text[..comment.start()].trim_end_matches([' ', '\t']).ends_with(['\n', '\r'])
            {
                break;
            }
            level.extent = level.extent.to(*comment);
        }
    }
    for span in comments {
        let owner = match levels.partition_point(|level| level.extent.start() <= span.start()).checked_sub(1) {
            Some(index) => {
                let gap = text.get(levels[index].extent.end()..span.start()).unwrap_or_default();
                let is_set_off = lines(gap).skip(1).any(|line| line.is_empty());
                let index = if is_set_off && index + 1 < levels.len() { index + 1 } else { index };
                &mut levels[index]
            }
            None => &mut *pack,
        };
        let line = &text[span.range()];
        owner.extent = owner.extent.to(span);
        owner.directives.extend(crate::format::Directive::parse(line, |part| Span::within(text, part)));
        owner
            .metadata
            .notes
            .push(Note::Remark(line[1..].strip_prefix(' ').unwrap_or(&line[1..]).trim_end().to_owned()));
    }
}
