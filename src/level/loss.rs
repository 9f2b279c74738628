//! What a format cannot hold.

use std::collections::BTreeMap;
use std::fmt;

use crate::wording::{counted, listed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Losses(BTreeMap<Lost, usize>);

impl Losses {
    pub(crate) fn add(&mut self, lost: Lost) {
        *self.0.entry(lost).or_default() += 1;
    }

    #[cfg(feature = "cli")]
    pub(crate) fn absorb(&mut self, other: &Self) {
        other.0.iter().for_each(|(&lost, count)| *self.0.entry(lost).or_default() += count);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = |(lost, &count): (&Lost, &usize)| match lost {
            Lost::Solution => counted(count, "solution"),
            Lost::SavedGame => counted(count, "saved game"),
            Lost::LevelNotes => format!("the notes and keys of {}", counted(count, "level")),
            Lost::Key => format!("{} (kept as notes)", counted(count, "key")),
            Lost::MovesTitle => format!("the title of {} (kept as notes)", counted(count, "move list")),
            Lost::Instructions => format!("the XML processing instructions of {}", counted(count, "file")),
            Lost::Spaces => {
                format!("the spaces in the words of {} (`sokotool check` shows where)", counted(count, "move list"))
            }
            Lost::LineBreaks => format!("the line breaks in {}", counted(count, "name")),
            Lost::ControlCharacters => format!("the control characters in {}", counted(count, "text")),
            Lost::Undecodable => {
                format!("the bytes of {} that mean nothing in its encoding (try `--encoding`)", counted(count, "file"))
            }
        };
        f.write_str(&listed(&Vec::from_iter(self.0.iter().map(words))))
    }
}
