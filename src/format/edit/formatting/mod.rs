//! Which files may be rewritten, and laying one out anew.

use crate::format::document::Document;
use crate::format::kind::{Format, Kind};
use crate::format::target::{Refusal, Target, WriteError};
use crate::format::text::is_numbers;
use crate::level::{FaultKind, Level, Pack};
use crate::source::{Span, lines};

impl Document {
    /// The first rows that belong to no board.
    pub(crate) fn stray_rows(&self) -> Option<Span> {
        self.header.faults.iter().find(|fault| matches!(fault.kind, FaultKind::Stray(_))).map(|fault| fault.span)
    }

    /// Why no byte of this file may change, if none may: it is not ours, or was not wholly understood.
    pub(crate) fn refuses_rewrite(&self) -> Option<Refusal> {
        if !matches!(self.kind, Kind::Pack(_)) {
            Some(Refusal::ForeignFile)
        } else if self.header.faults.iter().any(crate::level::Fault::is_misreading) {
            Some(Refusal::MisreadFile)
        } else {
            self.stray_rows().map(|span| Refusal::StrayRows(self.source().locate(span.start()).line))
        }
    }

    /// This file in the canonical layout of its format, with its own encoding and line ends. It is refused if the file
    /// was not wholly understood, holds no level, or is a program's own.
    ///
    /// ```
    /// let document = sokotool::Document::parse("pack.xsb", "\n\n  #####\n  #@$.#\n  #####");
    /// assert_eq!(document.formatted()?.to_bytes(), b"#####\n#@$.#\n#####\n");
    /// # Ok::<(), sokotool::WriteError>(())
    /// ```
    pub fn formatted(&self) -> Result<Self, WriteError> {
        Ok(self.try_formatted()?)
    }

    fn try_formatted(&self) -> Result<Self, Refusal> {
        if let Some(refusal) = self.refuses_rewrite() {
            return Err(refusal);
        }
        if self.is_empty() {
            return Err(Refusal::NoLevels);
        }
        let levels: Vec<Level> = self.levels().collect();
        let is_own_grid =
            self.format == Format::Grid && !levels.iter().all(|level| level.is_misread() || self.has_our_rows(level));
        if is_own_grid || self.has_numbers_between(&levels) {
            return Err(Refusal::LoaderLayout);
        }
        let legend = self.parse_options.legend.as_ref();
        let target = Target { format: self.format, legend, run_length: false, style_of: Some(self.source()) };
        let (bytes, losses) = Pack::of(self, levels).into_fixpoint_bytes(target)?;
        if !losses.is_empty() {
            return Err(Refusal::Lossy(self.format, losses));
        }
        Ok(Self::read(self.name(), bytes, &self.parse_options))
    }

    /// Whether a line of numbers is all that parts two boards. A loader that reads it expects no blank line there.
    fn has_numbers_between(&self, levels: &[Level]) -> bool {
        let text = self.source().text();
        levels.windows(2).any(|pair| {
            let between = text.get(pair[0].parsed.map.span.end()..pair[1].parsed.map.span.start()).unwrap_or_default();
            let mut lines = lines(between).skip(1).peekable();
            self.format.is_text()
                && lines.peek().is_some()
                && lines.all(|line| is_numbers(line) && line.trim().contains([' ', '\t', ',', 'x']))
        })
    }

    /// Whether the rows of a grid are those that we would write. A game's map may have a margin, or several symbols
    /// for one cell, which a board does not keep.
    fn has_our_rows(&self, level: &Level) -> bool {
        let Some(Ok(ours)) = self.parse_options.legend.as_ref().map(|legend| legend.rows(level.board())) else {
            return false;
        };
        let written = lines(&self.source().text()[level.parsed.map.span.range()]);
        written.map(str::trim_end).eq(ours.iter().map(|row| row.trim_end()))
    }
}

#[cfg(test)]
mod tests;
