//! The formats, and telling them apart.

use std::fmt;

/// A kind of level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Plain text, with titles as `;` comments
    Xsb,
    /// Plain text, with titles as lines of their own
    Sok,
    /// The XML of the large level archives
    Slc,
    /// Our own pack format in JSON
    Json,
    /// Our own pack format in TOML
    Toml,
    /// Rectangles of a legend's symbols. Only the command line can give a legend, so [`Pack::write`](crate::Pack::write) refuses this
    Grid,
}

impl Format {
    /// The format that a file's name stands for.
    pub(crate) fn of_name(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "xsb" | "txt" => Some(Self::Xsb),
            "sok" => Some(Self::Sok),
            "slc" | "xml" => Some(Self::Slc),
            "json" => Some(Self::Json),
            "toml" => Some(Self::Toml),
            "grid" => Some(Self::Grid),
            _ => None,
        }
    }

    pub(crate) fn is_text(self) -> bool {
        matches!(self, Self::Xsb | Self::Sok | Self::Grid)
    }

    /// The structured format whose marks come first in the start of `text`, if any do.
    pub(super) fn marked_in(text: &str) -> Option<Self> {
        let start = &text.as_bytes()[..text.len().min(1 << 14)];
        memchr::memchr3_iter(b'<', b'{', b'=', start).find_map(|at| {
            let line_start = memchr::memrchr2(b'\n', b'\r', &start[..at]).map_or(0, |end| end + 1);
            let (before, after) = (start[line_start..at].trim_ascii(), &start[at + 1..]);
            let follows =
                |word: &&str| after.get(..word.len()).is_some_and(|part| part.eq_ignore_ascii_case(word.as_bytes()));
            let precedes = |word: &&str| before.eq_ignore_ascii_case(word.as_bytes());
            match start[at] {
                b'<' => ["?xml", "SokobanLevels", "LevelCollection"].iter().any(follows).then_some(Self::Slc),
                b'{' => (after.trim_ascii_start().starts_with(b"\"")
                    && ["\"version\"", "\"levels\"", "\"rows\""].iter().any(|key| text.contains(key)))
                .then_some(Self::Json),
                _ => ["version", "rows"].iter().any(precedes).then_some(Self::Toml),
            }
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["XSB", "SOK", "SLC", "JSON", "TOML", "a grid"][*self as usize])
    }
}
