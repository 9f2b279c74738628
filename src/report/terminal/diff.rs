//! What a write would change, as a unified diff.

use std::time::Duration;

use similar::TextDiff;

use super::palette::{Palette, Tone, clean, printable};
use crate::source::Source;

pub(crate) fn diff(old: &Source, new: &Source, palette: Palette) -> String {
    // Past the deadline the diff is still right, only longer than it need be.
    let changes = TextDiff::configure().timeout(Duration::from_secs(2)).diff_lines(old.text(), new.text());
    let name = clean(old.name());
    let text = changes.unified_diff().header(&name, &name).to_string().replace("\r\n", "\0\n").replace('\r', "\n");
    text.split_terminator('\n').map(|line| painted(line, palette)).collect()
}

/// One line of a diff, with its line end. A NUL at the end of `line` stands for the CR of a CR LF.
fn painted(line: &str, palette: Palette) -> String {
    let (line, end) = line.strip_suffix('\0').map_or((line, "\n"), |line| (line, "\r\n"));
    let safe: String =
        line.chars().map(|character| if character == '\t' { character } else { printable(character) }).collect();
    let tone = match line.chars().next() {
        Some('+') => Tone::Good,
        Some('-') => Tone::Bad,
        Some('@') => Tone::Hint,
        _ => return safe + end,
    };
    palette.paint(tone, safe) + end
}
