//! The order in which a bidirectional search expands its positions.

use crate::analysis::bitboard::set::{Bits, Storage};
use crate::board::Direction;
use crate::solve::budget::{Budget, StopReason};
use crate::solve::heuristic::access::AccessTable;
use crate::solve::heuristic::novelty::{Novelty, NoveltyTable};
use crate::solve::problem::{Heading, SearchProblem};
use crate::solve::strategy::open_list::Place;

/// The penalty for each grade of [`Novelty`] below the highest.
const NOVELTY_WEIGHT: usize = 5;

/// The penalties, in pushes, that are added to a position's lower bound to give its rank.
#[derive(Clone, Copy)]
pub(crate) struct Weights {
    /// For each region that the player cannot reach.
    pub(crate) regions: usize,
    /// For each box that is not on a target.
    pub(crate) misplaced: usize,
    /// For each point of [`immobility`], which is about a third fewer legal moves.
    pub(crate) mobility: usize,
    pub(crate) novelty_among: NoveltyAmong,
    /// A position in which the player can do something for the first time has the highest novelty.
    pub(crate) counts_access: bool,
    /// Positions with equally many regions and misplaced boxes form a class, and the classes take turns.
    pub(crate) has_classes: bool,
    /// Never pulls, which suits the way to a hub that pulls have found.
    pub(crate) only_pushes: bool,
}

/// The positions with which one is compared to judge its novelty.
#[derive(Clone, Copy)]
pub(crate) enum NoveltyAmong {
    EqualBound,
    EquallyManyMisplaced,
}

pub(super) struct Ranking<'a, S> {
    problem: &'a SearchProblem<S>,
    pub(super) weights: Weights,
    novelty: NoveltyTable,
    access: AccessTable<S>,
    /// For each heading, the least rank so far, apart from novelty.
    best: [usize; 2],
    pub(super) improvements: u64,
}

impl<'a, S: Storage> Ranking<'a, S> {
    pub(super) fn new(
        problem: &'a SearchProblem<S>,
        weights: Weights,
        budget: &mut Budget<'_>,
    ) -> Result<Self, StopReason> {
        let novelty = NoveltyTable::new(budget)?;
        Ok(Self { problem, weights, novelty, access: AccessTable::new(), best: [usize::MAX; 2], improvements: 0 })
    }

    /// Ranks a new position, whose last move ended on `moved`.
    #[inline]
    pub(super) fn place(
        &mut self,
        heading: Heading,
        bound: u32,
        (boxes, reach): (&Bits<S>, &Bits<S>),
        moved: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Place, StopReason> {
        let Self { problem, weights, .. } = *self;
        let regions = problem.grid().euler_characteristic(&(&problem.detector.floor - reach - boxes));
        let misplaced = (boxes - problem.targets(heading)).len();
        let immobility = if weights.mobility == 0 { 0 } else { immobility(problem, heading, boxes, reach) };
        let rank =
            bound as usize + weights.regions * regions + weights.misplaced * misplaced + weights.mobility * immobility;
        if rank < self.best[heading as usize] {
            self.best[heading as usize] = rank;
            self.improvements += 1;
        }
        let class = if weights.has_classes { (misplaced << 10 | regions.min(1023)) as u32 } else { 0 };
        let measure = match weights.novelty_among {
            NoveltyAmong::EqualBound => u64::from(bound),
            NoveltyAmong::EquallyManyMisplaced => misplaced as u64,
        };
        let novelty_class = u64::from(class) << 32 | measure << 1 | heading as u64;
        let mut novelty = self.novelty.record(novelty_class, boxes, moved);
        if weights.counts_access && self.access.record(problem, heading, novelty_class, (boxes, reach), budget)? {
            novelty = Novelty::NewCell;
        }
        Ok(Place { class, rank: rank + NOVELTY_WEIGHT * novelty as usize })
    }
}

/// Falls with the logarithm of the number of legal moves, and is 0 from 127 moves up.
fn immobility<S: Storage>(problem: &SearchProblem<S>, heading: Heading, boxes: &Bits<S>, reach: &Bits<S>) -> usize {
    const WITHOUT_MOVES: u32 = 14;
    let moves: u64 =
        Direction::ALL.iter().map(|&direction| problem.movable(heading, boxes, reach, direction).len() as u64).sum();
    WITHOUT_MOVES.saturating_sub((1 + moves).pow(2).ilog2()) as usize
}
