//! What a write would change, as a unified diff.

use std::time::Duration;

use similar::TextDiff;

use super::palette::harmless;
use super::{Palette, Tone, clean};
use crate::source::Source;

pub(crate) fn diff(old: &Source, new: &Source, palette: Palette) -> String {
    // Past the deadline the diff is still right, only longer than it need be.
    let changes = TextDiff::configure().timeout(Duration::from_secs(2)).diff_lines(old.text(), new.text());
    let name = clean(old.name());
    let text = changes.unified_diff().header(&name, &name).to_string().replace("\r\n", "\0\n").replace('\r', "\n");
    let line = |line: &str| {
        let (line, end) = line.strip_suffix('\0').map_or((line, "\n"), |line| (line, "\r\n"));
        let safe: String =
            line.chars().map(|character| if character == '\t' { character } else { harmless(character) }).collect();
        let tone = [('+', Tone::Good), ('-', Tone::Bad), ('@', Tone::Hint)]
            .into_iter()
            .find(|&(mark, _)| line.starts_with(mark));
        tone.map_or(safe.clone(), |(_, tone)| palette.paint(tone, &safe)) + end
    };
    text.split_terminator('\n').map(line).collect()
}
