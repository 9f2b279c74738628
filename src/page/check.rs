//! The findings of a whole pack.

use super::Refused;
use super::packs::OpenPack;
use super::protocol::{Checked, Finding, Place};
use crate::board::Cell;
use crate::lint::{self, Location, Severity};
use crate::session::{Point, Preview};
use crate::wording::sentence;

impl OpenPack {
    pub(super) fn check(&self, with_text: bool) -> Result<Checked, Refused> {
        let preview = self.draft.preview()?;
        let document = &preview.document;
        let unwritten = || preview.unwritten.iter().filter(|level| !level.is_blank);
        let mut findings = self.findings_in_file(&preview);
        // The file has only the original of such a level, whose findings no longer hold.
        findings.retain(|finding| {
            unwritten().all(|level| finding.place.as_ref().and_then(|place| place.level) != Some(level.index))
        });
        findings.extend(unwritten().flat_map(|level| self.findings_of_unwritten(level.index)));
        Ok(Checked {
            pack: self.info(),
            findings,
            unwritten: unwritten().map(|level| (level.index, sentence(&level.reason))).collect(),
            fix_refusal: document.refuses_rewrite().map(|refusal| format!("No fix is offered, since {refusal}.")),
            level_lines: if with_text { level_lines(&preview) } else { Vec::new() },
            text: with_text.then(|| document.text().to_owned()),
        })
    }

    fn findings_in_file(&self, Preview { document, indices, .. }: &Preview) -> Vec<Finding> {
        // A pack that is still to be drawn is no faulty file.
        let findings = if document.is_blank() { Vec::new() } else { lint::check(document, self.draft.settings()) };
        let placed = |finding: &lint::Finding| {
            let level = finding.level().and_then(|number| indices.get(number - 1).copied());
            let Location { line, column, end_line, end_column } = finding.location(document);
            let title = finding.title.as_deref().unwrap_or_default().to_owned();
            let length = (end_line == line).then(|| end_column.saturating_sub(column));
            let origin = level.map_or_else(Point::default, |index| self.draft.origin(index));
            let place = Place { level, title, line: Some(line), column, length };
            Finding { place: Some(place), ..Finding::of(finding, finding.cells(), origin) }
        };
        findings.iter().map(placed).collect()
    }

    fn findings_of_unwritten(&self, index: usize) -> Vec<Finding> {
        let level = self.draft.level_at(index).unwrap_or_default();
        let title = level.title().unwrap_or_default().to_owned();
        let placed = |finding: &lint::Finding| Finding {
            place: Some(Place { level: Some(index), title: title.clone(), line: None, column: 1, length: None }),
            has_fix: false,
            ..Finding::of(finding, finding.cells(), self.draft.origin(index))
        };
        self.draft.findings_of(level).iter().map(placed).collect()
    }
}

fn level_lines(Preview { document, indices, .. }: &Preview) -> Vec<(usize, usize)> {
    let lines = document.levels().map(|level| document.source().locate(level.parsed.map.top().start()).line);
    indices.iter().copied().zip(lines).collect()
}

/// Whether `finding` is an error that is not about a stored move list.
pub(super) fn is_board_error(finding: &lint::Finding) -> bool {
    finding.severity() == Severity::Error && !finding.rule().judges_moves()
}

impl Finding {
    /// `cells` are those of `finding`, on a canvas whose top left is at `origin`.
    pub(super) fn of(finding: &lint::Finding, cells: &[Cell], origin: Point) -> Self {
        Self {
            rule: finding.rule().name().to_owned(),
            is_error: finding.severity() == Severity::Error,
            message: finding.message().to_owned(),
            label: finding.problem.label.clone(),
            help: finding.help().map(str::to_owned),
            has_fix: !finding.problem.fix.is_empty(),
            points: cells.iter().map(|&cell| origin.plus(cell.into())).collect(),
            place: None,
        }
    }
}
