//! Changing what a file says about its pack, without touching the text of its levels.

use crate::format::document::Document;
use crate::format::target::Refusal;
use crate::level::{Fault, Level, Metadata, Pack};
use crate::source::{Edit, Span, with_line_feeds};

impl Document {
    /// This file, which has a level, with `metadata` for the pack. The new header is cut from a file that is written
    /// with it.
    pub(crate) fn with_metadata(&self, metadata: &Metadata) -> Result<Self, Refusal> {
        if self.header.faults.iter().any(Fault::is_misreading) {
            return Err(Refusal::MisreadFile);
        }
        let mut whole = Pack { metadata: metadata.clone(), ..Pack::of(self, self.levels().collect()) };
        let (bytes, losses) =
            Pack { levels: outlines(&whole.levels), ..whole.clone() }.into_bytes(self.own_target())?;
        if !losses.is_empty() {
            return Err(Refusal::Lossy(self.format, losses));
        }
        let model = Self::read(self.name(), bytes, &self.parse_options);
        let unplaced = || Refusal::ChangedHeader(self.format);
        let [old_head, old_tail] = self.around_levels().ok_or_else(unplaced)?;
        let [new_head, new_tail] = model.around_levels().ok_or_else(unplaced)?;
        let copy = |old: Span, new: Span| Edit::new(old, with_line_feeds(&model.text()[new.range()]));
        let mut edits = vec![copy(old_head, new_head)];
        // In a text pack, what follows the last level belongs to that level.
        edits.extend((!self.format.is_text()).then(|| copy(old_tail, new_tail)));
        let document = Self::read(self.name(), self.source().splice(&edits)?, &self.parse_options);
        whole.metadata = model.metadata().clone();
        whole.confirm(&document, self.format).map_err(|_| unplaced())?;
        Ok(document)
    }

    /// The text before the first level, and that after the last.
    fn around_levels(&self) -> Option<[Span; 2]> {
        let last = self.level(self.len().checked_sub(1)?);
        Some([Span::new(0, self.level(0).extent.start()), Span::new(last.extent.end(), self.text().len())])
    }
}

/// Levels that any format can hold, and that give a header the same sizes and neighbours as `levels` do.
fn outlines(levels: &[Level]) -> Vec<Level> {
    let outline = |level: &Level| {
        let mut outline = Level::new(level.board().clone());
        outline.metadata.title.clone_from(&level.metadata.title);
        outline
    };
    let mut outlines: Vec<Level> = levels.iter().filter(|level| !level.is_misread()).map(outline).collect();
    if outlines.is_empty() {
        outlines.extend(Document::parse("", "5#|#@$.#|5#").levels());
    }
    outlines
}
