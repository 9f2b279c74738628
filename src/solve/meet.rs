//! Single pushes from the start and single pulls from the end, until the two meet.
//!
//! Each end expands the position that looks nearest to the other. It needs no set-up and few
//! nanoseconds a position, which is what small levels want.

use super::assignment::Assignment;
use super::maze::{Heading, Maze};
use super::meter::{Halt, Meter};
use super::novelty::Novelty;
use super::portfolio::{Progress, Strategy};
use super::table::{Id, Met, Origin, Table};
use super::traps::Traps;
use crate::analysis::bits::Storage;
use crate::board::Direction;

/// The work within which most generated levels are decided.
const EASY_WORK: usize = 20_000;
/// How many pushes nearer a position counts for each grade of [`Surprise`](super::novelty::Surprise).
const PUSHES_PER_SURPRISE: usize = 7;

/// Positions by a small number, lowest first, and among equals the latest.
#[derive(Default)]
struct Buckets {
    buckets: Vec<Vec<Id>>,
    lowest: usize,
    len: usize,
}

impl Buckets {
    /// Ranks past this count as equal. It only blunts the order on huge boards.
    const RANKS: usize = 1 << 16;

    fn push(&mut self, rank: usize, id: Id) {
        let rank = rank.min(Self::RANKS);
        if rank >= self.buckets.len() {
            self.buckets.resize_with(rank + 1, Vec::new);
        }
        self.buckets[rank].push(id);
        (self.lowest, self.len) = (if self.len == 0 { rank } else { self.lowest.min(rank) }, self.len + 1);
    }

    fn pop(&mut self) -> Option<Id> {
        self.len = self.len.checked_sub(1)?;
        self.lowest += self.buckets[self.lowest..].iter().position(|bucket| !bucket.is_empty())?;
        self.buckets[self.lowest].pop()
    }
}

struct End<'a> {
    heading: Heading,
    assignment: Assignment<'a>,
    open: Buckets,
    expanded: usize,
}

pub(super) struct Meet<'a, S> {
    maze: &'a Maze<S>,
    table: Table<'a, S>,
    ends: [End<'a>; 2],
    /// Set up only once the level has turned out not to be easy.
    aids: Option<(Novelty, Traps<'a, S>)>,
}

impl<'a, S: Storage> Meet<'a, S> {
    pub(super) fn new(maze: &'a Maze<S>, meter: &mut Meter<'_>) -> Result<Self, Halt> {
        let end = |heading| End {
            heading,
            assignment: Assignment::new(maze.distances(heading)),
            open: Buckets::default(),
            expanded: 0,
        };
        let (mut table, mut ends) = (Table::new(maze.grid()), [end(Heading::Forward), end(Heading::Backward)]);
        for end in &mut ends {
            table.plant(maze, end.heading, meter)?.into_iter().for_each(|root| end.open.push(0, root));
        }
        Ok(Self { maze, table, ends, aids: None })
    }
}

impl<S: Storage> Strategy for Meet<'_, S> {
    fn step(&mut self, meter: &mut Meter<'_>) -> Result<Progress, Halt> {
        let Self { maze, table, ends, aids } = self;
        if aids.is_none() && meter.work() > EASY_WORK {
            *aids = Some((Novelty::new(meter)?, Traps::new(maze)));
        }
        // The end with fewer ways open is the nearer to an answer.
        let load = |end: &End<'_>| end.open.len * 4 + end.expanded;
        let end = &mut ends[usize::from(load(&ends[1]) < load(&ends[0]))];
        let Some(id) = end.open.pop() else { return Ok(Progress::Exhausted) };
        let (heading, state, words) = (end.heading, table.state(id), maze.grid().words());
        end.expanded += 1;
        meter.spend(2 * words + 4 * end.assignment.work())?;
        let reach = maze.reach(&state);
        if let Some((_, traps)) = aids.as_mut().filter(|_| heading == Heading::Forward)
            && let Some(moved) = table.last_moved(id)
            && traps.is_lost(&state.boxes, &reach, moved, meter)?
        {
            return Ok(Progress::Going);
        }
        end.assignment.set(&state.boxes);
        let candidates = maze.candidates(heading, &state.boxes, &reach);
        for way in Direction::ALL {
            for from in (maze.movable(heading, &state.boxes, &reach, way) & &candidates).iter() {
                meter.spend(words + end.assignment.work())?;
                let (next, to) = (maze.moved(heading, &state.boxes, from, way), maze.grid().next(from, way));
                if heading == Heading::Forward && maze.hazards.freezes(&next.boxes, to) {
                    continue;
                }
                let player = maze
                    .hazards
                    .reach_after(&reach, &next.boxes, (from, to), next.player)
                    .first()
                    .unwrap_or(next.player);
                match table.meet(&next.boxes, player, Origin { parent: Some(id), heading }, meter)? {
                    Met::Known(other) if table.heading(other) != heading => {
                        return Ok(Progress::Found(table.joined(maze, id, other)));
                    }
                    Met::Known(_) => {}
                    Met::New(child) => {
                        if let Some(bound) = end.assignment.after(from, to) {
                            meter.claim(2 * size_of::<Id>())?;
                            let class = 2 * bound as usize + heading as usize;
                            let dullness =
                                aids.as_mut().map_or(0, |(novelty, _)| novelty.of(class, &next.boxes, to) as usize);
                            end.open.push(bound as usize + dullness * PUSHES_PER_SURPRISE, child);
                        }
                    }
                }
            }
        }
        Ok(Progress::Going)
    }
}
