//! Replacing, adding and deleting whole levels in a file, without touching the text of the others.

use crate::format::document::Document;
use crate::format::kind::Format;
use crate::format::target::{Refusal, Target};
use crate::format::{native, slc, write};
use crate::level::{Level, Pack};
use crate::source::{Edit, Span};

/// One level of the new file.
#[derive(Clone)]
pub(crate) enum Slot {
    /// The level at this index, from 0, as it is. Indices rise from slot to slot.
    Kept(usize),
    /// A level that takes the place of the one at this index, or is new.
    Written(Box<Level>, Option<usize>),
}

impl Document {
    /// This file with the levels in `slots`, as it will be read.
    pub(crate) fn with_levels(&self, slots: Vec<Slot>) -> Result<Self, Refusal> {
        self.edit_levels(slots.clone(), true).or_else(|_| self.edit_levels(slots, false))
    }

    /// The text of `old` with the rows of `new`, if that is all that differs. The rows keep their indent and floor.
    fn with_rows(&self, old: &Level, new: &Level) -> Option<String> {
        let text = self.source().text();
        let map = &old.parsed.map;
        let mut redrawn = old.clone();
        redrawn.redraw(new.board().clone());
        if !matches!(self.format, Format::Xsb | Format::Sok)
            || !map.is_verbatim(text)
            || !redrawn.has_same_content(new)
            || new.is_misread()
        {
            return None;
        }
        let indent = text.get(map.span.start()..map.top().start())?;
        let floor = text[map.span.range()].chars().find(|symbol| "-_".contains(*symbol));
        let rows = new.board().rows().into_iter().map(|row| {
            if row.is_empty() { "-".to_owned() } else { row.replace(' ', &floor.unwrap_or(' ').to_string()) }
        });
        let rows = rows.map(|row| format!("{indent}{row}")).collect::<Vec<_>>().join("\n");
        let end = map.span.start() + text[map.span.range()].trim_end_matches('\u{1A}').len();
        Some(
            [&text[old.extent.start()..map.span.start()], &rows, &text[end..old.extent.end()]]
                .concat()
                .replace("\r\n", "\n")
                .replace('\r', "\n"),
        )
    }

    fn edit_levels(&self, slots: Vec<Slot>, keeps_layout: bool) -> Result<Self, Refusal> {
        let target = Target {
            format: self.format,
            legend: self.parse_options.legend.as_ref(),
            run_length: false,
            style_of: Some(self.source()),
        };
        let mut whole = Pack { metadata: self.metadata().clone(), ..Pack::default() };
        let mut kept = Vec::new();
        let mut texts = Vec::new();
        for (slot, number) in slots.into_iter().zip(1..) {
            let level = match slot {
                Slot::Kept(index) => {
                    let level = self.level(index);
                    kept.push(Some(index));
                    texts.push(Some(self.source().text()[level.extent.range()].to_owned()));
                    level
                }
                Slot::Written(level, old) => {
                    let text = old.filter(|_| keeps_layout).and_then(|old| self.with_rows(&self.level(old), &level));
                    let level = if text.is_some() { *level } else { fitted(Level { number, ..*level }, target)? };
                    kept.push(None);
                    texts.push(text);
                    level
                }
            };
            whole.levels.push(Level { number, ..level });
        }
        if self.is_empty() {
            return Ok(Self::read(self.name(), whole.into_bytes(target)?.0, &self.parse_options));
        }
        let texts = self.level_texts(&whole.levels, texts, target)?;
        let attempt = |keeps_gaps| {
            let document = Self::read(
                self.name(),
                self.source().splice(&self.level_edits(&texts, &kept, keeps_gaps))?,
                &self.parse_options,
            );
            whole.confirm(&document, self.format).map(|()| document)
        };
        attempt(true).or_else(|_| attempt(false))
    }

    /// The text of each level, from the last to the first, since each must suit the one after it.
    fn level_texts(
        &self,
        levels: &[Level],
        mut known: Vec<Option<String>>,
        target: Target<'_>,
    ) -> Result<Vec<String>, Refusal> {
        let mut texts = vec![String::new(); levels.len()];
        for (index, level) in levels.iter().enumerate().rev() {
            let next = levels.get(index + 1).zip(texts.get(index + 1).map(String::as_str));
            // A kept neighbour may read differently out of its file, and the whole is confirmed later.
            let as_text = |next| write::text::level_text(level, index == 0, next, target);
            texts[index] = match self.format {
                _ if known[index].is_some() => known[index].take().unwrap_or_default(),
                Format::Xsb | Format::Sok | Format::Grid => as_text(next).or_else(|_| as_text(None))?,
                Format::Slc => slc::level_text(level, target.charset()),
                Format::Json | Format::Toml => native::level_text(level, self.format),
            };
        }
        Ok(texts)
    }

    /// One edit for each stretch between two kept levels in which anything has changed.
    fn level_edits(&self, texts: &[String], kept: &[Option<usize>], keeps_gaps: bool) -> Vec<Edit> {
        let gap = match self.format {
            Format::Slc => "\n    ",
            Format::Json => ",\n    ",
            _ => "\n\n",
        };
        let extent = |index: usize| self.level(index).extent;
        let anchors = kept
            .iter()
            .enumerate()
            .filter_map(|(slot, index)| Some((slot, (*index)?)))
            .chain([(texts.len(), self.len())]);
        let mut edits = Vec::new();
        let mut first_slot = 0;
        let mut first_index = 0;
        for (slot, index) in anchors {
            let new = &texts[first_slot..slot];
            let old = first_index..index;
            first_slot = slot + 1;
            first_index = index + 1;
            if new.is_empty() && old.is_empty() {
                continue;
            }
            if keeps_gaps && !new.is_empty() && !old.is_empty() {
                edits.push(Edit::new(extent(old.start).to(extent(old.end - 1)), new.join(gap)));
                continue;
            }
            let above = old.start.checked_sub(1).map(|above| extent(above).end());
            let below = (old.end < self.len()).then(|| extent(old.end).start());
            let span = Span::new(
                above.unwrap_or_else(|| extent(0).start()),
                below.unwrap_or_else(|| extent(self.len() - 1).end()),
            );
            let parts = above.map(|_| "").into_iter().chain(new.iter().map(String::as_str)).chain(below.map(|_| ""));
            edits.push(Edit::new(span, parts.collect::<Vec<_>>().join(gap)));
        }
        edits
    }
}

fn fitted(mut level: Level, target: Target<'_>) -> Result<Level, Refusal> {
    if target.format == Format::Slc {
        level.metadata.title.get_or_insert(level.number.to_string());
    }
    let mut pack = Pack { levels: vec![level], ..Pack::default() };
    pack.reduce_to_format(target)?;
    if pack.losses.is_empty() {
        Ok(pack.levels.swap_remove(0))
    } else {
        Err(Refusal::Lossy(target.format, pack.losses))
    }
}
