//! Moves in text of any kind, such as a mail: quoted, wrapped, or within a sentence.

use super::lines::{MovesConfidence, confidence, is_english, is_word_of_steps, names_notation};
use crate::format::text::marks::{bare, unquoted};
use crate::level::is_step;
use crate::source::{Span, lines};

/// What sets moves off from the words around them.
const SEPARATORS: &str = "<>\"`,;:=|[]\\“”‘’«»";
/// A word with a wrong letter counts as moves only from this length, and with one in eight wrong at most.
const SHORTEST_FLAWED: usize = 8;

/// Moves on one line. A list may be one fragment, or several that follow each other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fragment {
    pub(crate) span: Span,
    /// It is no word that happens to be spelt with the letters of moves.
    pub(crate) is_certain: bool,
    /// Only a line break stands between it and the previous one.
    pub(crate) continues: bool,
}

pub(crate) fn fragments(text: &str) -> Vec<Fragment> {
    let mut found = Vec::new();
    let mut is_open = false;
    for line in lines(text) {
        // `=` is the soft line break of mail, and `\` that of YASC.
        let line = unquoted(bare(line)).trim_end_matches(['=', '\\', ' ']);
        let parts = if is_all_moves(line, is_open) { vec![(line, is_certain_alone(line))] } else { within(line) };
        let was_open = std::mem::take(&mut is_open);
        for (moves, is_certain) in parts {
            let place = Span::within(line, moves);
            found.push(Fragment {
                span: Span::within(text, moves),
                is_certain,
                continues: was_open && place.start() == 0,
            });
            is_open = place.end() == line.len();
        }
    }
    found
}

/// `may_continue`: the line above ends in moves, so this one may begin or end within a count or a group.
fn is_all_moves(line: &str, may_continue: bool) -> bool {
    let is_notation = |character: char| is_step(character) || character.is_ascii_digit() || "()*, ".contains(character);
    let begins_as_moves = line.split(' ').next().is_some_and(|first| first.contains(is_step));
    let may_be_wrapped = may_continue || !line.contains(' ') && line.len() > SHORTEST_FLAWED;
    line.chars().all(is_notation) && begins_as_moves && (may_be_wrapped || confidence(line) >= MovesConfidence::Word)
}

/// For moves that make up a line, or follow a colon.
fn is_certain_alone(moves: &str) -> bool {
    let may_be_word = moves.len() < 3 || is_english(moves) || is_word_of_steps(moves);
    !names_notation(moves) && (confidence(moves) == MovesConfidence::Moves || !may_be_word)
}

/// The words of a sentence that may be moves, each with whether it surely is.
fn within(line: &str) -> Vec<(&str, bool)> {
    let words = line.split(|character: char| character.is_whitespace() || SEPARATORS.contains(character));
    let judged = words.map(without_punctuation).filter_map(|word| {
        let follows_colon = line[..Span::within(line, word).start()].trim_end().ends_with(':');
        let wrong = word.chars().filter(|&found| !is_step(found) && !"0123456789()".contains(found)).count();
        let is_certain = match confidence(word) {
            MovesConfidence::Moves => !names_notation(word),
            MovesConfidence::Word if follows_colon => is_certain_alone(word),
            MovesConfidence::Word if word.len() > 1 => false,
            MovesConfidence::Flawed if wrong <= word.len() / SHORTEST_FLAWED && word.len() >= SHORTEST_FLAWED => true,
            _ => return None,
        };
        Some((word, is_certain))
    });
    judged.collect()
}

fn without_punctuation(word: &str) -> &str {
    let word = word.trim_matches(['.', '!', '?', '\'', '*', '_']);
    match word.matches('(').count().cmp(&word.matches(')').count()) {
        std::cmp::Ordering::Less => word.strip_suffix(')').unwrap_or(word),
        std::cmp::Ordering::Greater => word.strip_prefix('(').unwrap_or(word),
        std::cmp::Ordering::Equal => word,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `+` marks a fragment that continues, and `?` one that may be a word.
    fn found(text: &str) -> String {
        let shown = |Fragment { span, is_certain, continues }| {
            format!("{}{}{}", if continues { "+" } else { "" }, &text[span.range()], if is_certain { "" } else { "?" })
        };
        fragments(text).into_iter().map(shown).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn moves_are_found_in_quotes_sentences_and_wrapped_lines() {
        assert_eq!(found("> > rrRR\r\n> > uuL\r\n\r\nddD"), "rrRR|+uuL|ddD");
        assert_eq!(found("Level 3: rrRuu=\nllDD is mine (or \"3r2(uL)\")."), "rrRuu|+llDD|3r2(uL)");
        assert_eq!(found("<p>rRR</p>\n2. uuL\nr r R, u"), "rRR|uuL|+r r R, u");
        assert_eq!(found("try rrRRuuxLLdd"), "rrRRuuxLLdd");
    }

    #[test]
    fn words_are_never_certain() {
        assert_eq!(
            found("A dull URL, in LURD.\n\nRudd\n\nI'd say 3d or R. Smith, on the 3rd"),
            "dull?|URL?|LURD?|Rudd?|3d?|3rd?"
        );
    }
}
