//! Taking solutions from other packs, and from any text.

use std::collections::HashMap;

use super::bare_moves::{BestFit, Fit, Segment, failure, span_of, steps_of};
use super::credit::Credit;
use super::transfer::Fingerprinted;
use crate::board::{Case, Metrics};
use crate::format::text::{fragments, names_saved_game};
use crate::format::{Document, SolutionChange};
use crate::level::{Level, MoveList};
use crate::solve::{Optimal, Solution};
use crate::source::Span;

/// What became of one move list. A list that wins several levels gives one for each.
#[derive(Clone, Debug)]
pub(crate) struct Imported {
    /// Its place in its source.
    pub(crate) span: Span,
    pub(crate) outcome: ImportOutcome,
}

#[derive(Clone, Debug)]
pub(crate) enum ImportOutcome {
    /// It wins the level with this number. `new_best` has each metric in which it beats every earlier solution.
    Wins { level: usize, metrics: Metrics, is_new: bool, new_best: Vec<Optimal> },
    /// It is not for the pack, and nothing is wrong with it.
    Skipped(SkipReason),
    /// With the reason.
    WinsNothing(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SkipReason {
    #[error("it wins level {0} of this source, which is not in the pack")]
    NotInPack(usize),
    #[error("it wins level {0}, which is not selected")]
    NotSelected(usize),
    #[error("it is a saved game")]
    SavedGame,
}

/// After a failure, the next list may begin with any segment but those that were legal as part of one this long.
/// Trying each of them again would take quadratic time.
const MAX_RETRIED_SEGMENTS: usize = 64;

/// A level of the pack that can be played.
struct PackLevel {
    number: usize,
    is_selected: bool,
    fingerprinted: Fingerprinted,
    /// The solutions that it has, and those that it is to get.
    known: Vec<Solution>,
    added: Vec<MoveList>,
}

pub(crate) struct Importer {
    targets: Vec<PackLevel>,
    /// Positions in `targets`, by fingerprint.
    by_hash: HashMap<u64, Vec<usize>>,
    sender: Option<Credit>,
}

impl Importer {
    /// `sender` is named in the title of each solution.
    pub(crate) fn new(levels: impl IntoIterator<Item = Level>, sender: Option<Credit>) -> Self {
        let mut importer = Self { targets: Vec::new(), by_hash: HashMap::new(), sender };
        for level in levels {
            let Some(fingerprinted) = Fingerprinted::of(&level) else { continue };
            importer.by_hash.entry(fingerprinted.fingerprint.hash).or_default().push(importer.targets.len());
            let known = fingerprinted.stored(&level);
            importer.targets.push(PackLevel {
                number: level.number(),
                is_selected: true,
                fingerprinted,
                known,
                added: Vec::new(),
            });
        }
        importer
    }

    /// Gives solutions only to the levels at `indices`.
    #[cfg(feature = "cli")]
    pub(crate) fn select(&mut self, mut indices: Vec<usize>) {
        indices.sort_unstable();
        for target in &mut self.targets {
            target.is_selected = indices.binary_search(&(target.number - 1)).is_ok();
        }
    }

    /// Takes every move list in `source`, and returns what became of them in the order of the text.
    pub(crate) fn take(&mut self, source: &Document) -> Vec<Imported> {
        let mut imported = Vec::new();
        for level in source.levels().filter(|level| !level.move_lists().is_empty()) {
            let own = Fingerprinted::of(&level);
            for list in level.move_lists() {
                let outcomes = self.take_list(list, level.number(), own.as_ref());
                imported.extend(outcomes.into_iter().map(|outcome| Imported { span: list.span(), outcome }));
            }
        }
        imported.sort_by_key(|found| found.span);
        if source.format.is_text() {
            imported = self.with_loose_lists(source.text(), imported);
        }
        imported
    }

    /// What is to be stored.
    pub(crate) fn into_changes(self) -> Vec<SolutionChange> {
        let changed = self.targets.into_iter().filter(|target| !target.added.is_empty());
        changed
            .map(|target| SolutionChange { level: target.number - 1, removed: Vec::new(), added: target.added })
            .collect()
    }

    /// `list` stands under the level `number` of its source, which is `own` if it can be played.
    fn take_list(&mut self, list: &MoveList, number: usize, own: Option<&Fingerprinted>) -> Vec<ImportOutcome> {
        let credit = Credit::of(list);
        let Some((own, solution)) = own.and_then(|own| Some((own, own.solution(list)?))) else {
            if list.is_reverse() || !list.is_solution() && list.title().is_some_and(names_saved_game) {
                return vec![ImportOutcome::Skipped(SkipReason::SavedGame)];
            }
            let segments = [Segment::of(list)];
            return match self.take_bare(&segments, credit.as_ref()) {
                Ok((_, outcomes)) => outcomes,
                Err(best_fit) => vec![ImportOutcome::WinsNothing(failure(&segments, best_fit).1)],
            };
        };
        let mut outcomes = Vec::new();
        for &index in self.by_hash.get(&own.fingerprint.hash).into_iter().flatten() {
            let target = &mut self.targets[index];
            let transferred = target.fingerprinted.transfer(&solution, own);
            outcomes.extend(transferred.map(|solution| target.add(solution, credit.as_ref(), self.sender.as_ref())));
        }
        if outcomes.is_empty() { vec![ImportOutcome::Skipped(SkipReason::NotInPack(number))] } else { outcomes }
    }

    /// Takes the longest list that begins with the first of `segments` and wins some level. Returns its number of segments
    /// or, if there is none, the level that they fit best.
    fn take_bare(
        &mut self,
        segments: &[Segment],
        credit: Option<&Credit>,
    ) -> Result<(usize, Vec<ImportOutcome>), Option<BestFit>> {
        let fits: Vec<Fit> =
            self.targets.iter().map(|target| Fit::of(&target.fingerprinted.puzzle, segments)).collect();
        let numbered = self.targets.iter().map(|target| target.number).zip(fits.iter().copied());
        let best_fit = numbered.rev().max_by_key(|&(_, fit)| fit);
        let Some((_, winning @ Fit::Wins(count))) = best_fit else { return Err(best_fit) };
        let steps = steps_of(&segments[..count]);
        let mut outcomes = Vec::new();
        for (target, _) in self.targets.iter_mut().zip(fits).filter(|&(_, fit)| fit == winning) {
            let solution = Solution::verified(&target.fingerprinted.puzzle, &steps, Case::Advice);
            outcomes.extend(solution.map(|solution| target.add(solution, credit, self.sender.as_ref())));
        }
        Ok((count, outcomes))
    }

    /// Adds the lists in `text` that the reader of packs has not taken. It may also have joined two lists into one that
    /// fails, so the text of those is searched again. `read` are the results of its lists, in order.
    fn with_loose_lists(&mut self, text: &str, read: Vec<Imported>) -> Vec<Imported> {
        let (mut read_failures, settled): (Vec<_>, Vec<_>) = read.into_iter().partition(Imported::wins_nothing);
        let mut unsettled = fragments(text);
        unsettled.retain(|fragment| !overlaps_any(fragment.span, &settled));
        let blocks =
            unsettled.chunk_by(|previous, next| next.continues && !overlaps_any(previous.span.to(next.span), &settled));
        let loose: Vec<Imported> = blocks.flat_map(|block| self.take_block(&Segment::all(text, block))).collect();
        read_failures.retain(|failure| !overlaps_any(failure.span, &loose));
        let mut all = [settled, read_failures, loose].concat();
        all.sort_by_key(|found| found.span);
        all
    }

    /// `segments` follow each other: they may be one wrapped list, or several.
    fn take_block(&mut self, segments: &[Segment]) -> Vec<Imported> {
        let mut found = Vec::new();
        let mut failed_from = 0;
        let mut next = 0;
        while next < segments.len() {
            match self.take_bare(&segments[next..], None) {
                Ok((count, outcomes)) => {
                    found.extend(self.failures(&segments[failed_from..next]));
                    let span = span_of(&segments[next..next + count]);
                    found.extend(outcomes.into_iter().map(|outcome| Imported { span, outcome }));
                    next += count;
                    failed_from = next;
                }
                Err(Some((_, Fit::Partial { segments: legal @ MAX_RETRIED_SEGMENTS.., .. }))) => next += legal,
                Err(_) => next += 1,
            }
        }
        found.extend(self.failures(&segments[failed_from..]));
        found
    }

    /// One for each list that `segments`, which win nothing, seem to be.
    fn failures(&self, segments: &[Segment]) -> Vec<Imported> {
        let failure_of = |list: &[Segment]| {
            let fits = self.targets.iter().map(|target| (target.number, Fit::of(&target.fingerprinted.puzzle, list)));
            let (span, why) = failure(list, fits.rev().max_by_key(|&(_, fit)| fit));
            Imported { span, outcome: ImportOutcome::WinsNothing(why) }
        };
        segments
            .chunk_by(Segment::runs_into)
            .filter(|list| list.iter().any(|segment| segment.is_certain))
            .map(failure_of)
            .collect()
    }
}

impl Imported {
    pub(crate) fn wins_nothing(&self) -> bool {
        matches!(self.outcome, ImportOutcome::WinsNothing(_))
    }
}

/// `sorted` are in the order of the text.
fn overlaps_any(span: Span, sorted: &[Imported]) -> bool {
    let before = sorted.partition_point(|other| (other.span.file, other.span.end()) <= (span.file, span.start()));
    sorted.get(before).is_some_and(|other| other.span.file == span.file && other.span.start() < span.end())
}

impl PackLevel {
    fn add(&mut self, solution: Solution, credit: Option<&Credit>, sender: Option<&Credit>) -> ImportOutcome {
        if !self.is_selected {
            return ImportOutcome::Skipped(SkipReason::NotSelected(self.number));
        }
        let metrics = solution.metrics();
        let is_new = self.known.iter().all(|known| known.steps() != solution.steps());
        let is_best = |by: &Optimal| self.known.iter().all(|known| by.cost(metrics) < by.cost(known.metrics()));
        let new_best = [Optimal::Moves, Optimal::Pushes].into_iter().filter(is_best).collect();
        if is_new {
            self.added.push(Credit::solution(solution.steps(), credit, sender));
            self.known.push(solution);
        }
        ImportOutcome::Wins { level: self.number, metrics, is_new, new_best }
    }
}
