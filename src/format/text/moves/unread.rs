//! Solutions that stand among the notes, because we do not read their notation.

use super::labels::may_introduce_solution;
use super::lines::{MoveLine, MovesConfidence, confidence};
use crate::level::{Level, Note};

/// Words that spell a step.
const STEP_WORDS: [&str; 14] =
    ["up", "down", "left", "right", "north", "south", "west", "east", "push", "move", "walk", "go", "then", "to"];
/// Sets of letters that spell steps.
const STEP_LETTERS: [&str; 5] = ["lurd", "wasd", "nsew", "nsow", "hjkl"];
const ARROWS: &str = "^<>←↑→↓⬅⬆➡⬇上下左右";
/// No word is this long, so such text is a code.
const LONGEST_WORD: usize = 24;

impl Level {
    /// The text of each solution that was kept as a note, in file order.
    pub(crate) fn unread_solutions(&self) -> Vec<&str> {
        let mut found = Vec::new();
        let mut is_announced = false;
        let notes = self.metadata.notes.iter().chain(self.moves.iter().flat_map(|list| &list.notes));
        for (key, line) in notes.flat_map(keyed_lines) {
            let (label, value) = match key {
                Some(key) => (key, line),
                None if is_announced && is_notation(line) => ("solution", line),
                None => line.split_once([':', '=']).unwrap_or((line, "")),
            };
            let is_solution = may_introduce_solution(label);
            let is_unread = is_solution && is_notation(value);
            found.extend(is_unread.then(|| value.trim()));
            is_announced = is_solution && !is_unread && !value.contains(char::is_alphabetic);
        }
        found
    }
}

/// The lines of a note, each with the note's key if it has one.
fn keyed_lines(note: &Note) -> impl Iterator<Item = (Option<&str>, &str)> {
    let (key, text) = match note {
        Note::Property { key, value } => (Some(key.as_str()), value),
        Note::Line(text) | Note::Block(text) | Note::Remark(text) => (None, text),
    };
    text.split('\n').filter(move |line| key.is_some() || !line.trim().is_empty()).map(move |line| (key, line))
}

/// Whether `value` spells steps in some way. `undefined`, `see page 12` and `230/97` do not.
pub(in crate::format::text) fn is_notation(value: &str) -> bool {
    let line = MoveLine::of(value);
    let value = line.moves;
    let words =
        || value.split(|found: char| !found.is_alphabetic() || ARROWS.contains(found)).filter(|word| !word.is_empty());
    let is_code = value.len() > LONGEST_WORD && value.is_ascii() && !value.contains([' ', '.', '/']);
    let is_moves = |word: &str| word.len() > 1 && confidence(word) == MovesConfidence::Moves;
    if is_code || line.confidence() == MovesConfidence::Moves || words().any(is_moves) {
        return true;
    }
    if !words().all(|word| word.chars().count() == 1 || spells_steps(word)) {
        return false;
    }
    let numbers = value.split(|found: char| !found.is_ascii_digit()).filter(|number| !number.is_empty()).count();
    let has_letters = words().next().is_some();
    let is_date = numbers == 3 && value.len() == 10 && !value.contains([',', ' ']);
    let is_number_list = numbers >= 3 && !value.contains(['/', ':']) && !is_date;
    value.contains(|found| ARROWS.contains(found))
        || words().any(|word| word.len() > 1)
        || has_letters && (numbers > 0 || words().all(spells_steps) && !value.contains('/'))
        || is_number_list
}

fn spells_steps(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    let is_spelt_with = |letters: &&str| word.chars().all(|letter| letters.contains(letter));
    let is_other_word = ["no", "new", "soon", "null", "now"].contains(&word.as_str());
    STEP_WORDS.contains(&word.as_str())
        || STEP_LETTERS.iter().any(is_spelt_with) && !is_other_word
        || word == "v".repeat(word.len())
}

#[test]
fn other_notations_are_told_from_plain_notes() {
    for value in
        ["2-1r3", "l1u2", "r1", "up, up, Left", "→↓", "^^>v", "(1,2)-(3,4)", "4 4 1 2", "ssaaww", "b2-c2 c2-c3"]
    {
        assert!(is_notation(value), "{value}");
    }
    for value in [
        "undefined",
        "null",
        "none",
        "no",
        "n/a",
        "?",
        "-",
        "",
        "230/97",
        "42",
        "42 moves",
        "see page 12",
        "2020-01-31",
    ] {
        assert!(!is_notation(value), "{value}");
    }
}
