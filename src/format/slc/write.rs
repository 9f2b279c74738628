//! Writing SLC, which has no place for moves or for notes on a level.

use quick_xml::Reader;
use quick_xml::events::Event;
use quick_xml::events::attributes::Attribute;

use crate::board::Board;
use crate::level::{Level, Losses, Lost, Metadata, Note, Pack, Suppression, flatten};
use crate::source::{Charset, Edit, Span};

/// The pack's keys that have an element of their own.
const ELEMENTS: [(&str, &str); 2] = [("Email", "Email"), ("Homepage", "Url")];

/// Reduces `pack` to what SLC holds.
pub(in crate::format) fn reduce_to_format(pack: &mut Pack, losses: &mut Losses) {
    let mut kept = Vec::new();
    for note in &mut pack.metadata.notes {
        if let Note::Property { key, value } = note {
            let element = ELEMENTS.iter().find(|(known, _)| {
                known.eq_ignore_ascii_case(key) && !kept.contains(known) && !value.trim().is_empty()
            });
            kept.extend(element.map(|&(known, _)| known));
            *note = element.map_or_else(
                || Note::Line(flatten([&Note::property(&*key, &*value)])),
                |&(known, _)| Note::property(known, value.trim()),
            );
        }
    }
    fit_text(&mut pack.metadata, losses);
    for (level, number) in pack.levels.iter_mut().zip(1..) {
        for list in level.moves.drain(..) {
            losses.add(if list.must_win { Lost::Solution } else { Lost::SavedGame });
        }
        let notes = &mut level.metadata.notes;
        for note in notes.iter_mut() {
            if let Note::Line(line) = note
                && Suppression::parse(line.trim(), |_| Span::default()).is_some()
            {
                *note = Note::Remark(line.trim_start_matches([';', ' ']).to_owned());
            }
        }
        if notes
            .extract_if(.., |note| !matches!(note, Note::Remark(_)))
            .filter(|note| !flatten([note]).trim().is_empty())
            .count()
            > 0
        {
            losses.add(Lost::LevelNotes);
        }
        fit_text(&mut level.metadata, losses);
        // `Id` is required.
        level.metadata.title.get_or_insert_with(|| format!("{number}"));
    }
}

/// XML has no way at all to write most control characters, nor `--` in a comment.
fn fit_text(metadata: &mut Metadata, losses: &mut Losses) {
    let forbidden = |character: char| {
        character < ' ' && !"\t\n\r".contains(character) || matches!(character, '\u{FFFE}' | '\u{FFFF}')
    };
    for note in &mut metadata.notes {
        if let Note::Remark(words) = note {
            *words = words.trim().replace("--", "- -").replace("--", "- -");
        }
    }
    for text in metadata.texts_mut().filter(|text| text.contains(forbidden)) {
        *text = text.replace(forbidden, "");
        losses.add(Lost::ControlCharacters);
    }
    metadata.trim_names();
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Within {
    Attribute,
    Element,
}

fn escaped(text: &str, charset: Charset, within: Within) -> String {
    let in_attribute = within == Within::Attribute;
    let escape = |character: char| match character {
        '&' => "&amp;".to_owned(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '"' if in_attribute => "&quot;".to_owned(),
        _ if character == '\r'
            || in_attribute && "\t\n".contains(character)
            || !charset.is_in_declared_charset(character) =>
        {
            format!("&#{};", u32::from(character))
        }
        _ => character.to_string(),
    };
    text.chars().map(escape).collect()
}

fn attribute(name: &str, value: Option<&str>, charset: Charset) -> String {
    value.map_or(String::new(), |value| format!(" {name}=\"{}\"", escaped(value, charset, Within::Attribute)))
}

fn remarks(metadata: &Metadata, indent: &str) -> String {
    metadata.remarks().map(|words| format!("<!-- {words} -->\n{indent}")).collect()
}

/// One level, from its first character to its last.
pub(in crate::format) fn level_text(level: &Level, charset: Charset) -> String {
    let board = level.board();
    let metadata = level.metadata();
    let id = attribute("Id", metadata.title(), charset);
    let copyright = attribute("Copyright", metadata.author(), charset);
    let rows: String = board.rows().iter().map(|row| format!("      <L>{row}</L>\n")).collect();
    format!(
        "{}<Level{id} Width=\"{}\" Height=\"{}\"{copyright}>\n{rows}    </Level>",
        remarks(metadata, "    "),
        board.width(),
        board.height()
    )
}

/// Corrects the `Width` and `Height` of `level` in `text`, where it has them, for a new `board`.
pub(in crate::format) fn size_edits(text: &str, level: &Level, board: &Board) -> Vec<Edit> {
    let mut reader = Reader::from_str(&text[level.extent.range()]);
    let mut events = std::iter::from_fn(|| reader.read_event().ok().filter(|event| *event != Event::Eof));
    let Some(Event::Start(tag)) = events.find(|event| matches!(event, Event::Start(_))) else { return Vec::new() };
    let edit = |attribute: Attribute<'_>| {
        let size = match attribute.key.0.to_ascii_lowercase().as_str() {
            "width" => board.width(),
            "height" => board.height(),
            _ => return None,
        };
        Some(Edit::new(Span::within(text, &attribute.value), size.to_string()))
    };
    tag.attributes().flatten().filter_map(edit).collect()
}

pub(in crate::format) fn write(pack: &Pack, charset: Charset) -> String {
    let metadata = &pack.metadata;
    let element = |name: &str, text: &str| format!("  <{name}>{}</{name}>\n", escaped(text, charset, Within::Element));
    let mut text =
        format!("<?xml version=\"1.0\" encoding=\"{}\"?>\n{}<SokobanLevels>\n", charset.label(), remarks(metadata, ""));
    text += &element("Title", metadata.title().unwrap_or_default());
    let description = metadata.free_text();
    text += &element(
        "Description",
        &if description.contains('\n') { format!("\n{description}\n  ") } else { description.trim().to_owned() },
    );
    text.extend(ELEMENTS.iter().filter_map(|(key, name)| Some(element(name, metadata.property(key)?))));
    let most = |size: fn(&Level) -> usize| pack.levels.iter().map(size).max().unwrap_or(0);
    let width = most(|level| level.board().width());
    let height = most(|level| level.board().height());
    let copyright = attribute("Copyright", Some(metadata.author().unwrap_or_default()), charset);
    text += &format!("  <LevelCollection{copyright} MaxWidth=\"{width}\" MaxHeight=\"{height}\">\n");
    text.extend(pack.levels.iter().map(|level| format!("    {}\n", level_text(level, charset))));
    text + "  </LevelCollection>\n</SokobanLevels>\n"
}
