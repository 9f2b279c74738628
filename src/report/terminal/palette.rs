//! Colour, and the escaping of control characters.

use std::borrow::Cow;
use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::lint::Severity;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Bad,
    Warning,
    Good,
    Hint,
    Strong,
}

impl From<Severity> for Tone {
    fn from(severity: Severity) -> Self {
        if severity == Severity::Error { Self::Bad } else { Self::Warning }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Palette {
    pub(crate) colored: bool,
}

impl Palette {
    pub(crate) fn paint(self, tone: Tone, text: impl Display) -> String {
        let color = match tone {
            Tone::Bad => Some(AnsiColor::Red),
            Tone::Warning => Some(AnsiColor::Yellow),
            Tone::Good => Some(AnsiColor::Green),
            Tone::Hint => Some(AnsiColor::Cyan),
            Tone::Strong => None,
        };
        let style = if self.colored { Style::new().fg_color(color.map(Into::into)).bold() } else { Style::new() };
        format!("{style}{text}{style:#}")
    }
}

/// A character that can be printed safely, and stands for `character`.
pub(super) fn printable(character: char) -> char {
    match character {
        '\0'..' ' => char::from_u32(0x2400 + u32::from(character)).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\u{7F}'..='\u{9F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}' => {
            char::REPLACEMENT_CHARACTER
        }
        _ => character,
    }
}

/// `text` as one line without control characters.
pub(crate) fn clean(text: &str) -> Cow<'_, str> {
    if text.chars().all(|character| printable(character) == character) {
        text.into()
    } else {
        text.chars().map(printable).collect()
    }
}
