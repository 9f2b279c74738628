//! The keys that levels are sorted by. Those that take a search come from jobs.

use crate::authoring::{SortBy, SortKey};
use crate::board::Puzzle;
use crate::level::Level;
use crate::lint::winning_solutions;
use crate::page::packs::OpenPack;
use crate::page::protocol::{Job, JobResult, Metric, Order, Work};
use crate::rate::DEFAULT_WORK;
use crate::solve::Cancel;

impl OpenPack {
    /// `counts` are those of all levels, for an order by moves or pushes. A difficulty is that of the kept rating.
    pub(in crate::page) fn sort_keys(&self, order: Order, counts: &[Option<usize>]) -> Vec<SortKey> {
        let levels = (0..).map_while(|index| self.draft.level_at(index));
        let key_of = |number: Option<usize>| number.map_or(SortKey::Missing, SortKey::Number);
        match SortBy::from(order) {
            SortBy::Moves | SortBy::Pushes => counts.iter().copied().map(key_of).collect(),
            SortBy::Difficulty => levels.map(|level| key_of(self.difficulty_in_tenths(&level))).collect(),
            by => levels.map(|level| by.key(&level, DEFAULT_WORK, &Cancel::default())).collect(),
        }
    }

    /// `None` unless the level was solved.
    fn difficulty_in_tenths(&self, level: &Level) -> Option<usize> {
        let rating = self.ratings.of(level).filter(|rating| rating.measures.is_some())?;
        Some((rating.difficulty? * 10.0).round() as usize)
    }
}

impl From<Order> for SortBy {
    fn from(order: Order) -> Self {
        match order {
            Order::Difficulty => Self::Difficulty,
            Order::Pushes => Self::Pushes,
            Order::Moves => Self::Moves,
            Order::Boxes => Self::Boxes,
            Order::Size => Self::Size,
            Order::Title => Self::Title,
        }
    }
}

pub(super) fn work(level: &Level, puzzle: &Puzzle, by: Metric) -> Work {
    if winning_solutions(level, puzzle).next().is_some() {
        Work::Done(count(level, by, &Cancel::default()))
    } else {
        Work::ToDo(Job::Count { rows: level.board().rows(), by })
    }
}

/// This searches, unless `level` has a solution.
pub(super) fn count(level: &Level, by: Metric, cancel: &Cancel) -> JobResult {
    let by = match by {
        Metric::Moves => SortBy::Moves,
        Metric::Pushes => SortBy::Pushes,
    };
    let count = match by.key(level, DEFAULT_WORK, cancel) {
        SortKey::Number(count) => Some(count),
        SortKey::Title(_) | SortKey::Missing => None,
    };
    JobResult::Count { count }
}
