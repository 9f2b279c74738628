//! The tools for a pack's author.
//!
//! The backend hands out [`Job`]s, a host runs them, and the page sends what they found back as one change.

mod compare;
mod generate;
mod import;
mod optimize;
mod rate;
mod sort;
#[cfg(test)]
mod tests;

pub(super) use self::rate::Ratings;
use super::Refused;
use super::packs::{MAX_FILE_BYTES, MAX_LEVELS_AT_ONCE, OpenPack, check_expansion};
use super::protocol::{Aim, Job, JobResult, LevelWork, Metric, PackPuzzle, SentFile, ToolsState, Work};
use super::search::{lengthened, puzzle_of};
use crate::board::{Puzzle, Step};
use crate::format::{Document, ParseOptions};
use crate::level::{FaultKind, Level};
use crate::lint::{file_error, winning_solutions};
use crate::session::EditError;
use crate::solve::{Optimal, Search};
use crate::wording::sentence;

impl OpenPack {
    pub(super) fn tools_state(&self, index: usize) -> Result<ToolsState, Refused> {
        let level = self.draft.level_at(index).ok_or(EditError::NoSuchLevel)?;
        Ok(ToolsState {
            title: level.title().unwrap_or_default().to_owned(),
            rating: self.ratings.of(&level).cloned(),
            store_refusal: self.read_only().map(sentence).or_else(|| self.draft.refuses_solutions().map(sentence)),
            min_similarity: self.draft.settings().min_similarity,
        })
    }

    pub(super) fn level_work(&self, first: usize, count: usize, aim: Aim) -> Vec<LevelWork> {
        let indices = (first..self.draft.level_count()).take(count.min(MAX_LEVELS_AT_ONCE));
        let work_of = |level: Level| LevelWork {
            level: level.number() - 1,
            title: level.title().unwrap_or_default().to_owned(),
            work: self.work(&level, aim),
        };
        indices.filter_map(|index| self.draft.level_at(index)).map(work_of).collect()
    }

    fn work(&self, level: &Level, aim: Aim) -> Work {
        let puzzle = match level.puzzle() {
            Ok(puzzle) => puzzle,
            Err(why) => return Work::Done(JobResult::Failed { reason: why.to_string() }),
        };
        match aim {
            Aim::Optimize { by, is_long } => {
                Work::ToDo(Job::Optimize { puzzle: self.pack_puzzle(level, &puzzle), by, is_long })
            }
            Aim::Rate => self.ratings.work(level),
            Aim::Count { by } => sort::work(level, &puzzle, by),
        }
    }

    pub(super) fn puzzles(&self) -> Vec<PackPuzzle> {
        let levels = (0..).map_while(|index| self.draft.level_at(index));
        levels.filter_map(|level| Some(self.pack_puzzle(&level, &level.puzzle().ok()?))).collect()
    }

    fn pack_puzzle(&self, level: &Level, puzzle: &Puzzle) -> PackPuzzle {
        let mut level = level.clone();
        level.moves.extend(self.side_solutions());
        let replays = winning_solutions(&level, puzzle).filter_map(|played| played.replay);
        PackPuzzle {
            level: level.number() - 1,
            title: level.title().unwrap_or_default().to_owned(),
            rows: level.board().rows(),
            known: replays.map(|replay| Step::lurd(replay.steps())).collect(),
        }
    }
}

impl Job {
    pub(super) fn run(self, limits: &Search) -> Result<JobResult, Refused> {
        match self {
            Self::Optimize { puzzle, by, is_long } => optimize::run(&puzzle, by.into(), &lengthened(limits, is_long)),
            Self::Rate { rows } => Ok(rate::run(&puzzle_of(&rows)?, &limits.cancel)),
            Self::Count { rows, by } => {
                Ok(sort::count(&Level::new(puzzle_of(&rows)?.board().clone()), by, &limits.cancel))
            }
            Self::Generate(level) => generate::run(&level, &limits.cancel),
            Self::Import { puzzles, source, sender } => import::run(&puzzles, source, sender.as_deref()),
            Self::Compare { pack, references, min_similarity } => {
                compare::run(pack, references, min_similarity, &limits.cancel)
            }
        }
    }
}

impl From<Metric> for Optimal {
    fn from(metric: Metric) -> Self {
        match metric {
            Metric::Moves => Self::Moves,
            Metric::Pushes => Self::Pushes,
        }
    }
}

impl SentFile {
    fn read(self) -> Result<Document, Refused> {
        let Self { name, bytes, encoding } = self;
        if bytes.0.len() > MAX_FILE_BYTES {
            return Err(Refused { error: format!("{name} is larger than the limit of 64 MiB for this page.") });
        }
        let options = encoding.map(|encoding| ParseOptions::default().with_encoding(&encoding)).transpose()?;
        let document = Document::parse_with(&name, bytes.0, &options.unwrap_or_default());
        if let Some(FaultKind::NotText(what)) = document.header.faults.first().map(|fault| &fault.kind) {
            return Err(Refused { error: format!("{name} is no text file: it is {what}.") });
        }
        check_expansion(&document)?;
        Ok(document)
    }
}

/// The warning for a file that was not read to its end.
fn read_warning(document: &Document) -> Option<String> {
    let problem = document.is_read_in_part().then(|| file_error(document)).flatten()?;
    Some(format!("Not all of {} was read. {}", document.name(), sentence(problem.message)))
}
