//! Keeping work that cannot be saved, and taking it up again.

use std::sync::Arc;

use super::{Draft, Entry, Point};
use crate::format::Document;
use crate::level::{Level, Metadata, Note, flatten};
use crate::lint::Settings;

/// All of a draft, whatever state it is in.
pub(crate) struct Rescue {
    /// The file, with every change that it can hold.
    #[cfg_attr(not(any(feature = "tui", feature = "web")), allow(dead_code))]
    pub(crate) document: Arc<Document>,
    /// The other levels as plain text, which need not read back.
    pub(crate) unwritten_text: String,
}

/// What is needed to take up a draft again, without its history.
pub(crate) struct Recovered {
    pub(crate) document: Document,
    /// It counts only if `document` has no level, and so no header.
    pub(crate) metadata: Metadata,
    /// Each level that a [`Preview`](super::Preview) left out, with its index and whether it is new.
    pub(crate) unwritten: Vec<(usize, bool, Level)>,
    pub(crate) is_changed: bool,
    pub(crate) is_foreign: bool,
}

impl Draft {
    pub(crate) fn rescue(&self) -> Rescue {
        let (document, indices): (_, Vec<usize>) = match self.preview() {
            Ok(preview) => (Arc::clone(&preview.document), preview.unwritten.iter().map(|level| level.index).collect()),
            Err(_) => (Arc::clone(&self.state.version.base), self.edited_indices().collect()),
        };
        let levels = indices.into_iter().filter_map(|index| self.level_at(index)).filter(|level| !level.is_blank());
        let mut parts: Vec<String> = levels.map(|level| plain_text(&level)).collect();
        if !self.metadata().has_same_content(document.metadata()) {
            parts.insert(0, metadata_text(self.metadata()));
        }
        Rescue { document, unwritten_text: parts.join("\n") }
    }

    pub(crate) fn recover(recovered: Recovered, settings: Settings) -> Self {
        let mut draft = Self::new(recovered.document, settings);
        draft.is_foreign = recovered.is_foreign;
        let version = &mut draft.state.version;
        let entries = Arc::make_mut(&mut version.entries);
        if version.base.is_empty() {
            version.metadata = Arc::new(recovered.metadata);
            // The empty level that such a file is given is among the unwritten ones.
            entries.truncate(usize::from(recovered.unwritten.is_empty()));
        }
        for (index, is_new, mut level) in recovered.unwritten {
            let original = entries.get(index).and_then(Entry::original).filter(|_| !is_new);
            if let Some(original) = original {
                keep_layout(&mut level, version.base.level(original));
            }
            let entry = Entry::Edited { uncropped: Arc::new(level), origin: Point::default(), original };
            match original {
                Some(_) => entries[index] = entry,
                None => entries.insert(index.min(entries.len()), entry),
            }
        }
        draft.saved = (!recovered.is_changed).then(|| draft.state.version.clone());
        draft
    }
}

/// Gives `level` the notes and move lists of its `original`, as far as they say the same.
fn keep_layout(level: &mut Level, original: Level) {
    let mut metadata = original.metadata;
    metadata.set_free_text(&level.metadata.free_text());
    level.metadata = Metadata { title: level.metadata.title.take(), author: level.metadata.author.take(), ..metadata };
    for list in &mut level.moves {
        if let Some(same) = original.moves.iter().find(|old| old.has_same_content(list)) {
            list.clone_from(same);
        }
    }
}

fn plain_text(level: &Level) -> String {
    let lists = level.move_lists().iter().map(|list| {
        let title = list.title().unwrap_or(if list.must_win { "Solution" } else { "Saved game" });
        format!("\n{title}\n{}\n{}", list.text(), list.notes()).trim_end().to_owned() + "\n"
    });
    format!("{}\n{}{}", level.board(), metadata_text(level.metadata()), lists.collect::<String>())
}

fn metadata_text(metadata: &Metadata) -> String {
    let names = [("Title", metadata.title()), ("Author", metadata.author())];
    let names: Vec<Note> = names.into_iter().filter_map(|(key, name)| Some(Note::property(key, name?))).collect();
    flatten(names.iter().chain(&metadata.notes)).lines().flat_map(|line| [line, "\n"]).collect()
}
