//! `sokotool solve`

use std::time::{Duration, Instant};

use crate::board::{Case, Metrics, Puzzle, Replay};
use crate::cli::limits::LimitArguments;
use crate::cli::options::{Choices, PathArguments, WorkOptions, file_failure, one_of};
use crate::cli::pipeline::{Batching, Consumer, File, Pipeline, ShardPart, Worker};
use crate::cli::selection::Selection;
use crate::cli::{Console, Status, limits};
use crate::files::Input;
use crate::format::{Document, SolutionChange};
use crate::level::{Level, MoveList};
use crate::lint::{PlayedList, winning_solutions};
use crate::report::lists::SolveWriter;
use crate::report::records::solve::{Answer, SolveRecord};
use crate::report::{Failure, ListFormat, clean};
use crate::solve::{Optimal, Search, Solution, Unsolved};

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Find a solution with the fewest pushes or moves
    #[arg(long, value_name = "WHAT", value_parser = one_of(OPTIMA))]
    optimal: Option<Optimal>,
    /// Add solutions to the file, for the levels that lack a valid one; with --optimal, also where they are shorter
    #[arg(long)]
    write: bool,
    /// With --write, also remove stored solutions that do not win; text that cannot be played stays
    #[arg(long, requires = "write")]
    replace: bool,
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

const OPTIMA: Choices<Optimal> =
    &[(Optimal::Pushes, "pushes", "The fewest pushes"), (Optimal::Moves, "moves", "The fewest steps of any kind")];

/// How often `--write` saves during a long file, so that a killed run loses little.
const SAVE_EVERY: Duration = Duration::from_secs(15);

pub(in crate::cli) fn run(arguments: &Arguments, console: &mut Console) -> Status {
    limits::catch_interruption();
    let inputs = arguments.path_arguments.find_packs(console, |_| {});
    let writer = SolveWriter::new(arguments.output_format, console.palette, arguments.optimal.is_some());
    let mut report = SolveConsumer { writer, changes: Vec::new(), saved_at: Instant::now(), added: 0, removed: 0 };
    Pipeline { inputs: &inputs, selection: &arguments.selection, options: &arguments.work }.run(
        console,
        &SolveWorker { arguments, inputs: &inputs },
        &mut report,
    );
    report.writer.finish(
        &mut console.out,
        arguments.write.then_some((report.added, report.removed)),
        console.quiet,
        &console.failures,
    );
    Status::success_if(report.writer.all_solved())
}

struct SolveWorker<'a> {
    arguments: &'a Arguments,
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
    type Output = Option<(SolveRecord, Option<SolutionChange>)>;

    fn prepare(&self, input: &Input, document: &mut Document) -> Result<Prepared, Failure> {
        let Arguments { selection, optimal, write, limits, work, .. } = self.arguments;
        let refusal = document.refuses_solutions().filter(|_| *write).map(|refusal| refusal.to_string());
        match &refusal {
            Some(why) if input.is_named => return Err(file_failure(document).unwrap_or(Failure::at(&input.name, why))),
            None if *write => file_failure(document).map_or_else(|| input.check_writable(), Err)?,
            _ => {}
        }
        let levels = if selection.is_given() { selection.indices(document)?.len() } else { document.len() };
        let search = Search { optimal: *optimal, ..limits.search(input, levels, self.inputs, work.jobs.count()) };
        Ok(Prepared {
            search,
            is_short: levels < 500,
            is_only_level: levels == 1 && self.inputs.len() == 1,
            passed_over: refusal,
        })
    }

    fn work(&self, file: &File<'_, Prepared>, level: Level) -> Self::Output {
        let began = Instant::now();
        let arguments = self.arguments;
        let record =
            |answer: &Answer<'_>, work| SolveRecord::new(&file.document, &level, answer, began.elapsed(), work);
        let puzzle = match level.puzzle() {
            Ok(puzzle) => puzzle,
            Err(why) => return Some((record(&Answer::Unplayable(why), 0), None)),
        };
        let cost = |metrics| arguments.optimal.map_or(0, |goal| goal.cost(metrics));
        let Stored { best, lost } = if arguments.write { Stored::of(&level, &puzzle, cost) } else { Stored::default() };
        let needs_search = best.is_none() || arguments.optimal.is_some();
        let (found, work) = needs_search.then(|| search(&puzzle, &file.prepared.search)).unzip();
        let (answer, added) = choose_answer(found.as_ref(), best.as_ref(), cost)?;
        let is_stored = arguments.write && file.prepared.passed_over.is_none();
        let change = solution_change(arguments, &level, &answer, added, lost).filter(|_| is_stored);
        Some((record(&answer, work.unwrap_or(0)), change))
    }

    fn batching(&self, levels: usize) -> Batching {
        limits::batching(levels)
    }
}

/// The result of a search, and the work that it took.
fn search(puzzle: &Puzzle, search: &Search) -> (Result<Solution, Unsolved>, u64) {
    let mut solver = puzzle.solver(search);
    let result = solver.finish();
    (result, solver.progress().work())
}

/// What `--write` would change in `level`, if anything. `lost` are the positions of its solutions that do not win.
fn solution_change(
    arguments: &Arguments,
    level: &Level,
    answer: &Answer<'_>,
    added: Option<MoveList>,
    lost: Vec<usize>,
) -> Option<SolutionChange> {
    // On a board with a fault, it is more likely the board than the solution that is wrong.
    let is_faulty = matches!(answer, Answer::Unsolved(Unsolved::Open | Unsolved::CountMismatch));
    let removed = if arguments.replace && !is_faulty { lost } else { Vec::new() };
    (added.is_some() || !removed.is_empty()).then(|| SolutionChange { level: level.number() - 1, removed, added })
}

/// Chooses between the search's result and the best stored solution. Also returns the solution to store, if any.
/// `None` if the search was cancelled.
fn choose_answer<'a>(
    found: Option<&'a Result<Solution, Unsolved>>,
    stored: Option<&'a Replay>,
    cost: impl Fn(Metrics) -> usize,
) -> Option<(Answer<'a>, Option<MoveList>)> {
    match (found, stored) {
        (Some(Err(Unsolved::Cancelled)), _) | (None, None) => None,
        (Some(Ok(found)), _) if stored.is_none_or(|stored| cost(found.metrics()) < cost(stored.metrics())) => {
            Some((Answer::Found(found), Some(MoveList::solution(found.steps()))))
        }
        (Some(Ok(found)), _) if found.optimal().is_some() => Some((Answer::Found(found), None)),
        (_, Some(stored)) => Some((Answer::Stored(stored.steps(), stored.metrics()), None)),
        (Some(Ok(found)), None) => Some((Answer::Found(found), None)),
        (Some(Err(why)), None) => Some((Answer::Unsolved(*why), None)),
    }
}

/// What playing the stored solutions of a level showed.
#[derive(Default)]
struct Stored {
    /// The first of the cheapest that win.
    best: Option<Replay>,
    /// The positions in [`Level::move_lists`] of those that were played and lost.
    lost: Vec<usize>,
}

impl Stored {
    fn of(level: &Level, puzzle: &Puzzle, cost: impl Fn(Metrics) -> usize) -> Self {
        let wins = winning_solutions(level, puzzle).filter_map(|played| played.replay);
        let failed_to_win = |list| PlayedList::of(list, Some(puzzle), Case::Advice).failed_to_win();
        let lists = level.move_lists().iter().enumerate();
        Self {
            best: wins.min_by_key(|replay| cost(replay.metrics())),
            lost: lists.filter(|&(_, list)| failed_to_win(list)).map(|(index, _)| index).collect(),
        }
    }
}

struct SolveConsumer {
    writer: SolveWriter,
    /// What has not been saved yet of the open file.
    changes: Vec<SolutionChange>,
    saved_at: Instant,
    added: usize,
    removed: usize,
}

impl SolveConsumer {
    fn save(&mut self, console: &mut Console, file: &File<'_, Prepared>) {
        let changes = std::mem::take(&mut self.changes);
        if !changes.is_empty() && console.ok_or_report(file.input.store_solutions(&file.document, &changes)).is_some() {
            self.added += changes.iter().filter(|change| change.added.is_some()).count();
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
        output: Option<(SolveRecord, Option<SolutionChange>)>,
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
        if let Some(failure) = file_failure(&file.document) {
            console.fail(failure);
        }
    }
}
