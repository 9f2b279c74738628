//! Taking solutions from other packs, and from any text.

use std::collections::HashMap;

use super::bare_moves::{Furthest, Piece, Progress, failure, steps_of};
use super::credit::Credit;
use super::transfer::Identified;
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
    /// It wins its own level, with this number in the source, which the pack does not have.
    OtherLevel(usize),
    /// It does not claim to win, and does not.
    SavedGame,
    /// With the reason.
    WinsNothing(String),
}

/// A level of the pack that can be played.
struct Target {
    number: usize,
    identified: Identified,
    /// The solutions that it has, and those that it is to get.
    known: Vec<Solution>,
    added: Vec<MoveList>,
}

pub(crate) struct Importer {
    targets: Vec<Target>,
    /// Positions in `targets`, by fingerprint.
    by_hash: HashMap<u64, Vec<usize>>,
    sender: Option<Credit>,
}

impl Importer {
    /// `sender` is named in the title of each solution.
    pub(crate) fn new(levels: impl IntoIterator<Item = Level>, sender: Option<Credit>) -> Self {
        let mut importer = Self { targets: Vec::new(), by_hash: HashMap::new(), sender };
        for level in levels {
            let Some(identified) = Identified::of(&level) else { continue };
            importer.by_hash.entry(identified.fingerprint.hash).or_default().push(importer.targets.len());
            let known = identified.stored(&level);
            importer.targets.push(Target { number: level.number(), identified, known, added: Vec::new() });
        }
        importer
    }

    /// Takes every move list in `source`, and returns what became of them in the order of the text.
    pub(crate) fn take(&mut self, source: &Document) -> Vec<Imported> {
        let mut imported = Vec::new();
        for level in source.levels().filter(|level| !level.move_lists().is_empty()) {
            let own = Identified::of(&level);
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
    fn take_list(&mut self, list: &MoveList, number: usize, own: Option<&Identified>) -> Vec<ImportOutcome> {
        let credit = Credit::of(list);
        let Some((own, solution)) = own.and_then(|own| Some((own, own.solution(list)?))) else {
            if list.is_reverse() || !list.is_solution() && list.title().is_some_and(names_saved_game) {
                return vec![ImportOutcome::SavedGame];
            }
            let pieces = [Piece::of(list)];
            return match self.take_bare(&pieces, credit.as_ref()) {
                Ok((_, outcomes)) => outcomes,
                Err(furthest) => vec![ImportOutcome::WinsNothing(failure(&pieces, furthest))],
            };
        };
        let mut outcomes = Vec::new();
        for &index in self.by_hash.get(&own.fingerprint.hash).into_iter().flatten() {
            let target = &mut self.targets[index];
            let transferred = target.identified.transfer(&solution, own);
            outcomes.extend(transferred.map(|solution| target.add(solution, credit.as_ref(), self.sender.as_ref())));
        }
        if outcomes.is_empty() { vec![ImportOutcome::OtherLevel(number)] } else { outcomes }
    }

    /// Takes the longest list that begins with the first of `pieces` and wins some level. Returns its number of pieces
    /// or, if there is none, the level on which they get furthest.
    fn take_bare(
        &mut self,
        pieces: &[Piece],
        credit: Option<&Credit>,
    ) -> Result<(usize, Vec<ImportOutcome>), Option<Furthest>> {
        let progress: Vec<Progress> =
            self.targets.iter().map(|target| Progress::of(&target.identified.puzzle, pieces)).collect();
        let numbered = self.targets.iter().map(|target| target.number).zip(progress.iter().copied());
        let furthest = numbered.rev().max_by_key(|&(_, progress)| progress);
        let Some((_, won @ Progress::Won(count))) = furthest else { return Err(furthest) };
        let steps = steps_of(&pieces[..count]);
        let mut outcomes = Vec::new();
        for (target, _) in self.targets.iter_mut().zip(progress).filter(|&(_, progress)| progress == won) {
            let solution = Solution::verified(&target.identified.puzzle, &steps, Case::Advice);
            outcomes.extend(solution.map(|solution| target.add(solution, credit, self.sender.as_ref())));
        }
        Ok((count, outcomes))
    }

    /// Adds the lists in `text` that the reader of packs has not taken, or has taken wrongly and so to no avail.
    /// `read` are the results of its lists, in order.
    fn with_loose_lists(&mut self, text: &str, read: Vec<Imported>) -> Vec<Imported> {
        let (mut failed, mut all): (Vec<_>, Vec<_>) = read.into_iter().partition(Imported::wins_nothing);
        let mut loose = fragments(text);
        loose.retain(|fragment| !overlaps_any(fragment.span, &all));
        let mut found = Vec::new();
        for block in loose.chunk_by(|_, next| next.continues) {
            self.take_block(&Piece::all(text, block), &mut found);
        }
        let (mut also_failed, mut won): (Vec<_>, Vec<_>) = found.into_iter().partition(Imported::wins_nothing);
        failed.retain(|failure| !overlaps_any(failure.span, &won));
        also_failed.retain(|failure| !overlaps_any(failure.span, &failed));
        all.append(&mut won);
        all.append(&mut failed);
        all.append(&mut also_failed);
        all.sort_by_key(|found| found.span);
        all
    }

    /// `pieces` follow each other line by line: they may be one wrapped list, or several.
    fn take_block(&mut self, pieces: &[Piece], found: &mut Vec<Imported>) {
        let span_of = |pieces: &[Piece]| pieces[0].span.to(pieces[pieces.len() - 1].span);
        let report_failure = |failed: &[Piece], furthest, found: &mut Vec<Imported>| {
            if failed.iter().any(|piece| piece.is_certain) {
                found.push(Imported {
                    span: span_of(failed),
                    outcome: ImportOutcome::WinsNothing(failure(failed, furthest)),
                });
            }
        };
        let mut first_failed = 0;
        let mut furthest = None;
        let mut next = 0;
        while next < pieces.len() {
            match self.take_bare(&pieces[next..], None) {
                Ok((count, outcomes)) => {
                    report_failure(&pieces[first_failed..next], furthest.take(), found);
                    let span = span_of(&pieces[next..next + count]);
                    found.extend(outcomes.into_iter().map(|outcome| Imported { span, outcome }));
                    next += count;
                    first_failed = next;
                }
                Err(progress) => {
                    furthest = furthest.or(progress);
                    next += 1;
                }
            }
        }
        report_failure(&pieces[first_failed..], furthest, found);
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

impl Target {
    fn add(&mut self, solution: Solution, credit: Option<&Credit>, sender: Option<&Credit>) -> ImportOutcome {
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
