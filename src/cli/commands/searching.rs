//! What `solve` and `optimize` share: a search for each level, its report, and storing what it finds.

use std::time::{Duration, Instant};

use crate::board::{Case, Puzzle, Replay, Step};
use crate::cli::limits::LimitArguments;
use crate::cli::options::{Choices, PathArguments, WorkOptions};
use crate::cli::pipeline::{Batching, Consumer, File, Pipeline, ShardPart, Worker};
use crate::cli::selection::Selection;
use crate::cli::{Console, Status, limits};
use crate::files::advice::{no_solutions_message, orphans_note};
use crate::files::{Input, Placement, file_failure};
use crate::format::{Document, SolutionChange};
use crate::level::{Level, MoveList};
use crate::lint::{PlayedList, winning_solutions};
use crate::optimize::{Attempt, Effort};
use crate::report::lists::{Aim, SolveWriter};
use crate::report::records::solve::{Answer, OptimizeRecord, SolveRecord};
use crate::report::{Failure, ListFormat, clean};
use crate::solve::{Optimal, Search, Solution, Unsolved};

#[derive(clap::Args)]
pub(super) struct SearchArguments {
    #[command(flatten)]
    selection: Selection,
    /// The form of the report
    #[arg(long, value_name = "FORMAT", default_value = "full", help_heading = "Output")]
    output_format: ListFormat,
    #[command(flatten)]
    limits: LimitArguments,
    #[command(flatten)]
    path_arguments: PathArguments,
    #[command(flatten)]
    work: WorkOptions,
}

/// `--side-files`
#[derive(clap::Args)]
pub(super) struct SideFiles {
    /// Leave level files as they are, and keep the solutions beside them: those of NAME.json in NAME.sol
    #[arg(long)]
    side_files: bool,
}

impl SideFiles {
    pub(super) fn placement(&self) -> Placement {
        if self.side_files { Placement::SideFile } else { Placement::Usual }
    }
}

pub(super) const OPTIMA: Choices<Optimal> =
    &[(Optimal::Pushes, "pushes", "The fewest pushes"), (Optimal::Moves, "moves", "The fewest steps of any kind")];

/// How often `--write` saves during a long file, so that a killed run loses little.
const SAVE_EVERY: Duration = Duration::from_secs(15);

pub(super) struct SearchCommand<'a> {
    pub(super) arguments: &'a SearchArguments,
    pub(super) aim: Aim,
    pub(super) writes: bool,
    pub(super) placement: Placement,
    /// Stored solutions that do not win are removed.
    pub(super) replaces: bool,
}

impl SearchCommand<'_> {
    pub(super) fn run(&self, console: &mut Console) -> Status {
        let arguments = self.arguments;
        limits::catch_interruption();
        let inputs = arguments.path_arguments.find_packs(console, |_| {});
        let writer = SolveWriter::new(arguments.output_format, console.palette, self.aim);
        let mut report = SolveConsumer {
            writer,
            placement: self.placement,
            changes: Vec::new(),
            saved_at: Instant::now(),
            added: 0,
            removed: 0,
        };
        let pipeline = Pipeline { inputs: &inputs, selection: &arguments.selection, options: &arguments.work };
        pipeline.run(console, &SolveWorker { command: self, inputs: &inputs }, &mut report);
        let written = self.writes.then_some((report.added, report.removed));
        report.writer.finish(&mut console.out, written, console.quiet, &console.failures);
        Status::success_if(report.writer.all_solved())
    }

    /// The stored solutions that win and that count for this command, the best first.
    fn stored(&self, level: &Level, puzzle: &Puzzle) -> Vec<Replay> {
        if self.aim == Aim::AnySolution && !self.writes {
            return Vec::new();
        }
        let mut wins: Vec<Replay> = winning_solutions(level, puzzle).filter_map(|played| played.replay).collect();
        if let Aim::Optimum(by) | Aim::Improvement(by) = self.aim {
            wins.sort_by_key(|replay| by.cost(replay.metrics()));
        }
        wins
    }

    fn search(&self, puzzle: &Puzzle, stored: &[Replay], search: &Search) -> Attempt {
        let seeds: Vec<Vec<Step>> = stored.iter().map(|replay| replay.steps().to_vec()).collect();
        match (self.aim, seeds.first()) {
            (Aim::Optimum(by), _) => puzzle.improve(&seeds, by, Effort::Prove, search),
            (Aim::Improvement(by), _) => puzzle.improve(&seeds, by, Effort::Optimize, search),
            (Aim::AnySolution, Some(steps)) => {
                Attempt::new(Solution::verified(puzzle, steps, Case::Strict).ok_or(Unsolved::Rejected), 0)
            }
            (Aim::AnySolution, None) if self.writes => puzzle.improve(&[], Optimal::Moves, Effort::Polish, search),
            (Aim::AnySolution, None) => {
                let mut solver = puzzle.solver(search);
                Attempt::new(solver.finish(), solver.progress().work())
            }
        }
    }

    fn is_better(&self, found: &Solution, stored: &Replay) -> bool {
        match self.aim {
            Aim::AnySolution => false,
            Aim::Optimum(by) | Aim::Improvement(by) => by.cost(found.metrics()) < by.cost(stored.metrics()),
        }
    }

    /// What `--write` would change in `level`, if anything.
    fn change(&self, level: &Level, puzzle: &Puzzle, answer: &Answer<'_>) -> Option<SolutionChange> {
        let mut change = SolutionChange { level: level.number() - 1, removed: Vec::new(), added: Vec::new() };
        if let Answer::Found(solution) = answer {
            change.added.push(MoveList::solution(solution.steps()));
        }
        // On a board with a fault, it is more likely the board than the solution that is wrong.
        if self.replaces && !matches!(answer, Answer::Unsolved(Unsolved::Open | Unsolved::CountMismatch)) {
            let lists = level.move_lists();
            let fails = |&index: &usize| PlayedList::of(&lists[index], Some(puzzle), Case::Advice).failed_to_win();
            let may_go = |&index: &usize| self.placement == Placement::Usual || lists[index].extent.file > 0;
            change.removed.extend((0..lists.len()).filter(may_go).filter(fails));
        }
        (!change.added.is_empty() || !change.removed.is_empty()).then_some(change)
    }
}

struct SolveWorker<'a> {
    command: &'a SearchCommand<'a>,
    inputs: &'a [Input],
}

struct Prepared {
    search: Search,
    /// The run has just one level.
    is_only_level: bool,
    /// The file has so few levels that writing each result at once costs nothing.
    is_short: bool,
    /// Why `--write` skips this file. Only a file found in a folder is skipped; a named one fails.
    passed_over: Option<String>,
}

impl Worker for SolveWorker<'_> {
    type Prepared = Prepared;
    /// `None` for a level whose search Ctrl-C cut short.
    type Output = Option<(OptimizeRecord, Option<SolutionChange>)>;

    fn prepare(&self, input: &Input, document: &mut Document) -> Result<Prepared, Failure> {
        let SearchArguments { selection, limits, work, .. } = self.command.arguments;
        let SearchCommand { writes, placement, .. } = *self.command;
        let refusal = placement.refusal(document).filter(|_| writes).as_ref().map(no_solutions_message);
        match &refusal {
            Some(why) if input.is_named => return Err(file_failure(document).unwrap_or(Failure::at(&input.name, why))),
            // A file that is not rewritten need not be whole: its other levels get their proofs, and `close` fails.
            None if writes && placement == Placement::SideFile => input.check_placement(placement)?,
            None if writes => file_failure(document).map_or_else(|| input.check_writable(), Err)?,
            _ => {}
        }
        let levels = if selection.is_given() { selection.indices(document)?.len() } else { document.len() };
        let search = limits.search(input, levels, self.inputs, work.jobs.count());
        Ok(Prepared {
            search,
            is_short: levels < 500,
            is_only_level: levels == 1 && self.inputs.len() == 1,
            passed_over: refusal,
        })
    }

    fn work(&self, file: &File<'_, Prepared>, level: Level) -> Self::Output {
        let began = Instant::now();
        let record = |answer: &Answer<'_>, work, before: Option<&Replay>| OptimizeRecord {
            result: SolveRecord::new(&file.document, &level, answer, began.elapsed(), work),
            before: before.map(|replay| replay.metrics().into()),
            is_short_of_memory: false,
        };
        let puzzle = match level.puzzle() {
            Ok(puzzle) => puzzle,
            Err(why) => return Some((record(&Answer::Unplayable(why), 0, None), None)),
        };
        let stored = self.command.stored(&level, &puzzle);
        let Attempt { result, work, is_short_of_memory } = self.command.search(&puzzle, &stored, &file.prepared.search);
        let answer = match &result {
            Ok(found) if stored.first().is_none_or(|best| self.command.is_better(found, best)) => Answer::Found(found),
            Ok(found) => Answer::Stored(found),
            Err(Unsolved::Cancelled) => return None,
            Err(why) => Answer::Unsolved(*why),
        };
        let is_written = self.command.writes && file.prepared.passed_over.is_none();
        let change = is_written.then(|| self.command.change(&level, &puzzle, &answer)).flatten();
        Some((OptimizeRecord { is_short_of_memory, ..record(&answer, work, stored.first()) }, change))
    }

    fn batching(&self, levels: usize) -> Batching {
        limits::batching(levels)
    }
}

struct SolveConsumer {
    writer: SolveWriter,
    placement: Placement,
    /// What has not been saved yet of the open file.
    changes: Vec<SolutionChange>,
    saved_at: Instant,
    added: usize,
    removed: usize,
}

impl SolveConsumer {
    fn save(&mut self, console: &mut Console, file: &File<'_, Prepared>) {
        let changes = std::mem::take(&mut self.changes);
        let store = || file.input.store_solutions_in(self.placement, &file.document, &changes);
        if !changes.is_empty() && console.ok_or_report(store()).is_some() {
            self.added += changes.iter().map(|change| change.added.len()).sum::<usize>();
            self.removed += changes.iter().map(|change| change.removed.len()).sum::<usize>();
        }
        self.saved_at = Instant::now();
    }
}

impl Consumer<SolveWorker<'_>> for SolveConsumer {
    fn level(
        &mut self,
        console: &mut Console,
        file: &File<'_, Prepared>,
        output: Option<(OptimizeRecord, Option<SolutionChange>)>,
    ) {
        let Some((record, change)) = output else { return };
        self.writer.level(&mut console.out, &record, file.prepared.is_only_level);
        self.changes.extend(change);
        // Whoever reads a pipe should not wait for a result because the next level is hard.
        if file.prepared.is_short {
            console.flush();
        }
        if self.saved_at.elapsed() > SAVE_EVERY {
            self.save(console, file);
        }
    }

    fn close(&mut self, console: &mut Console, file: &File<'_, Prepared>, _: ShardPart) {
        self.save(console, file);
        if let Some(why) = &file.prepared.passed_over {
            console.note(&format!("Stored nothing in {}: {why}.", clean(&file.input.name)));
        }
        if let Some(note) = orphans_note(&file.document) {
            console.note(&note);
        }
        if let Some(failure) = file_failure(&file.document) {
            console.fail(failure);
        }
    }
}
