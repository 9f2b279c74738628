//! New levels, each with a solution that is proved to have the fewest pushes.
//!
//! A random [`Layout`] gives the walls and goals. Pulling the boxes off the goals gives every start that can be won,
//! and the most tangled of those in the wanted range is taken. A layout that misses the request is changed by
//! hill climbing.
//!
//! Each level of a run has a pseudo-random sequence of its own, so levels can be made in any order and on any thread.

mod layout;
mod proof;
mod pulls;
mod request;
#[cfg(test)]
mod tests;
mod trim;

use std::fmt;

use self::layout::Layout;
use self::pulls::Start;
pub(crate) use self::request::{NAMED_DIFFICULTIES, Options, Request};
use crate::analysis::Facts;
use crate::board::{Board, Case, Puzzle};
use crate::random::{Random, splitmix64};
use crate::rate::{self, Difficulty};
use crate::solve::{Cancel, Solution, Unsolved};
use crate::wording::counted;

/// The work after which the search for one level gives up, unless the caller sets another limit.
pub(crate) const DEFAULT_WORK: u64 = 60_000_000;
/// The fresh candidates of which the best is taken, and the changes that are then tried on it.
const FRESH_CANDIDATES: usize = 4;
const MUTATIONS: usize = 60;
/// The work of making one layout, for each cell.
const WORK_PER_CELL: usize = 4;

pub(crate) struct Generated {
    pub(crate) board: Board,
    pub(crate) solution: Solution,
    /// Only if the request names a range of them.
    pub(crate) difficulty: Option<Difficulty>,
    /// Equal for duplicates.
    pub(crate) key: u64,
}

/// How a layout misses the request. Misses are ordered from the smallest to the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Miss {
    /// It gave a level that failed its replay. This comes first, so that such a bug is reported.
    Rejected,
    /// It gave a level as asked, which the caller did not take.
    Repeat,
    /// Its rating is this many tenths outside the range.
    Difficulty {
        tenths_off: u16,
        reached: Difficulty,
    },
    /// Its solution could not be proved to have the fewest pushes.
    Unproved,
    Pushes {
        missing: usize,
        reached: usize,
    },
    NoRoom,
}

/// Why no level was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GaveUp(Miss);

impl fmt::Display for GaveUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Miss::Rejected => Unsolved::Rejected.fmt(f),
            Miss::Repeat => f.write_str("every level that fits repeats an earlier one"),
            Miss::Difficulty { reached: nearest, .. } => {
                write!(f, "the nearest difficulty that was reached is {nearest}")
            }
            Miss::Unproved => f.write_str("with so many boxes and pushes, the fewest pushes could not be proved"),
            Miss::Pushes { reached: most, .. } => {
                write!(f, "the longest level that was found takes {}", counted(most, "push"))
            }
            Miss::NoRoom => f.write_str("no room of this size was found in which the boxes can move"),
        }
    }
}

/// What hill climbing changes.
struct Candidate {
    layout: Layout,
    /// The longest start is usually the best, so a bound of its own for each level spreads them over the range.
    most_pushes: usize,
}

impl Candidate {
    fn random(request: &Request, random: &mut Random) -> Self {
        let most_pushes = random.between(request.least_pushes, request.most_pushes);
        Self { layout: Layout::random(request, random), most_pushes }
    }

    fn mutated(&self, request: &Request, random: &mut Random) -> Self {
        let other = random.between(request.least_pushes, request.most_pushes);
        let most_pushes = random.one_of(&[self.most_pushes, self.most_pushes, other]);
        Self { layout: self.layout.mutated(random), most_pushes }
    }
}

/// The search for one level of a run.
pub(crate) struct Generator<'a> {
    request: &'a Request,
    cancel: &'a Cancel,
    random: Random,
    work: u64,
    work_limit: u64,
    nearest: Miss,
}

impl<'a> Generator<'a> {
    /// `number` is the level's place in the run.
    pub(crate) fn new(request: &'a Request, number: usize, work_limit: u64, cancel: &'a Cancel) -> Self {
        let random = Random::new(splitmix64(splitmix64(!request.seed) ^ number as u64));
        Self { request, cancel, random, work: 0, work_limit, nearest: Miss::NoRoom }
    }

    /// `first`, which [`Generator::next_level`] gave, or else the first later level that `is_wanted`. The caller knows
    /// which levels are repeats.
    pub(crate) fn first_wanted(
        &mut self,
        first: Result<Generated, GaveUp>,
        mut is_wanted: impl FnMut(&Generated) -> bool,
    ) -> Result<Generated, GaveUp> {
        let mut level = first?;
        while !is_wanted(&level) {
            level = self.next_level()?;
        }
        Ok(level)
    }

    /// A level as asked. All calls share the work limit.
    pub(crate) fn next_level(&mut self) -> Result<Generated, GaveUp> {
        loop {
            let mut best: Option<(Candidate, Miss)> = None;
            for round in 0..FRESH_CANDIDATES + MUTATIONS {
                if self.work > self.work_limit || self.cancel.is_cancelled() {
                    return Err(GaveUp(self.nearest));
                }
                let candidate = match &best {
                    Some((best, _)) if round >= FRESH_CANDIDATES => best.mutated(self.request, &mut self.random),
                    _ => Candidate::random(self.request, &mut self.random),
                };
                let level = self.level_of(&candidate);
                let miss = level.as_ref().err().copied().unwrap_or(Miss::Repeat);
                self.nearest = self.nearest.min(miss);
                if let Ok(level) = level {
                    return Ok(level);
                } else if best.as_ref().is_none_or(|&(_, best)| miss <= best) {
                    best = Some((candidate, miss));
                }
            }
        }
    }

    fn level_of(&mut self, Candidate { layout, most_pushes }: &Candidate) -> Result<Generated, Miss> {
        let Request { width, height, least_pushes, .. } = *self.request;
        self.work += (WORK_PER_CELL * width * height) as u64;
        let solved = layout.solved_board().ok_or(Miss::NoRoom)?;
        let start = pulls::best_start(&solved, least_pushes..=*most_pushes, &mut self.random, &mut self.work);
        let too_few = |pushes: usize| {
            if pushes == 0 { Miss::NoRoom } else { Miss::Pushes { missing: least_pushes - pushes, reached: pushes } }
        };
        let Start { board, steps, is_optimal } = start.map_err(too_few)?;
        let puzzle = Puzzle::new(board).map_err(|_| Miss::Rejected)?;
        let mut solution = Solution::verified(&puzzle, &steps, Case::Strict).ok_or(Miss::Rejected)?;
        if !is_optimal {
            solution = proof::fewest_pushes(&puzzle, solution, self.cancel, &mut self.work).ok_or(Miss::Unproved)?;
        }
        if solution.metrics().pushes < least_pushes {
            return Err(too_few(solution.metrics().pushes));
        }
        let puzzle = Puzzle::new(trim::without_unused_floor(&puzzle, solution.steps())).map_err(|_| Miss::Rejected)?;
        Ok(Generated {
            difficulty: self.difficulty_of(&puzzle)?,
            solution: Solution::verified(&puzzle, solution.steps(), Case::Strict).ok_or(Miss::Rejected)?,
            key: Facts::of(puzzle.board()).fingerprint.ok_or(Miss::Rejected)?.hash,
            board: puzzle.board().clone(),
        })
    }

    fn difficulty_of(&mut self, puzzle: &Puzzle) -> Result<Option<Difficulty>, Miss> {
        let Some(wanted) = &self.request.difficulty else { return Ok(None) };
        let (measured, work) = rate::measure_with_work(puzzle, rate::DEFAULT_WORK, self.cancel);
        self.work += work;
        let difficulty = rate::difficulty(&measured).ok_or(Miss::Rejected)?;
        match difficulty.tenths().abs_diff(difficulty.clamp(*wanted.start(), *wanted.end()).tenths()) {
            0 => Ok(Some(difficulty)),
            tenths_off => Err(Miss::Difficulty { tenths_off, reached: difficulty }),
        }
    }
}
