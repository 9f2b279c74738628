//! What a file says about a pack, a level or a move list.

/// One piece of free text or one key.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "python", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Note {
    /// A line as it was written, with its comment mark if it has one. It may be empty.
    Line(String),
    /// Lines between `Comment:` and `Comment-End:`, or a whole notes field.
    Block(String),
    Property {
        key: String,
        value: String,
    },
    /// The text of an XML or TOML comment.
    Remark(String),
}

impl Note {
    pub(crate) fn property(key: impl Into<String>, value: impl Into<String>) -> Self {
        Self::Property { key: key.into(), value: value.into() }
    }
}

/// The title, author, keys and notes of a pack or a level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Metadata {
    pub(crate) title: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) notes: Vec<Note>,
    /// How many of the notes stand above the board.
    pub(crate) above: usize,
}

impl Metadata {
    /// The title, if there is one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The author named here. For a level, [`Level::author`](super::Level::author) falls back on the pack's.
    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    /// The other keys with their values, in file order.
    pub fn properties(&self) -> impl Iterator<Item = (&str, &str)> {
        self.notes.iter().filter_map(|note| match note {
            Note::Property { key, value } => Some((key.as_str(), value.as_str())),
            _ => None,
        })
    }

    /// The first value of a key, which is matched in any case.
    pub(crate) fn property(&self, wanted: &str) -> Option<&str> {
        self.properties().find(|(key, _)| key.eq_ignore_ascii_case(wanted)).map(|(_, value)| value)
    }

    /// The notes that are neither keys nor XML or TOML comments.
    pub(crate) fn free_text(&self) -> String {
        flatten(self.notes.iter().filter(|note| matches!(note, Note::Line(_) | Note::Block(_))))
    }

    /// Replaces the [free text](Metadata::free_text), unless `text` is that already.
    pub(crate) fn set_free_text(&mut self, text: &str) {
        let text = text.trim_end().trim_start_matches(['\n', '\r']);
        if text != self.free_text().trim_end() {
            let is_kept = |note: &Note| !matches!(note, Note::Line(_) | Note::Block(_));
            self.above = self.notes.iter().take(self.above).filter(|note| is_kept(note)).count();
            self.notes.retain(is_kept);
            self.notes.extend((!text.is_empty()).then(|| Note::Block(text.to_owned())));
        }
    }

    pub(crate) fn remarks(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().filter_map(|note| if let Note::Remark(words) = note { Some(words.as_str()) } else { None })
    }

    pub(crate) fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let notes = self.notes.iter_mut().map(
            |(Note::Line(text) | Note::Block(text) | Note::Remark(text) | Note::Property { value: text, .. })| text,
        );
        self.title.iter_mut().chain(&mut self.author).chain(notes)
    }

    /// Takes the white space off the title and the author, as most formats do.
    pub(crate) fn trim_names(&mut self) {
        for name in [&mut self.title, &mut self.author] {
            *name = name.as_deref().map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned);
        }
    }

    /// All free text and comments, joined by line feeds.
    pub fn notes(&self) -> String {
        flatten(self.notes.iter().filter(|note| !matches!(note, Note::Property { .. })))
    }
}

pub(super) fn unless_blank(name: String) -> Option<String> {
    (!name.trim().is_empty()).then_some(name)
}

/// Notes as one text, without empty lines at either end.
pub(crate) fn flatten<'a>(notes: impl IntoIterator<Item = &'a Note>) -> String {
    let lines = notes.into_iter().map(|note| match note {
        Note::Line(text) | Note::Block(text) | Note::Remark(text) => text.clone(),
        Note::Property { key, value } => format!("{key}: {value}").trim_end().to_owned(),
    });
    lines.collect::<Vec<_>>().join("\n").trim_matches('\n').to_owned()
}
