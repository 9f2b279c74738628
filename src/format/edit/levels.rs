//! Replacing, adding and deleting whole levels in a file, without touching the text of the others.

use crate::format::document::Document;
use crate::format::kind::Format;
use crate::format::target::{Refusal, Target};
use crate::format::{native, slc, write};
use crate::level::{Level, Pack};
use crate::source::{Edit, Span, with_line_feeds};

/// One level of the new file.
#[derive(Clone)]
pub(crate) enum Slot {
    /// The level at this index, from 0, with its text as it is.
    Kept(usize),
    /// A level that takes the place of the one at this index, or is new.
    Written(Box<Level>, Option<usize>),
}

/// Whether levels that were redrawn or moved keep their own text, or are laid out anew.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Own,
    Canonical,
}

/// Whether the text around changed levels stays, or becomes the format's usual separator.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gaps {
    Kept,
    Replaced,
}

impl Document {
    /// This file with the levels in `slots`, as it will be read.
    pub(crate) fn with_levels(&self, slots: Vec<Slot>) -> Result<Self, Refusal> {
        self.edit_levels(slots.clone(), Layout::Own).or_else(|_| self.edit_levels(slots, Layout::Canonical))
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
        let rows = self.text_rows(old, new.board())?;
        let above = &text[old.extent.start()..rows.span.start()];
        Some(with_line_feeds(&[above, &rows.text, &text[rows.span.end()..old.extent.end()]].concat()))
    }

    /// The format, symbols, encoding and line ends of this file.
    pub(super) fn own_target(&self) -> Target<'_> {
        let legend = self.parse_options.legend.as_ref();
        Target { format: self.format, legend, run_length: false, style_of: Some(self.source()) }
    }

    fn edit_levels(&self, slots: Vec<Slot>, layout: Layout) -> Result<Self, Refusal> {
        let target = self.own_target();
        let in_place = longest_increasing_subsequence(&slots);
        let mut whole = Pack { metadata: self.metadata().clone(), ..Pack::default() };
        let mut kept = Vec::new();
        let mut texts = Vec::new();
        for (slot, number) in slots.into_iter().zip(1..) {
            let stays = in_place[number - 1];
            let slot = match slot {
                Slot::Kept(index) if !stays && layout == Layout::Canonical => {
                    Slot::Written(Box::new(self.level(index)), None)
                }
                slot => slot,
            };
            let level = match slot {
                Slot::Kept(index) => {
                    let level = self.level(index);
                    kept.push(stays.then_some(index));
                    texts.push(Some(with_line_feeds(&self.source().text()[level.extent.range()])));
                    level
                }
                Slot::Written(level, old) => {
                    let text =
                        old.filter(|_| layout == Layout::Own).and_then(|old| self.with_rows(&self.level(old), &level));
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
        let attempt = |gaps| {
            let document = Self::read(
                self.name(),
                self.source().splice(&self.level_edits(&texts, &kept, gaps))?,
                &self.parse_options,
            );
            whole.confirm(&document, self.format).map(|()| document)
        };
        attempt(Gaps::Kept).or_else(|_| attempt(Gaps::Replaced))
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

    /// One edit for each run of levels between two kept levels in which anything has changed.
    fn level_edits(&self, texts: &[String], kept: &[Option<usize>], gaps: Gaps) -> Vec<Edit> {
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
            if gaps == Gaps::Kept && !new.is_empty() && !old.is_empty() {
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

/// For each slot, whether it is among the most kept levels that are still in their order. The others were moved.
fn longest_increasing_subsequence(slots: &[Slot]) -> Vec<bool> {
    // For each length, the rising sequence with the lowest end, as that index and its slot.
    let mut ends: Vec<(usize, usize)> = Vec::new();
    let mut previous = vec![None; slots.len()];
    for (position, slot) in slots.iter().enumerate() {
        let Slot::Kept(index) = *slot else { continue };
        let length = ends.partition_point(|&(end, _)| end < index);
        previous[position] = length.checked_sub(1).map(|shorter| ends[shorter].1);
        match ends.get_mut(length) {
            Some(end) => *end = (index, position),
            None => ends.push((index, position)),
        }
    }
    let mut is_rising = vec![false; slots.len()];
    for position in std::iter::successors(ends.last().map(|&(_, last)| last), |&position| previous[position]) {
        is_rising[position] = true;
    }
    is_rising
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
