//! What a format cannot hold.

use std::collections::BTreeMap;
use std::fmt;

use crate::wording::{counted, listed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "python", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Lost {
    Solution,
    SavedGame,
    LevelNotes,
    /// A key that is kept as a line of the notes.
    Key,
    /// The title of a move list, which is kept as a line of its notes.
    MovesTitle,
    LineBreaks,
    ControlCharacters,
    /// Bytes of a file that meant nothing in its encoding.
    Undecodable,
    Instructions,
    /// The spaces in text that stands where moves should.
    Spaces,
    /// The title, keys and notes of the pack itself.
    #[cfg(feature = "cli")]
    Header,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "python", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Losses(BTreeMap<Lost, usize>);

impl Losses {
    pub(crate) fn add(&mut self, lost: Lost) {
        *self.0.entry(lost).or_default() += 1;
    }

    #[cfg(feature = "cli")]
    pub(crate) fn absorb(&mut self, other: &Self) {
        other.0.iter().for_each(|(&lost, count)| *self.0.entry(lost).or_default() += count);
    }

    /// Returns whether `lost` was among them.
    #[cfg(feature = "cli")]
    pub(crate) fn remove(&mut self, lost: Lost) -> bool {
        self.0.remove(&lost).is_some()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The losses in words, each followed by its `suffix`.
    pub(crate) fn listed_with(&self, suffix: impl Fn(Lost) -> &'static str) -> String {
        let parts: Vec<String> = self.0.iter().map(|(&lost, &count)| lost.described(count) + suffix(lost)).collect();
        listed(&parts)
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.listed_with(|_| ""))
    }
}

impl Lost {
    fn described(self, count: usize) -> String {
        match self {
            Self::Solution => counted(count, "solution"),
            Self::SavedGame => counted(count, "saved game"),
            Self::LevelNotes => format!("the notes and keys of {}", counted(count, "level")),
            Self::Key => format!("{} (kept as notes)", counted(count, "key")),
            Self::MovesTitle => format!("the title of {} (kept as notes)", counted(count, "move list")),
            Self::Instructions => format!("the XML processing instructions of {}", counted(count, "file")),
            Self::Spaces => format!("the spaces in the words of {}", counted(count, "move list")),
            #[cfg(feature = "cli")]
            Self::Header => "the pack's own title and notes".to_owned(),
            Self::LineBreaks => format!("the line breaks in {}", counted(count, "name")),
            Self::ControlCharacters => format!("the control characters in {}", counted(count, "text")),
            Self::Undecodable => format!("the bytes of {} that mean nothing in its encoding", counted(count, "file")),
        }
    }
}
