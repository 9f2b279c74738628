//! Reading a pack in JSON or TOML: one pass finds the levels, and each is read again when it is asked for.
//! A level that does not fit the model hides none of the others.

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::comments::Comments;
use super::model::{LevelEntry, PackEntry, VERSION};
use super::parts;
use super::parts::{Parts, SplitPack};
use super::tree::{Node, Value};
use crate::format::kind::Format;
use crate::format::literal::{Literal, LiteralRows, lift_file_suppressions};
use crate::format::mismatch::Mismatch;
use crate::level::cells::{ParsedBoard, ROW_GLYPHS};
use crate::level::{Fault, FaultKind, Header, Level, MoveList, Note, Scope, Suppression};
use crate::source::Span;

/// Where the levels of a pack in JSON or TOML are.
#[derive(Debug)]
pub(in crate::format) struct NativePack {
    parts: Parts,
    /// The text of each level before the first syntax fault, with its comments.
    extents: Vec<Span>,
    comments: Comments,
    expansion: u64,
}

pub(in crate::format) fn read(text: &str, format: Format) -> (Header, NativePack) {
    let SplitPack { header, parts, mut recovered, stop } = parts::split(text, format);
    let mut pack = NativePack { parts, extents: Vec::new(), comments: Comments::default(), expansion: 0 };
    let root = match header.map_err(|fault| final_fault(text, fault, 0)).and_then(of_known_version) {
        Ok(root) => root,
        Err(fault) => return (Header { faults: vec![fault], ..Header::default() }, pack),
    };
    if format == Format::Toml {
        pack.comments = Comments::of_toml(text);
    }
    let mut header_notes = Level::default();
    // A head that stops short may lack any key.
    let mismatch = describe_pack(text, &root, &mut header_notes).err().filter(|_| stop.is_none());
    let stop = pack.index(text, &mut header_notes).err().or(stop);
    // Drop repairs at or after the fatal error; they may be spurious.
    recovered.retain(|fault| stop.as_ref().is_none_or(|stop| fault.span.start() < stop.span.start()));
    let mut header = Header::from(header_notes);
    header.faults.extend(mismatch);
    header.faults.extend(recovered);
    header.faults.extend(stop.map(|fault| final_fault(text, fault, pack.len())));
    (header, pack)
}

impl NativePack {
    /// Finds the extents of the levels up to the first that has a syntax fault, which is the error.
    /// `header_notes` gets the pack's comments, and the suppressions for the whole file.
    fn index(&mut self, text: &str, header_notes: &mut Level) -> Result<(), Fault> {
        let mut suppressions: Vec<Suppression> = Vec::new();
        let mut stop = None;
        for (index, &span) in self.parts.spans().iter().enumerate() {
            match self.parts.level(text, index) {
                Ok(node) => {
                    let notes = literal_of(text, node.get("notes"));
                    suppressions.extend(notes.iter().flat_map(Literal::suppressions));
                    self.expansion += move_lists(text, &node).map(|list| list.expansion()).sum::<u64>();
                    self.extents.push(node.extent());
                }
                Err(fault) => {
                    self.extents.push(span);
                    if !matches!(fault.kind, FaultKind::Limit(_)) {
                        stop = Some(fault);
                        break;
                    }
                }
            }
        }
        // The broken level is included here so that its comments do not go to the level above.
        self.comments.widen(text, &mut self.extents);
        let first_level = self.extents.first().map_or(text.len(), |extent| extent.start());
        self.comments.attach(text, Span::new(0, first_level), header_notes);
        suppressions.extend(self.comments.suppressions(text, Span::new(first_level, text.len())));
        lift_file_suppressions(&mut suppressions, &mut header_notes.suppressions);
        let Some(fault) = stop else { return Ok(()) };
        self.extents.pop();
        Err(fault)
    }

    pub(in crate::format) fn len(&self) -> usize {
        self.extents.len()
    }

    /// The number of steps that run-length encoding stands for in all the move lists.
    pub(in crate::format) fn expansion(&self) -> u64 {
        self.expansion
    }

    pub(in crate::format) fn level(&self, text: &str, index: usize) -> Level {
        let mut level = match self.parts.level(text, index) {
            Ok(node) => level(text, &node),
            Err(fault) => Level { parsed: ParsedBoard::unreadable(fault.span, fault), ..Level::default() },
        };
        level.extent = self.extents[index];
        self.comments.attach(text, level.extent, &mut level);
        level.suppressions.retain(|suppression| suppression.scope != Scope::File);
        level
    }
}

/// The fault at which reading stopped, with `levels` read before it.
fn final_fault(text: &str, mut fault: Fault, levels: usize) -> Fault {
    if let FaultKind::Malformed { message, .. } = &mut fault.kind {
        match levels {
            0 => *message += "; the levels were not checked",
            _ => *message += &format!("; any levels after level {levels} were not checked"),
        }
    }
    // A parser may point into the middle of a character.
    fault.span = Span::new(text.floor_char_boundary(fault.span.start()), text.floor_char_boundary(fault.span.end()));
    fault
}

fn of_known_version(root: Node) -> Result<Node, Fault> {
    match root.get("version") {
        Some(&Node { span, value: Value::Number(version) }) if version != VERSION => {
            let message =
                format!("this pack has version {version} of the format, and this sokotool reads version {VERSION}");
            Err(Fault::malformed(message, "its levels were not checked; if the number is right, update sokotool", span))
        }
        _ => Ok(root),
    }
}

fn describe_pack(text: &str, root: &Node, header_notes: &mut Level) -> Result<(), Fault> {
    let entry = PackEntry::<IgnoredAny>::deserialize(root).map_err(fault)?;
    header_notes.metadata.notes.extend(entry.schema.map(|address| Note::property("$schema", address)));
    describe(text, root, entry.properties, header_notes)
}

fn fault(mismatch: Mismatch) -> Fault {
    let help = mismatch.help.unwrap_or_else(|| {
        "a pack has `version` and `levels`, and each level has `rows`, a list of strings".to_owned()
    });
    Fault::malformed(mismatch.message, help, mismatch.span.unwrap_or_default())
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
        owner.suppressions.extend(notes.suppressions());
    }
    Ok(())
}

fn level(text: &str, node: &Node) -> Level {
    let mut level = Level::default();
    let mut properties = IndexMap::new();
    let mut mismatch = None;
    match LevelEntry::deserialize(node) {
        Ok(entry) => properties = entry.properties,
        Err(error) => mismatch = Some(fault(error)),
    }
    let described = describe(text, node, properties, &mut level);
    level.parsed = match (rows(text, node.items_of("rows")), mismatch.or(described.err())) {
        (None, Some(fault)) => ParsedBoard::unreadable(node.span, fault),
        (rows, fault) => {
            let mut parsed = rows.unwrap_or_default().parse_board(node.span.part(0..1));
            parsed.faults.extend(fault);
            parsed
        }
    };
    level.moves = move_lists(text, node).collect();
    level
}

/// `None` unless `items` are one or more strings.
fn rows(text: &str, items: &[Node]) -> Option<LiteralRows> {
    let mut rows = LiteralRows::default();
    for item in items {
        // An overlong row is cut, and still too long.
        let row = item.text()?;
        let end = row.char_indices().nth(ROW_GLYPHS + 1).map_or(row.len(), |(offset, _)| offset);
        rows.push(Literal::of_quoted(text, item.span, &row[..end]));
    }
    (!items.is_empty()).then_some(rows)
}

fn move_lists(text: &str, level: &Node) -> impl Iterator<Item = MoveList> {
    let lists = move |key| level.items_of(key).iter().filter_map(move |node| move_list(text, node, key == "solutions"));
    lists("solutions").chain(lists("snapshots"))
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
