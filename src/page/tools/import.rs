//! Finding solutions for a pack in a mail or a file.

use super::read_warning;
use crate::authoring::{Credit, ImportOutcome, Imported, Importer};
use crate::format::SolutionChange;
use crate::level::{Level, MoveList};
use crate::page::Refused;
use crate::page::protocol::{ImportedList, JobResult, ListOutcome, Metric, NewSolution, PackPuzzle, SentFile};
use crate::page::search::puzzle_of;
use crate::session::EditError;
use crate::solve::Optimal;

pub(super) fn run(puzzles: &[PackPuzzle], source: SentFile, sender: Option<&str>) -> Result<JobResult, Refused> {
    let sender: Option<Credit> = sender.map(str::parse).transpose()?;
    let source = source.read()?;
    let levels: Vec<Level> = puzzles.iter().map(level_of).collect::<Result<_, _>>()?;
    let mut importer = Importer::new(levels, sender);
    let list_of = |Imported { span, outcome }| ImportedList {
        line: source.source_of(span).locate(span.start()).line,
        outcome: outcome_of(outcome, puzzles),
    };
    let lists = importer.take(&source).into_iter().map(list_of).collect();
    let solutions_of = |SolutionChange { level, added, .. }| {
        added.into_iter().map(move |list| NewSolution { level, lurd: list.text().to_owned(), title: list.title })
    };
    Ok(JobResult::Import {
        lists,
        solutions: importer.into_changes().into_iter().flat_map(solutions_of).collect(),
        warnings: read_warning(&source).into_iter().collect(),
    })
}

fn level_of(puzzle: &PackPuzzle) -> Result<Level, Refused> {
    let solution = |lurd: &String| Ok(MoveList::solution(&MoveList::new(lurd).steps()?));
    let moves = puzzle.known.iter().map(solution).collect::<Result<_, Refused>>()?;
    let number = puzzle.level.checked_add(1).ok_or(EditError::NoSuchLevel)?;
    Ok(Level { number, moves, ..Level::new(puzzle_of(&puzzle.rows)?.board().clone()) })
}

fn outcome_of(outcome: ImportOutcome, puzzles: &[PackPuzzle]) -> ListOutcome {
    let metric = |optimal| if optimal == Optimal::Moves { Metric::Moves } else { Metric::Pushes };
    let title_of = |level| {
        let position = puzzles.binary_search_by_key(&level, |puzzle| puzzle.level).ok()?;
        Some(puzzles[position].title.clone())
    };
    match outcome {
        ImportOutcome::Wins { level, metrics, is_new, new_best } => ListOutcome::Wins {
            level: level - 1,
            title: title_of(level - 1).unwrap_or_default(),
            moves: metrics.moves,
            pushes: metrics.pushes,
            is_new,
            new_best: new_best.into_iter().map(metric).collect(),
        },
        ImportOutcome::Skipped(why) => ListOutcome::Skipped { reason: why.to_string() },
        ImportOutcome::WinsNothing(reason) => ListOutcome::WinsNothing { reason },
    }
}
