//! Moves in text of any kind, such as a mail: quoted, wrapped, or within a sentence.

use super::lines::{MovesConfidence, confidence, is_english, is_word_of_steps, names_notation};
use super::markup::without_markup;
use crate::format::text::marks::is_comment;
use crate::level::is_step;
use crate::source::{Span, lines};

/// From this length a word is hardly chance: it may have a wrong letter in every eight, or stand within a code.
const LONG_WORD: usize = 8;

/// A word of moves. A list may be one fragment, or several that follow each other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fragment {
    pub(crate) span: Span,
    /// It is no word that happens to be spelt with the letters of moves.
    pub(crate) is_certain: bool,
    /// Only white space, commas and markup stand between it and the previous one.
    pub(crate) continues: bool,
    /// It ends within a count or a group, and cannot be read without the next.
    pub(crate) is_cut: bool,
}

/// Lines that begin with `::` are left out, since that is how the SOK format describes itself.
pub(crate) fn fragments(text: &str) -> Vec<Fragment> {
    let text = without_markup(text);
    let mut found: Vec<Fragment> = Vec::new();
    let mut open_groups = 0;
    for line in lines(&text).map(str::trim).filter(|line| !line.starts_with("::")) {
        let is_all_moves = line.chars().all(|character| is_notation(character) || " ,".contains(character));
        for word in line.split(|character: char| !character.is_ascii_alphanumeric() && !"()*".contains(character)) {
            let gap = |last: &Fragment| &text[last.span.end()..Span::within(&text, word).start()];
            let is_space = |character: char| character.is_whitespace() || character == ',';
            let continues = word.contains(is_step) && found.last().is_some_and(|last| gap(last).chars().all(is_space));
            let groups_before = if continues { open_groups } else { 0 };
            let word = without_brackets(word, groups_before);
            let Some(is_certain) = judge(word, line, is_all_moves, continues) else { continue };
            open_groups = (groups_before + word.matches('(').count()).saturating_sub(word.matches(')').count());
            let ends_in_count = word.len() >= LONG_WORD && word.ends_with(|last: char| last.is_ascii_digit());
            found.push(Fragment {
                span: Span::within(&text, word),
                is_certain: is_certain && !is_comment(line),
                continues,
                is_cut: open_groups > 0 || ends_in_count,
            });
        }
    }
    found
}

fn is_notation(character: char) -> bool {
    is_step(character) || character.is_ascii_digit() || "()*".contains(character)
}

/// `word` without the bracket of a remark around it, given the groups that are open before it.
fn without_brackets(word: &str, open_groups: usize) -> &str {
    let opened = word.matches('(').count();
    let closed = word.matches(')').count();
    if closed > opened + open_groups {
        word.strip_suffix(')').unwrap_or(word)
    } else if opened > closed && open_groups == 0 {
        word.strip_prefix('(').unwrap_or(word)
    } else {
        word
    }
}

/// Whether `word`, a part of `line`, surely is moves; `None` if it is not worth trying.
fn judge(word: &str, line: &str, is_all_moves: bool, continues: bool) -> Option<bool> {
    if !word.contains(is_step) {
        return None;
    }
    let place = Span::within(line, word);
    let before = &line[..place.start()];
    let is_in_code = before.ends_with(['+', '/', '=', '-', '_', '.', '@'])
        || line[place.end()..].starts_with(['+', '/', '=', '-', '_', '@']);
    let wrong = word.chars().filter(|&found| !is_notation(found)).count();
    if wrong > 0 {
        return (wrong <= word.len() / LONG_WORD && confidence(word) == MovesConfidence::Flawed).then_some(true);
    }
    let stands_out = is_all_moves || before.trim_end().ends_with(':');
    let may_be_word = word.len() < 3 || is_english(word) || is_word_of_steps(word);
    let is_certain = match confidence(word) {
        _ if names_notation(word) || is_in_code && word.len() < LONG_WORD => false,
        MovesConfidence::Moves => true,
        MovesConfidence::Word => stands_out && !may_be_word,
        _ => word.len() >= LONG_WORD,
    };
    (word.len() > 1 || stands_out || continues).then_some(is_certain)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `+` marks a fragment that continues, `-` one that is cut, and `?` one that may be a word.
    fn found(text: &str) -> String {
        let mark = |is_set, mark| if is_set { mark } else { "" };
        let shown = |Fragment { span, is_certain, continues, is_cut }| {
            [mark(continues, "+"), &text[span.range()], mark(is_cut, "-"), mark(!is_certain, "?")].concat()
        };
        fragments(text).into_iter().map(shown).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn moves_are_found_in_quotes_sentences_and_wrapped_lines() {
        assert_eq!(found("> > rrRR\r\n| uuL\r\n\r\nBo> ddD, rR"), "rrRR|+uuL|+ddD|+rR");
        assert_eq!(found("Level 3: rrRuu=\nllDD is mine (or \"3r2(uL)\")."), "rrRuu|+llDD|3r2(uL)");
        assert_eq!(found("<div>&gt; rRR&nbsp;</div><ul>dD<br>\n2.uuuuddLL,230 第1关：lL。"), "rRR|+dD|uuuuddLL|lL");
        assert_eq!(found("Quoted-Printable\n\nmoves=3DrrRR"), "rrRR");
        assert_eq!(found("try rrRRuuxLLdd or rlrlrlR2(\nR)"), "rrRRuuxLLdd|rlrlrlR2(-|+R)?");
    }

    #[test]
    fn words_codes_and_comments_are_never_certain() {
        assert_eq!(found("A dull URL in LURD.\n\nI'd say R. Smith, on the 3rd"), "dull?|+URL?|LURD?|3rd?");
        assert_eq!(found("b=x7+dR/uLq\n; as in rrUU\n:: or rrDD"), "dR?|rrUU?");
    }
}
