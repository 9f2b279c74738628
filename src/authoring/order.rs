//! What levels are sorted by.

use std::cmp::Ordering;

use crate::board::Tile;
use crate::level::Level;
use crate::lint::winning_solutions;
use crate::natural_order::natural_order;
use crate::optimize::Effort;
use crate::rate;
use crate::solve::{Cancel, Optimal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SortBy {
    Difficulty,
    Pushes,
    Moves,
    Boxes,
    Size,
    Title,
}

/// A level's place in an order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SortKey {
    Number(usize),
    Title(NaturalText),
    /// The level has no title, or no solution was found. Such levels come last.
    Missing,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NaturalText(String);

impl Ord for NaturalText {
    fn cmp(&self, other: &Self) -> Ordering {
        natural_order(&self.0, &other.0).then_with(|| self.0.cmp(&other.0))
    }
}

impl PartialOrd for NaturalText {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl SortBy {
    /// The same on every run. A search, where one is needed, gives up after `work_limit`.
    pub(crate) fn key(self, level: &Level, work_limit: u64, cancel: &Cancel) -> SortKey {
        let board = level.board();
        let number = match self {
            Self::Title => {
                return level.title().map_or(SortKey::Missing, |title| SortKey::Title(NaturalText(title.to_owned())));
            }
            Self::Boxes => Some(board.count(Tile::has_box)),
            Self::Size => Some(board.width() * board.height()),
            Self::Pushes => fewest(level, Optimal::Pushes, work_limit, cancel),
            Self::Moves => fewest(level, Optimal::Moves, work_limit, cancel),
            Self::Difficulty => {
                let measures = level.puzzle().ok().and_then(|puzzle| rate::measure(&puzzle, work_limit, cancel).ok());
                measures.map(|measures| rate::Difficulty::of(&measures).tenths().into())
            }
        };
        number.map_or(SortKey::Missing, SortKey::Number)
    }
}

/// The moves or pushes of the best stored solution, or else of one that is found and polished.
fn fewest(level: &Level, by: Optimal, work_limit: u64, cancel: &Cancel) -> Option<usize> {
    let puzzle = level.puzzle().ok()?;
    let stored = winning_solutions(level, &puzzle).filter_map(|played| Some(by.cost(played.replay?.metrics()))).min();
    let found = || {
        let attempt = puzzle.improve(&[], by, Effort::Polish, &rate::reproducible_search(work_limit, cancel));
        attempt.result.ok().map(|solution| by.cost(solution.metrics()))
    };
    stored.or_else(found).map(|cost| cost.primary as usize)
}
