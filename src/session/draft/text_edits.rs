//! Changes to the text of the file. The changed text becomes the base of the draft.

use std::sync::Arc;

use super::{Applied, Draft, EditError};
use crate::format::Document;
use crate::level::Metadata;
use crate::lint::{Linter, Rule, fix};
use crate::source;
use crate::wording::counted;

impl Draft {
    pub(super) fn fix_level(&mut self, rule: Rule) -> Result<Applied, EditError> {
        let (document, position) = self.whole_text()?;
        let level = document.level(position.ok_or(EditError::NothingToFix)?);
        let findings = Linter::new(&document, self.settings.clone()).level(&document, level).into_findings();
        let of_rule = findings.into_iter().filter(|finding| finding.rule() == rule);
        let edits: Vec<source::Edit> =
            of_rule.flat_map(|finding| finding.problem.fix).map(|replacement| replacement.0).collect();
        if edits.is_empty() {
            return Err(EditError::NothingToFix);
        }
        self.rebase(document.repaired(&edits)?);
        self.state.index = position.unwrap_or_default();
        Ok(Applied::notice("Fixed."))
    }

    pub(super) fn fix_all(&mut self) -> Result<Applied, EditError> {
        let (document, _) = self.whole_text()?;
        let (fixed, count) = fix(&document, &self.settings)?.ok_or(EditError::NothingToFix)?;
        self.rebase(fixed);
        Ok(Applied::notice(format!("Fixed {}.", counted(count, "finding"))))
    }

    pub(super) fn set_text(&mut self, text: &str) -> Result<Applied, EditError> {
        let (document, _) = self.whole_text()?;
        if let Some(changed) = document.with_text(text)? {
            // A file without levels has no header, so what was said of the pack is not in its text yet.
            let unwritten = (document.is_empty() && *changed.metadata() == Metadata::default())
                .then(|| Arc::clone(&self.state.version.metadata));
            self.rebase(changed);
            self.state.version.metadata = unwritten.unwrap_or_else(|| Arc::clone(&self.state.version.metadata));
        }
        Ok(Applied::default())
    }

    /// The file, if it has all that is drawn, and the index of the current level in it.
    pub(super) fn whole_text(&self) -> Result<(Arc<Document>, Option<usize>), EditError> {
        let position = self.preview()?.indices.iter().position(|&index| index == self.index());
        Ok((self.whole_document()?, position))
    }
}
