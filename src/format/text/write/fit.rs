//! Reducing a pack to what plain text can say.

use super::move_list_text;
use crate::format::document::Document;
use crate::format::text::marks::{Marker, is_key, key_value, marker};
use crate::format::text::moves::labels::claims_to_win;
use crate::format::text::moves::lines::after_key;
use crate::level::{Losses, Lost, Metadata, MoveList, Note, Pack, flatten};
use crate::source::lines;

/// Stands beside text that is tried out.
pub(in crate::format::text) const SAMPLE_BOARD: &str = "#####\n#@$.#\n#####";

pub(in crate::format) fn fit(pack: &mut Pack, losses: &mut Losses) {
    for (index, metadata) in pack.metadata_mut().enumerate() {
        fit_metadata(metadata, index == 0, losses);
    }
    for list in pack.levels.iter_mut().flat_map(|level| &mut level.moves) {
        fit_title(list, losses);
    }
}

fn fit_metadata(metadata: &mut Metadata, of_pack: bool, losses: &mut Losses) {
    for name in [&mut metadata.title, &mut metadata.author]
        .into_iter()
        .flatten()
        .filter(|name| name.trim().contains(['\n', '\r']))
    {
        *name = Vec::from_iter(lines(name)).join(" ");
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
                *note = Note::Line(Vec::from_iter(lines(words).map(|line| format!("; {line}"))).join("\n"))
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

/// In text, a list's title is all that says whether it must win.
fn fit_title(list: &mut MoveList, losses: &mut Losses) {
    let kind = if list.must_win { "Solution" } else { "Snapshot" };
    if reads_back(list) {
        return;
    }
    let Some(title) = list.title.replace(kind.to_owned()) else { return };
    if !claims_to_win(&title) {
        list.title = Some(format!("{kind} ({})", title.trim()));
        if reads_back(list) {
            return;
        }
    }
    list.title = Some(kind.to_owned());
    list.notes.insert(0, Note::Line(title));
    losses.add(Lost::MovesTitle);
}

fn reads_back(list: &MoveList) -> bool {
    let mut bare = list.with_text(&list.text()[..list.text().floor_char_boundary(60)]);
    bare.notes.clear();
    let trial =
        Document::parse(".sok", format!("{SAMPLE_BOARD}\n\n{}\n\n{SAMPLE_BOARD}\n", move_list_text(&bare, false)));
    trial.len() == 2 && matches!(trial.level(0).move_lists(), [read] if read.has_same_content(&bare))
}
