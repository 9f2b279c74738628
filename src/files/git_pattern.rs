//! A line of git's ignore files, translated into the globs of the `ignore` crate.
//!
//! Those globs take braces for alternatives, refuse some bracket expressions, and let others match `/`.

use std::collections::BTreeSet;
use std::str::Chars;

const NAMED_CLASSES: [&str; 12] =
    ["alnum", "alpha", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space", "upper", "xdigit"];

/// `None` for a line that matches nothing in git.
pub(super) fn translate(line: &str) -> Option<String> {
    if line.starts_with('#') {
        return None;
    }
    let line = without_trailing_spaces(line);
    let negation = if line.starts_with('!') { "!" } else { "" };
    let folder_mark = if line.ends_with('/') { "/" } else { "" };
    let pattern = line.strip_prefix(negation)?.strip_suffix(folder_mark)?;
    let anchor = if pattern.contains('/') { "/" } else { "**/" };
    let glob = glob(pattern.strip_prefix('/').unwrap_or(pattern))?;
    (!glob.is_empty() && !glob.ends_with('/')).then(|| format!("{negation}{anchor}{glob}{folder_mark}"))
}

/// Keeps a space that a backslash escapes.
fn without_trailing_spaces(line: &str) -> &str {
    let trimmed = line.trim_end_matches(' ');
    let backslashes = trimmed.chars().rev().take_while(|&character| character == '\\').count();
    line.get(..trimmed.len() + backslashes % 2).unwrap_or(line)
}

fn glob(pattern: &str) -> Option<String> {
    let mut glob = String::new();
    let mut rest = pattern.chars();
    while let Some(character) = rest.next() {
        match character {
            '\\' => match rest.next()? {
                // The crate would drop an escaped backslash before a final `/`.
                '\\' => glob += "[\\]",
                escaped => glob.extend(['\\', escaped]),
            },
            '{' | '}' => glob.extend(['\\', character]),
            '[' => glob += &bracket_expression(&mut rest)?,
            '*' if rest.as_str().starts_with('*') => {
                rest = rest.as_str().trim_start_matches('*').chars();
                glob += "**";
            }
            _ => glob.push(character),
        }
    }
    Some(glob)
}

/// Reads from after the `[`, and lists the members one by one. `None` if the expression is malformed.
fn bracket_expression(rest: &mut Chars<'_>) -> Option<String> {
    let is_negated = rest.as_str().starts_with(['!', '^']);
    if is_negated {
        rest.next();
    }
    let mut members = BTreeSet::new();
    let mut named_classes = String::new();
    let mut range_start = None;
    loop {
        let character = rest.next()?;
        if character == ']' && !(members.is_empty() && named_classes.is_empty()) {
            break;
        }
        if let Some((name, after)) = named_class(rest.as_str()).filter(|_| character == '[') {
            if !NAMED_CLASSES.contains(&name) {
                return None;
            }
            named_classes += &format!("[:{name}:]");
            *rest = after.chars();
            range_start = None;
        } else if let Some(start) = range_start.take_if(|_| character == '-' && !rest.as_str().starts_with(']')) {
            let end = unescaped(rest.next()?, rest)?;
            members.extend((start..=end).take_while(char::is_ascii));
        } else {
            let member = unescaped(character, rest)?;
            members.insert(member);
            range_start = Some(member);
        }
    }
    if is_negated {
        members.insert('/');
    } else {
        members.remove(&'/');
    }
    Some(write_class(members, &named_classes, is_negated))
}

/// A `]` is a member only in first place, and a `-` only in last. Without a `]`, the first place goes to NUL, which
/// is in no file's name, so that a member `!` is not read as negation.
fn write_class(mut members: BTreeSet<char>, named_classes: &str, is_negated: bool) -> String {
    let first = if members.remove(&']') { ']' } else { '\0' };
    let last = if members.remove(&'-') { "-" } else { "" };
    let negation = if is_negated { "!" } else { "" };
    let others: String = members.into_iter().collect();
    format!("[{negation}{first}{named_classes}{others}{last}]")
}

/// Splits `:alpha:]rest` into the name and the rest.
fn named_class(text: &str) -> Option<(&str, &str)> {
    let (inside, after) = text.strip_prefix(':')?.split_once(']')?;
    Some((inside.strip_suffix(':')?, after))
}

fn unescaped(character: char, rest: &mut Chars<'_>) -> Option<char> {
    if character == '\\' { rest.next() } else { Some(character) }
}

#[cfg(test)]
mod tests {
    use ignore::gitignore::GitignoreBuilder;

    use super::*;

    fn ignores(line: &str, path: &str) -> bool {
        let mut builder = GitignoreBuilder::new(".");
        if let Some(glob) = translate(line) {
            builder.add_line(None, &glob).unwrap();
        }
        builder.build().unwrap().matched(path, false).is_ignore()
    }

    #[test]
    fn patterns_mean_what_they_do_in_git() {
        for (line, ignored, kept) in [
            ("{odd", "{odd", "odd"),
            ("*.{a,b}", "x.{a,b}", "x.a"),
            ("[z-a]", "z", "a"),
            ("[a\\]]", "]", "a]"),
            ("[]-]", "-", "a"),
            ("[\\!a]", "!", "b"),
            ("a[!x]b", "d/a-b", "a/b"),
            ("[[:digit:]x]", "7", "y"),
            ("a/***/b", "a/x/y/b", "c/a/b"),
            ("\\#a\\  ", "#a ", "#a"),
            ("/a", "a", "d/a"),
        ] {
            assert!(ignores(line, ignored), "{line} should match {ignored}");
            assert!(!ignores(line, kept), "{line} should not match {kept}");
        }
    }

    #[test]
    fn a_malformed_pattern_matches_nothing() {
        for line in ["[a", "a\\", "[a-", "[[:odd:]]", "**//", "!", "/", "", "# note"] {
            assert_eq!(translate(line), None, "{line}");
        }
    }
}
