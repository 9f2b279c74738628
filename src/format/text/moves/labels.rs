//! The titles and keys that announce moves, and the prose that only mentions them.

const KEYWORDS: [&str; 5] = ["solution", "savegame", "save game", "saved game", "snapshot"];

/// Words that make the moves after them a sample, or a part of a solution.
const EXAMPLE_WORDS: &str = "begin begins ends example format hint like must notation sample should start starts";
/// Words that do so in a sentence, but not in a title that begins with its keyword.
const INSTRUCTION_WORDS: &str = "as eg ex g give instance letters such write your";

/// A label has at most this many words, unless it begins with its keyword.
const MAX_WORDS: usize = 6;
/// The bytes of a label that are looked at.
const LONGEST: usize = 500;

/// Whether a title has a word that begins so: `Solutions` and `BestSolution` do, and `Resolution` does not.
fn mentions(title: &str, word: &str) -> bool {
    let bytes = &title.as_bytes()[..title.len().min(LONGEST)];
    let begins = |at: usize| {
        at == 0
            || !bytes[at - 1].is_ascii_alphabetic()
            || !bytes[at].is_ascii_lowercase() && bytes[at - 1].is_ascii_lowercase()
    };
    bytes.windows(word.len()).enumerate().any(|(at, part)| part.eq_ignore_ascii_case(word.as_bytes()) && begins(at))
}

/// The words of `label` before any remark in brackets.
fn words(label: &str) -> impl Iterator<Item = &str> {
    let plain = label[..label.floor_char_boundary(LONGEST)].split('(').next().unwrap_or_default();
    plain.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty())
}

fn is_keyword(word: &str) -> bool {
    KEYWORDS.iter().any(|keyword| mentions(word, keyword))
}

fn introduces_example(label: &str) -> bool {
    let has_any = |known: &str| {
        // What follows `by` is a name.
        let mut words = words(label).take_while(|word| !word.eq_ignore_ascii_case("by"));
        words.any(|word| known.split(' ').any(|known| word.eq_ignore_ascii_case(known)))
    };
    has_any(EXAMPLE_WORDS) || !words(label).next().is_some_and(is_keyword) && has_any(INSTRUCTION_WORDS)
}

fn is_long(label: &str) -> bool {
    words(label).count() > MAX_WORDS && !words(label).take(2).any(is_keyword)
}

/// Whether `label` is a keyword alone, or with numbers.
pub(in crate::format::text) fn is_bare_keyword(label: &str) -> bool {
    is_keyword(label) && words(label).count() == 1
}

/// Whether `line` is a sentence, so that moves below it are a sample.
pub(in crate::format::text) fn is_prose(line: &str) -> bool {
    line.ends_with([':', '.']) && (introduces_example(line) || is_long(line))
        || is_long(line) && introduces_example(line)
}

/// Whether a title or key makes its list one that must win.
pub(in crate::format) fn claims_to_win(title: &str) -> bool {
    mentions(title, "solution")
}

/// Whether a title says that its list need not win.
pub(crate) fn names_saved_game(title: &str) -> bool {
    announces_moves(title) && !claims_to_win(title)
}

/// Whether `line` is the title of a move list.
pub(in crate::format::text) fn announces_moves(line: &str) -> bool {
    let denies = || words(line).next().is_some_and(|first| first.eq_ignore_ascii_case("no"));
    KEYWORDS.iter().any(|keyword| mentions(line, keyword)) && !denies() && !is_prose(line)
}

/// Whether moves may follow `key` and its colon.
pub(in crate::format::text) fn is_moves_key(key: &str) -> bool {
    if key.eq_ignore_ascii_case("moves") || key.eq_ignore_ascii_case("lurd") {
        return true;
    }
    announces_moves(key) && !introduces_example(key) && !is_long(key) && !is_about_solver(key)
}

/// `Solution by` and `Solution author` are followed by a name.
fn is_about_solver(key: &str) -> bool {
    mentions(key, "author")
        || mentions(key, "name")
        || words(key).last().is_some_and(|last| last.eq_ignore_ascii_case("by"))
}

/// Whether what follows `label` may be a whole solution, even if the label is too much like prose to rely on that.
pub(in crate::format::text) fn may_introduce_solution(label: &str) -> bool {
    claims_to_win(label) && !introduces_example(label) && !is_about_solver(label)
}

/// Splits a line like `Solution: value` or `Solution 3/2: value`, whatever the value is.
pub(in crate::format::text) fn split_moves_key(line: &str) -> Option<(&str, &str)> {
    const LONGEST_KEY: usize = 80;
    let (key, rest) = line.split_at(line.bytes().take(LONGEST_KEY).position(|byte| byte == b':')?);
    let value = rest[1..].trim_start();
    let is_sentence = value.ends_with('.') && words(key).count() > 2;
    (key.starts_with(char::is_alphabetic) && is_moves_key(key) && !is_sentence).then(|| (key.trim_end(), value))
}
