//! Small pieces of English that many messages share.

use std::borrow::Cow;

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: usize) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 box`, `2 boxes`, `1,000 levels`.
pub(crate) fn counted(number: usize, noun: &str) -> String {
    let ending = match number {
        1 => "",
        _ if noun.ends_with('x') || noun.ends_with("sh") => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", grouped(number))
}

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn listed(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// An error of the library, with a capital letter and a full stop.
pub(crate) fn sentence(error: impl std::fmt::Display) -> String {
    let mut text = format!("{error}.");
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// A character as a message shows it, by name or number where it cannot be seen.
pub(crate) fn shown(character: char) -> String {
    let code = u32::from(character);
    match character {
        '\t' => "a tab".to_owned(),
        '`' => "a backtick".to_owned(),
        _ if character.is_ascii_graphic() => format!("`{character}`"),
        _ if character.is_alphanumeric() || matches!(code, 0xA1..=0xAC | 0xFF01..=0xFF5E) => {
            format!("`{character}` (U+{code:04X})")
        }
        _ => format!("U+{code:04X}"),
    }
}

/// At most `limit` characters of `text`, with an ellipsis where it was cut.
pub(crate) fn shortened(text: &str, limit: usize) -> Cow<'_, str> {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// A title for a record that is repeated for each finding or solution. Only one far longer than any real title is cut.
pub(crate) fn repeated_title(title: &str) -> Cow<'_, str> {
    shortened(title, 500)
}

/// The known word that `given` is most likely a typo of.
pub(crate) fn nearest<'a>(given: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let given = shortened(given, 100).to_lowercase();
    let scored = known.into_iter().map(|word| (strsim::jaro_winkler(&given, &word.to_lowercase()), word));
    scored.filter(|(score, _)| *score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, word)| word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_agree_with_their_nouns() {
        assert_eq!(counted(1, "box"), "1 box");
        assert_eq!(counted(0, "push"), "0 pushes");
        assert_eq!(counted(1_504_332, "level"), "1,504,332 levels");
    }

    #[test]
    fn only_a_close_word_is_suggested() {
        assert_eq!(nearest("open_boarder", ["no-boxes", "open-border"]), Some("open-border"));
        assert_eq!(nearest("zzz", ["no-boxes", "open-border"]), None);
    }
}
