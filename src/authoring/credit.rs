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

/// What follows `by`, up to the end of any bracket around it. `by moves` names a metric.
fn name_in_title(title: &str) -> Option<&str> {
    let (before, rest) = title.split_at(title.to_ascii_lowercase().rfind(" by ")? + " by ".len());
    let is_in_brackets = before.matches('(').count() > before.matches(')').count();
    let name = rest.split(')').next().filter(|_| is_in_brackets).unwrap_or(rest);
    let first_word = name.split(|found: char| !found.is_alphabetic()).next()?;
    (!["moves", "pushes", "hand"].contains(&first_word.to_ascii_lowercase().as_str())).then_some(name)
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
        let in_title = list.title().and_then(name_in_title);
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

#[test]
fn only_a_name_is_taken_from_a_title() {
    let titles = ["Solution by Bo (team) 5/2", "Solution (YASS, by Bo) 5/2", "Solution optimized by moves", "Solution"];
    let name = |title: &str| {
        let mut list = MoveList::new("R");
        list.title = Some(title.to_owned());
        Credit::of(&list).map_or(String::new(), |credit| credit.0)
    };
    assert_eq!(titles.map(name), ["Bo (team)", "Bo", "", ""]);
}
