//! Changes to many levels at once, each as one step of undo.

use super::edit::{Tidying, TitledSolution};
use super::{Applied, Draft, EditError};
use crate::authoring::SortKey;
use crate::board::{Case, Outcome};
use crate::format::{Document, SolutionChange};
use crate::level::MoveList;
use crate::lint::{Linter, Settings, check, fix};
use crate::source;
use crate::wording::counted;

/// Filled floor can make walls redundant, so a level is tidied up to this many times.
const MAX_TIDY_ROUNDS: usize = 10;

impl Draft {
    /// Why [`Edit::AddSolutions`](super::Edit::AddSolutions) would fail, whatever the solutions.
    pub(crate) fn refuses_solutions(&self) -> Option<EditError> {
        self.whole_document().map_or_else(Some, |document| document.refuses_solutions().map(EditError::from))
    }

    pub(super) fn add_solutions(&mut self, mut solutions: Vec<TitledSolution>) -> Result<Applied, EditError> {
        let (document, current) = self.whole_text()?;
        let preview = self.preview()?;
        solutions.sort_by_key(|solution| solution.level);
        let mut changes = Vec::new();
        for of_level in solutions.chunk_by(|a, b| a.level == b.level) {
            let position = preview.indices.binary_search(&of_level[0].level).or(Err(EditError::NoSuchLevel))?;
            let puzzle = document.level(position).puzzle().map_err(EditError::Unplayable)?;
            let list_of = |solution: &TitledSolution| {
                let replay = puzzle.replay(&solution.steps, Case::Advice);
                if replay.outcome() != Outcome::Solved {
                    return Err(EditError::NotASolution);
                }
                let mut list = MoveList::solution(replay.steps());
                list.title = solution.title.clone().or(list.title);
                Ok(list)
            };
            let added = of_level.iter().map(list_of).collect::<Result<_, _>>()?;
            changes.push(SolutionChange { level: position, removed: Vec::new(), added });
        }
        if !changes.is_empty() {
            self.rebase_at(document.with_solutions(&changes)?, current);
        }
        Ok(Applied::default())
    }

    pub(super) fn sort(&mut self, keys: &[SortKey]) -> Result<Applied, EditError> {
        if keys.len() != self.level_count() {
            return Err(EditError::NoSuchLevel);
        }
        let mut order: Vec<usize> = (0..keys.len()).collect();
        order.sort_by_key(|&index| &keys[index]);
        let moved = order.iter().enumerate().filter(|&(new, &old)| new != old).count();
        let done = if moved == 0 {
            "The levels are in that order already.".to_owned()
        } else {
            let entries = self.entries_mut()?;
            *entries = order.iter().map(|&index| entries[index].clone()).collect();
            self.state.index = order.iter().position(|&index| index == self.state.index).unwrap_or_default();
            format!("Sorted the pack: {} changed places.", counted(moved, "level"))
        };
        Ok(Applied::notice(match keys.iter().filter(|&key| *key == SortKey::Missing).count() {
            0 => done,
            missing => format!("{done} Put {} with nothing to sort by last.", counted(missing, "level")),
        }))
    }

    pub(super) fn tidy(&mut self, Tidying { rules, is_whole_pack }: &Tidying) -> Result<Applied, EditError> {
        let (document, current) = self.whole_text()?;
        document.refuses_rewrite().map_or(Ok(()), Err)?;
        let mut settings = self.settings.clone();
        settings.select_only(rules);
        let tidied = match current {
            _ if *is_whole_pack => fix(&document, &settings)?.map(|(tidied, _)| tidied),
            Some(position) => with_tidy_level(&document, position, &settings)?,
            None => None,
        };
        let result = tidied.as_ref().unwrap_or(&document);
        let changed = document.levels().zip(result.levels()).filter(|(old, new)| old.board() != new.board()).count();
        let mut left: Vec<usize> = check(result, &settings).iter().filter_map(|finding| finding.level()).collect();
        left.dedup();
        left.retain(|number| *is_whole_pack || Some(number - 1) == current);
        if let Some(tidied) = tidied {
            self.rebase_at(tidied, current);
        }
        Ok(Applied::notice(match (changed, left.len()) {
            (0, 0) => "There is nothing to tidy.".to_owned(),
            (_, 0) => format!("Tidied {}.", counted(changed, "level")),
            (_, left) => format!(
                "Tidied {}. The text of {} allows no safe change; use the editor there.",
                counted(changed, "level"),
                counted(left, "level")
            ),
        }))
    }

    /// `document` lacks the blank levels, so the current one may have another `position` in it, or none.
    fn rebase_at(&mut self, document: Document, position: Option<usize>) {
        self.state.index = position.unwrap_or(self.state.index);
        self.rebase(document);
    }
}

/// `None` if no finding of the level has a fix.
fn with_tidy_level(document: &Document, position: usize, settings: &Settings) -> Result<Option<Document>, EditError> {
    let linter = Linter::new(document, settings.clone());
    let mut tidied: Option<Document> = None;
    for _ in 0..MAX_TIDY_ROUNDS {
        let current = tidied.as_ref().unwrap_or(document);
        let findings = linter.level(current, current.level(position)).into_findings();
        // The fixes of two findings may overlap.
        let Some(finding) = findings.into_iter().find(|finding| !finding.fix().is_empty()) else { break };
        let edits: Vec<source::Edit> = finding.problem.fix.into_iter().map(|replacement| replacement.0).collect();
        tidied = Some(current.repaired(&edits)?);
    }
    Ok(tidied)
}
