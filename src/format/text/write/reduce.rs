//! Reducing titles and notes to what plain text can say.

use crate::format::text::marks::{Marker, is_key, key_value, marker};
use crate::format::text::moves::lines::after_key;
use crate::level::{Losses, Lost, Metadata, Note, flatten};
use crate::source::lines;

pub(in crate::format) fn reduce_metadata(metadata: &mut Metadata, of_pack: bool, losses: &mut Losses) {
    for name in [&mut metadata.title, &mut metadata.author]
        .into_iter()
        .flatten()
        .filter(|name| name.trim().contains(['\n', '\r']))
    {
        *name = lines(name).collect::<Vec<_>>().join(" ");
        losses.add(Lost::LineBreaks);
    }
    for text in metadata.texts_mut().filter(|text| text.contains(['\0', '\u{1A}', '\u{FEFF}'])) {
        *text = text.replace(['\0', '\u{1A}', '\u{FEFF}'], "");
        losses.add(Lost::ControlCharacters);
    }
    metadata.trim_names();
    let titled = metadata.title.is_some();
    let authored = metadata.author.is_some();
    let is_free = |key: &str, value: &str| {
        let names_pack = of_pack && (is_key(key, "Collection") || is_key(key, "Set"));
        let reserved = !value.is_empty()
            && (!titled && (is_key(key, "Title") || names_pack) || !authored && is_key(key, "Author"));
        let line = format!("{key}: {value}");
        !reserved
            && key_value(&line) == Some((key, value))
            && after_key(&line).is_none()
            && marker(&line).is_none_or(|(kind, _)| kind == Marker::Open)
            && !is_key(key, "sokotool")
    };
    for note in &mut metadata.notes {
        match note {
            Note::Remark(words) => {
                *note = Note::Line(lines(words).map(|line| format!("; {line}")).collect::<Vec<_>>().join("\n"))
            }
            Note::Property { key, value }
                if value.contains('\r') || !value.split('\n').all(|value| is_free(key, value.trim())) =>
            {
                *note = Note::Line(flatten([&*note]));
                losses.add(Lost::Key);
            }
            _ => {}
        }
    }
}
