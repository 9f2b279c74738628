//! The errors of serde, put in the words of someone who edits a file.

use crate::wording::{listed, nearest, shortened};

/// A message and, where there is one, what to do.
pub(crate) fn explained(error: &str) -> (String, Option<String>) {
    let mut quoted = error.split('`').skip(1).step_by(2);
    let unknown = [("unknown field", "key"), ("unknown variant", "value")]
        .into_iter()
        .find(|(start, _)| error.starts_with(start));
    if let Some(((_, noun), given)) = unknown.zip(quoted.next()) {
        let known: Vec<&str> = quoted.collect();
        let all = || {
            let quoted: Vec<String> = known.iter().map(|word| format!("`{word}`")).collect();
            format!("the {noun}s here are {}", listed(&quoted))
        };
        let help = nearest(given, known.iter().copied()).map_or_else(all, |word| format!("did you mean `{word}`?"));
        return (format!("unknown {noun} `{}`", shortened(given, 60)), Some(help));
    }
    let words = [
        (" field ", " key "),
        ("usize", "a whole number from 0 up"),
        ("u32", "a whole number"),
        ("f64", "a number"),
        ("a sequence", "a list"),
        ("a map", "a table"),
    ];
    let plain = words
        .into_iter()
        .fold(shortened(error.trim(), 300).replace('\n', ": "), |text, (jargon, plain)| text.replace(jargon, plain));
    match plain.split_once("; ") {
        Some((message, help)) => (message.to_owned(), Some(help.to_owned())),
        None => (plain, None),
    }
}
