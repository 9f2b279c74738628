//! Who found a solution, as its title says.

use std::str::FromStr;

use crate::board::Step;
use crate::level::{MoveList, Note};

/// A longer name is cut where a file gives it, and refused where a user does.
const MAX_CHARACTERS: usize = 60;

/// A name that can stand in the title of a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Credit(String);

/// A colon would make a key of the title.
fn is_allowed(character: char) -> bool {
    character != ':' && !character.is_control()
}

impl FromStr for Credit {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let name = name.trim();
        let fits = (1..=MAX_CHARACTERS).contains(&name.chars().count()) && name.chars().all(is_allowed);
        fits.then(|| Self(name.to_owned())).ok_or("give a name of 1 to 60 characters, on one line and without a colon")
    }
}

impl Credit {
    /// The name after `by` in the title of `list`, or else its `Author` key.
    pub(super) fn of(list: &MoveList) -> Option<Self> {
        let in_title = list.title().and_then(|title| Some(&title[title.to_ascii_lowercase().find(" by ")? + 4..]));
        let in_notes = list.notes.iter().find_map(|note| match note {
            Note::Property { key, value } if key.eq_ignore_ascii_case("author") => Some(value.as_str()),
            _ => None,
        });
        // The counts of a title may follow the name, and need not hold for the new list.
        let is_counts = |word: &&str| word.contains('/') && !word.contains(char::is_alphabetic);
        let words: Vec<&str> = in_title.or(in_notes)?.split_whitespace().filter(|word| !is_counts(word)).collect();
        let name: String = words.join(" ").chars().filter(|&found| is_allowed(found)).take(MAX_CHARACTERS).collect();
        name.parse().ok()
    }

    /// `steps` as a solution whose title names the one whom its source credits, and the one who sent it.
    pub(super) fn solution(steps: &[Step], credited: Option<&Self>, sender: Option<&Self>) -> MoveList {
        let names = match (credited, sender) {
            (Some(credited), Some(sender)) if credited != sender => format!(" by {}, from {}", credited.0, sender.0),
            (Some(name), _) | (_, Some(name)) => format!(" by {}", name.0),
            (None, None) => String::new(),
        };
        let mut list = MoveList::solution(steps);
        list.title.get_or_insert_default().push_str(&names);
        list
    }
}
