//! Single pushes from the start and single pulls from the end, until the two meet.
//!
//! Each end expands the position that looks nearest to the other. Without aids it needs no set-up
//! and little time for a position, which is what small levels want.

use super::assignment::Assignment;
use super::lore::Lore;
use super::maze::{Heading, Maze};
use super::meter::{Halt, Meter};
use super::novelty::Novelty;
use super::portfolio::{Progress, Strategy};
use super::queue::Queue;
use super::table::{Met, Origin, Table};
use crate::analysis::bitboard::set::{Bits, Storage};
use crate::board::Direction;

/// What a position's rank has besides the pushes that it needs at least. Each weight is in pushes.
#[derive(Clone, Copy)]
pub(super) struct Aids {
    /// For each region that the player cannot reach.
    pub(super) region: usize,
    /// For each box that is off the targets.
    pub(super) stray: usize,
    /// For each fall in the number of moves by about a third.
    pub(super) cramp: usize,
    /// For each grade of [`Surprise`](super::novelty::Surprise).
    pub(super) dullness: usize,
    /// Positions with equally many regions and strays form a class, and the classes take turns.
    pub(super) has_classes: bool,
    /// The start is never expanded. A level that is easy only from its end then gets all the time.
    pub(super) only_pulls: bool,
}

struct End<'a> {
    heading: Heading,
    assignment: Assignment<'a>,
    open: Queue,
    expanded: usize,
}

pub(super) struct Meet<'a, S> {
    maze: &'a Maze<S>,
    table: Table<'a, S>,
    ends: [End<'a>; 2],
    aids: Option<(Aids, Novelty)>,
}

impl<'a, S: Storage> Meet<'a, S> {
    pub(super) fn new(maze: &'a Maze<S>, aids: Option<Aids>, meter: &mut Meter<'_>) -> Result<Self, Halt> {
        let end = |heading| End {
            heading,
            assignment: Assignment::new(maze.distances(heading)),
            open: Queue::default(),
            expanded: 0,
        };
        let (mut table, mut ends) = (Table::new(maze.grid()), [end(Heading::Forward), end(Heading::Backward)]);
        for end in &mut ends {
            for root in table.plant(maze, end.heading, meter)? {
                end.open.push(0, 0, root, meter)?;
            }
        }
        let aids = aids.map(|aids| Ok((aids, Novelty::new(meter)?))).transpose()?;
        Ok(Self { maze, table, ends, aids })
    }
}

impl Aids {
    /// The class of a position, and what its shape adds to its rank.
    fn judge<S: Storage>(&self, maze: &Maze<S>, heading: Heading, boxes: &Bits<S>, reach: &Bits<S>) -> (u32, usize) {
        /// More moves than this many doublings of their square are no better.
        const ROOMY: u32 = 14;
        let regions = maze.grid().euler_characteristic(&(&maze.detector.floor - reach - boxes));
        let strays = (boxes - maze.targets(heading)).len();
        let moves =
            || Direction::ALL.iter().map(|&way| maze.movable(heading, boxes, reach, way).len() as u64).sum::<u64>();
        let cramp = if self.cramp == 0 { 0 } else { ROOMY.saturating_sub((1 + moves()).pow(2).ilog2()) };
        let class = if self.has_classes { (strays << 10 | regions.min(1023)) as u32 } else { 0 };
        (class, self.region * regions + self.stray * strays + self.cramp * cramp as usize)
    }
}

impl<'a, S: Storage> Strategy<'a, S> for Meet<'a, S> {
    fn step(&mut self, lore: &mut Lore<'a, S>, meter: &mut Meter<'_>) -> Result<Progress, Halt> {
        let Self { maze, table, ends, aids } = self;
        // The end with fewer ways open is the nearer to an answer.
        let load = |end: &End<'_>| end.open.len() * 4 + end.expanded;
        let pulls = aids.as_ref().is_some_and(|(aids, _)| aids.only_pulls) || load(&ends[1]) < load(&ends[0]);
        let end = &mut ends[usize::from(pulls)];
        let Some(id) = end.open.pop() else { return Ok(Progress::Exhausted) };
        let (heading, state, words) = (end.heading, table.state(id), maze.grid().words());
        end.expanded += 1;
        meter.spend(2 * words + 4 * end.assignment.work())?;
        let reach = maze.reach(&state);
        if aids.is_some()
            && heading == Heading::Forward
            && let Some(moved) = table.last_moved(id)
            && (lore.traps.is_lost(&state.boxes, &reach, moved, meter)?
                || lore.traps.probe(&state.boxes, &reach, meter)?)
        {
            return Ok(Progress::Going);
        }
        end.assignment.set(&state.boxes);
        let candidates = maze.candidates(heading, &state.boxes, &reach);
        for way in Direction::ALL {
            for from in (maze.movable(heading, &state.boxes, &reach, way) & &candidates).iter() {
                meter.spend(words + end.assignment.work())?;
                let (next, to) = (maze.moved(heading, &state.boxes, from, way), maze.grid().next(from, way));
                let is_frozen = match heading {
                    Heading::Forward => maze.detector.freezes(&next.boxes, to),
                    Heading::Backward => aids.is_some() && maze.pull_freezes(&next.boxes, to),
                };
                if is_frozen {
                    continue;
                }
                let next_reach = maze.detector.reach_after(&reach, &next.boxes, (from, to), next.player);
                let player = next_reach.first().unwrap_or(next.player);
                let child = match table.meet(&next.boxes, player, Origin { parent: Some(id), heading }, meter)? {
                    Met::Known(other) if table.heading(other) != heading => {
                        return Ok(Progress::Found(table.joined(maze, id, other)));
                    }
                    Met::Known(_) => continue,
                    Met::New(child) => child,
                };
                let Some(bound) = end.assignment.after(from, to) else { continue };
                let (class, penalty) = aids.as_mut().map_or((0, 0), |(aids, novelty)| {
                    let (class, penalty) = aids.judge(maze, heading, &next.boxes, &next_reach);
                    let surprise =
                        novelty.of(u64::from(class) << 32 | u64::from(bound) << 1 | heading as u64, &next.boxes, to);
                    (class, penalty + aids.dullness * surprise as usize)
                });
                end.open.push(class, bound as usize + penalty, child, meter)?;
            }
        }
        Ok(Progress::Going)
    }
}
